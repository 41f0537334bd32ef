import { join } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { hasErrors } from "@xcaf/core/internal";
import { type PlanApplyOptions, type PlannedApply, planApply } from "../build/plan-apply.js";
import { type Keep, remembering } from "../cache/remember.js";
import { runChange } from "../commit/change.js";
import { storedPlanOf } from "../commit/stored-plan.js";
import type { Snapshot } from "../commit/transaction.js";
import { unobserved } from "../disk/observer.js";
import { withRealPaths } from "../home/mounts.js";
import type { Plan } from "../plan/plan.js";
import type { History } from "../records/history.js";
import { addToRegistry } from "../records/registry.js";
import { listedTargets } from "../request/targets.js";
import { type TextDelivery, textDeliveryOf, textNotArriving } from "../sessions/delivery.js";
import type { Workspace } from "../sources/open.js";
import { checkAccepted, hasOutsideAdapters } from "../warnings/accept.js";
import { asReported } from "../warnings/reported.js";
import { applyFromCache, applyRequestOf, type StoredApply } from "./apply-from-cache.js";
import { asChecked, checkNotices, notLive, switchNotices } from "./apply-notices.js";
import { type ApplyOptions, type ApplyOutcome, type ApplyResult, finishApply } from "./apply-result.js";

export type { ApplyOptions, ApplyResult };

/** A plan with all that the apply will say. */
interface ReviewedApply extends PlannedApply {
  workspace: Workspace;
  snapshot: Snapshot;
  delivery?: TextDelivery;
  /** What it has to tell the session that runs the command. */
  ofSession: Diagnostic[];
}

function reviewed(whole: PlannedApply, workspace: Workspace, snapshot: Snapshot, options: ApplyOptions): ReviewedApply {
  const { check, blueprint, requireLive, builtIns } = options;
  const planned = check ? asChecked(whole, workspace, snapshot) : whole;
  const concernsSessions = !check && planned.plan && (blueprint || requireLive);
  const delivery = concernsSessions ? textDeliveryOf(planned, blueprint !== undefined) : undefined;
  const ofSession = delivery ? textNotArriving({ ...unobserved(workspace), root: snapshot.outputRoot }, delivery) : [];
  const found = [
    ...planned.diagnostics,
    ...(check ? checkNotices(planned, workspace, snapshot) : []),
    ...(concernsSessions ? switchNotices(planned, workspace, snapshot, { requireLive, ofSession }) : []),
    ...(requireLive ? planned.targets.flatMap(notLive) : []),
  ];
  const diagnostics = [...found, ...checkAccepted(found, workspace, !hasOutsideAdapters(workspace, builtIns))];
  return { ...planned, workspace, snapshot, delivery, ofSession, diagnostics };
}

function outcomeOf({ workspace, snapshot, plan, blueprint, switching, targets }: ReviewedApply): ApplyOutcome {
  return {
    blueprint,
    switching,
    ...withRealPaths({ targets, adopted: plan?.adopted ?? [] }, snapshot.folders),
    seenWarnings: { root: snapshot.outputRoot, path: snapshot.records.paths.seenWarnings },
    existing: plan && { blueprints: [...workspace.project.blueprints.keys()], targets: Object.keys(plan.next.targets) },
  };
}

const hasNewTarget = ({ targets }: PlannedApply) => targets.some(({ wasApplied }) => !wasApplied);

const isSwitch = ({ next }: Plan, { state }: History) =>
  Object.entries(next.targets).some(([id, { blueprint }]) => blueprint !== state.targets[id]?.blueprint);

/** Only a switch is kept. Catching up with an edit happens once, and an apply with nothing to do must touch nothing. */
function keepIfSwitch(keep: Keep<StoredApply>, planned: ReviewedApply): void {
  const { plan, workspace, snapshot, delivery, ofSession, diagnostics } = planned;
  const { records } = snapshot;
  // A run from the cache reports no error, registers no project and finishes no interrupted run.
  const needsFullRun = hasErrors(diagnostics) || hasNewTarget(planned) || records.journal;
  if (!plan || needsFullRun || !isSwitch(plan, records)) return void keep(undefined);
  const { root, project } = workspace;
  const work = storedPlanOf(plan, records, project.manifest);
  keep(
    { root, work, outcome: outcomeOf(planned), delivery, ofSession, diagnostics: asReported(diagnostics, workspace) },
    plan.steps.map(({ real }) => join(root, real)),
  );
}

/** The flags of an apply that the user has asked for. */
export const asAsked = (options: ApplyOptions) => () => ({ endsDefaultChoice: options.blueprint !== undefined });

/** Compiles the project, or one blueprint of it, and writes what has changed. */
export async function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  const applyAndKeep = (observed: ApplyOptions, keep: Keep<StoredApply>) =>
    applyChosen(observed, asAsked(options), (planned) => keepIfSwitch(keep, planned));
  return (
    (await applyFromCache(options)) ??
    remembering(options, applyRequestOf(options), applyAndKeep, ({ ok, declined }) => ok && !declined)
  );
}

/** An apply to a copy of the project that will be thrown away. */
export const applyToCopy = (options: ApplyOptions) => applyChosen(options, () => ({ isThrowaway: true }));

/** An apply whose flags depend on the records. `choose` is called again if another apply changes them meanwhile. */
export async function applyChosen(
  options: ApplyOptions,
  choose: (history: History) => PlanApplyOptions,
  onPlanned?: (planned: ReviewedApply) => void,
): Promise<ApplyResult> {
  const dryRun = options.dryRun || options.check;
  const { summary, planned } = await runChange({ ...options, dryRun }, async (workspace, snapshot) => {
    const whole = await planApply(workspace, snapshot, { ...options, ...choose(snapshot.records) });
    const planned = reviewed(whole, workspace, snapshot, options);
    onPlanned?.(planned);
    return planned;
  });
  // A home folder that cannot be written is no reason for an apply to fail.
  if (options.register && planned && summary.files === "changed" && hasNewTarget(planned))
    await addToRegistry(planned.workspace, listedTargets(planned.workspace)).catch(() => {});
  return finishApply(options, summary, planned && outcomeOf(planned));
}
