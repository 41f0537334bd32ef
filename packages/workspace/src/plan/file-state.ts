import type { BuiltFile } from "@xcaf/core";
import { getOwn, meansTheSame } from "@xcaf/core/internal";
import { hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import type { FileRecords } from "./file-records.js";
import { holdsOnlyClaims } from "./shared-history.js";
import type { PlanInput } from "./types.js";

/** What is on disk where an output belongs. `record` is the one that describes those bytes. */
export type FileState =
  /** Nothing, as expected. */
  | { kind: "new" }
  /** Nothing, though xcaf had written it. */
  | { kind: "missing" }
  /** xcaf's, and up to date. */
  | { kind: "current"; bytes: Buffer; record?: FileRecord }
  /** The user's own file, which means the same as the output. With no `record`, that is seen for the first time. */
  | { kind: "adopted"; bytes: Buffer; record?: FileRecord }
  /** xcaf's, from other sources than today's. */
  | { kind: "outdated"; record?: FileRecord }
  /** The user's own file, which meant the same until the sources changed. */
  | { kind: "adopted-outdated"; record: FileRecord }
  /** xcaf wrote it, as `lastWritten` says, and someone has changed it. */
  | { kind: "edited"; lastWritten: FileRecord }
  /** xcaf never wrote it. */
  | { kind: "foreign" };

/**
 * Whether a recorded file should be on disk. xcaf.sum lists the baseline's files even while a switch has removed them.
 */
export function isExpected(path: string, { local }: PlanInput, records: FileRecords): boolean {
  const isAppliedHere = (target: string) => local.some((state) => getOwn(state.targets, target));
  return (records.byPath.get(path) ?? []).some(({ isLocal, record }) => isLocal || !record.targets.some(isAppliedHere));
}

/** `rendered` is the hash of the file's content. */
export function classifyFile(
  file: BuiltFile,
  rendered: string,
  found: PathInfo,
  input: PlanInput,
  records: FileRecords,
): FileState {
  const { path } = file;
  const { bytes } = found;
  if (!bytes) return { kind: isExpected(path, input, records) ? "missing" : "new" };
  const hasSameMeaning = () => hashOf(bytes) === rendered || meansTheSame(path, bytes, file.content);

  const record = records.describing(path, found);
  if (record) {
    const isUsers = record.adopted !== undefined && record.adopted === hashOf(bytes);
    const isUpToDate = record.rendered === rendered || (record.adopted !== undefined && hasSameMeaning());
    if (isUpToDate) return { kind: isUsers ? "adopted" : "current", bytes, record };
    return { kind: isUsers ? "adopted-outdated" : "outdated", record };
  }
  // No one writes the relay's script by hand, so it is xcaf's even with no record.
  if (hasSameMeaning()) return { kind: file.surface === "relay" ? "current" : "adopted", bytes };
  if (holdsOnlyClaims(found, input)) return { kind: "outdated" };
  const lastWritten = records.byPath.get(path)?.[0].record;
  return lastWritten ? { kind: "edited", lastWritten } : { kind: "foreign" };
}

/** What is on disk where a recorded file is no longer produced. */
export type ObsoleteState =
  | { kind: "ours" }
  /** The user's own file, which xcaf had adopted. */
  | { kind: "adopted"; record: FileRecord }
  | { kind: "edited" }
  /** The user put it there while a switch had removed xcaf's. */
  | { kind: "foreign" };

export function classifyObsolete(path: string, found: PathInfo, input: PlanInput, records: FileRecords): ObsoleteState {
  const record = records.describing(path, found);
  if (!record) return { kind: isExpected(path, input, records) ? "edited" : "foreign" };
  return record.adopted && record.adopted === hashOf(found.bytes ?? "")
    ? { kind: "adopted", record }
    : { kind: "ours" };
}
