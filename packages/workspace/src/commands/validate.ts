import type { Build, Diagnostic } from "@xcaf/core";
import { canonical, hasErrors, labelOf, type Manifest, withoutRepeats } from "@xcaf/core/internal";
import { type CompiledRequest, compileRequest } from "../build/compile-request.js";
import { lockedAdditions } from "../build/switch-report.js";
import { backupFolderOf } from "../commit/backup.js";
import { diagnosticsOf, workspaceProblems } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { savedBoundary } from "../records/boundary.js";
import { NO_HISTORY } from "../records/history.js";
import { type BuildOptions, type Request, resolveRequest } from "../request/request.js";
import { openWorkspace, type Workspace } from "../sources/open.js";

export interface ValidateResult {
  ok: boolean;
  /** The targets that were compiled. */
  targets: string[];
  /** The blueprints that were compiled, beside the baseline. */
  blueprints: string[];
  diagnostics: Diagnostic[];
}

/** Returns a function that warns of what a blueprint adds to its parent and a running session would not pick up. */
function lockChecker(workspace: Workspace) {
  const parents = new Map<string, Build>();
  return async (child: Manifest<"blueprint"> | undefined, request: Request, compiled: CompiledRequest) => {
    const parent = child?.extends;
    if (!parent || hasErrors(compiled.build.diagnostics)) return [];
    const key = canonical([parent, request.compiled, request.unlisted]);
    const base = parents.get(key) ?? (await compileRequest(workspace, { ...request, blueprint: parent })).build;
    parents.set(key, base);
    return compiled.adapters
      .filter(({ id }) => request.asked.includes(id))
      .flatMap((adapter): Diagnostic[] => {
        const locked = lockedAdditions(
          adapter,
          savedBoundary(workspace, adapter.id) ?? adapter.boundary,
          base,
          compiled,
        );
        if (locked.length === 0) return [];
        const at = child.origin.at(["name"]);
        return [
          {
            ...workspaceProblems.BLUEPRINT_LOCKED(at, child.name, parent, labelOf(adapter), locked),
            target: adapter.id,
          },
        ];
      });
  };
}

/** Compiles the baseline and every blueprint, or only `blueprint`, and writes nothing. */
export async function validate(options: WorkspaceOptions & BuildOptions = {}): Promise<ValidateResult> {
  try {
    const workspace = await openWorkspace(options);
    const { project } = workspace;
    backupFolderOf(project.manifest);
    const blueprints = options.blueprint ? [options.blueprint] : [...project.blueprints.keys()].sort();
    const report = [...workspace.diagnostics];
    const targets = new Set<string>();
    const checkLocks = lockChecker(workspace);
    for (const blueprint of options.blueprint ? blueprints : [undefined, ...blueprints]) {
      // The sources are valid or not whatever this machine has applied.
      const request = resolveRequest(workspace, NO_HISTORY, { ...options, blueprint });
      const compiled = await compileRequest(workspace, request);
      const { diagnostics, ledgers } = compiled.build;
      report.push(...(await checkLocks(project.blueprints.get(blueprint ?? ""), request, compiled)));
      for (const found of diagnostics) if (!found.target || request.asked.includes(found.target)) report.push(found);
      for (const id of request.asked) targets.add(id);
      // Faults in the sources are the same under every blueprint.
      if (ledgers.length === 0 && hasErrors(diagnostics)) break;
    }
    if (targets.size === 0 && !hasErrors(report))
      report.push(workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"]), workspace.scope));
    return { ok: !hasErrors(report), targets: [...targets].sort(), blueprints, diagnostics: withoutRepeats(report) };
  } catch (error) {
    return { ok: false, targets: [], blueprints: [], diagnostics: diagnosticsOf(error) };
  }
}
