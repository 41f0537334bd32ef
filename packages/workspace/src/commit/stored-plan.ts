// A plan that is kept in the cache, and committed again whenever the checkout is back where the plan found it.
import { join } from "node:path";
import type { Project } from "@xcaf/core";
import { getOwn, mapValues } from "@xcaf/core/internal";
import { type Host, ignoreRefusal } from "../disk/host.js";
import { acquireLock } from "../disk/lock.js";
import type { Plan } from "../plan/plan.js";
import type { State } from "../records/formats.js";
import { OWN_FOLDER_PATHS, RECORDS_FOLDER } from "../records/paths.js";
import type { Records } from "../records/read.js";
import { readTimes, type StateTimes } from "../records/state-times.js";
import { backupFolderOf, timestamp } from "./backup.js";
import { type CommitOptions, commit } from "./commit.js";

export interface StoredPlan {
  plan: Plan;
  /** The targets that it leaves as they are, and that keep the time of their last apply. */
  untouched: string[];
  backups: string;
}

export function storedPlanOf(plan: Plan, { state }: Records, manifest: Project["manifest"]): StoredPlan {
  // A plan takes over the very record of a target that it does not change.
  const untouched = Object.keys(plan.next.targets).filter((id) => plan.next.targets[id] === getOwn(state.targets, id));
  return { plan, untouched, backups: backupFolderOf(manifest) };
}

function nextStateAt(now: string, { serial, appliedAt }: StateTimes, { plan, untouched }: StoredPlan): State {
  const timeOf = (id: string) => (untouched.includes(id) ? appliedAt(id) : undefined) ?? now;
  const targets = mapValues(plan.next.targets, (applied, id) => ({ ...applied, at: timeOf(id) }));
  return { ...plan.next, serial: serial + 1, targets };
}

/** Commits the plan, and returns true, if `isCurrent` says so once no other xcaf can write. */
export async function commitStored(
  checkout: Host & { root: string },
  stored: StoredPlan,
  isCurrent: () => boolean,
  progress: CommitOptions["progress"],
): Promise<boolean> {
  const { fs, root } = checkout;
  // A folder that refuses the lock is no error yet: the full command may find nothing to write, and then needs none.
  const lock = await acquireLock(checkout, join(root, RECORDS_FOLDER)).catch(ignoreRefusal);
  if (!lock) return false;
  try {
    if (!isCurrent()) return false;
    const now = timestamp();
    const plan = { ...stored.plan, next: nextStateAt(now, readTimes(fs, root), stored) };
    const options = {
      fs,
      root,
      lock,
      scope: "project",
      backups: stored.backups,
      backUpAll: false,
      now,
      progress,
    } as const;
    commit(plan, { paths: OWN_FOLDER_PATHS }, options);
    return true;
  } finally {
    lock.release();
  }
}
