import { resolve } from "node:path";
import type { Diagnostic, SourceFile } from "@xcaf/core";
import {
  checkCharacters,
  checkUnselected,
  hasErrors,
  hasSubagents,
  labelOf,
  withoutRepeats,
} from "@xcaf/core/internal";
import { type CompiledRequest, compileOnce, importedFilesOf } from "../build/compile-request.js";
import { rehearseApplies } from "../build/rehearse.js";
import { lockedAdditions } from "../build/switch-report.js";
import { backupFolderOf } from "../commit/backup.js";
import { diagnosticsOf, workspaceProblems } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { savedBoundary } from "../records/boundary.js";
import { NO_HISTORY } from "../records/history.js";
import { type BuildOptions, type Request, resolveRequest } from "../request/request.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { readSource } from "../sources/scan.js";
import { checkAccepted, hasOutsideAdapters } from "../warnings/accept.js";
import { asReported } from "../warnings/reported.js";

export interface ValidateResult {
  ok: boolean;
  /** The targets that were compiled. */
  targets: string[];
  /** The blueprints that were compiled, beside the baseline. */
  blueprints: string[];
  diagnostics: Diagnostic[];
}

/** Warns of what a blueprint adds to its parent and a running session would not pick up. */
async function checkLocks(workspace: Workspace, request: Request, compiled: CompiledRequest, name = "") {
  const child = workspace.project.blueprints.get(name);
  const parent = child?.extends;
  if (!parent || hasErrors(compiled.build.diagnostics)) return [];
  const { build: base } = await compileOnce(workspace, { ...request, blueprint: parent });
  return compiled.adapters
    .filter(({ id }) => request.asked.includes(id))
    .flatMap((adapter): Diagnostic[] => {
      const locked = lockedAdditions(adapter, savedBoundary(workspace, adapter.id) ?? adapter.boundary, base, compiled);
      if (locked.length === 0) return [];
      const at = child.origin.at(["name"]);
      const next = hasSubagents(adapter.boundary) ? "subagent" : "request";
      const warning = workspaceProblems.BLUEPRINT_LOCKED(at, child.name, parent, labelOf(adapter), locked, next);
      return [{ ...warning, target: adapter.id }];
    });
}

/**
 * Compiles each of `blueprints`, where `undefined` is the baseline. `sound` are those that have no error, and
 * `imported` the files that their texts import.
 */
async function checkBuilds(workspace: Workspace, blueprints: (string | undefined)[], options: BuildOptions) {
  // Every build has the same objects for the faults in the sources.
  const report = new Set<Diagnostic>();
  const targets = new Set<string>();
  const imported = new Map<string, SourceFile>();
  const sound: typeof blueprints = [];
  for (const blueprint of blueprints) {
    // The sources have to be valid whatever this machine has applied.
    const request = resolveRequest(workspace, NO_HISTORY, { ...options, blueprint });
    const compiled = await compileOnce(workspace, request);
    const { diagnostics, ledgers } = compiled.build;
    const asked = diagnostics.filter(({ target }) => !target || request.asked.includes(target));
    for (const found of [...(await checkLocks(workspace, request, compiled, blueprint)), ...asked]) report.add(found);
    for (const id of request.asked) targets.add(id);
    for (const file of importedFilesOf(compiled)) imported.set(file.path, file);
    if (!hasErrors(asked)) sound.push(blueprint);
    // Faults in the sources are the same under every blueprint.
    else if (ledgers.length === 0) break;
  }
  return {
    diagnostics: withoutRepeats([...report]),
    targets: [...targets].sort(),
    sound,
    imported: [...imported.values()],
  };
}

function checkContent(
  { project, catalog, fs, root, varFile }: Workspace,
  targets: string[],
  imported: SourceFile[],
  isWhole: boolean,
) {
  const variables = varFile === undefined ? [] : [readSource(fs, resolve(root, varFile), varFile)];
  return [
    ...checkCharacters(project, [...imported, ...variables]),
    ...(isWhole ? checkUnselected(project, targets, catalog.names) : []),
  ];
}

/**
 * Checks the sources, and plans an apply of the baseline and of every blueprint, or only of `blueprint`. It writes
 * nothing.
 */
export async function validate(options: WorkspaceOptions & BuildOptions = {}): Promise<ValidateResult> {
  try {
    const workspace = await openWorkspace(options);
    const { project } = workspace;
    backupFolderOf(project.manifest);
    const blueprints = options.blueprint ? [options.blueprint] : [...project.blueprints.keys()].sort();
    const wanted = options.blueprint ? blueprints : [undefined, ...blueprints];
    const { diagnostics: ofBuilds, targets, sound, imported } = await checkBuilds(workspace, wanted, options);
    const hasAllBlueprints = !options.blueprint && sound.length === wanted.length;
    const found = withoutRepeats([
      ...workspace.diagnostics,
      ...ofBuilds,
      ...checkContent(workspace, targets, imported, hasAllBlueprints),
      ...(await rehearseApplies(workspace, sound, options)),
    ]);
    const knowsEveryCode =
      (hasAllBlueprints && !options.targets?.length) || !hasOutsideAdapters(workspace, options.builtIns);
    const diagnostics = asReported([...found, ...checkAccepted(found, workspace, knowsEveryCode)], workspace);
    return { ok: !hasErrors(diagnostics), targets, blueprints, diagnostics };
  } catch (error) {
    return { ok: false, targets: [], blueprints: [], diagnostics: diagnosticsOf(error) };
  }
}
