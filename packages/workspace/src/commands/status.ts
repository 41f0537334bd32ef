import { basename } from "node:path";
import type { Adapter, Diagnostic } from "@xcaf/core";
import { hasErrors, inventory, labelOf, unique, uniqueBy, withoutRepeats } from "@xcaf/core/internal";
import { blueprintTextsPath, relayDataPath } from "@xcaf/relay/internal";
import { loadAdapters } from "../build/adapters.js";
import { planApply } from "../build/plan-apply.js";
import { planRemoval } from "../build/plan-removal.js";
import { ownFolderOf } from "../build/summary.js";
import { outputRootOf, type Snapshot, Transaction } from "../commit/transaction.js";
import { diagnosticsOf, workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { withRealPaths } from "../home/mounts.js";
import { splitByFolder } from "../home/other-folders.js";
import { staleCopies } from "../personal/hidden-text.js";
import type { Change } from "../plan/types.js";
import { appliedTargets, currentRecord, lastApply } from "../records/history.js";
import { type BuildOptions, isBlueprintGone } from "../request/request.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { readChoice, readSessions, type SessionSummary, summaryOf } from "../sessions/records.js";
import { checkoutSwitched } from "../sessions/switch-notices.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { asReported } from "../warnings/reported.js";

export interface StatusOptions extends WorkspaceOptions {
  targets?: string[];
  /** Compare with this blueprint, and not with the one that was applied. */
  blueprint?: string;
  outputDir?: string;
}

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

/** The warnings of a plan that are about the state of the outputs. */
const STATUS_WARNINGS = ["OTHER_FOLDER_KEPT"];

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

async function compareWithSources(
  adapter: Adapter,
  workspace: Workspace,
  snapshot: Snapshot,
  flags: BuildOptions,
): Promise<Comparison> {
  const { id } = adapter;
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(id);
  const { plan, switching, ...planned } = await planApply(workspace, snapshot, { ...flags, targets: [id] });
  // An edited file is shown as drift.
  const diagnostics = planned.diagnostics.filter(
    ({ severity, code }) => (severity === "error" && code !== "FILE_EDITED") || STATUS_WARNINGS.includes(code),
  );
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
  const pending = plan.steps.filter((step) => isMine(step) && !drift.some(({ path }) => path === step.path));
  const stale = staleCopies(pending, plan.next, adapter);
  return { drift, pending, diagnostics: [...diagnostics, ...stale], willBePersonal: plan.next.personal };
}

async function statusOf(
  id: string,
  workspace: Workspace,
  snapshot: Snapshot,
  options: StatusOptions,
  report: Diagnostic[],
): Promise<TargetStatus> {
  const { varFile, switching, ...last } = lastApply(snapshot.records, [id]);
  const blueprint = options.blueprint ?? last.blueprint;
  const [adapter] = await loadAdapters(workspace, [id]);
  async function compare(): Promise<Comparison> {
    if (!options.blueprint && blueprint && isBlueprintGone(workspace.project, blueprint))
      return compareWithRecords(id, snapshot, workspaceProblems.BLUEPRINT_GONE(undefined, blueprint));
    if (!adapter) return compareWithRecords(id, snapshot, workspaceProblems.ADAPTER_GONE(undefined, id));
    const withVariables = varFile ? await openWorkspace({ ...options, varFile }) : workspace;
    return compareWithSources(adapter, withVariables, snapshot, { blueprint, switching, varFile });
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

/** Compares each applied target with its sources and with what xcaf wrote. */
export async function status(options: StatusOptions = {}): Promise<StatusResult> {
  try {
    const workspace = await openWorkspace(options);
    const checkout = { fs: workspace.fs, root: outputRootOf(workspace, options.outputDir) };
    const transaction = new Transaction(workspace, checkout.root, async (snapshot) => {
      const applied = appliedTargets(snapshot.records);
      const named = namedTargets(workspace, options.targets, applied);
      const report = snapshot.records.journal ? [workspaceProblems.INTERRUPTED(undefined)] : [];
      const targets: TargetStatus[] = [];
      for (const id of named.length > 0 ? named : applied)
        targets.push(await statusOf(id, workspace, snapshot, options, report));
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
    const ok =
      !hasErrors(diagnostics) &&
      targets.every(({ applied, drift, pending }) => applied && drift.length + pending.length === 0);
    const sessions = readSessions(checkout)
      .filter(({ target }) => targets.some(({ id }) => id === target))
      .map((session) => summaryOf(checkout, session));
    const defaultChoice = readChoice(checkout)?.blueprint;
    const sourceCount = workspace.sources.length + (workspace.personal?.sources.length ?? 0);
    return { ok, project: basename(workspace.root), targets, sourceCount, sessions, defaultChoice, diagnostics };
  } catch (error) {
    return { ok: false, project: "", targets: [], sourceCount: 0, sessions: [], diagnostics: diagnosticsOf(error) };
  }
}
