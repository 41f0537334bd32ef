import { type Build, compile, type Diagnostic } from "@xcaf/core";
import { hasErrors, labelOf, withoutRepeats } from "@xcaf/core/internal";
import { backupFolderOf } from "../commit/transaction.js";
import type { WorkspaceOptions } from "../host.js";
import { lockedAdditions } from "../plan/switch-report.js";
import { diagnosticsOf, workspaceProblems } from "../problems.js";
import { savedBoundary } from "../records/boundary.js";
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
    const bases = new Map<string, Build>();
    for (const blueprint of options.blueprint ? blueprints : [undefined, ...blueprints]) {
      const listed = listedTargets(workspace, blueprint ?? project.manifest["default-blueprint"]);
      const asked = named.length > 0 ? named : listed;
      const all = [...asked, ...listed, ...listedTargets(workspace)];
      const adapters = await loadAdapters(workspace, all);
      const buildOf = (name: string | undefined) =>
        compile(project, {
          adapters,
          targetNames: catalog.names,
          blueprint: name,
          switching: options.switching,
          scope: workspace.scope,
        });
      const build = buildOf(blueprint);
      const child = project.blueprints.get(blueprint ?? "");
      if (child?.extends && !hasErrors(build.diagnostics)) {
        const key = [child.extends, ...adapters.map(({ id }) => id)].join();
        const base = bases.get(key) ?? buildOf(child.extends);
        bases.set(key, base);
        for (const adapter of adapters.filter(({ id }) => asked.includes(id))) {
          const locked = lockedAdditions(
            adapter,
            savedBoundary(workspace, adapter.id) ?? adapter.boundary,
            base,
            build,
          );
          const facts = [child.name, child.extends, labelOf(adapter), locked] as const;
          if (locked.length > 0)
            report.push({
              ...workspaceProblems.BLUEPRINT_LOCKED(child.origin.at(["name"]), ...facts),
              target: adapter.id,
            });
        }
      }
      for (const found of build.diagnostics) if (!found.target || asked.includes(found.target)) report.push(found);
      for (const { id } of adapters) if (asked.includes(id)) compiled.add(id);
      // Faults in the sources are the same under every blueprint.
      if (build.ledgers.length === 0 && hasErrors(build.diagnostics)) break;
    }
    if (compiled.size === 0 && !hasErrors(report))
      report.push(workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"]), workspace.scope));
    return { ok: !hasErrors(report), targets: [...compiled].sort(), blueprints, diagnostics: withoutRepeats(report) };
  } catch (error) {
    return { ok: false, targets: [], blueprints: [], diagnostics: diagnosticsOf(error) };
  }
}
