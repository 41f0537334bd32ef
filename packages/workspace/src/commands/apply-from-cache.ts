import type { Diagnostic } from "@xcaf/core";
import { canonical } from "@xcaf/core/internal";
import { type CacheRequest, recall } from "../cache/recall.js";
import { changesOf, failedChange } from "../commit/change.js";
import type { CommitOptions } from "../commit/commit.js";
import { commitStored, type StoredPlan } from "../commit/stored-plan.js";
import { hostOf } from "../disk/host.js";
import { type TextDelivery, textNotArriving } from "../sessions/delivery.js";
import { type ApplyOptions, type ApplyOutcome, type ApplyResult, finishApply } from "./apply-result.js";

/** A switch that had no error. */
export interface StoredApply {
  root: string;
  work: StoredPlan;
  outcome: ApplyOutcome;
  delivery?: TextDelivery;
  /** What it had to tell the session that ran it. It serves only a run that has the same to tell. */
  ofSession: Diagnostic[];
  diagnostics: Diagnostic[];
}

/** A run that must write nothing writes no cache either, and one that overrides a safety rule always plans anew. */
export function applyRequestOf(options: ApplyOptions): CacheRequest {
  const { dryRun, check, force, backup, outputDir, blueprint, targets, switching, varFile, requireLive } = options;
  if (dryRun || check || force || backup || outputDir !== undefined) return undefined;
  return ["apply", blueprint, targets, switching, varFile, Boolean(requireLive)];
}

/** `apply`, if the cache has its plan. Otherwise it does nothing. */
export async function applyFromCache(options: ApplyOptions): Promise<ApplyResult | undefined> {
  const recalled = recall<StoredApply>(options, applyRequestOf(options));
  if (!recalled) return undefined;
  const { root, work, outcome, delivery, ofSession, diagnostics } = recalled.value;
  const changes = changesOf(work.plan);
  // Someone may take long to answer, so a plan that is asked about is made again afterwards.
  if (options.confirm && changes.length > 0) return undefined;
  const checkout = { ...hostOf(options), root };
  const progress: CommitOptions["progress"] = {};
  try {
    if (delivery && canonical(textNotArriving(checkout, delivery)) !== canonical(ofSession)) return undefined;
    if (!(await commitStored(checkout, work, recalled.isCurrent, progress))) return undefined;
  } catch (error) {
    return finishApply(options, failedChange(error, progress), undefined);
  }
  const files = changes.length > 0 ? "changed" : "unchanged";
  const summary = { ok: true, files, declined: false, changes, backup: progress.backup, diagnostics } as const;
  return finishApply(options, summary, outcome);
}
