import type { Diagnostic, Switching } from "@xcaf/core";
import type { Plan } from "../plan/plan.js";
import { workspaceProblems } from "../problems.js";
import { type ChangeOptions, type ChangeResult, runChange } from "./change.js";
import { type BuildOptions, prepare, type TargetSummary } from "./prepare.js";

export interface ApplyOptions extends ChangeOptions, BuildOptions {
  /** Write nothing, and fail unless the outputs and xcaf.sum are up to date. */
  check?: boolean;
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

/** Compiles the project, or one blueprint of it, and writes what has changed. */
export async function apply(options: ApplyOptions = {}): Promise<ApplyResult> {
  const { summary, planned } = await runChange(
    { ...options, dryRun: options.dryRun || options.check },
    async (workspace, reading) => {
      const prepared = await prepare(workspace, reading, options);
      const stale = options.check && prepared.plan ? staleOutputs(prepared.plan) : [];
      return { ...prepared, diagnostics: [...prepared.diagnostics, ...stale] };
    },
  );
  const { blueprint, switching, targets = [], plan } = planned ?? {};
  return { ...summary, blueprint, switching, targets, adopted: plan?.adopted ?? [] };
}
