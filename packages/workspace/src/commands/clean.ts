import { unique } from "@xcaf/core/internal";
import { localStates } from "../records/read.js";
import { type ChangeOptions, type ChangeResult, runChange } from "./change.js";
import { appliedTargets, planRemoval } from "./prepare.js";
import { namedTargets } from "./targets.js";

export interface CleanOptions extends ChangeOptions {
  /** Left out, all that have been applied. */
  targets?: string[];
}

/** Removes what xcaf wrote and puts back what it set aside. It goes by the records, and compiles nothing. */
export async function clean(options: CleanOptions = {}): Promise<ChangeResult> {
  const { summary } = await runChange({ ...options, recordsOnly: true }, async (workspace, reading) => {
    const setAside = localStates(reading.records).flatMap(({ originals, links }) =>
      Object.values({ ...originals, ...links }),
    );
    const applied = unique([...appliedTargets(reading.records), ...setAside.flatMap(({ targets }) => targets)]);
    const named = namedTargets(workspace, options.targets, applied);
    const plan = planRemoval(named.length > 0 ? named : applied, reading, options.force ?? false);
    return { plan, diagnostics: plan.diagnostics };
  });
  return summary;
}
