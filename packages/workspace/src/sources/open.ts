import { dirname, join, relative, resolve, sep } from "node:path";
import { type BaseSources, type Diagnostic, loadProject, type Project, type Scope, type SourceFile } from "@xcaf/core";
import { hasErrors, packNameOf, withoutRepeats, withPacks } from "@xcaf/core/internal";
import { type Catalog, openCatalog } from "../adapters/catalog.js";
import { Stop, stopOnErrors, workspaceProblems } from "../diagnostics/problems.js";
import { type Host, hostOf, ifPresent, type WorkspaceOptions } from "../disk/host.js";
import { isInAny, packFoldersIn } from "../packs/folder.js";
import { warningsOfLostParts } from "../packs/lost-parts.js";
import { type OpenedPack, openPacks } from "../packs/open.js";
import { ignorePersonalFolder, withoutPersonal, withPersonalSources } from "./personal.js";
import { findRoot } from "./root.js";
import { readSource, scanSources } from "./scan.js";

/** A project on disk, with the adapters that it can use. */
export interface Workspace extends Host {
  root: string;
  scope: Scope;
  project: Project;
  catalog: Catalog;
  /** The project's own, and none of a pack. */
  sources: SourceFile[];
  packs: OpenedPack[];
  /** Set if there is an `xcaf.local/`: its files, which are not among `sources`, and the project with them. */
  personal?: { sources: SourceFile[]; project: Project };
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

/** The global sources as a base. A folder pack among them is not theirs, and would get around its consent. */
function globalBaseFiles({ fs, env }: Host, folder: string, report: Diagnostic[]): SourceFile[] {
  const files = scanSources(fs, folder, GLOBAL_PREFIX, report);
  const manifest = files.filter(({ path }) => path === "project.xcaf");
  const packFolders = packFoldersIn(fs, folder, loadProject({ files: manifest, env }).manifest.packs);
  return files.filter(({ path }) => !isInAny(packFolders, path));
}

function baseReader(host: Host, root: string, report: Diagnostic[]) {
  const { fs } = host;
  const globalHome = globalHomeOf(host);
  return (reference: string, from: string): BaseSources | undefined => {
    if (reference === "global") {
      const folder = globalHome && ifPresent(() => fs.realpathSync(globalHome));
      const files = folder ? globalBaseFiles(host, folder, report) : [];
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
  /** The command compiles nothing, or opens the packs itself, so a missing one must not stop it. */
  withoutPacks?: boolean;
  /** The command's result is the team's, or is handed on, so `project` leaves out the personal sources. */
  withoutPersonal?: boolean;
  /** The command is no dry run, so `xcaf.local/` gets its .gitignore, even if the command then fails. */
  willWrite?: boolean;
}

/** Loads the project from `files`, but not from those in a folder that it lists as a pack. */
function loadOwn({ fs }: Host, root: string, files: SourceFile[], load: (files: SourceFile[]) => Project) {
  const project = load(files);
  const packFolders = packFoldersIn(fs, root, project.manifest.packs);
  const sources = files.filter(({ path }) => !isInAny(packFolders, path));
  return { project: sources.length < files.length ? load(sources) : project, sources, packFolders };
}

/** The workspace with these of its packs opened. */
export function withOpenedPacks(workspace: Workspace, packs: OpenedPack[]): Workspace {
  if (packs.length === 0) return workspace;
  const { project, diagnostics } = workspace;
  const lost = packs.flatMap((pack) => warningsOfLostParts(pack, project.manifest));
  return { ...workspace, packs, project: withPacks(project, packs), diagnostics: [...diagnostics, ...lost] };
}

export async function openWorkspace(options: OpenOptions): Promise<Workspace> {
  const host = hostOf(options);
  const { fs, env } = host;
  if (options.global && options.config) throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--config"));
  const scope = options.global ? "global" : "project";
  const root = options.global ? globalRoot(host) : findRoot(host, options.config);
  if (scope === "project" && options.willWrite) ignorePersonalFolder(fs, root);
  const found: Diagnostic[] = [];
  const all = [...scanSources(fs, root, "", found), ...(options.unsaved ?? [])];
  const files = [...new Map(all.map((file) => [file.path, file])).values()];
  const builtIns = options.builtIns ?? [];
  if (options.recordsOnly) {
    const catalog = await openCatalog(fs, root, {}, builtIns);
    const { project, sources } = loadOwn(host, root, files, (own) => loadProject({ files: own, env }));
    const workspace: Workspace = { ...host, root, scope, project, catalog, sources, packs: [], diagnostics: [] };
    return withOpenedPacks(workspace, (await openPacks(workspace, project.manifest)).packs);
  }
  const varPath = options.varFile;
  const varFile = varPath === undefined ? undefined : ifPresent(() => readSource(fs, resolve(root, varPath), varPath));
  if (varPath !== undefined && !varFile) {
    found.push(workspaceProblems.FILE_NOT_FOUND({ file: varPath }, `The variables file ${resolve(root, varPath)}`));
  }
  if (!hasErrors(found) && !files.some(({ path }) => path.endsWith(".xcaf"))) {
    throw new Stop(workspaceProblems.NO_PROJECT(undefined, root));
  }
  const isSource = ({ path }: SourceFile) =>
    !varFile || resolve(root, path) !== resolve(root, varFile.path) || /^xcaf\/project\./.test(path);
  const { project, sources, packFolders } = loadOwn(host, root, files, (own) =>
    loadProject({ files: own.filter(isSource), varFile, env, base: baseReader(host, root, found) }),
  );
  const diagnostics = withoutRepeats(found).filter(({ file = "" }) => !isInAny(packFolders, file));
  // Without the project's own manifest, its targets and adapters are unknown, and more messages would mislead.
  const manifestFailed = project.diagnostics.some(
    ({ file, severity }) => file === "project.xcaf" && severity === "error",
  );
  if (hasErrors(diagnostics) || (manifestFailed && !project.manifest.origin))
    throw new Stop(...diagnostics, ...project.diagnostics);
  const catalog = await openCatalog(fs, root, project.manifest, builtIns);
  const workspace: Workspace = {
    ...host,
    root,
    scope,
    project,
    catalog,
    sources,
    packs: [],
    varFile: varPath,
    diagnostics,
  };
  if (options.withoutPacks) return workspace;
  const { packs, errors } = await openPacks(workspace, project.manifest);
  // Compiled without a pack, the project would delete that pack's outputs.
  stopOnErrors(errors);
  const whole = withPersonalSources(withOpenedPacks(workspace, packs));
  return options.withoutPersonal ? withoutPersonal(whole) : whole;
}

/**
 * The workspace with other sources, such as an earlier commit's. Its adapters stay, so no other code is loaded. So do
 * the packs that those sources list, as they are today.
 */
export function withSources(workspace: Workspace, files: SourceFile[]): Workspace {
  const base = baseReader(workspace, workspace.root, []);
  const load = (own: SourceFile[]) => loadProject({ files: own, env: workspace.env, base });
  const { project, sources } = loadOwn(workspace, workspace.root, files, load);
  const listed = (project.manifest.packs ?? []).map(packNameOf);
  const packs = workspace.packs.filter(({ name }) => listed.includes(name));
  return withOpenedPacks({ ...workspace, sources, project, packs: [] }, packs);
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
      packs: [],
      diagnostics: [],
    };
  }
}
