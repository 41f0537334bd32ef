import type { Adapter, Build, Diagnostic } from "@xcaf/core";
import { type BlueprintText, canonical, fileNameOf, folderOf, getOwn, joinPath, sortBy } from "@xcaf/core/internal";
import { blueprintTextsPath, DEFAULT_CHOICE, relayDataPath } from "@xcaf/relay/internal";
import { isSameText } from "../disk/content.js";
import { type Disk, inspectRecordFile } from "../disk/disk.js";
import type { Applied, Ownership, State } from "../records/formats.js";
import { localStates } from "../records/history.js";
import { ownershipInSum, type Records } from "../records/read.js";
import type { StoredRendering } from "../records/renderings.js";
import { serializeSum, sumOfLines } from "../records/sum-file.js";
import { newRenderings } from "./new-renderings.js";
import { planOutputs } from "./outputs.js";
import { personalRecords, teamRecords } from "./personal.js";
import { blueprintTextsFor, relayDataFor } from "./relay-data.js";
import { compareSum, nextLines, type SecretHashes, withStoredFacts } from "./sum.js";
import type { Drift, PlanInput, Step } from "./types.js";

/** One of xcaf's own files, to write or, with no text, to remove. */
export interface RecordWrite {
  path: string;
  real: string;
  text?: string;
}

/** Everything that a commit does, as plain data. `apply`, `--dry-run`, `--check` and `status` all read this. */
export interface Plan {
  steps: Step[];
  drift: Drift[];
  /** Files of the user's that already mean the same as their outputs, and are now recorded as such. */
  adopted: string[];
  /** The relay's files that are not up to date. */
  relayWrites: RecordWrite[];
  /** Set when xcaf.sum is to change. Unless it `isStale`, it is only tidied after a merge. */
  sumWrite?: RecordWrite & { isStale?: boolean };
  /** The paths that hold something which no record accounts for. */
  unexplained: string[];
  /** The texts to keep for a later import. */
  renderings: StoredRendering[];
  /** The state afterwards. */
  next: State;
  /** False when a commit would touch nothing at all. */
  hasWork: boolean;
  /** Folders to remove if they end up empty. */
  emptiedFolders: string[];
  /** Copies in `.xcaffold/originals/` to delete, since they are back in their place. */
  restoredOriginals: string[];
  /** Set when git's list of personal outputs is to change: what it holds during the commit, and after it. */
  excludes?: { meanwhile: string[]; afterwards: string[] };
  /** What to back up, beside the files that the steps replace. */
  backUps?: { real: string; bytes: Buffer }[];
  diagnostics: Diagnostic[];
}

export interface PlanRequest {
  build: Build;
  /** The targets to bring in line with the build, each with how it was asked for. */
  applied: { adapter: Adapter; how: Omit<Applied, "at">; inSum: boolean; blueprintTexts?(): BlueprintText[] }[];
  /** Targets whose outputs are to go. */
  removed: string[];
  /** Whether xcaf.sum follows: true of a plain apply and of `clean`. */
  setsBaseline: boolean;
  /** What `xcaf use` chose outside any session no longer counts. */
  endsDefaultChoice?: boolean;
  /** Further records of what counts as xcaf's: xcaffold's state, or that of another checkout. */
  otherRecords: Ownership[];
  recognized?: PlanInput["recognized"];
  adopts?: PlanInput["adopts"];
  secretHashes?: SecretHashes;
  force: boolean;
  cleaning: boolean;
  now: string;
}

export function writeIfDifferent(disk: Disk, path: string, text: string | undefined): RecordWrite | undefined {
  const { real, bytes } = inspectRecordFile(disk, path);
  const isSame = bytes && text ? isSameText(bytes, text) : bytes === text;
  return isSame ? undefined : { path, real, text };
}

function removalOfChoice(disk: Disk): RecordWrite {
  return { path: DEFAULT_CHOICE, real: joinPath(disk.realOf(folderOf(DEFAULT_CHOICE)), fileNameOf(DEFAULT_CHOICE)) };
}

/** The build without the targets that are being removed. */
function withoutTargets({ files, sharedFiles }: Build, removed: string[]): PlanInput["build"] {
  const narrowed = <T extends { targets: string[] }>(output: T): T => ({
    ...output,
    targets: output.targets.filter((target) => !removed.includes(target)),
  });
  return {
    files: files.map(narrowed),
    sharedFiles: sharedFiles.map((file) => ({ ...file, claims: file.claims.map(narrowed) })),
  };
}

