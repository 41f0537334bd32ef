import { basename, join } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { hasErrors, inventory, own, uniqueBy, withoutRepeats } from "@xcaf/core/internal";
import { outputRootOf, type Reading, Transaction } from "../commit/transaction.js";
import type { WorkspaceOptions } from "../host.js";
import type { Plan } from "../plan/plan.js";
import type { Change } from "../plan/types.js";
import { diagnosticsOf, workspaceProblems } from "../problems.js";
import type { Applied } from "../records/formats.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { appliedTargets, planRemoval, prepare } from "./prepare.js";
import { listedTargets, loadAdapters, namedTargets } from "./targets.js";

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
  diagnostics: Diagnostic[];
}

function recordedFiles(id: string, { records }: Reading): string[] {
  const { files = {}, sharedFiles = {} } = (own(records.state.targets, id) ? records.state : records.sum) ?? {};
  const whole = Object.entries(files).filter(([, { targets }]) => targets.includes(id));
  const shared = Object.entries(sharedFiles).filter(([, { claims }]) =>
    claims.some(({ targets }) => targets.includes(id)),
  );
  return [...whole, ...shared].map(([path]) => path).sort();
}

async function statusOf(
  id: string,
  workspace: Workspace,
  reading: Reading,
  options: StatusOptions,
  report: Diagnostic[],
): Promise<TargetStatus> {
  const last: Partial<Applied> = own(reading.records.state.targets, id) ?? {};
  const blueprint = options.blueprint ?? last.blueprint;
  const [adapter] = await loadAdapters(workspace, [id]);
  const { label = id, layout } = adapter ?? {};
  const files = recordedFiles(id, reading);
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(id);
  const isGone =
    !options.blueprint &&
    blueprint &&
    !workspace.project.blueprints.has(blueprint) &&
    !hasErrors(workspace.project.diagnostics);

  let plan: Plan | undefined;
  let drift: TargetStatus["drift"];
  if (isGone || !adapter) {
    // With nothing to compile, the records are all that there is to compare with.
    report.push(
      isGone ? workspaceProblems.BLUEPRINT_GONE(undefined, blueprint) : workspaceProblems.ADAPTER_GONE(undefined, id),
    );
    const missing = files.filter((path) => reading.disk.inspect(path).kind === "missing");
    drift = [
      ...planRemoval([id], reading, false).drift,
      ...missing.map((path) => ({ kind: "missing" as const, path })),
    ];
  } else {
    const { varFile, switching } = last;
    const withVariables = varFile ? await openWorkspace({ ...options, varFile }) : workspace;
    const prepared = await prepare(withVariables, reading, { targets: [id], blueprint, switching, varFile });
    plan = prepared.plan;
    drift = plan?.drift.filter(isMine) ?? [];
    report.push(...prepared.diagnostics.filter(({ severity, code }) => severity === "error" && code !== "FILE_EDITED"));
    const isRelayBehind = plan?.relayWrites.some(({ target, text }) => target === id && text);
    if (isRelayBehind && plan?.steps.length === 0 && drift.length === 0) {
      // In isolated mode a change of text shows nowhere else.
      const idle = workspaceProblems.RELAY_IDLE(undefined, label);
      report.push(prepared.switching === "isolated" ? { ...idle, severity: "error" } : idle);
    }
  }
  const steps = plan?.steps.filter((step) => isMine(step) && !drift.some(({ path }) => path === step.path)) ?? [];
  return {
    id,
    label,
    folder: join(reading.outputRoot, layout?.folder ?? ""),
    applied: appliedTargets(reading.records).includes(id),
    blueprint: blueprint ?? workspace.project.manifest["default-blueprint"],
    lastApplied: last.at,
    files,
    drift: uniqueBy(drift, ({ path }) => path).map(({ kind, path }) => ({ kind, path })),
    pending: steps.map(({ action, path, sources }) => ({ action, path, sources })),
  };
}

/** Compares each applied target with its sources and with what xcaf wrote. */
export async function status(options: StatusOptions = {}): Promise<StatusResult> {
  try {
    const workspace = await openWorkspace(options);
    const transaction = new Transaction(workspace, outputRootOf(workspace, options.outputDir), async (reading) => {
      const applied = appliedTargets(reading.records);
      const named = namedTargets(workspace, options.targets, applied);
      const report = reading.records.journal ? [workspaceProblems.INTERRUPTED(undefined)] : [];
      const targets: TargetStatus[] = [];
      for (const id of named.length > 0 ? named : applied)
        targets.push(await statusOf(id, workspace, reading, options, report));
      if (targets.length === 0) {
        const { diagnostics } = inventory(workspace.project, {
          target: listedTargets(workspace)[0],
          blueprint: options.blueprint,
          targetNames: workspace.catalog.names,
        });
        report.push(...diagnostics.filter(({ severity }) => severity === "error"));
      }
      return { targets, diagnostics: withoutRepeats(report) };
    });
    const { targets, diagnostics } = (await transaction.look()).result;
    const ok =
      !hasErrors(diagnostics) &&
      targets.every(({ applied, drift, pending }) => applied && drift.length + pending.length === 0);
    return { ok, project: basename(workspace.root), targets, sourceCount: workspace.sourceCount, diagnostics };
  } catch (error) {
    return { ok: false, project: "", targets: [], sourceCount: 0, diagnostics: diagnosticsOf(error) };
  }
}
