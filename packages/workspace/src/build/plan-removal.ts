import type { Snapshot } from "../commit/transaction.js";
import { planInFolders } from "../plan/home-plan.js";
import type { Plan } from "../plan/plan.js";
import type { Ownership } from "../records/formats.js";

/** Plans to take back everything that was written for `targets`. */
export function planRemoval(targets: string[], snapshot: Snapshot, force: boolean, recognized?: Ownership[]): Plan {
  const build = { switching: "files" as const, files: [], sharedFiles: [], ledgers: [], diagnostics: [] };
  return planInFolders(
    {
      build,
      applied: [],
      removed: targets,
      setsBaseline: true,
      otherRecords: [],
      recognized,
      force,
      cleaning: true,
      now: snapshot.now,
    },
    snapshot,
  );
}
