// What an apply says beyond its plan: of stale outputs for `--check`, and of running sessions for a switch.
import type { Diagnostic } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import { withoutUnwritten } from "../build/gitignore.js";
import type { PlannedApply } from "../build/plan-apply.js";
import type { TargetSummary } from "../build/summary.js";
import type { Snapshot } from "../commit/transaction.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { type IgnoreTest, keptOutOfGit } from "../git/ignore.js";
import { checkPackLock } from "../packs/check-lock.js";
import { readPackLock } from "../packs/lock-file.js";
import type { Plan } from "../plan/plan.js";
import { checkoutSwitched, switchedBlueprint } from "../sessions/switch-notices.js";
import type { Workspace } from "../sources/open.js";

const STALENESS = { create: "is missing", update: "is out of date", delete: "is no longer produced" };

function staleOutputs({ steps, sumWrite }: Plan, isIgnored: IgnoreTest): Diagnostic[] {
  const staleSum = sumWrite?.isStale ? [{ path: sumWrite.path, real: sumWrite.path, action: "update" as const }] : [];
  return [...steps, ...staleSum].map(({ path, real, action }) =>
    workspaceProblems.OUT_OF_DATE({ file: path }, path, STALENESS[action], isIgnored(real)),
  );
}

const OBSTACLES = { turn: "waits for a new turn", restart: "needs a restart", unknown: "is not known to arrive" };

export const notLive = ({ id, label, report }: TargetSummary): Diagnostic[] =>
  report.changes.flatMap(({ surface, reach, paths: [file], needs }) => {
    const obstacle = getOwn<string>(OBSTACLES, reach) ?? (needs.length > 0 && "needs your trust or approval");
    const next = report.hasSubagents === false ? "request" : "subagent";
    return obstacle
      ? [{ ...workspaceProblems.NOT_LIVE(file ? { file } : undefined, label, surface, obstacle, next), target: id }]
      : [];
  });

export function asChecked(planned: PlannedApply, workspace: Workspace, snapshot: Snapshot): PlannedApply {
  // xcaf.sum says nothing of another blueprint's outputs.
  if (!planned.plan || !planned.isBaseline) return planned;
  const { plan, notices } = withoutUnwritten(planned.plan, workspace, snapshot);
  if (notices.length === 0) return planned;
  // No session runs in a clone that has never been applied.
  const targets = planned.targets.map((target) => ({ ...target, report: { changes: [], delayMs: 0, lifted: [] } }));
  return { ...planned, plan, targets, diagnostics: [...planned.diagnostics, ...notices] };
}

export function checkNotices(
  { plan, isBaseline }: PlannedApply,
  workspace: Workspace,
  { outputRoot, records }: Snapshot,
): Diagnostic[] {
  const stale = plan ? staleOutputs(plan, keptOutOfGit(workspace, outputRoot)) : [];
  const applied = isBaseline && stale.length > 0 ? switchedBlueprint(records.state) : undefined;
  const inLock = checkPackLock(readPackLock(workspace.fs, workspace.root), workspace.project.manifest);
  return [...(applied ? [scopeProblems.BLUEPRINT_APPLIED(undefined, applied)] : []), ...stale, ...inLock];
}

/** `ofSession` says why the text will not reach the session that runs the command. */
export function switchNotices(
  planned: PlannedApply,
  workspace: Workspace,
  { outputRoot, records }: Snapshot,
  { requireLive, ofSession }: { requireLive?: boolean; ofSession: Diagnostic[] },
): Diagnostic[] {
  const { plan } = planned;
  const changing = planned.targets.map(({ id }) => id);
  const leftOver = planned.compiled?.build.personal?.ifApplied.filter(({ target = "" }) => changing.includes(target));
  const severity = requireLive ? "error" : "warning";
  return [
    ...(leftOver ?? []),
    ...ofSession.map((found) => ({ ...found, severity }) as const),
    ...(plan?.steps.length ? checkoutSwitched(workspace, outputRoot, plan.next, records.sum) : []),
  ];
}
