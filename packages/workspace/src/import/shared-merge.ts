// The three-way merge for a shared file. Its records have a hash for each claim, so a value that differs from the
// build is either one that xcaf wrote from other sources, or an edit.
import type { BuiltSharedFile } from "@xcaf/core";
import { canonical, getOwn, isRecord, unique, uniqueBy } from "@xcaf/core/internal";
import { hashOfValue } from "../disk/content.js";
import { idOf, versionOf } from "../plan/claim-records.js";
import { ClaimClassifier } from "../plan/claim-state.js";
import { ClaimWriter, type WantedClaim } from "../plan/claim-writer.js";
import { unclaimedEntries } from "../plan/edited-entries.js";
import { recordOfClaim, type SharedValues } from "../plan/match.js";
import type { ClaimRecord, SharedRecord } from "../records/formats.js";

export interface SharedPast {
  /** Every record of the file, this machine's first. */
  records: SharedRecord[];
  /** The claims of another blueprint that were recognised in it. */
  recognized: ClaimRecord[];
  /** A claim's value, if xcaf has kept it. */
  storedValue(hash: string): unknown;
}

export interface SharedMerge {
  /** The file as it would be if the build had been applied before the edits were made. */
  text: string | undefined;
  /** The keys at which the file and the sources disagree. `text` has the sources' value there. */
  conflicts: WantedClaim[];
  /** Records of the values on disk that were merged with a change of their source. */
  merged: ClaimRecord[];
}

const CONFLICT = Symbol("conflict");

function mergeValues(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (canonical(base) === canonical(theirs) || canonical(ours) === canonical(theirs)) return ours;
  if (canonical(base) === canonical(ours)) return theirs;
  if (!isRecord(ours) || !isRecord(theirs)) return CONFLICT;
  const entries = unique([...Object.keys(ours), ...Object.keys(theirs)])
    .map(
      (key) =>
        [
          key,
          mergeValues(isRecord(base) ? getOwn(base, key) : undefined, getOwn(ours, key), getOwn(theirs, key)),
        ] as const,
    )
    .filter(([, value]) => value !== undefined);
  return entries.some(([, value]) => value === CONFLICT) ? CONFLICT : Object.fromEntries(entries);
}

/** The first of `sets` whose claims the file has most of, and lacks fewest of. */
export function bestFit<T>(sets: T[], claimsOf: (set: T) => ClaimRecord[], { has }: SharedValues): T | undefined {
  const scores = sets.map((set) => claimsOf(set).reduce((score, claim) => score + (has(claim) ? 1 : -1), 0));
  return sets[scores.indexOf(Math.max(...scores))];
}

/** It edits `found.document`. `prefersFile` settles a conflict in the file's favour. */
export function mergeShared(
  built: BuiltSharedFile,
  found: SharedValues,
  past: SharedPast,
  prefersFile: (sources: string[]) => boolean,
): SharedMerge {
  const { document } = found;
  const classify = new ClaimClassifier(document, []);
  const writer = new ClaimWriter(document, classify, []);
  const wanted = built.claims.map(
    (claim): WantedClaim => ({ ...claim, entry: claim.entry || undefined, hash: hashOfValue(claim.value) }),
  );
  const wantedIds = new Set(wanted.map(versionOf));
  const known = uniqueBy([...past.records.flatMap(({ claims }) => claims), ...past.recognized], versionOf);
  const cameFrom = bestFit(past.records, ({ claims }) => claims, found);
  const base = [...(cameFrom?.claims ?? []), ...past.recognized];
  const baseIds = new Set(base.map(versionOf));
  const absent = base.filter((claim) => !found.has(claim));
  const stale = known.filter((claim) => !claim.handWritten && !wantedIds.has(versionOf(claim)) && found.has(claim));
  const result: SharedMerge = { text: undefined, conflicts: [], merged: [] };

  function mergeKey(claim: WantedClaim, value: unknown): void {
    const earlier = absent.find((each) => idOf(each) === idOf(claim));
    const baseValue = earlier && past.storedValue(earlier.hash);
    const both = baseValue === undefined ? CONFLICT : mergeValues(baseValue, claim.value, value);
    if (both === CONFLICT && prefersFile(claim.sources)) return;
    if (both === CONFLICT) result.conflicts.push(claim);
    else result.merged.push({ ...recordOfClaim(claim), hash: hashOfValue(value) });
    document.set(claim.key, both === CONFLICT ? claim.value : both);
  }

  /** An entry that the sources have changed, while someone edited its earlier version. */
  function dropEditedVersion(claim: WantedClaim): void {
    const isGoneFromBoth = (each: ClaimRecord) =>
      each.entry && canonical(each.key) === canonical(claim.key) && !wantedIds.has(versionOf(each));
    const ids = new Set([...wanted, ...known].map(idOf));
    const edited = unclaimedEntries(document, classify, claim.key, ids).filter(
      ({ hash }) => !cameFrom?.usersEntries?.includes(hash),
    );
    if (edited.length === 0 || !absent.some(isGoneFromBoth)) return;
    result.conflicts.push(claim);
    for (const entry of edited) writer.remove(entry);
  }

  const staleKeys = new Set(stale.map(idOf));
  for (const claim of stale) writer.remove(claim);
  for (const [position, claim] of wanted.entries()) {
    // The user has changed or deleted it, or it is as it was written.
    if (baseIds.has(versionOf(claim)) && !staleKeys.has(idOf(claim))) continue;
    const state = classify.wanted(claim);
    if (state.kind === "no-key") writer.addKey(state.key, [claim]);
    else if (state.kind === "different") mergeKey(claim, state.value);
    else if (state.kind === "no-entry") {
      dropEditedVersion(claim);
      writer.addEntry(claim, wanted.slice(position + 1));
    }
  }
  return { ...result, text: document.result() };
}
