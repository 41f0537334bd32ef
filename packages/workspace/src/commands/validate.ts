import { compile, type Diagnostic } from "@xcaf/core";
import { hasErrors, withoutRepeats } from "@xcaf/core/internal";
import { backupFolderOf } from "../commit/transaction.js";
import type { WorkspaceOptions } from "../host.js";
import { diagnosticsOf, workspaceProblems } from "../problems.js";
import { openWorkspace } from "../sources/open.js";
import type { BuildOptions } from "./prepare.js";
import { listedTargets, loadAdapters, namedTargets } from "./targets.js";

export interface ValidateResult {
  ok: boolean;
  /** The targets that were compiled. */
  targets: string[];
  /** The blueprints that were compiled, beside the baseline. */
  blueprints: string[];
  diagnostics: Diagnostic[];
}

/** Compiles the baseline and every blueprint, or only `blueprint`, and writes nothing. */
export async function validate(options: WorkspaceOptions & BuildOptions = {}): Promise<ValidateResult> {
  try {
    const workspace = await openWorkspace(options);
    const { project, catalog } = workspace;
    backupFolderOf(project.manifest);
    const named = namedTargets(workspace, options.targets);
    const blueprints = options.blueprint ? [options.blueprint] : [...project.blueprints.keys()].sort();
    const report = [...workspace.diagnostics];
    const compiled = new Set<string>();
    for (const blueprint of options.blueprint ? blueprints : [undefined, ...blueprints]) {
      const listed = listedTargets(workspace, blueprint ?? project.manifest["default-blueprint"]);
      const asked = named.length > 0 ? named : listed;
      const all = [...asked, ...listed, ...listedTargets(workspace)];
      const adapters = await loadAdapters(workspace, all);
      const build = compile(project, {
        adapters,
        targetNames: catalog.names,
        blueprint,
        switching: options.switching,
        scope: workspace.scope,
      });
      for (const found of build.diagnostics) if (!found.target || asked.includes(found.target)) report.push(found);
      for (const { id } of adapters) if (asked.includes(id)) compiled.add(id);
      // Faults in the sources are the same under every blueprint.
      if (build.ledgers.length === 0 && hasErrors(build.diagnostics)) break;
    }
    if (compiled.size === 0 && !hasErrors(report))
      report.push(workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"])));
    return { ok: !hasErrors(report), targets: [...compiled].sort(), blueprints, diagnostics: withoutRepeats(report) };
  } catch (error) {
    return { ok: false, targets: [], blueprints: [], diagnostics: diagnosticsOf(error) };
  }
}
