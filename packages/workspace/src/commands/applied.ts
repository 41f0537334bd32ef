import { type Adapter, compile, type Ledger } from "@xcaf/core";
import { hasErrors, own, selectionBehind } from "@xcaf/core/internal";
import { readDisk } from "../disk.js";
import { Stop, workspaceProblems } from "../problems.js";
import { readRecords, recordPaths } from "../records/read.js";
import { type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";
import { appliedTargets } from "./prepare.js";
import { listedTargets, loadAdapters } from "./targets.js";

/**
 * One target's build as it was last applied here or, with `blueprint`, as it would be after that switch. With
 * `orBaseline`, the baseline stands in for an applied blueprint that has been deleted.
 */
export async function compileApplied(
  workspace: Workspace,
  target: string,
  options: OpenOptions & { blueprint?: string; orBaseline?: boolean },
) {
  const { fs, root, catalog, scope } = workspace;
  const records = readRecords(readDisk(fs, root), recordPaths(root, root));
  const last = own(records.state.targets, target);
  const { varFile = last?.varFile } = options;
  const { project } = varFile === options.varFile ? workspace : await openWorkspace({ ...options, varFile });
  let { blueprint = last?.blueprint } = options;
  if (!options.blueprint && blueprint && !project.blueprints.has(blueprint) && !hasErrors(project.diagnostics)) {
    const gone = workspaceProblems.BLUEPRINT_GONE(undefined, blueprint);
    if (!options.orBaseline) throw new Stop({ ...gone, severity: "error", remedy: "Name another with --blueprint." });
    blueprint = undefined;
  }
  const applied = appliedTargets(records);
  const company = [...listedTargets(workspace), ...listedTargets(workspace, blueprint), ...applied];
  const adapters = await loadAdapters(workspace, [target, ...company]);
  const switching = options.blueprint ? undefined : last?.switching;
  const build = compile(project, { adapters, targetNames: catalog.names, blueprint, switching, scope });
  const diagnostics = build.diagnostics.filter((found) => !found.target || found.target === target);
  if (hasErrors(diagnostics)) throw new Stop(...diagnostics.filter(({ severity }) => severity === "error"));
  const adapter = adapters.find(({ id }) => id === target) as Adapter;
  const ledger = build.ledgers.find((each) => each.target === target) as Ledger;
  return {
    adapter,
    ledger,
    selection: selectionBehind(ledger),
    build: { ...build, diagnostics },
    isApplied: applied.includes(target),
    varFile,
    targets: adapters.map(({ id }) => id),
  };
}

export type Compiled = Awaited<ReturnType<typeof compileApplied>>;
