// Tells a claim that someone deleted from a shared file from one that went when git put an older file back.
import type { SharedValues } from "../plan/match.js";
import type { ClaimRecord } from "../records/formats.js";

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