/** xcaf.sum as it will be, with the write that it needs, if any. */
function planSum(request: PlanRequest, targets: string[], records: Records, next: State, disk: Disk) {
  const path = records.paths.sum;
  if (!request.setsBaseline || !path) return { sum: records.sum, sumWrite: undefined };
  const isInSum = (target: string) => request.applied.some(({ adapter, inSum }) => inSum && adapter.id === target);
  const ledgers = (request.build.personal?.teamLedgers ?? request.build.ledgers).filter(({ target }) =>
    isInSum(target),
  );
  const needed = nextLines(records.sum, targets, ledgers, teamRecords(next), request.secretHashes ?? new Map());
  const comparison = compareSum(needed, records.storedSum);
  if (comparison === "current" && (needed.length > 0 || !records.sum)) return { sum: records.sum, sumWrite: undefined };
  const lines = withStoredFacts(needed, records.storedSum);
  const isEmpty = !lines.some((line) => "target" in line);
  const write = writeIfDifferent(disk, path, isEmpty ? undefined : serializeSum(lines));
  return {
    sum: isEmpty ? undefined : sumOfLines(lines),
    sumWrite: write && { ...write, isStale: comparison === "stale" },
  };
}

/**
 * How each target will have been applied. One that does not change keeps its time, so a second apply writes nothing.
 */
function nextTargets({ build, applied, removed, now }: PlanRequest, earlier: State["targets"], steps: Step[]) {
  const targets = Object.fromEntries(Object.entries(earlier).filter(([id]) => !removed.includes(id)));
  for (const { adapter, how } of applied) {
    const { id } = adapter;
    const { restrictions = [] } = build.ledgers.find(({ target }) => target === id) ?? {};
    const wanted = { ...how, restrictions: restrictions.length > 0 ? restrictions : undefined };
    const last = getOwn(earlier, id);
    const isSame = last && canonical({ ...wanted, at: last.at }) === canonical(last);
    targets[id] = isSame && !steps.some((step) => step.targets.includes(id)) ? last : { ...wanted, at: now };
  }
  return targets;
}

export function makePlan(request: PlanRequest, records: Records, disk: Disk): Plan {
  const { build, applied, removed, force, cleaning } = request;
  const targets = [...applied.map(({ adapter }) => adapter.id), ...removed];
  const input = {
    build: withoutTargets(build, removed),
    targets,
    disk,
    local: localStates(records),
    inherited: [...ownershipInSum(records.storedSum), ...request.otherRecords],
    recognized: request.recognized ?? [],
    adopts: request.adopts,
    isOwnFolder: records.paths.sum !== undefined,
    force,
    cleaning,
  };
  const outputs = planOutputs(input);
  const steps = sortBy(outputs.steps.values(), ({ path }) => path);
  const { project } = records.paths;
  const appliedNow = nextTargets(request, outputs.next.targets, steps);
  const next = {
    ...outputs.next,
    targets: appliedNow,
    personal: personalRecords(build, outputs.next, input),
    project: Object.keys(appliedNow).length > 0 ? project : undefined,
  };
  const { sum, sumWrite } = planSum(request, targets, records, next, disk);
  const relayFiles = targets.flatMap((target) => {
    const { adapter, blueprintTexts } = applied.find((each) => each.adapter.id === target) ?? {};
    const data = adapter && relayDataFor(adapter, build, { ...records, sum }, outputs, disk);
    return [
      writeIfDifferent(disk, blueprintTextsPath(target), data && blueprintTextsFor(adapter, blueprintTexts?.())),
      writeIfDifferent(disk, relayDataPath(target), data),
    ];
  });
  const relayWrites = relayFiles.filter((write) => write !== undefined);
  const hasOtherWork =
    steps.length + relayWrites.length > 0 ||
    Boolean(sumWrite ?? records.journal) ||
    canonical(next) !== canonical(records.state);
  // With work to do anyway, it does not look for a choice. So a cached plan serves whatever `use` has chosen since.
  const endsChoice = request.endsDefaultChoice === true && (hasOtherWork || disk.has(DEFAULT_CHOICE));
  if (endsChoice) relayWrites.push(removalOfChoice(disk));
  const hasWork = hasOtherWork || endsChoice;
  return {
    ...outputs,
    steps,
    relayWrites,
    sumWrite,
    renderings: hasWork && input.isOwnFolder ? newRenderings(input, records.state, next) : [],
    next: { ...next, serial: next.serial + 1 },
    hasWork,
    emptiedFolders: [...outputs.emptiedFolders],
  };
}
