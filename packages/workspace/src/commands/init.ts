import { basename } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { inventory, manifestText, readMarkdown, unique } from "@xcaf/core/internal";
import which from "which";
import { loadAdapters } from "../build/adapters.js";
import { endSourceCommit, finishSources } from "../commit/sources.js";
import { diagnosticsOf, Stop, workspaceProblems } from "../diagnostics/problems.js";
import { pathWithin } from "../disk/disk.js";
import { hostOf, type WorkspaceOptions } from "../disk/host.js";
import { SourceChanges } from "../import/sources.js";
import { addTargets } from "../import/targets.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { globalHomeOf, openAnywhere, type Workspace } from "../sources/open.js";
import { planAllowedCommands } from "../starter/allowed-commands.js";
import { starterProject } from "../starter/example.js";
import { starterSkills } from "../starter/skills.js";
import { type ImportOptions, type ImportResult, importProject, recordImported, runImport } from "./import.js";

export interface InitOptions extends Omit<WorkspaceOptions, "config"> {
  /** Left out, the runtimes whose files are here, or else those on PATH. */
  targets?: string[];
  /** Refresh the skills that `init` ships, in a project that exists. */
  upgrade?: boolean;
  /** Asked if runtimes' files are here. Left out, they are imported. */
  confirmImport?(targets: string[]): Promise<boolean>;
  /** Whether agents may run `xcaf use` and the read-only commands with no permission prompt. Left out, they may not. */
  confirmAllow?(): Promise<boolean>;
}

export interface InitResult {
  ok: boolean;
  project: string;
  targets: string[];
  /** The sources that were written, apart from imported ones. */
  files: string[];
  imported?: ImportResult;
  /** The folder that holds the skills which an upgrade replaced. */
  backup?: string;
  /** The targets for which those commands are now allowed, and those whose project settings cannot allow one. */
  allowed?: { targets: string[]; except: string[] };
  diagnostics: Diagnostic[];
}

/** It only looks for each command, and starts none. */
async function runtimesOnPath(workspace: Workspace): Promise<string[]> {
  const found: string[] = [];
  for (const adapter of await loadAdapters(workspace, [...workspace.catalog.names.values()])) {
    const bin = (await adapter.runtime?.())?.default.bin;
    const { PATH: path = workspace.env.Path } = workspace.env;
    if (bin && path && which.sync(bin, { path, nothrow: true })) found.push(adapter.id);
  }
  return found;
}

/** The skills that `init` ships, but for any whose name a resource of the user's has. */
function freeSkills({ project, catalog }: Workspace): [path: string, content: string][] {
  const { listed } = inventory(project, { targetNames: catalog.names });
  return Object.entries(starterSkills()).filter(([path, content]) => {
    const { header } = readMarkdown(content);
    return !listed.some(
      ({ kind, name, sources }) => kind === header?.kind && name === header.name && sources[0] !== path,
    );
  });
}

async function upgrade(workspace: Workspace): Promise<Pick<InitResult, "files" | "backup">> {
  const changes = new SourceChanges(workspace);
  for (const [path, content] of freeSkills(workspace)) changes.edit(path, () => content);
  const files = changes.list().map(({ path }) => path);
  const { backup } = files.length > 0 ? await changes.commit({ command: "init", backUpAll: true }) : {};
  return { files, backup: backup && pathWithin(workspace.root, backup) };
}

/** Imports, and adds the shipped skills and any further targets in the same commit, so that a kill cannot part them. */
async function startFromImport(
  options: ImportOptions,
  targets: string[],
  inUse: string[],
): Promise<Pick<InitResult, "files" | "imported">> {
  const files: string[] = [];
  const addSources = (after: Workspace, changes: SourceChanges) => {
    if (targets.length > inUse.length) {
      addTargets(after, targets, changes);
      files.push(options.global ? "global.xcaf" : "project.xcaf");
    }
    for (const [path, content] of freeSkills(after)) {
      changes.add({ path, content });
      files.push(path);
    }
  };
  return { imported: await runImport(options, { command: "init", addSources }), files };
}

