// Decides which build a shared file came from.
import type { BuiltClaim, BuiltSharedFile, SharedFormat } from "@xcaf/core";
import { isRecord } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { hashOfValue } from "../disk/content.js";
import { versionOf } from "../plan/claim-records.js";
import { likeness } from "../plan/edited-entries.js";
import { recordOfClaim, type SharedValues } from "../plan/match.js";
import { isEmptyOwnership } from "../records/formats.js";
import type { SharedVersions } from "./checked-out.js";
import { ALIKE } from "./shared-merge.js";
import type { Survey } from "./survey.js";

interface SharedEvidence extends Pick<SharedVersions, "onDisk" | "committed"> {
  /** What a build puts in the file. */
  claimsOf(build: VariationBuild): BuiltClaim[];
  /** This machine has a record of the file. */
  isRecordedHere: boolean;
}

export const sharedFileIn = ({ build }: VariationBuild, path: string, format: SharedFormat): BuiltSharedFile =>
  build.sharedFiles.find((each) => each.path === path) ?? { path, format, seed: {}, claims: [] };

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** The first of `items` with the highest score. */
export function best<T>(items: T[], scoreOf: (item: T) => number): T | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.max(...scores))];
}

/**
 * 1 for a claim that the file has, less for one that it has an edit of, and -1 for one that it has nothing like. An
 * entry that some build gives, and so is among `builtHashes`, is no edit of another.
 */
function fitOf(claim: BuiltClaim, { document, has }: SharedValues, builtHashes: Set<string>): number {
  if (has(recordOfClaim(claim))) return 1;
  const there = document.at(claim.key);
  const maps = isRecord(claim.value) ? [there].flat().filter(isRecord) : [];
  const others = maps.filter((other) => !(claim.entry && builtHashes.has(hashOfValue(other))));
  const alike = Math.max(0, ...others.map((other) => likeness(claim.value, other)));
  const isEdited = claim.entry ? alike >= ALIKE : there !== undefined;
  // The source may have gained words since the file was written, so likeness is measured in both directions.
  const explained = Math.max(0, ...others.map((other) => likeness(other, claim.value)));
  return isEdited ? 0.1 + 0.4 * (alike + explained) : -1;
}

/** Of the builds that may have written the file, the one whose claims fit it best. */
export function buildBehind(file: SharedEvidence, { builds, recognized }: Survey): VariationBuild | undefined {
  const { onDisk, committed, claimsOf } = file;
  const [applied] = builds;
  const appliedClaims = applied ? claimsOf(applied).map(recordOfClaim) : [];
  const appliedVersions = new Set(appliedClaims.map(versionOf));
  const builtHashes = new Set(builds.flatMap(claimsOf).map(({ value }) => hashOfValue(value)));
  const fit = (claim: BuiltClaim) => fitOf(claim, onDisk, builtHashes);
  const isAsApplied = ({ has }: SharedValues) => appliedClaims.every(has);

  function mayBeFromGit(build: VariationBuild): boolean {
    const distinct = claimsOf(build).filter((claim) => !appliedVersions.has(versionOf(recordOfClaim(claim))));
    const fits = distinct.map(fit);
    // A user may type one of a blueprint's permissions by chance, but hardly all that it adds, with a hook or server.
    const hasAll = fits.includes(1) && fits.every((each) => each > 0);
    if (hasAll && distinct.some(({ value }) => isRecord(value))) return true;
    // Only to add what a blueprint has, or to delete what it lacks, does not make the file that blueprint's.
    return !isAsApplied(onDisk) && (fits.some((each) => each > 0) || !committed().every(isAsApplied));
  }

  const isRecognized = (build: VariationBuild) =>
    recognized.some(({ of, outputs }) => of === build && !isEmptyOwnership(outputs));
  const possible = builds.filter(
    (build) =>
      !file.isRecordedHere || build === applied || build.isBaseline || isRecognized(build) || mayBeFromGit(build),
  );
  return best(possible, (build) => sum(claimsOf(build).map(fit)));
}
