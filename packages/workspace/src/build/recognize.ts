// xcaf knows its own output even with no record of it. This makes the missing records.
import type { Build } from "@xcaf/core";
import { getOwn, groupBy, mapValues, unique } from "@xcaf/core/internal";
import { bareText, linesIn } from "@xcaf/relay/internal";
import type { Snapshot } from "../commit/transaction.js";
import { bufferOf, hashOf } from "../disk/content.js";
import { withMovedOutputs } from "../home/moved-build.js";
import { identify } from "../plan/identify.js";
import { type Rendition, readShared, recordAsOutdated, recordIfSame } from "../plan/match.js";
import type { Plan } from "../plan/plan.js";
import { type FileRecord, isEmptyOwnership, type Ownership } from "../records/formats.js";
import { localStates } from "../records/history.js";
import { ownershipInSum } from "../records/read.js";
import type { BuildOptions } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { conflictSides } from "../text/conflicts.js";
import { allBuilds, type VariationBuild } from "./all-builds.js";
import { outputsOnDisk } from "./other-blueprints.js";
import { Past } from "./past.js";

export interface Doubts {
  /** The build that is being applied, and the flags that it came from. */
  wanted: Pick<Build, "files" | "sharedFiles">;
  flags: BuildOptions;
  /** A plan that went by the records alone. */
  plan: Pick<Plan, "unexplained" | "drift">;
  isStateless: boolean;
}

/** A record for a file whose merge conflict is only between texts that xcaf wrote, so that it can be written anew. */
function recordIfConflicted(renditions: Rendition[], bytes: Buffer): FileRecord | undefined {
  const [first] = renditions;
  const sides = conflictSides(`${bytes}`);
  if (!first || !sides) return undefined;
  const known = new Set(renditions.flatMap(({ content }) => linesIn(`${bufferOf(content)}`)));
  if (!sides.every((side) => linesIn(bareText(side)).every((line) => line === "" || known.has(line)))) return undefined;
  return recordAsOutdated(first, bytes);
}

/** Records for the whole files at `paths` that are as xcaf rendered them, today or earlier. */
async function knownFiles(
  today: Rendition[],
  doubted: Rendition[],
  past: Past | undefined,
  { disk }: Snapshot,
): Promise<Ownership> {
  const bytesAt = (path: string) => disk.inspect(path).bytes ?? Buffer.of();
  const isOnDisk = (path: string, bytes: Buffer) =>
    conflictSides(`${bytesAt(path)}`) !== undefined || bareText(`${bytes}`) === bareText(`${bytesAt(path)}`);
  const earlier =
    (await past?.renditions(
      doubted.map(({ path }) => path),
      isOnDisk,
    )) ?? [];
  const byPath = groupBy([...today, ...earlier], ({ path }) => path);
  const files = doubted.flatMap((output) => {
    const { path } = output;
    const bytes = bytesAt(path);
    const renditions = (byPath.get(path) ?? []).map(({ content }) => ({ ...output, content }));
    const matches = renditions.flatMap((rendition) => recordIfSame(rendition, bytes) ?? []);
    const record =
      matches.find(({ rendered }) => rendered === hashOf(bytes)) ?? matches[0] ?? recordIfConflicted(renditions, bytes);
    const { real } = disk.inspect(path);
    return record ? [[path, { ...record, real: real === path ? undefined : real }]] : [];
  });
  return { files: Object.fromEntries(files), sharedFiles: {} };
}

/** The claims of an xcaf.sum from git that are in the shared files at `paths`. */
function claimsOnDisk({ sharedFiles }: Ownership, paths: string[], { disk }: Snapshot): Ownership {
  const found = paths.flatMap((path) => {
    const { real, bytes } = disk.inspect(path);
    const record = getOwn(sharedFiles, real);
    const values = record && readShared(record.format, bytes);
    const claims = record?.claims.filter((claim) => values?.has(claim)) ?? [];
    return claims.length > 0 ? [[real, { ...record, claims }]] : [];
  });
  return { files: {}, sharedFiles: Object.fromEntries(found) };
}

/** For the shared files that seem edited: their claims that are merely older ones. */
function restoredByGit(past: Past, { wanted, plan }: Doubts, { disk }: Snapshot): Ownership {
  const edited = wanted.sharedFiles.filter(({ path }) =>
    plan.drift.some((each) => each.path === path && each.kind === "edited"),
  );
  const records = edited.flatMap(({ path, format }) => {
    const { real } = disk.inspect(path);
    const record = past.restoredClaims(real, format);
    return record ? [[real, record]] : [];
  });
  return { files: {}, sharedFiles: Object.fromEntries(records) };
}

