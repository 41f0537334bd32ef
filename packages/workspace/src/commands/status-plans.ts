// The plans that `status` reads. Targets that were applied in the same way share one, unless something needs a closer look.
import type { Diagnostic } from "@xcaf/core";
import { canonical, getOwn, groupBy, memoize } from "@xcaf/core/internal";
import { blueprintTextsPath, relayDataPath } from "@xcaf/relay/internal";
import { type PlannedApply, planApply } from "../build/plan-apply.js";
import type { Snapshot } from "../commit/transaction.js";
import { lastApply } from "../records/history.js";
import { type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";

/** The warnings of a plan that are about the state of the outputs. */
const STATUS_WARNINGS = ["OTHER_FOLDER_KEPT"];

/** Those that `status` reports. It shows an edited file as drift. */
export const faultsIn = ({ diagnostics }: PlannedApply): Diagnostic[] =>
  diagnostics.filter(
    ({ severity, code }) => (severity === "error" && code !== "FILE_EDITED") || STATUS_WARNINGS.includes(code),
  );

/** Whether a plan for several targets says of `id` just what a plan for it alone would. */
function speaksFor(id: string, planned: PlannedApply): boolean {
  const { plan } = planned;
  if (!plan || faultsIn(planned).length > 0) return false;
  const hasOwnSteps = plan.steps.some(({ targets }) => targets.includes(id));
  const isRelayBehind = plan.relayWrites.some(({ path }) => [relayDataPath(id), blueprintTextsPath(id)].includes(path));
  // Relay data that is behind is reported only where nothing else is pending, and another target's steps would hide that.
  return hasOwnSteps || plan.steps.length === 0 || !isRelayBehind;
}

/** Returns a function that plans, for one of `ids`, an apply like its last. */
export function statusPlanner(
  ids: string[],
  workspace: Workspace,
  snapshot: Snapshot,
  options: OpenOptions & { blueprint?: string },
): (id: string) => Promise<PlannedApply> {
  function flagsOf(id: string) {
    const { blueprint, switching, varFile } = lastApply(snapshot.records, [id]);
    return { blueprint: options.blueprint ?? blueprint, switching, varFile };
  }
  const workspaceWith = memoize(async (varFile) => (varFile ? openWorkspace({ ...options, varFile }) : workspace));
  async function plan(id: string, targets: string[]) {
    const flags = flagsOf(id);
    return planApply(await workspaceWith(flags.varFile ?? ""), snapshot, { ...flags, targets });
  }

  // One that this machine has not applied is planned with more doubt about what is on disk.
  const isAppliedHere = (id: string) => workspace.catalog.names.has(id) && getOwn(snapshot.records.state.targets, id);
  const groups = [...groupBy(ids.filter(isAppliedHere), (id) => canonical(flagsOf(id))).values()];
  const planTogether = memoize((group: (typeof groups)[number]) => plan(group[0], group));
  return async (id) => {
    const group = groups.find((each) => each.length > 1 && each.includes(id));
    const together = group && (await planTogether(group));
    return together && speaksFor(id, together) ? together : plan(id, [id]);
  };
}
