import { dirname, isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Adapter, Location, Project } from "@xcaf/core";
import { checkAdapter, memoize } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type BuiltIn, type FileSystem, ifPresent } from "../disk/host.js";
import { importModule } from "./import-module.js";
import { observeAdapter } from "./installed-code.js";

/** The targets that a project can name. */
export interface Catalog {
  /** Each id and alias, with its id. */
  names: Map<string, string>;
  /** Undefined for an id that is not among `names`. */
  load(id: string): Promise<Adapter | undefined>;
}

async function checked(
  name: string,
  load: () => Promise<{ default?: unknown }>,
  at?: Location,
  id?: string,
): Promise<Adapter> {
  const invalid = (fault: string) => new Stop(workspaceProblems.ADAPTER_INVALID(at, name, fault));
  const module = await load().catch((error: unknown) => {
    throw error instanceof Stop
      ? error
      : invalid(`loading it failed (${error instanceof Error ? error.message : error})`);
  });
  const check = checkAdapter(module.default);
  if (check.kind === "invalid") throw invalid(check.fault);
  const { adapter } = check;
  if (id && adapter.id !== id) throw invalid(`its id is "${adapter.id}", not "${id}"`);
  return adapter;
}

/** Imports a package or a path as a module in `root` would. A folder stands for the package in it. */
async function importFrom(fs: FileSystem, root: string, name: string, at?: Location) {
  const { moduleResolve } = await import("import-meta-resolve");
  const isPath = isAbsolute(name) || /^\.\.?[/\\]/.test(name);
  const path = resolve(root, name);
  const manifest = isPath ? ifPresent(() => fs.readFileSync(join(path, "package.json"), "utf8")) : undefined;
  const own: { name?: string; exports?: unknown; main?: string } | undefined = manifest && JSON.parse(manifest);
  const file = own ? join(path, own.main ?? "index.js") : path;
  const [specifier, parent] =
    own?.name && own.exports ? [own.name, path] : [isPath ? pathToFileURL(file).href : name, root];
  let url: URL;
  try {
    url = moduleResolve(specifier, pathToFileURL(join(parent, "package.json")));
  } catch {
    const remedy = isPath ? "Check the path, and build the adapter." : `Run \`npm install ${name}\`.`;
    throw new Stop(workspaceProblems.ADAPTER_MISSING(at, name, remedy));
  }
  observeAdapter(fs, root, name, url);
  return importModule(url.href);
}

/** The adapter packages that are installed for `root`, by id. The nearest wins, then the official one. */
function installedPackages(fs: FileSystem, root: string): Map<string, string> {
  const packages = new Map<string, string>();
  for (let folder = root; ; folder = dirname(folder)) {
    for (const [scope, prefix] of [
      ["@xcaf/", "adapter-"],
      ["", "xcaf-adapter-"],
    ] as const) {
      const names = ifPresent(() => fs.readdirSync(join(folder, "node_modules", scope))) ?? [];
      for (const name of names.filter((entry) => entry.startsWith(prefix) && entry !== "adapter-kit")) {
        const id = name.slice(prefix.length);
        if (!packages.has(id)) packages.set(id, scope + name);
      }
    }
    if (folder === dirname(folder)) return packages;
  }
}

export async function openCatalog(
  fs: FileSystem,
  root: string,
  manifest: Project["manifest"],
  builtIns: BuiltIn[],
): Promise<Catalog> {
  const listed = new Map<string, Adapter>();
  for (const [index, name] of (manifest.adapters ?? []).entries()) {
    const at = manifest.origin?.at(["adapters", index]);
    const adapter = await checked(name, () => importFrom(fs, root, name, at), at);
    if (listed.has(adapter.id)) {
      throw new Stop(workspaceProblems.ADAPTER_INVALID(at, name, `an earlier entry has the id "${adapter.id}" too`));
    }
    listed.set(adapter.id, adapter);
  }
  const installed = installedPackages(fs, root);
  const ids = [...builtIns.map(({ id }) => id), ...installed.keys(), ...listed.keys()];
  const aliases = builtIns.flatMap(({ id, aliases = [] }) => aliases.map((alias) => [alias, id] as const));
  return {
    names: new Map([...ids.map((id) => [id, id] as const), ...aliases.filter(([alias]) => !ids.includes(alias))]),
    load: memoize(async (id) => {
      if (listed.has(id)) return listed.get(id);
      const name = installed.get(id);
      if (name) return checked(name, () => importFrom(fs, root, name), undefined, id);
      const load = builtIns.find((builtIn) => builtIn.id === id)?.load;
      // A built-in is part of the caller's own program, and a full check would slow every switch.
      const builtIn = await load?.().catch(() => undefined);
      if (builtIn?.default?.contract === 1 && builtIn.default.id === id) return builtIn.default;
      return load && checked(id, load, undefined, id);
    }),
  };
}