/**
 * Imported claims that only git still knows of. The first releases forgot one when its source went, and left it in the
 * file. A `clean` since the last commit has put them all back.
 */
function forgottenImports(past: Past, snapshot: Snapshot): Ownership[] {
  const { storedSum, state } = snapshot.records;
  // Only this release notes `seen`, so the history is searched once in each clone.
  const isUpgrade = storedSum?.isFirstVersion && !Object.values(state.sharedFiles).some(({ seen }) => seen);
  const wasCleaned = !storedSum && Object.keys(state.targets).length === 0 && past.committedRecords().length > 0;
  return (isUpgrade || wasCleaned ? past.earlierRecords() : []).map(({ sharedFiles }) => {
    const imported = mapValues(sharedFiles, (record) => ({
      ...record,
      claims: record.claims.filter(({ adopted }) => adopted),
    }));
    return claimsOnDisk({ files: {}, sharedFiles: imported }, Object.keys(imported), snapshot);
  });
}

/** What is on disk of each build but the wanted one. With no state, that one may have been applied already too. */
function outputsOfBlueprints(
  builds: VariationBuild[],
  { wanted, isStateless }: Doubts,
  known: Ownership[],
  { disk }: Snapshot,
): Ownership[] {
  const view = { wanted, disk, records: known, isStateless };
  const [asked] = builds;
  const baseline = builds.find(({ isBaseline }) => isBaseline);
  const isSwitchInDoubt = isStateless && asked && baseline && !asked.isBaseline;
  const ofAsked = isSwitchInDoubt ? outputsOnDisk(asked.build, { ...view, wanted: baseline.build }).sharedFiles : {};
  return [
    ...builds.filter(({ build }) => build.files !== wanted.files).map(({ build }) => outputsOnDisk(build, view)),
    { files: {}, sharedFiles: ofAsked },
  ];
}

/** What is known of the whole files among `paths`: the wanted output, or else the first record. */
function outputsAt(paths: string[], wanted: Doubts["wanted"], records: Ownership[]): Rendition[] {
  if (paths.length === 0) return [];
  const recorded = records.flatMap(({ files }) =>
    Object.entries(files).map(([path, record]): Rendition => ({ ...record, path, content: "", sources: [] })),
  );
  const byPath = groupBy([...wanted.files, ...recorded], ({ path }) => path);
  return paths.flatMap((path) => byPath.get(path)?.[0] ?? []);
}

export async function recognizeOutputs(workspace: Workspace, snapshot: Snapshot, doubts: Doubts): Promise<Ownership[]> {
  const { records, disk } = snapshot;
  const known = [...localStates(records), ...ownershipInSum(records.storedSum)];
  const compiled = await allBuilds(workspace, records, doubts.flags);
  const builds = compiled.map((each) => withMovedOutputs(each, snapshot.folders));
  const ofBlueprints = outputsOfBlueprints(builds, doubts, known, snapshot);
  const seemEdited = ofBlueprints.flatMap(({ files }) =>
    Object.entries(files).flatMap(([path, record]) =>
      identify(path, disk.inspect(path).bytes ?? Buffer.of(), [record]) ? [] : path,
    ),
  );
  const paths = unique([...doubts.plan.unexplained, ...seemEdited]);
  const doubted = outputsAt(paths, doubts.wanted, [...known, ...ofBlueprints]);
  const wholeFiles = new Set(doubted.map(({ path }) => path));
  const sharedPaths = paths.filter((path) => !wholeFiles.has(path));

  // Only the project's own folder has a past in git, or in the stored renderings.
  const past = records.paths.sum ? new Past(workspace, records, disk, doubts.flags) : undefined;
  const today = builds.flatMap(({ build }) => build.files.filter(({ path }) => wholeFiles.has(path)));
  const files = doubted.length > 0 ? [await knownFiles(today, doubted, past, snapshot)] : [];
  // Where a file came from an earlier commit's blueprint, so may the claims that came with it.
  const view = { wanted: doubts.wanted, disk, records: known, isStateless: doubts.isStateless };
  const traced = (past?.tracedBuilds ?? []).map((build) => ({ ...outputsOnDisk(build, view), files: {} }));
  const sums = past && sharedPaths.length > 0 ? past.committedRecords() : [];
  return [
    ...files,
    ...ofBlueprints,
    ...traced,
    ...sums.map((sum) => claimsOnDisk(sum, sharedPaths, snapshot)),
    ...(past ? [restoredByGit(past, doubts, snapshot), ...forgottenImports(past, snapshot)] : []),
  ].filter((ownership) => !isEmptyOwnership(ownership));
}
