import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostic, Switching } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import { withoutUnwritten } from "../build/gitignore.js";
import { type PlanApplyOptions, type PlannedApply, planApply } from "../build/plan-apply.js";
import type { TargetSummary } from "../build/summary.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import type { Snapshot } from "../commit/transaction.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { type IgnoreTest, keptOutOfGit } from "../git/ignore.js";
import { withRealPaths } from "../home/mounts.js";
import { checkPackLock } from "../packs/check-lock.js";
import { readPackLock } from "../packs/lock-file.js";
import type { Plan } from "../plan/plan.js";
import type { History } from "../records/history.js";
import { addToRegistry } from "../records/registry.js";
import { readSeenWarnings, updateSeenWarnings } from "../records/seen-warnings.js";
import type { BuildOptions } from "../request/request.js";
import { listedTargets } from "../request/targets.js";
import { checkoutSwitched, switchedBlueprint, textNotArriving } from "../sessions/switch-notices.js";
import type { Workspace } from "../sources/open.js";
import { checkAccepted, hasOutsideAdapters } from "../warnings/accept.js";
import { nextSeen, withSeen } from "../warnings/seen.js";

export interface ApplyOptions extends ChangeOptions, BuildOptions {
  /** Write nothing, and fail unless the outputs and xcaf.sum are up to date. */
  check?: boolean;
  /** Write nothing unless every change will reach the next subagent, and return only once it does. */
  requireLive?: boolean;
  /** The first time that a target is applied, add the project to the user's registry. */
  register?: boolean;
  /** The caller shows the warnings, so a later apply is to mark them `seen`. Only an apply that succeeds counts. */
  showsWarnings?: boolean;
}

export interface ApplyResult extends ChangeResult {
  blueprint?: string;
  switching?: Switching;
  targets: TargetSummary[];
  /** Files of the user's that already meant the same, and were taken over untouched. */
  adopted: string[];
}

const STALENESS = { create: "is missing", update: "is out of date", delete: "is no longer produced" };

function staleOutputs({ steps, sumWrite }: Plan, isIgnored: IgnoreTest): Diagnostic[] {
  const staleSum = sumWrite?.isStale ? [{ path: sumWrite.path, real: sumWrite.path, action: "update" as const }] : [];
  return [...steps, ...staleSum].map(({ path, real, action }) =>
    workspaceProblems.OUT_OF_DATE({ file: path }, path, STALENESS[action], isIgnored(real)),
  );
}

const OBSTACLES = { turn: "waits for a new turn", restart: "needs a restart", unknown: "is not known to arrive" };

const notLive = ({ id, label, report }: TargetSummary): Diagnostic[] =>
  report.changes.flatMap(({ surface, reach, paths: [file], needs }) => {
    const obstacle = getOwn<string>(OBSTACLES, reach) ?? (needs.length > 0 && "needs your trust or approval");
    return obstacle
      ? [{ ...workspaceProblems.NOT_LIVE(file ? { file } : undefined, label, surface, obstacle), target: id }]
      : [];
  });

function asChecked(planned: PlannedApply, workspace: Workspace, snapshot: Snapshot): PlannedApply {
  // xcaf.sum says nothing of another blueprint's outputs.
  if (!planned.plan || !planned.isBaseline) return planned;
  const { plan, notices } = withoutUnwritten(planned.plan, workspace, snapshot);
  if (notices.length === 0) return planned;
  // No session runs in a clone that has never been applied.
  const targets = planned.targets.map((target) => ({ ...target, report: { changes: [], delayMs: 0, lifted: [] } }));
  return { ...planned, plan, targets, diagnostics: [...planned.diagnostics, ...notices] };
}

function checkNotices(
  { plan, isBaseline }: PlannedApply,
  workspace: Workspace,
  { outputRoot, records }: Snapshot,
): Diagnostic[] {
  const stale = plan ? staleOutputs(plan, keptOutOfGit(workspace, outputRoot)) : [];
  const applied = isBaseline && stale.length > 0 ? switchedBlueprint(records.state) : undefined;
  const inLock = checkPackLock(readPackLock(workspace.fs, workspace.root), workspace.project.manifest);
  return [...(applied ? [scopeProblems.BLUEPRINT_APPLIED(undefined, applied)] : []), ...stale, ...inLock];
}

