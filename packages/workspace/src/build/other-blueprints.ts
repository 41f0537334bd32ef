// Finds another blueprint's outputs on disk with no record of them, as after a commit in mid-switch or a `git clean`.
import type { Build, BuiltClaim, BuiltFile, BuiltSharedFile, SharedFormat } from "@xcaf/core";
import { canonical, getOwn, isRecord, isSameContent, memoize, oncePer } from "@xcaf/core/internal";
import { bufferOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { identify } from "../plan/identify.js";
import { readShared, recordIfSame, recordOf, recordOfClaim, type SharedValues } from "../plan/match.js";
import { type FileRecord, isEmptyOwnership, type Ownership } from "../records/formats.js";
import { shareKept } from "../text/words.js";

/** A file is an edit of a rendering if it still has this share of its words. */
const MOSTLY = 0.6;

/** Give the same object for every blueprint, so that it is indexed once. */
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

/** Equal for two claims of one value at one key. */
const versionOf = ({ key, entry, value }: BuiltClaim) => canonical([key, Boolean(entry), value]);

/** Returns a function that gives the versions of the claims that a build has in a file. */
const versionsIn = (files: BuiltSharedFile[]) =>
  memoize((wanted) => new Set(files.find(({ path }) => path === wanted)?.claims.map(versionOf)));

/** A view, with what is the same for every blueprint that is looked for. */
interface IndexedView extends CheckoutView {
  wantedFiles: Map<string, BuiltFile>;
  wantedVersions: ReturnType<typeof versionsIn>;
  valuesIn(file: BuiltSharedFile): SharedValues | undefined;
  hasRecords: boolean;
}

const indexed = oncePer((view: CheckoutView): IndexedView => {
  const { wanted, disk, records } = view;
  const parsedAs = memoize((format: SharedFormat) => memoize((path) => readShared(format, disk.inspect(path).bytes)));
  return {
    ...view,
    wantedFiles: new Map(wanted.files.map((file) => [file.path, file])),
    wantedVersions: versionsIn(wanted.sharedFiles),
    valuesIn: ({ format, path }: BuiltSharedFile) => parsedAs(format)(path),
    hasRecords: !records.every(isEmptyOwnership),
  };
});

/** The claims of `file` that are not among `others`, with whether the disk has each. */
function distinctClaims(file: BuiltSharedFile, others: IndexedView["wantedVersions"], { valuesIn }: IndexedView) {
  return file.claims
    .filter((claim) => !others(file.path).has(versionOf(claim)))
    .map((claim) => {
      const [record, found] = [recordOfClaim(claim), valuesIn(file)];
      return {
        file,
        record,
        isMap: isRecord(claim.value),
        isThere: found?.has(record) ?? false,
        isEdited: !claim.entry && isRecord(claim.value) && isRecord(found?.document.at(claim.key)),
      };
    });
}

/**
 * Records for those outputs of `other` that are on disk. A whole file speaks for itself. A permission or a setting
 * could as well be the user's, and so counts only where there are signs that this blueprint was applied.
 */
export function outputsOnDisk(other: Build, view: CheckoutView): Ownership {
  const around = indexed(view);
  const { wanted, wantedFiles, wantedVersions, disk, isStateless, records, hasRecords } = around;
  const files = other.files
    .filter(({ path, content }) => !isSameContent(wantedFiles.get(path)?.content ?? "\0", content))
    .map((file) => ({ path: file.path, ...matchFile(file, wantedFiles.has(file.path), around) }));
  const claims = other.sharedFiles.flatMap((file) => distinctClaims(file, wantedVersions, around));

  const hasFileOnDisk = files.some(({ kind }) => kind === "same" || (kind === "edited" && isStateless));
  const isAllThere =
    claims.length > 0 && claims.every(({ isThere }) => isThere) && files.every(({ kind }) => kind !== "absent");
  const hasAllBut = (except: BuiltSharedFile[], file: BuiltSharedFile) =>
    distinctClaims(file, versionsIn(except), around).every(({ isThere }) => isThere);
  const lacksWanted = () => !wanted.sharedFiles.every((file) => hasAllBut(other.sharedFiles, file));
  const hasRunHere = () => hasRecords || other.sharedFiles.every((file) => hasAllBut([], file));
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
