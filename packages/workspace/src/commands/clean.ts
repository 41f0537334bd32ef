import { unique } from "@xcaf/core/internal";
import { compileVariation } from "../build/all-builds.js";
import { isOwnFolder } from "../build/gitignore.js";
import { planRemoval } from "../build/plan-removal.js";
import { recognizeOutputs } from "../build/recognize.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import type { Snapshot } from "../commit/transaction.js";
import { withOutputList } from "../gitignore/plan.js";
import { withMovedOutputs } from "../home/moved-build.js";
import { keepOutOfGit } from "../personal/plan.js";
import { withoutOverwritten } from "../personal/records.js";
import type { Plan } from "../plan/plan.js";
import type { Ownership } from "../records/formats.js";
import { appliedTargets, localStates } from "../records/history.js";
import { namedTargets } from "../request/targets.js";
import type { Workspace } from "../sources/open.js";

export interface CleanOptions extends ChangeOptions {
  /** Left out, all that have been applied. */
  targets?: string[];
}

async function unrecordedOutputs(workspace: Workspace, snapshot: Snapshot, plan: Plan): Promise<Ownership[]> {
  const { records } = snapshot;
  const compiled = await compileVariation(workspace, records, { secretsByReference: false });
  const { build } = withMovedOutputs(compiled, snapshot.folders);
  const isStateless = Object.keys(records.state.targets).length === 0;
  return recognizeOutputs(workspace, snapshot, { wanted: build, flags: {}, plan, isStateless });
}

/** Whether no target stays applied. */
const isLast = (cleaned: string[], applied: string[]) =>
  applied.length > 0 && applied.every((id) => cleaned.includes(id));

/**
 * Removes what xcaf wrote and puts back what it set aside. It can go by the records alone, if the sources are broken.
 */
export async function clean(options: CleanOptions = {}): Promise<ChangeResult> {
  const { summary } = await runChange({ ...options, recordsOnly: true }, async (workspace, found) => {
    const snapshot = withoutOverwritten(found, workspace);
    const setAside = localStates(snapshot.records).flatMap(({ originals, links, sharedFiles }) => [
      ...Object.values({ ...originals, ...links }),
      ...Object.values(sharedFiles).flatMap((record) => record.setAside ?? []),
    ]);
    const applied = unique([...appliedTargets(snapshot.records), ...setAside.flatMap(({ targets }) => targets)]);
    const named = namedTargets(workspace, options.targets, applied);
    const targets = named.length > 0 ? named : applied;
    const force = options.force ?? false;
    const byRecords = planRemoval(targets, snapshot, force);
    const recognized = targets.length > 0 ? await unrecordedOutputs(workspace, snapshot, byRecords) : [];
    const removal = recognized.length > 0 ? planRemoval(targets, snapshot, force, recognized) : byRecords;
    const ofOutputs = keepOutOfGit(removal, workspace, snapshot);
    const endsList = isOwnFolder(workspace, snapshot) && (named.length === 0 || isLast(targets, applied));
    const plan = endsList ? withOutputList(ofOutputs, [], targets, snapshot) : ofOutputs;
    return { plan, diagnostics: plan.diagnostics };
  });
  return summary;
}
