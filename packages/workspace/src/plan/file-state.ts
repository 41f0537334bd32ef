import type { BuiltFile } from "@xcaf/core";
import { getOwn, meansTheSame } from "@xcaf/core/internal";
import { bufferOf, hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import { blockHashes } from "../text/blocks.js";
import type { FileRecords } from "./file-records.js";
import { type Contents, contentsOf, type Identified } from "./identify.js";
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

function stateOfRecorded(
  file: BuiltFile,
  rendered: string,
  bytes: Buffer,
  { record, isUsers, own }: Identified,
): FileState {
  const isUpToDate =
    record.rendered === rendered || (record.adopted !== undefined && meansTheSame(file.path, own, file.content));
  if (isUpToDate) return { kind: isUsers ? "adopted" : "current", bytes, record };
  return { kind: isUsers ? "adopted-outdated" : "outdated", record };
}

/** `rendered` is the hash of the file's content. `contents` is set if there is a file. */
export function classifyFile(
  file: BuiltFile,
  rendered: string,
  found: PathInfo,
  input: PlanInput,
  records: FileRecords,
): { state: FileState; contents?: Contents } {
  const { path, content } = file;
  const { bytes } = found;
  const absent = (): FileState => ({ kind: isExpected(path, input, records) ? "missing" : "new" });
  if (!bytes) return { state: absent() };
  const identified = records.identify(path, found);
  if (identified) return { state: stateOfRecorded(file, rendered, bytes, identified), contents: identified };

  const lastWritten = records.byPath.get(path)?.[0].record;
  const isExact = hashOf(bytes) === rendered;
  // No one writes the relay's script by hand. And git, in a merge, makes a newer output out of two older ones.
  const isOurs = file.surface === "relay" || (isExact && lastWritten !== undefined && !lastWritten.adopted);
  if (isExact || meansTheSame(path, bytes, content)) return { state: { kind: isOurs ? "current" : "adopted", bytes } };
  if (holdsOnlyClaims(found, input)) return { state: { kind: "outdated" } };
  const contents = contentsOf(path, bytes, { ...blockHashes(`${bufferOf(content)}`), ...lastWritten?.blocks });
  if (holdsOnlyBlocks(contents)) return { state: absent(), contents };
  return { state: lastWritten ? { kind: "edited", lastWritten } : { kind: "foreign" }, contents };
}

const holdsOnlyBlocks = ({ own, blocks }: Contents) => blocks.length > 0 && own.length === 0;

/** What is on disk where a recorded file is no longer produced. */
export type ObsoleteState =
  | { kind: "ours" }
  /** The user's own file, which xcaf had adopted. */
  | { kind: "adopted"; record: FileRecord }
  | { kind: "edited" }
  /** The user put it there while a switch had removed xcaf's, or it holds only other tools' blocks. */
  | { kind: "foreign" };

export function classifyObsolete(
  path: string,
  found: PathInfo,
  input: PlanInput,
  records: FileRecords,
): { state: ObsoleteState; contents: Contents } {
  const identified = records.identify(path, found);
  if (identified) {
    const { isUsers, record } = identified;
    return { state: isUsers ? { kind: "adopted", record } : { kind: "ours" }, contents: identified };
  }
  const contents = contentsOf(path, found.bytes ?? Buffer.of(), records.byPath.get(path)?.[0].record.blocks);
  const isEdited = isExpected(path, input, records) && !holdsOnlyBlocks(contents);
  return { state: { kind: isEdited ? "edited" : "foreign" }, contents };
}
