// The last steps of an apply, which are the same whether its plan is new or comes from the cache.
import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostic, Switching } from "@xcaf/core";
import type { TargetSummary } from "../build/summary.js";
import type { CacheOptions } from "../cache/recall.js";
import type { ChangeOptions, ChangeResult } from "../commit/change.js";
import { hostOf } from "../disk/host.js";
import { readSeenWarnings, updateSeenWarnings } from "../records/seen-warnings.js";
import type { BuildOptions } from "../request/request.js";
import { nextSeen, withSeen } from "../warnings/seen.js";

export interface ApplyOptions extends ChangeOptions, BuildOptions, CacheOptions {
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

/** What a plan says of an apply, beside its changes. */
export interface ApplyOutcome extends Omit<ApplyResult, keyof ChangeResult> {
  /** Where the record of shown warnings is. */
  seenWarnings: { root: string; path: string };
  /** The blueprints and the applied targets that there will be. Left out if there is no plan. */
  existing?: { blueprints: string[]; targets: string[] };
}

/** Marks the warnings that were seen before and, if the caller shows them, stores that all of them now have been. */
function trackWarnings(options: ApplyOptions, summary: ChangeResult, outcome: ApplyOutcome): Diagnostic[] {
  const { diagnostics, ok, declined } = summary;
  const { blueprint, targets, seenWarnings, existing } = outcome;
  const file = { fs: hostOf(options).fs, ...seenWarnings };
  const stored = readSeenWarnings(file);
  if (existing && options.showsWarnings && ok && !declined && !options.dryRun && !options.check) {
    const applied = { blueprint, targets: targets.map(({ id }) => id) };
    updateSeenWarnings(file, stored, nextSeen(stored.shown, diagnostics, applied, existing));
  }
  return withSeen(diagnostics, stored.shown);
}

/** With no `outcome`, the apply has stopped on an error. */
export async function finishApply(
  options: ApplyOptions,
  summary: ChangeResult,
  outcome: ApplyOutcome | undefined,
): Promise<ApplyResult> {
  const { blueprint, switching, targets = [], adopted = [] } = outcome ?? {};
  if (options.requireLive && summary.files === "changed")
    await sleep(Math.max(0, ...targets.map(({ report }) => report.delayMs)));
  const diagnostics = outcome ? trackWarnings(options, summary, outcome) : summary.diagnostics;
  return { ...summary, diagnostics, blueprint, switching, targets, adopted };
}
