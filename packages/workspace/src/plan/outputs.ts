import { foldersOf, unique } from "@xcaf/core/internal";
import { NO_STATE, type State } from "../records/formats.js";
import { indexFileRecords } from "./file-records.js";
import { clearTheWay, trackFolders } from "./guards.js";
import { planRemovals } from "./remove-files.js";
import { planRestorations } from "./restore.js";
import { planSharedFiles } from "./shared-files.js";
import type { PlanInput, WorkingPlan } from "./types.js";
import { planWrites } from "./write-files.js";

/** All that this machine's records hold, with the newer winning. */
function unionOf(states: State[]): State {
  const oldestFirst = states.toReversed();
  const merged = <Key extends "targets" | "files" | "sharedFiles" | "originals" | "links">(key: Key): State[Key] =>
    Object.assign({}, ...oldestFirst.map((state) => state[key]));
  return {
    ...(states[0] ?? NO_STATE),
    targets: merged("targets"),
    files: merged("files"),
    sharedFiles: merged("sharedFiles"),
    originals: merged("originals"),
    links: merged("links"),
    foundEmpty: unique(states.flatMap(({ foundEmpty }) => foundEmpty)),
  };
}

/** Compares a build with the disk and the records. It changes nothing. */
export function planOutputs(input: PlanInput): WorkingPlan {
  const { local, cleaning } = input;
  // An interrupted run may have left empty folders, and they must not pass for the user's.
  const unfinished = (local.length > 1 ? local : []).flatMap(({ files, sharedFiles }) =>
    Object.keys({ ...files, ...sharedFiles }),
  );
  const plan: WorkingPlan = {
    steps: new Map(),
    next: unionOf(local),
    drift: [],
    adopted: [],
    unexplained: [],
    emptiedFolders: new Set(unfinished.flatMap(foldersOf)),
    restoredOriginals: [],
    diagnostics: [],
  };
  const records = indexFileRecords(input);
  const reached = planWrites(input, records, plan);
  planSharedFiles(input, records, reached, plan);
  planRemovals(input, records, reached, plan);
  if (cleaning) planRestorations(input, records, plan);
  clearTheWay(input, plan);
  trackFolders(input, plan);
  return plan;
}
