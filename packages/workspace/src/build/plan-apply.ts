import type { Adapter, Switching } from "@xcaf/core";
import { getOwn, hasErrors, unique, uniqueBy } from "@xcaf/core/internal";
import type { Planned, Snapshot } from "../commit/transaction.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hiddenFiles } from "../plan/hidden.js";
import { makePlan, type Plan, type PlanRequest } from "../plan/plan.js";
import { targetsSharingFiles } from "../plan/sharing-targets.js";
import { savedBoundary } from "../records/boundary.js";
import type { Ownership } from "../records/formats.js";
import { appliedTargets, localStates } from "../records/history.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import { type BuildOptions, type Request, resolveRequest } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { type CompiledRequest, compileRequest } from "./compile-request.js";
import { summarize, type TargetSummary } from "./summary.js";
import { switchReport } from "./switch-report.js";

export interface PlannedApply extends Planned {
  blueprint?: string;
  switching: Switching;
  targets: TargetSummary[];
}

export interface PlanApplyOptions extends BuildOptions {
  force?: boolean;
  /** For a new checkout: the records of the one that it came from. xcaf.sum is then left alone. */
  inherited?: Ownership[];
}

/** The targets that change: those that were asked for, and the applied ones that cannot be left behind. */
function changingTargets(
  request: Request,
  { build, adapters }: CompiledRequest,
  { records, disk }: Snapshot,
): Adapter[] {
  const starting = unique([...request.asked, ...request.interrupted]);
  const ownership = [...localStates(records), ...(records.sum ? [records.sum] : [])];
  const joining = targetsSharingFiles(starting, request.kept, adapters, { build, records: ownership, disk });
  return adapters.filter(({ id }) => starting.includes(id) || joining.includes(id));
}

/** What the state is to say of a target. It leaves out whatever a plain apply would choose. */
function asRecorded(adapter: Adapter, request: Request, { project }: Workspace): PlanRequest["applied"][number] {
  const { blueprint, switching, varFile, isBaseline, unlisted, inSum } = request;
  return {
    adapter,
    inSum: inSum.includes(adapter.id),
    how: {
      blueprint: blueprint === project.manifest["default-blueprint"] ? undefined : blueprint,
      switching: isBaseline ? undefined : switching,
      varFile,
      unlisted: unlisted.includes(adapter.id) || undefined,
    },
  };
}

const approvalsFor = ({ steps }: Plan) =>
  uniqueBy(
    steps.flatMap(({ path, needs = [] }) => needs.map((need) => ({ path, need }))),
    ({ need }) => need,
  ).map(({ path, need }) => workspaceProblems.APPROVAL_NEEDED({ file: path }, need));

/** Compiles the project, and plans the changes that bring the disk in line with that build. */
export async function planApply(
  workspace: Workspace,
  snapshot: Snapshot,
  options: PlanApplyOptions,
): Promise<PlannedApply> {
  const { project, scope } = workspace;
  const { records, disk, outputRoot, now } = snapshot;
  if (scope === "global" && options.blueprint)
    throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--blueprint"));
  const request = resolveRequest(workspace, records, options);
  const compiled = await compileRequest(workspace, request);
  const { build } = compiled;
  const unplanned = { blueprint: request.blueprint, switching: build.switching, targets: [] };
  if (build.ledgers.length === 0 || request.asked.length === 0) {
    const found = [...workspace.diagnostics, ...build.diagnostics];
    const noTargets = workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"]), scope);
    return { ...unplanned, diagnostics: hasErrors(found) ? found : [...found, noTargets] };
  }

  const changing = changingTargets(request, compiled, snapshot);
  const concernsChange = (target?: string) => !target || changing.some(({ id }) => id === target);
  const diagnostics = [...workspace.diagnostics, ...build.diagnostics.filter(({ target }) => concernsChange(target))];
  if (hasErrors(diagnostics)) return { ...unplanned, diagnostics };

  const newHere = changing.filter(({ id }) => !getOwn(records.state.targets, id));
  const planRequest = {
    build,
    applied: changing.map((adapter) => asRecorded(adapter, request, workspace)),
    removed: request.removed,
    setsBaseline: request.isBaseline && !options.inherited,
    otherRecords: [...writtenByXcaffold(workspace, outputRoot, newHere), ...(options.inherited ?? [])],
    force: options.force ?? false,
    cleaning: false,
    now,
  };
  const plan = makePlan(planRequest, records, disk);
  const targets = changing.map((adapter) => ({
    ...summarize(adapter, plan, outputRoot),
    joined: !request.asked.includes(adapter.id),
    wasApplied: appliedTargets(records).includes(adapter.id),
    report: switchReport(adapter, savedBoundary(workspace, adapter.id) ?? adapter.boundary, compiled, plan, snapshot),
  }));
  const hidden = changing.flatMap((adapter) => hiddenFiles(adapter, plan, disk));
  return {
    ...unplanned,
    plan,
    targets,
    diagnostics: [...diagnostics, ...approvalsFor(plan), ...hidden, ...plan.diagnostics],
  };
}

/** Plans to take back everything that was written for `targets`. */
export function planRemoval(targets: string[], { records, disk, now }: Snapshot, force: boolean): Plan {
  const build = { switching: "files" as const, files: [], sharedFiles: [], ledgers: [], diagnostics: [] };
  return makePlan(
    { build, applied: [], removed: targets, setsBaseline: true, otherRecords: [], force, cleaning: true, now },
    records,
    disk,
  );
}
