import { folderOf, unique } from "@xcaf/core/internal";
import { NO_STATE, type State } from "../records/formats.js";
import { indexFileRecords } from "./file-records.js";
import { clearTheWay, trackFolders } from "./guards.js";
import { planRemovals, planRestorations } from "./remove-files.js";
import { planSharedFiles } from "./shared-files.js";
import type { Draft, Situation } from "./types.js";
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
export function planOutputs(situation: Situation): Draft {
  const { local, cleaning } = situation;
  // Folders that an interrupted run made or emptied are not the user's.
  const unfinished = (local.length > 1 ? local : []).flatMap(({ files, sharedFiles }) =>
    Object.keys({ ...files, ...sharedFiles }),
  );
  const draft: Draft = {
    steps: new Map(),
    next: unionOf(local),
    drift: [],
    adopted: [],
    vacated: new Set(unfinished.flatMap(foldersOf)),
    spent: [],
    diagnostics: [],
  };
  const records = indexFileRecords(situation);
  const reached = planWrites(situation, records, draft);
  planSharedFiles(situation, records, reached, draft);
  planRemovals(situation, records, reached, draft);
  if (cleaning) planRestorations(situation, records, draft);
  clearTheWay(situation, draft);
  trackFolders(situation, draft);
  return draft;
}

const foldersOf = (path: string): string[] => (folderOf(path) ? [folderOf(path), ...foldersOf(folderOf(path))] : []);
