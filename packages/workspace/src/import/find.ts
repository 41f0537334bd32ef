import { join } from "node:path";
import type { LeftAlone } from "@xcaf/core";
import {
  decode,
  groupBy,
  type Item,
  joinPath,
  type LinkedFile,
  limits,
  matcherOf,
  outputPathFault,
  readConfig,
  type Source,
  whyNever,
} from "@xcaf/core/internal";
import { pathWithin } from "../disk.js";
import { codeOf, type FileSystem } from "../host.js";
import { holdsProjectManifest } from "../sources/root.js";
import { gitignoredNames } from "../sources/scan.js";

const INSTALLED = ["node_modules", "vendor", "__pycache__", "worktrees"];

/** Every file below `root` that a reader knows. Links are followed while they stay inside. */
export function findRuntimeFiles(fs: FileSystem, root: string, sources: Source[]) {
  const matchers = sources.map(({ reader }) => matcherOf(reader));
  const isKnown = (path: string) => matchers.some((matches) => matches(path));
  const toolFolders = new Set(
    sources.flatMap(({ reader }) => reader.paths.flatMap((glob) => glob.match(/\.[\w-]+/g) ?? [])),
  );
  const ignored = gitignoredNames(fs, root);
  const files: LinkedFile[] = [];
  const leftAlone: LeftAlone[] = [];

  function visit(path: string, name: string, isLink: boolean, isFolder: boolean, above: string[]): void {
    const leave = (why: string) => void (isKnown(path) && leftAlone.push({ path, why }));
    if (name === ".git") return;
    if (!isFolder && !isKnown(path) && !(isLink && isKnown(`${path}/SKILL.md`))) return;
    try {
      const real = pathWithin(root, isLink ? fs.realpathSync(join(root, path)) : join(root, above.at(-1) ?? "", name));
      if (real === undefined || real.split("/").includes(".git"))
        return void leftAlone.push({ path, why: "it links outside the project" });
      const stat = isFolder ? undefined : fs.statSync(join(root, path));
      if (!stat || stat.isDirectory()) {
        const isInToolFolder = /(^|\/)\./.test(path);
        const isSkipped = isInToolFolder
          ? name.startsWith(".") && !isKnown(`${path}/x`) && !toolFolders.has(name)
          : ignored.has(name) || path === "xcaf";
        if (INSTALLED.includes(name) && !/\/(skills|agents|rules|commands)$/.test(above.at(-1) ?? ""))
          leave("it holds installed or generated files");
        else if (real === "" || above.some((folder) => `${folder}/`.startsWith(`${real}/`)))
          leave("it links to a folder that holds it");
        else if (!isSkipped) walk(path, [...above, real]);
      } else if (!stat.isFile() || outputPathFault(path)) leave("it is not a plain file with a portable name");
      else if (stat.size > limits.assetBytes) leave("it is larger than 50 MB");
      else {
        const content = whyNever(path) ? new Uint8Array() : fs.readFileSync(join(root, path));
        files.push({ path, real, content, executable: (stat.mode & 0o100) !== 0 });
      }
    } catch (error) {
      if (!codeOf(error)) throw error;
      leave(isLink && codeOf(error) === "ENOENT" ? "it is a link to nothing" : `it cannot be read (${codeOf(error)})`);
    }
  }

  function walk(folder: string, above: string[]): void {
    const entries = fs.readdirSync(join(root, folder), { withFileTypes: true });
    const names = entries.map(({ name }) => name);
    const isAnotherProject =
      folder !== "" &&
      !/(^|\/)\./.test(folder) &&
      (names.includes(".git") || holdsProjectManifest(fs, join(root, folder), names));
    for (const entry of isAnotherProject ? [] : entries) {
      visit(joinPath(folder, entry.name), entry.name, entry.isSymbolicLink(), entry.isDirectory(), above);
    }
  }

  walk("", []);
  return { files, leftAlone };
}

/** Returns a function that gives the one of `paths` that is the same file as a given one, through links or not. */
export function twinFinder(files: LinkedFile[], paths: Set<string>): (file: LinkedFile) => string | undefined {
  const byReal = new Map(files.flatMap(({ path, real = path }) => (paths.has(path) ? [[real, path]] : [])));
  return ({ path, real = path }) => byReal.get(real) ?? (paths.has(real) ? real : undefined);
}

/** The top-level keys of config files that no imported resource holds. They stay where they are. */
export function unreadKeys(items: Item[], files: Map<string, LinkedFile>): LeftAlone[] {
  const parts = items.flatMap(({ path, part }) =>
    part ? [{ path, keys: part.key[0] ?? Object.keys(Object(part.value)) }] : [],
  );
  return [...groupBy(parts, ({ path }) => path)].flatMap(([path, group]) => {
    const read = ["$schema", "version", ...group.flatMap(({ keys }) => keys)];
    return Object.entries(readConfig(path, decode(files.get(path)?.content ?? "")))
      .filter(([key, value]) => !read.includes(key) && JSON.stringify(value) !== "{}")
      .map(([key]) => ({ path: `${path}#${key}`, why: "no resource has a place for this key" }));
  });
}
