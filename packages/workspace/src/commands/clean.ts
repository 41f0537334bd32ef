import { unique } from "@xcaf/core/internal";
import { planRemoval } from "../build/plan-apply.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import { appliedTargets, localStates } from "../records/history.js";
import { namedTargets } from "../request/targets.js";

export interface CleanOptions extends ChangeOptions {
  /** Left out, all that have been applied. */
  targets?: string[];
}

/** Removes what xcaf wrote and puts back what it set aside. It goes by the records, and compiles nothing. */
export async function clean(options: CleanOptions = {}): Promise<ChangeResult> {
  const { summary } = await runChange({ ...options, recordsOnly: true }, async (workspace, snapshot) => {
    const setAside = localStates(snapshot.records).flatMap(({ originals, links }) =>
      Object.values({ ...originals, ...links }),
    );
    const applied = unique([...appliedTargets(snapshot.records), ...setAside.flatMap(({ targets }) => targets)]);
    const named = namedTargets(workspace, options.targets, applied);
    const plan = planRemoval(named.length > 0 ? named : applied, snapshot, options.force ?? false);
    return { plan, diagnostics: plan.diagnostics };
  });
  return summary;
}