async function startFromExample(
  workspace: Workspace,
  starter: Record<string, string>,
): Promise<Pick<InitResult, "files">> {
  const changes = new SourceChanges(workspace);
  for (const [path, content] of [...Object.entries(starter), ...freeSkills(workspace)]) changes.add({ path, content });
  const files = changes.list().map(({ path }) => path);
  await changes.commit({ command: "init" });
  return { files };
}

async function startProject(options: InitOptions): Promise<InitResult> {
  const result: InitResult = { ok: false, project: "", targets: [], files: [], diagnostics: [] };
  try {
    const host = hostOf(options);
    const folder = options.global ? globalHomeOf(host) : host.cwd;
    if (!folder) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, "A home folder"));
    host.fs.mkdirSync(folder, { recursive: true });
    const here = { ...options, global: false, config: folder };
    const isResumed = (await finishSources({ ...host, root: host.fs.realpathSync(folder) })) === "init";
    const workspace = await openAnywhere(here);
    const { project, root } = workspace;
    result.project = project.manifest.name ?? basename(root);
    const scoped: Workspace = options.global ? { ...workspace, scope: "global" } : workspace;
    const listed = listedTargets(scoped);
    if (isResumed) {
      await recordImported(scoped, listed);
      endSourceCommit(workspace);
      return { ...result, ok: true, targets: listed, files: workspace.sources.map(({ path }) => path) };
    }
    const head = options.global ? "global.xcaf" : "project.xcaf";
    const exists =
      new SourceChanges(workspace).has(head) ||
      project.manifest.origin !== undefined ||
      project.globalTargets.length > 0;
    if (exists !== Boolean(options.upgrade))
      throw new Stop(
        exists ? workspaceProblems.ALREADY_STARTED(undefined, root) : workspaceProblems.NO_PROJECT(undefined, root),
      );
    const named = namedTargets(workspace, options.targets);

    const importing = { ...(options.global ? options : here), targets: named };
    const found = exists ? undefined : await importProject({ ...importing, dryRun: true });
    const inUse = found?.resources.length ? found.targets : [];
    const targets =
      [exists ? listed : [], named, inUse].find((ids) => ids.length > 0) ?? (await runtimesOnPath(workspace));
    result.targets = targets;
    if (exists) return { ...result, ...(await upgrade(workspace)), ok: true };
    if (targets.length === 0)
      throw new Stop(workspaceProblems.NO_RUNTIME(undefined, unique(workspace.catalog.names.values())));
    if (inUse.length > 0 && (await options.confirmImport?.(inUse)) !== false) {
      const { imported, files } = await startFromImport(importing, targets, inUse);
      return imported?.ok
        ? { ...result, imported, files, ok: true }
        : { ...result, imported, diagnostics: imported?.diagnostics ?? [] };
    }
    const starter = options.global
      ? { [head]: manifestText({ kind: "global", version: "1.0", targets }, undefined) }
      : starterProject(result.project, targets);
    return { ...result, ...(await startFromExample(workspace, starter)), ok: true };
  } catch (error) {
    return { ...result, files: [], diagnostics: diagnosticsOf(error) };
  }
}

async function offerToAllow(options: InitOptions, { files, targets }: InitResult): Promise<Partial<InitResult>> {
  const workspace = await openAnywhere({ ...options, config: hostOf(options).cwd });
  if (!(await options.confirmAllow?.())) return {};
  const { changes, targets: allowing } = await planAllowedCommands(workspace);
  const changed = allowing.length > 0 ? changes.list().map(({ path }) => path) : [];
  if (changed.length > 0) await changes.commit({ command: "init" });
  const except = targets.filter((id) => !allowing.includes(id));
  return { allowed: { targets: allowing, except }, files: unique([...files, ...changed]) };
}

/** Starts a project in `cwd`, from the config that is there or else from an example. It writes only sources. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  const result = await startProject(options);
  if (!result.ok || options.global || !options.confirmAllow) return result;
  try {
    return { ...result, ...(await offerToAllow(options, result)) };
  } catch (error) {
    return { ...result, ok: false, diagnostics: diagnosticsOf(error) };
  }
}
