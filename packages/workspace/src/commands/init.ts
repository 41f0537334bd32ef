import { basename } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { inventory, manifestText, readMarkdown, unique } from "@xcaf/core/internal";
import which from "which";
import { loadAdapters } from "../build/adapters.js";
import { diagnosticsOf, Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hostOf, type WorkspaceOptions } from "../disk/host.js";
import { SourceChanges } from "../import/sources.js";
import { addTargets } from "../import/targets.js";
import { writeRecordFile } from "../records/boundary.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { globalHomeOf, openAnywhere, type Workspace } from "../sources/open.js";
import { starterProject } from "../starter/example.js";
import { STARTER_SKILLS } from "../starter/skills.js";
import { type ImportResult, importProject } from "./import.js";

export interface InitOptions extends Omit<WorkspaceOptions, "config"> {
  /** Left out, the runtimes whose files are here, or else those on PATH. */
  targets?: string[];
  /** Refresh the skills that `init` ships, in a project that exists. */
  upgrade?: boolean;
  /** Asked if runtimes' files are here. Left out, they are imported. */
  confirmImport?(targets: string[]): Promise<boolean>;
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
  return Object.entries(STARTER_SKILLS).filter(([path, content]) => {
    const { header } = readMarkdown(content);
    return !listed.some(
      ({ kind, name, sources }) => kind === header?.kind && name === header.name && sources[0] !== path,
    );
  });
}

function upgrade(workspace: Workspace, changes: SourceChanges): string | undefined {
  for (const [path, content] of freeSkills(workspace)) changes.edit(path, () => content);
  const replaced = changes.list().filter(({ before }) => before);
  const folder = `.xcaffold/backups/${new Date().toISOString().replaceAll(":", "")}`;
  for (const { path, before } of replaced) writeRecordFile(workspace, `${folder}/${path}`, `${before}`);
  return replaced.length > 0 ? folder : undefined;
}

/** Starts a project in `cwd`, from the config that is there or else from an example. It writes only sources. */
export async function init(options: InitOptions = {}): Promise<InitResult> {
  const result: InitResult = { ok: false, project: "", targets: [], files: [], diagnostics: [] };
  try {
    const host = hostOf(options);
    const folder = options.global ? globalHomeOf(host) : host.cwd;
    if (!folder) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, "A home folder"));
    host.fs.mkdirSync(folder, { recursive: true });
    const here = { ...options, global: false, config: folder };
    const workspace = await openAnywhere(here);
    const { project, root } = workspace;
    const changes = new SourceChanges(workspace);
    const head = options.global ? "global.xcaf" : "project.xcaf";
    const exists = changes.has(head) || project.manifest.origin !== undefined || project.globalTargets.length > 0;
    if (exists !== Boolean(options.upgrade))
      throw new Stop(
        exists ? workspaceProblems.ALREADY_STARTED(undefined, root) : workspaceProblems.NO_PROJECT(undefined, root),
      );
    const named = namedTargets(workspace, options.targets);
    result.project = project.manifest.name ?? basename(root);

    const found = exists || options.global ? undefined : await importProject({ ...here, targets: named, dryRun: true });
    const inUse = found?.resources.length ? found.targets : [];
    result.targets =
      [exists ? listedTargets(workspace) : [], named, inUse].find((ids) => ids.length > 0) ??
      (await runtimesOnPath(workspace));
    if (result.targets.length === 0 && !exists)
      throw new Stop(workspaceProblems.NO_RUNTIME(undefined, unique(workspace.catalog.names.values())));
    const imports = inUse.length > 0 && (await options.confirmImport?.(inUse)) !== false;
    const starter = options.global
      ? { [head]: manifestText({ kind: "global", version: "1.0", targets: result.targets }, undefined) }
      : starterProject(result.project, result.targets);
    if (imports) {
      result.imported = await importProject({ ...here, targets: named });
      if (!result.imported.ok) return { ...result, diagnostics: result.imported.diagnostics };
    }
    const now = await openAnywhere(here);
    const writing = new SourceChanges(now);
    if (imports && result.targets.length > inUse.length) addTargets(now, result.targets, writing);
    if (exists) result.backup = upgrade(now, writing);
    else
      for (const [path, content] of [...Object.entries(imports ? {} : starter), ...freeSkills(now)])
        writing.add({ path, content });
    result.files = writing.list().map(({ path }) => path);
    writing.commit();
    return { ...result, ok: true };
  } catch (error) {
    return { ...result, files: [], diagnostics: diagnosticsOf(error) };
  }
}
