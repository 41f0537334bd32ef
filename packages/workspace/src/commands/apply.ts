import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostic, Switching } from "@xcaf/core";
import { own } from "@xcaf/core/internal";
import type { Plan } from "../plan/plan.js";
import { workspaceProblems } from "../problems.js";
import type { State } from "../records/formats.js";
import { addToRegistry } from "../records/registry.js";
import { type ChangeOptions, type ChangeResult, runChange } from "./change.js";
import { type BuildOptions, prepare, type TargetSummary } from "./prepare.js";
import { listedTargets } from "./targets.js";

export interface ApplyOptions extends ChangeOptions, BuildOptions {
  /** Write nothing, and fail unless the outputs and xcaf.sum are up to date. */
  check?: boolean;
  /** Write nothing unless every change will reach the next subagent, and return only once it does. */
  requireLive?: boolean;
  /** The first time that a target is applied, add the project to the user's registry. */
  register?: boolean;
}

export interface ApplyResult extends ChangeResult {
  blueprint?: string;
  switching?: Switching;
  targets: TargetSummary[];
  /** Files of the user's that already meant the same, and were taken over untouched. */
  adopted: string[];
}

const STALENESS = { create: "is missing", update: "is out of date", delete: "is no longer produced" };

function staleOutputs({ steps, sumWrite }: Plan): Diagnostic[] {
  const stale = [...steps, ...(sumWrite ? [{ path: sumWrite.path, action: "update" as const }] : [])];
  return stale.map(({ path, action }) => workspaceProblems.OUT_OF_DATE({ file: path }, path, STALENESS[action]));
}

const OBSTACLES = { turn: "waits for a new turn", restart: "needs a restart", unknown: "is not known to arrive" };

const notLive = ({ id, label, report }: TargetSummary): Diagnostic[] =>
  report.changes.flatMap(({ surface, reach, paths: [file], needs }) => {
    const obstacle = own<string>(OBSTACLES, reach) ?? (needs.length > 0 && "needs your trust or approval");
    return obstacle
      ? [{ ...workspaceProblems.NOT_LIVE(file ? { file } : undefined, label, surface, obstacle), target: id }]
      : [];
  });

/** Compiles the project, or one blueprint of it, and writes what has changed. */
export async function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  return applyChosen(options, () => ({}));
}

/** `choose` is asked again whenever another apply has got in first. */
export async function applyChosen(options: ApplyOptions, choose: (state: State) => BuildOptions): Promise<ApplyResult> {
  const { summary, planned } = await runChange(
    { ...options, dryRun: options.dryRun || options.check },
    async (workspace, reading) => {
      const prepared = await prepare(workspace, reading, { ...options, ...choose(reading.records.state) });
      const stale = options.check && prepared.plan ? staleOutputs(prepared.plan) : [];
      const late = options.requireLive ? prepared.targets.flatMap(notLive) : [];
      return { ...prepared, workspace, diagnostics: [...prepared.diagnostics, ...stale, ...late] };
    },
  );
  const { blueprint, switching, targets = [], plan, workspace } = planned ?? {};
  const isFirst = summary.files === "changed" && targets.some(({ wasApplied }) => !wasApplied);
  // A home folder that cannot be written is no reason for an apply to fail.
  if (options.register && isFirst && workspace)
    await addToRegistry(workspace, listedTargets(workspace)).catch(() => {});
  if (options.requireLive && summary.files === "changed")
    await sleep(Math.max(0, ...targets.map(({ report }) => report.delayMs)));
  return { ...summary, blueprint, switching, targets, adopted: plan?.adopted ?? [] };
}
