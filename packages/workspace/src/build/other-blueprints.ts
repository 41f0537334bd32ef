// Finds another blueprint's outputs on disk with no record of them, as after a commit in mid-switch or a `git clean`.
import type { Build, BuiltFile, BuiltSharedFile } from "@xcaf/core";
import { getOwn, isRecord, isSameContent } from "@xcaf/core/internal";
import { bufferOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { versionOf } from "../plan/claim-records.js";
import { identify } from "../plan/identify.js";
import { readShared, recordIfSame, recordOf, recordOfClaim } from "../plan/match.js";
import { type FileRecord, isEmptyOwnership, type Ownership } from "../records/formats.js";
import { shareKept } from "../text/words.js";

/** A file is an edit of a rendering if it still has this share of its words. */
const MOSTLY = 0.6;

export interface CheckoutView {
  /** The build that is being applied. */
  wanted: Pick<Build, "files" | "sharedFiles">;
  disk: Disk;
  /** This machine's records, and xcaf.sum. */
  records: Ownership[];
  /** This machine has no record of what is applied. */
  isStateless: boolean;
}

/** `recorded`: the file there is xcaf's, and a record says so. */
type FileMatch =
  { kind: "absent" | "recorded" | "unlike" } | { kind: "same" | "edited"; record: FileRecord; isWhole?: boolean };

function matchFile(file: BuiltFile, isWantedPath: boolean, { disk, records }: CheckoutView): FileMatch {
  const { path } = file;
  const { bytes, real } = disk.inspect(path);
  if (!bytes) return { kind: "absent" };
  const known = records.flatMap(({ files }) => [getOwn(files, path) ?? [], getOwn(files, real) ?? []].flat());
  if (identify(path, bytes, known)) return { kind: "recorded" };
  const where = { real: real === path ? undefined : real };
  const record = recordIfSame(file, bytes);
  if (record) return { kind: "same", record: { ...record, ...where } };
  const kept = isWantedPath || known.length > 0 ? 0 : shareKept(`${bufferOf(file.content)}`, `${bytes}`);
  return kept >= MOSTLY
    ? { kind: "edited", record: { ...recordOf(file), ...where }, isWhole: kept === 1 }
    : { kind: "unlike" };
}

/** The claims of `file` that `others` lack, with whether the disk has each. */
function distinctClaims(file: BuiltSharedFile, others: BuiltSharedFile[], disk: Disk) {
  const inOthers = new Set(
    others.find(({ path }) => path === file.path)?.claims.map((claim) => versionOf(recordOfClaim(claim))),
  );
  const distinct = file.claims
    .map((claim) => ({ claim, record: recordOfClaim(claim) }))
    .filter(({ record }) => !inOthers.has(versionOf(record)));
  const found = distinct.length > 0 ? readShared(file.format, disk.inspect(file.path).bytes) : undefined;
  return distinct.map(({ claim, record }) => ({
    file,
    record,
    isMap: isRecord(claim.value),
    isThere: found?.has(record) ?? false,
    isEdited: !claim.entry && isRecord(claim.value) && isRecord(found?.document.at(claim.key)),
  }));
}

/**
 * Records for those outputs of `other` that are on disk. A whole file speaks for itself. A permission or a setting
 * could as well be the user's, and so counts only where there are signs that this blueprint was applied.
 */
export function outputsOnDisk(other: Build, around: CheckoutView): Ownership {
  const { wanted, disk, isStateless, records } = around;
  const wantedFiles = new Map(wanted.files.map((file) => [file.path, file]));
  const files = other.files
    .filter(({ path, content }) => !isSameContent(wantedFiles.get(path)?.content ?? "\0", content))
    .map((file) => ({ path: file.path, ...matchFile(file, wantedFiles.has(file.path), around) }));
  const claims = other.sharedFiles.flatMap((file) => distinctClaims(file, wanted.sharedFiles, disk));

  const hasFileOnDisk = files.some(({ kind }) => kind === "same" || (kind === "edited" && isStateless));
  const isAllThere =
    claims.length > 0 && claims.every(({ isThere }) => isThere) && files.every(({ kind }) => kind !== "absent");
  const lacksWanted = () =>
    wanted.sharedFiles.some((file) => distinctClaims(file, other.sharedFiles, disk).some(({ isThere }) => !isThere));
  const hasRunHere = () =>
    !records.every(isEmptyOwnership) ||
    other.sharedFiles.every((file) => distinctClaims(file, [], disk).every(({ isThere }) => isThere));
  const wasApplied =
    hasFileOnDisk ||
    (isAllThere && hasRunHere() && (isStateless || claims.some(({ isMap }) => isMap) || lacksWanted()));

  const ownFiles = files.flatMap((match) =>
    match.kind === "same" || (match.kind === "edited" && (wasApplied || isStateless || match.isWhole))
      ? [[match.path, match.record]]
      : [],
  );
  const ownShared = (wasApplied ? other.sharedFiles : []).flatMap((file) => {
    const own = claims
      .filter((each) => each.file === file && (each.isThere || each.isEdited))
      .map(({ record }) => record);
    const created = records.some(({ sharedFiles }) => getOwn(sharedFiles, file.path)) ? undefined : file.seed;
    return own.length > 0 ? [[disk.inspect(file.path).real, { format: file.format, created, claims: own }]] : [];
  });
  return { files: Object.fromEntries(ownFiles), sharedFiles: Object.fromEntries(ownShared) };
}