function switchNotices(
  planned: PlannedApply,
  workspace: Workspace,
  { outputRoot, records }: Snapshot,
  options: ApplyOptions,
): Diagnostic[] {
  const { plan } = planned;
  if (!plan || !(options.blueprint || options.requireLive)) return [];
  const changing = planned.targets.map(({ id }) => id);
  const leftOver = planned.compiled?.build.personal?.ifApplied.filter(({ target = "" }) => changing.includes(target));
  const severity = options.requireLive ? "error" : "warning";
  return [
    ...(leftOver ?? []),
    ...textNotArriving(workspace, outputRoot, planned, options.blueprint !== undefined).map(
      (found) => ({ ...found, severity }) as const,
    ),
    ...(plan.steps.length > 0 ? checkoutSwitched(workspace, outputRoot, plan.next, records.sum) : []),
  ];
}

/** Marks the warnings that were seen before and, if it `remembers`, stores that all of them now have been. */
function trackWarnings(
  diagnostics: Diagnostic[],
  { workspace, snapshot, plan, blueprint, targets }: PlannedApply & { workspace: Workspace; snapshot: Snapshot },
  remembers: boolean,
): Diagnostic[] {
  const file = { fs: workspace.fs, root: snapshot.outputRoot, path: snapshot.records.paths.seenWarnings };
  const stored = readSeenWarnings(file);
  if (remembers && plan) {
    const applied = { blueprint, targets: targets.map(({ id }) => id) };
    const existing = { blueprints: [...workspace.project.blueprints.keys()], targets: Object.keys(plan.next.targets) };
    updateSeenWarnings(file, stored, nextSeen(stored.shown, diagnostics, applied, existing));
  }
  return withSeen(diagnostics, stored.shown);
}

/** The flags of an apply that the user has asked for. */
export const asAsked = (options: ApplyOptions) => () => ({ endsDefaultChoice: options.blueprint !== undefined });

/** Compiles the project, or one blueprint of it, and writes what has changed. */
export async function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  return applyChosen(options, asAsked(options));
}

/** An apply to a copy of the project that will be thrown away. */
export const applyToCopy = (options: ApplyOptions) => applyChosen(options, () => ({ isThrowaway: true }));

/** An apply whose flags depend on the records. `choose` is called again if another apply changes them meanwhile. */
export async function applyChosen(
  options: ApplyOptions,
  choose: (history: History) => PlanApplyOptions,
  onPlanned?: (planned: PlannedApply, workspace: Workspace) => void,
): Promise<ApplyResult> {
  const dryRun = options.dryRun || options.check;
  const { summary, planned } = await runChange({ ...options, dryRun }, async (workspace, snapshot) => {
    const whole = await planApply(workspace, snapshot, { ...options, ...choose(snapshot.records) });
    const planned = options.check ? asChecked(whole, workspace, snapshot) : whole;
    onPlanned?.(planned, workspace);
    const noticesOf = options.check ? checkNotices : switchNotices;
    const notices = noticesOf(planned, workspace, snapshot, options);
    const late = options.requireLive ? planned.targets.flatMap(notLive) : [];
    const found = [...planned.diagnostics, ...notices, ...late];
    const idle = checkAccepted(found, workspace, !hasOutsideAdapters(workspace, options.builtIns));
    return { ...planned, workspace, snapshot, diagnostics: [...found, ...idle] };
  });
  const { blueprint, switching, targets = [], plan, workspace } = planned ?? {};
  const isFirst = summary.files === "changed" && targets.some(({ wasApplied }) => !wasApplied);
  // A home folder that cannot be written is no reason for an apply to fail.
  if (options.register && isFirst && workspace)
    await addToRegistry(workspace, listedTargets(workspace)).catch(() => {});
  if (options.requireLive && summary.files === "changed")
    await sleep(Math.max(0, ...targets.map(({ report }) => report.delayMs)));
  const remembers = Boolean(options.showsWarnings) && summary.ok && !summary.declined && !dryRun;
  const diagnostics = planned ? trackWarnings(summary.diagnostics, planned, remembers) : summary.diagnostics;
  const outcome = withRealPaths({ targets, adopted: plan?.adopted ?? [] }, planned?.snapshot.folders);
  return { ...summary, diagnostics, blueprint, switching, ...outcome };
}
