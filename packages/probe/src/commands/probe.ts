import { resolve } from "node:path";
import type { Boundary, Diagnostic } from "@xcaf/core";
import { anyBoundarySchema, hasSubagents } from "@xcaf/core/internal";
import { driverOf } from "@xcaf/process/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  diagnosticsOf,
  ifPresent,
  loadAdapter,
  openAnywhere,
  openWorkspace,
  Stop,
  savedBoundary,
  savedBoundaryPath,
  type Workspace,
  writeRecordFile,
} from "@xcaf/workspace/internal";
import { type Comparison, compare, entriesOf, recordOf } from "../boundary/record.js";
import { probeProblems } from "../diagnostics/problems.js";
import { measureObedience } from "../experiments/behavioral.js";
import type { Finding } from "../experiments/finding.js";
import { measureAll } from "../experiments/index.js";
import { Lab, type LabOptions } from "../lab/lab.js";

export interface ProbeOptions extends Omit<WorkspaceOptions, "fs" | "global">, LabOptions {
  target: string;
  /** Write the result to this file, from `cwd`, as an adapter ships it. */
  record?: string;
  /** Keep the result for this project, whose reports then prefer it. */
  save?: boolean;
  /** Ask a real model, with the user's own environment and login. It runs only if this returns true. */
  behavioral?: { confirm(runtime: string): Promise<boolean> };
  /** How long a change may take to arrive before it counts as locked. */
  patienceSeconds?: number;
}

export interface ProbeResult extends Comparison {
  /** Nothing has moved and all was confirmed or, with `record`, the file was written. */
  ok: boolean;
  target: string;
  version?: string;
  findings: Finding[];
  /** The files that were written, absolute. */
  written: string[];
  diagnostics: Diagnostic[];
}

const serialize = (boundary: Boundary) => `${JSON.stringify(boundary, null, 2)}\n`;

function checkReplaceable({ fs }: Workspace, path: string): void {
  const text = ifPresent(() => fs.readFileSync(path, "utf8"));
  try {
    if (text) anyBoundarySchema().parse(JSON.parse(text));
  } catch {
    throw new Stop(probeProblems.NOT_A_BOUNDARY({ file: path }, path));
  }
}

/** Measures what the installed runtime locks, and compares that with its adapter's record. */
export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const { behavioral, patienceSeconds = 12 } = options;
  const result: ProbeResult = {
    ok: false,
    target: options.target,
    findings: [],
    moved: [],
    unconfirmed: [],
    written: [],
    diagnostics: [],
  };
  try {
    const workspace = await (options.save ? openWorkspace : openAnywhere)(options);
    const { cwd, env, fs, root } = workspace;
    const adapter = await loadAdapter(workspace, options.target);
    const driver = await driverOf(adapter, cwd, options.bin);
    const recordPath = options.record && resolve(cwd, options.record);
    if (recordPath) checkReplaceable(workspace, recordPath);
    if (!behavioral && !driver.scripted) throw new Stop(probeProblems.RUNTIME_NOT_SCRIPTABLE(undefined, driver.label));
    if (behavioral && !hasSubagents(adapter.boundary))
      throw new Stop(probeProblems.NO_SUBAGENT_TO_OBSERVE(undefined, driver.label));
    if (behavioral && !(await behavioral.confirm(driver.label)))
      throw new Stop(probeProblems.CONSENT_NEEDED(undefined, driver.label));

    const timeoutSeconds = options.timeoutSeconds ?? (behavioral ? 300 : undefined);
    const { version, findings } = await Lab.with(driver, env, { ...options, timeoutSeconds }, async (lab) => ({
      version: (await lab.version()) ?? "unknown",
      findings: await (behavioral ? measureObedience(lab, env) : measureAll(lab, patienceSeconds * 1000)),
    }));
    Object.assign(result, { target: adapter.id, version, findings }, compare(adapter.boundary, findings));
    if (findings.every(({ inconclusive }) => inconclusive)) {
      throw new Stop(probeProblems.NOTHING_MEASURED(undefined, findings[0]?.inconclusive ?? ""));
    }

    const stamp = { version, date: new Date().toISOString().slice(0, 10) };
    const recorded = entriesOf(adapter.boundary);
    if (recordPath) {
      const kept = recorded.filter(({ evidence }) => behavioral || evidence === "documented");
      fs.writeFileSync(recordPath, serialize(recordOf(findings, kept, stamp)));
      result.written.push(recordPath);
    }
    if (options.save) {
      const kept = [...recorded, ...entriesOf(savedBoundary(workspace, adapter.id) ?? adapter.boundary)];
      writeRecordFile(workspace, savedBoundaryPath(adapter.id), serialize(recordOf(findings, kept, stamp)));
      result.written.push(resolve(root, savedBoundaryPath(adapter.id)));
    }
    return { ...result, ok: Boolean(recordPath) || result.moved.length + result.unconfirmed.length === 0 };
  } catch (error) {
    return { ...result, diagnostics: diagnosticsOf(error) };
  }
}
