// Tells what someone deleted from an output from what went when git put an older file back. What no commit of the file
// ever had cannot have been deleted from git's version.
import { linesIn } from "@xcaf/relay/internal";
import type { SharedValues } from "../plan/match.js";
import type { ClaimRecord } from "../records/formats.js";
import { wordDistance, wordsLost } from "../text/words.js";

/** One whole file's texts in git. */
export interface TextsInGit {
  committed: string[];
  earlier(): string[];
}

/** Whether `text` is nearer to git's version than to `base`, and lacks a line of `base` that git never had. */
export function mayBeOlderThan(base: string, text: string, inGit: TextsInGit): boolean {
  const isNearer = (other: string) => wordDistance(other, text) < wordDistance(base, text);
  if (wordsLost(base, text) === 0 || !inGit.committed.some(isNearer)) return false;
  const everThere = new Set([text, ...inGit.committed, ...inGit.earlier()].flatMap(linesIn));
  return linesIn(base).some((line) => line.trim() !== "" && !everThere.has(line));
}

/** One shared file, in each place that has it. */
export interface SharedVersions {
  onDisk: SharedValues;
  /** As git would check it out. */
  committed(): SharedValues[];
  /** As it was in its latest commits. */
  earlier(): SharedValues[];
}

/** How well a set of claims explains a file: 1 for each that it has, and -1 for each that it lacks. */
export const agreement = (claims: ClaimRecord[], { has }: SharedValues): number =>
  claims.reduce((total, claim) => total + (has(claim) ? 1 : -1), 0);

/**
 * Those of the claims last `written` that a checkout may have taken away: git never had them, and its version explains
 * the file better than that write does.
 */
export function lostToCheckout(written: ClaimRecord[], known: ClaimRecord[], file: SharedVersions): ClaimRecord[] {
  const missing = written.filter((claim) => !file.onDisk.has(claim));
  const explainsBetter = ({ has }: SharedValues) =>
    agreement(known.filter(has), file.onDisk) > agreement(written, file.onDisk);
  if (missing.length === 0 || !file.committed().some(explainsBetter)) return [];
  const inGit = [...file.committed(), ...file.earlier()];
  return missing.filter((claim) => !inGit.some(({ has }) => has(claim)));
}
