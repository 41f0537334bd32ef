// Compares one target with its sources and with what xcaf wrote.
import type { Adapter, Diagnostic } from "@xcaf/core";
import { labelOf, unique, uniqueBy } from "@xcaf/core/internal";
import { blueprintTextsPath, relayDataPath } from "@xcaf/relay/internal";
import { loadAdapters } from "../build/adapters.js";
import type { PlannedApply } from "../build/plan-apply.js";
import { planRemoval } from "../build/plan-removal.js";
import { ownFolderOf } from "../build/summary.js";
import type { Snapshot } from "../commit/transaction.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { splitByFolder } from "../home/other-folders.js";
import { staleCopies } from "../personal/hidden-text.js";
import type { Change } from "../plan/types.js";
import { appliedTargets, currentRecord, lastApply } from "../records/history.js";
import { isBlueprintGone } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { faultsIn } from "./status-plans.js";

export interface TargetStatus {
  id: string;
  label: string;
  /** The target's own folder, absolute. */
  folder: string;
  /** False for a target that was asked about, but has never been applied. */
  applied: boolean;
  blueprint?: string;
  /** Not known for outputs that came with the repository. */
  lastApplied?: string;
  files: string[];
  /** The paths here that come from `xcaf.local/`. Left out if there is none. */
  personal?: string[];
  /** Outputs that are not as xcaf left them. */
  drift: { kind: "edited" | "missing"; path: string }[];
  /** What an apply of the same blueprint would do because the sources have changed. */
  pending: Pick<Change, "action" | "path" | "sources">[];
}

type Comparison = Pick<TargetStatus, "drift" | "pending"> & { diagnostics: Diagnostic[]; willBePersonal?: string[] };

function recordedFiles(id: string, { records, folders }: Snapshot): string[] {
  const inUse = folders ? splitByFolder(records, folders).inUse : records;
  const { files = {}, sharedFiles = {} } = currentRecord(inUse, id) ?? {};
  const whole = Object.entries(files).filter(([, { targets }]) => targets.includes(id));
  const shared = Object.entries(sharedFiles).filter(([, { claims }]) =>
    claims.some(({ targets }) => targets.includes(id)),
  );
  return [...whole, ...shared].map(([path]) => path).sort();
}

/** For a target that can no longer be compiled, for the reason `why`. */
function compareWithRecords(id: string, snapshot: Snapshot, why: Diagnostic): Comparison {
  const missing = recordedFiles(id, snapshot).filter((path) => snapshot.disk.inspect(path).kind === "missing");
  const drift = [
    ...planRemoval([id], snapshot, false).drift,
    ...missing.map((path) => ({ kind: "missing" as const, path })),
  ];
  return { drift, pending: [], diagnostics: [why] };
}

function compareWithSources(adapter: Adapter, planned: PlannedApply): Comparison {
  const { id } = adapter;
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(id);
  const { plan, switching } = planned;
  const diagnostics = faultsIn(planned);
  if (!plan) return { drift: [], pending: [], diagnostics };
  const drift = plan.drift.filter(isMine);
  const isBehind = (path: string) =>
    plan.steps.length + drift.length === 0 && plan.relayWrites.some((write) => write.path === path && write.text);
  if (isBehind(relayDataPath(id))) {
    // In isolated mode a change of text shows nowhere else.
    const idle = workspaceProblems.RELAY_IDLE(undefined, labelOf(adapter));
    diagnostics.push(switching === "isolated" ? { ...idle, severity: "error" } : idle);
  } else if (isBehind(blueprintTextsPath(id)))
    diagnostics.push(scopeProblems.BLUEPRINT_TEXTS_BEHIND(undefined, labelOf(adapter)));
  const drifted = new Set(drift.map(({ path }) => path));
  const pending = plan.steps.filter((step) => isMine(step) && !drifted.has(step.path));
  const stale = staleCopies(pending, plan.next, adapter);
  return { drift, pending, diagnostics: [...diagnostics, ...stale], willBePersonal: plan.next.personal };
}

export async function statusOf(
  id: string,
  workspace: Workspace,
  snapshot: Snapshot,
  options: { blueprint?: string; planFor(id: string): Promise<PlannedApply> },
  report: Diagnostic[],
): Promise<TargetStatus> {
  const last = lastApply(snapshot.records, [id]);
  const blueprint = options.blueprint ?? last.blueprint;
  const [adapter] = await loadAdapters(workspace, [id]);
  async function compare(): Promise<Comparison> {
    if (!options.blueprint && blueprint && isBlueprintGone(workspace.project, blueprint))
      return compareWithRecords(id, snapshot, workspaceProblems.BLUEPRINT_GONE(undefined, blueprint));
    if (!adapter) return compareWithRecords(id, snapshot, workspaceProblems.ADAPTER_GONE(undefined, id));
    return compareWithSources(adapter, await options.planFor(id));
  }
  const { drift, pending, diagnostics, willBePersonal = [] } = await compare();
  report.push(...diagnostics);
  const files = recordedFiles(id, snapshot);
  const ofAllTargets = new Set([...(snapshot.records.state.personal ?? []), ...willBePersonal]);
  const personal = unique([...files, ...pending.map(({ path }) => path)]).filter((path) => ofAllTargets.has(path));
  return {
    id,
    label: adapter?.label ?? id,
    folder: ownFolderOf(id, adapter?.layout.folder ?? "", snapshot),
    applied: appliedTargets(snapshot.records).includes(id),
    blueprint: blueprint ?? workspace.project.manifest["default-blueprint"],
    lastApplied: last.at,
    files,
    personal: personal.length > 0 ? personal : undefined,
    drift: uniqueBy(drift, ({ path }) => path).map(({ kind, path }) => ({ kind, path })),
    pending: pending.map(({ action, path, sources }) => ({ action, path, sources })),
  };
}
