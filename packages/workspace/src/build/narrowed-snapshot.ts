// A switch removes every applied file that its blueprint lacks, so to plan one for each blueprint would take the number
// of blueprints times the number of files. Most of those files go without a word, and need no planning.
import type { Build } from "@xcaf/core";
import { getOwn, unique } from "@xcaf/core/internal";
import { blueprintTextsPath, relayDataPath } from "@xcaf/relay/internal";
import type { Snapshot } from "../commit/transaction.js";
import { hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord, Ownership } from "../records/formats.js";
import { appliedTargets, localStates } from "../records/history.js";
import { ownershipInSum } from "../records/read.js";

/** Whether a recorded file is absent, or is a plain file with just the bytes that xcaf wrote. */
function goesQuietly(path: string, records: FileRecord[], { kind, real, link, bytes }: PathInfo): boolean {
  if (real !== path || link || records.some((record) => record.real ?? record.adopted ?? record.bare)) return false;
  const hash = bytes && hashOf(bytes);
  return kind === "missing" || records.some(({ rendered }) => rendered === hash);
}

/**
 * Returns a function that gives the checkout as if the files that would go quietly were gone already, but for a build's
 * own. A plan against that may find a fault that is not there, and misses none.
 */
export function snapshotNarrower(snapshot: Snapshot): (build: Build) => Snapshot {
  const { records, disk } = snapshot;
  const all = [...localStates(records), ...ownershipInSum(records.storedSum)];
  const recordsOf = (path: string) => all.flatMap(({ files }) => getOwn(files, path) ?? []);
  const recorded = unique(all.flatMap(({ files }) => Object.keys(files)));
  const relayData = appliedTargets(records).flatMap((id) => [relayDataPath(id), blueprintTextsPath(id)]);
  const quiet = new Set([
    ...recorded.filter((path) => goesQuietly(path, recordsOf(path), disk.inspect(path))),
    ...relayData.filter((path) => disk.inspect(path).kind === "file"),
  ]);
  const others = recorded.filter((path) => !quiet.has(path));

  return ({ files, sharedFiles }) => {
    const kept = new Set([...others, ...[...files, ...sharedFiles].map(({ path }) => path)]);
    const narrowed = <T extends Ownership>(ownership: T): T => {
      const present = [...kept].filter((path) => Object.hasOwn(ownership.files, path));
      return { ...ownership, files: Object.fromEntries(present.map((path) => [path, ownership.files[path]])) };
    };
    const storedSum = records.storedSum && { ...records.storedSum, sum: narrowed(records.storedSum.sum) };
    const inspect = (path: string): PathInfo =>
      quiet.has(path) && !kept.has(path) ? { kind: "missing", real: path } : disk.inspect(path);
    return {
      ...snapshot,
      disk: { ...disk, inspect },
      records: { ...records, state: narrowed(records.state), storedSum, sum: storedSum?.sum },
    };
  };
}
