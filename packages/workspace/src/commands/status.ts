import { basename } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { hasErrors, inventory, withoutRepeats } from "@xcaf/core/internal";
import { type CacheOptions, type CacheRequest, recall, unlessRefused } from "../cache/recall.js";
import { type Keep, remembering } from "../cache/remember.js";
import { outputRootOf, Transaction } from "../commit/transaction.js";
import { diagnosticsOf, workspaceProblems } from "../diagnostics/problems.js";
import { type FileSystem, hostOf } from "../disk/host.js";
import { withRealPaths } from "../home/mounts.js";
import { appliedTargets } from "../records/history.js";
import { readTimes } from "../records/state-times.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { readChoice, readSessions, type SessionSummary, summaryOf } from "../sessions/records.js";
import { checkoutSwitched } from "../sessions/switch-notices.js";
import { openWorkspace } from "../sources/open.js";
import { asReported } from "../warnings/reported.js";
import { statusOf, type TargetStatus } from "./status-of-target.js";
import { statusPlanner } from "./status-plans.js";

export interface StatusOptions extends CacheOptions {
  targets?: string[];
  /** Compare with this blueprint, and not with the one that was applied. */
  blueprint?: string;
  outputDir?: string;
}

export interface StatusResult {
  /** Nothing has drifted, and nothing is pending. */
  ok: boolean;
  /** The name of the project's folder. */
  project: string;
  targets: TargetStatus[];
  sourceCount: number;
  /** The sessions of those targets in which the relay has run in the last 30 days, newest first. */
  sessions: SessionSummary[];
  /** What `use` chose outside any session. */
  defaultChoice?: string;
  diagnostics: Diagnostic[];
}

/** The part of the result that depends on the sources and the outputs, and so can be cached. */
interface OutputStatus extends Pick<StatusResult, "project" | "targets" | "sourceCount" | "diagnostics"> {
  outputRoot: string;
}

async function compareOutputs(options: StatusOptions): Promise<OutputStatus> {
  const workspace = await openWorkspace(options);
  const outputRoot = outputRootOf(workspace, options.outputDir);
  const transaction = new Transaction(workspace, outputRoot, async (snapshot) => {
    const applied = appliedTargets(snapshot.records);
    const named = namedTargets(workspace, options.targets, applied);
    const report = snapshot.records.journal ? [workspaceProblems.INTERRUPTED(undefined)] : [];
    const targets: TargetStatus[] = [];
    const ids = named.length > 0 ? named : applied;
    const comparing = { blueprint: options.blueprint, planFor: statusPlanner(ids, workspace, snapshot, options) };
    for (const id of ids) targets.push(await statusOf(id, workspace, snapshot, comparing, report));
    if (targets.length === 0) {
      const { diagnostics } = inventory(workspace.project, {
        target: listedTargets(workspace)[0],
        blueprint: options.blueprint,
        targetNames: workspace.catalog.names,
      });
      report.push(...diagnostics.filter(({ severity }) => severity === "error"));
    }
    report.push(...checkoutSwitched(workspace, snapshot.outputRoot, snapshot.records.state, snapshot.records.sum));
    return withRealPaths({ targets, diagnostics: asReported(withoutRepeats(report), workspace) }, snapshot.folders);
  });
  const { targets, diagnostics } = (await transaction.preview()).result;
  const sourceCount = workspace.sources.length + (workspace.personal?.sources.length ?? 0);
  return { outputRoot, project: basename(workspace.root), targets, sourceCount, diagnostics };
}

function withSessions(
  fs: FileSystem,
  { outputRoot, project, targets, sourceCount, diagnostics }: OutputStatus,
): StatusResult {
  const checkout = { fs, root: outputRoot };
  const ok =
    !hasErrors(diagnostics) &&
    targets.every(({ applied, drift, pending }) => applied && drift.length + pending.length === 0);
  const sessions = readSessions(checkout)
    .filter(({ target }) => targets.some(({ id }) => id === target))
    .map((session) => summaryOf(checkout, session));
  const defaultChoice = readChoice(checkout)?.blueprint;
  return { ok, project, targets, sourceCount, sessions, defaultChoice, diagnostics };
}

function failed(error: unknown): StatusResult {
  return { ok: false, project: "", targets: [], sourceCount: 0, sessions: [], diagnostics: diagnosticsOf(error) };
}

const requestOf = ({ targets, blueprint, outputDir }: StatusOptions): CacheRequest =>
  outputDir === undefined ? ["status", targets, blueprint] : undefined;

/** `status`, if the cache has it. */
export function statusFromCache(options: StatusOptions): StatusResult | undefined {
  const recalled = recall<OutputStatus>(options, requestOf(options));
  if (!recalled?.isCurrent()) return undefined;
  const { fs } = hostOf(options);
  return unlessRefused(() => {
    const { appliedAt } = readTimes(fs, recalled.value.outputRoot);
    const targets = recalled.value.targets.map((target) => ({ ...target, lastApplied: appliedAt(target.id) }));
    return withSessions(fs, { ...recalled.value, targets });
  });
}

/** Compares each applied target with its sources and with what xcaf wrote. */
export async function status(options: StatusOptions = {}): Promise<StatusResult> {
  async function compareAndKeep(observed: StatusOptions, keep: Keep<OutputStatus>) {
    const outputs = await compareOutputs(observed);
    keep(outputs);
    return withSessions(hostOf(options).fs, outputs);
  }
  return statusFromCache(options) ?? remembering(options, requestOf(options), compareAndKeep).catch(failed);
}
