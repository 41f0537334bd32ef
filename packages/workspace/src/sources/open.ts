import { dirname, join, relative, resolve, sep } from "node:path";
import { type BaseSources, type Diagnostic, loadProject, type Project, type Scope, type SourceFile } from "@xcaf/core";
import { hasErrors } from "@xcaf/core/internal";
import { type Catalog, openCatalog } from "../adapters/catalog.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type Host, hostOf, ifPresent, type WorkspaceOptions } from "../disk/host.js";
import { findRoot } from "./root.js";
import { readSource, scanSources } from "./scan.js";

/** A project on disk, with the adapters that it can use. */
export interface Workspace extends Host {
  root: string;
  scope: Scope;
  project: Project;
  catalog: Catalog;
  sources: SourceFile[];
  /** The variables file that it was opened with. */
  varFile?: string;
  /** Warnings from finding the sources. */
  diagnostics: Diagnostic[];
}

export const GLOBAL_PREFIX = "~/.xcaffold/";

export const globalHomeOf = ({ env, home }: Host) => env.XCAFFOLD_HOME || (home && join(home, ".xcaffold"));

export function globalRoot(host: Host): string {
  const folder = globalHomeOf(host) ?? GLOBAL_PREFIX;
  const root = host.home && ifPresent(() => host.fs.realpathSync(folder));
  if (!root) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, `The folder of global sources, ${folder},`));
  return root;
}

function baseReader(host: Host, root: string, report: Diagnostic[]) {
  const { fs } = host;
  const globalHome = globalHomeOf(host);
  return (reference: string, from: string): BaseSources | undefined => {
    if (reference === "global") {
      const folder = globalHome && ifPresent(() => fs.realpathSync(globalHome));
      const files = folder ? scanSources(fs, folder, GLOBAL_PREFIX, report) : [];
      // The folder also holds the list of projects, which any first apply writes.
      const hasSources = files.some(({ path }) => path.endsWith(".xcaf") && path !== "registry.xcaf");
      return hasSources ? { id: "global", prefix: GLOBAL_PREFIX, files } : undefined;
    }
    const isGlobal = globalHome && from.startsWith(GLOBAL_PREFIX);
    const extending = isGlobal ? join(globalHome, from.slice(GLOBAL_PREFIX.length)) : resolve(root, from);
    const absolute = ifPresent(() => fs.realpathSync(resolve(dirname(extending), reference)));
    if (!absolute?.endsWith(".xcaf") || !fs.statSync(absolute).isFile()) return undefined;
    const path = relative(root, absolute).split(sep).join("/");
    return { id: path, files: [readSource(fs, absolute, path)] };
  };
}

export interface OpenOptions extends WorkspaceOptions {
  varFile?: string;
  /** The command goes by the records alone, so broken sources or a missing adapter must not stop it. */
  recordsOnly?: boolean;
  /** Sources that are not on disk yet. They take the place of any at the same path. */
  unsaved?: SourceFile[];
}

export async function openWorkspace(options: OpenOptions): Promise<Workspace> {
  const host = hostOf(options);
  const { fs, env } = host;
  if (options.global && options.config) throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--config"));
  const scope = options.global ? "global" : "project";
  const root = options.global ? globalRoot(host) : findRoot(host, options.config);
  const diagnostics: Diagnostic[] = [];
  const all = [...scanSources(fs, root, "", diagnostics), ...(options.unsaved ?? [])];
  const files = [...new Map(all.map((file) => [file.path, file])).values()];
  const builtIns = options.builtIns ?? [];
  if (options.recordsOnly) {
    const catalog = await openCatalog(fs, root, {}, builtIns);
    return {
      ...host,
      root,
      scope,
      project: loadProject({ files, env }),
      catalog,
      sources: files,
      diagnostics: [],
    };
  }
  const varPath = options.varFile;
  const varFile = varPath === undefined ? undefined : ifPresent(() => readSource(fs, resolve(root, varPath), varPath));
  if (varPath !== undefined && !varFile) {
    diagnostics.push(
      workspaceProblems.FILE_NOT_FOUND({ file: varPath }, `The variables file ${resolve(root, varPath)}`),
    );
  }
  if (!hasErrors(diagnostics) && !files.some(({ path }) => path.endsWith(".xcaf"))) {
    throw new Stop(workspaceProblems.NO_PROJECT(undefined, root));
  }
  const sources = files.filter(
    ({ path }) => resolve(root, path) !== resolve(root, varPath ?? "") || /^xcaf\/project\./.test(path),
  );
  const project = loadProject({ files: sources, varFile, env, base: baseReader(host, root, diagnostics) });
  // Without the project's own manifest, its targets and adapters are unknown, and more messages would mislead.
  const manifestFailed = project.diagnostics.some(
    ({ file, severity }) => file === "project.xcaf" && severity === "error",
  );
  if (hasErrors(diagnostics) || (manifestFailed && !project.manifest.origin))
    throw new Stop(...diagnostics, ...project.diagnostics);
  const catalog = await openCatalog(fs, root, project.manifest, builtIns);
  return { ...host, root, scope, project, catalog, sources: files, varFile: varPath, diagnostics };
}

/** The workspace with other sources, such as an earlier commit's. Its adapters stay, so no other code is loaded. */
export function withSources(workspace: Workspace, files: SourceFile[]): Workspace {
  const base = baseReader(workspace, workspace.root, []);
  return { ...workspace, sources: files, project: loadProject({ files, env: workspace.env, base }) };
}

/** For a command that needs only adapters: the project if there is one, and otherwise an empty one in `cwd`. */
export async function openAnywhere(options: OpenOptions): Promise<Workspace> {
  try {
    return await openWorkspace(options);
  } catch (error) {
    if (!(error instanceof Stop) || error.diagnostics[0]?.code !== "NO_PROJECT") throw error;
    const host = hostOf(options);
    const root = options.config ? findRoot(host, options.config) : host.fs.realpathSync(host.cwd);
    const catalog = await openCatalog(host.fs, root, {}, options.builtIns ?? []);
    return {
      ...host,
      root,
      scope: "project",
      project: loadProject({ files: [] }),
      catalog,
      sources: [],
      diagnostics: [],
    };
  }
}
