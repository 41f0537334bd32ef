// A list entry has no name, so an edit of one looks like a deletion and an unrelated new entry. For an entry that is a
// map, such as a hook, that would be wrong: xcaf would put its own version back, and both would run.
import { canonical, groupBy, isRecord } from "@xcaf/core/internal";
import type { SharedDocument } from "../splice/document.js";
import { shareKept } from "../text/words.js";
import { idOf } from "./claim-records.js";
import type { ClaimClassifier, Claimed } from "./claim-state.js";

type ValuedClaim = Claimed & { value: unknown };

export interface EditedEntry {
  /** The entry that is there in place of xcaf's. */
  found: Claimed;
  /** False if it could as well be an older entry of the user's, and xcaf's was deleted. */
  isCertain: boolean;
}

/** The texts and numbers in a value, without its keys, which all entries of one list share. */
export const leavesOf = (value: unknown): string =>
  typeof value === "object" && value !== null
    ? Object.entries(value)
        .map(([key, inner]) => (key === "type" ? "" : leavesOf(inner)))
        .join(" ")
    : `${value}`;

export const likeness = (a: unknown, b: unknown): number => shareKept(leavesOf(a), leavesOf(b));

const textsIn = (value: unknown): string[] =>
  typeof value === "object" && value !== null
    ? Object.values(value).flatMap(textsIn)
    : typeof value === "string"
      ? [value]
      : [];

/** Whether `other` has each text of `entry`, such as its matcher and its command, perhaps with more arguments. */
export const isVersionOf = (entry: unknown, other: unknown) =>
  isRecord(entry) &&
  textsIn(entry).length > 0 &&
  textsIn(entry).every((text) => textsIn(other).some((each) => `${each} `.startsWith(`${text} `)));

/** The maps in the list at `key` that no claim accounts for. */
export function unclaimedEntries(
  document: SharedDocument,
  classify: ClaimClassifier,
  key: string[],
  known: Set<string>,
): ValuedClaim[] {
  const list = document.at(key);
  return (Array.isArray(list) ? list : [])
    .filter(isRecord)
    .map((value) => ({ key, entry: true as const, hash: classify.hashOfEntry(value), value }))
    .filter((entry) => !known.has(idOf(entry)) && !classify.history.has(idOf(entry)));
}

/**
 * Pairs each recorded entry that is missing with an entry that took its place, by the missing one's id. `usersEntries`
 * are the hashes of those that were there at the last apply, if this machine knows them.
 */
export function findEditedEntries(
  document: SharedDocument,
  classify: ClaimClassifier,
  wanted: ValuedClaim[],
  held: Set<string>,
  usersEntries: string[] | undefined,
): Map<string, EditedEntry> {
  const values = new Map(wanted.map((claim) => [idOf(claim), claim.value]));
  const known = new Set([...values.keys(), ...held]);
  const recorded = [...classify.history.values()].map(([record]) => record);
  const entries = [...recorded, ...wanted.filter((claim) => !classify.history.has(idOf(claim)))].filter(
    ({ entry }) => entry,
  );
  const pairs = new Map<string, EditedEntry>();
  for (const group of groupBy(entries, ({ key }) => canonical(key)).values()) {
    const strangers = unclaimedEntries(document, classify, group[0].key, known).filter(
      ({ hash }) => !usersEntries?.includes(hash),
    );
    if (strangers.length === 0) continue;
    const isThere = (claim: Claimed) => classify.indexOfEntry(claim) !== -1;
    const missing = group.filter((claim) => classify.isExpected(claim) && !isThere(claim));
    // git may have put another of xcaf's entries in a missing one's place.
    const replacements = group.filter((claim) => !classify.isExpected(claim) && isThere(claim));
    const ranked = missing
      .flatMap((claim) => {
        const id = idOf(claim);
        // Only the hash of an entry whose source has changed is known, but the newer entry will be like it.
        const versions = (values.has(id) ? [claim] : group.filter((each) => !isThere(each))).flatMap(
          (each) => values.get(idOf(each)) ?? [],
        );
        return strangers.map((found) => ({
          id,
          found,
          alike: Math.max(0, ...versions.map((value) => likeness(value, found.value))),
        }));
      })
      .sort((a, b) => b.alike - a.alike);
    const taken = new Set<Claimed>();
    for (const { id, found, alike } of ranked) {
      if (taken.size >= missing.length - replacements.length || pairs.has(id) || taken.has(found)) continue;
      taken.add(found);
      pairs.set(id, { found, isCertain: usersEntries !== undefined || alike >= 0.5 });
    }
    // With no record at all, only the entry itself can show that it is a version of xcaf's.
    for (const claim of usersEntries
      ? []
      : group.filter((each) => values.has(idOf(each)) && !isThere(each) && !pairs.has(idOf(each)))) {
      const found = strangers.find(
        (stranger) => !taken.has(stranger) && isVersionOf(values.get(idOf(claim)), stranger.value),
      );
      if (found) pairs.set(idOf(claim), { found, isCertain: true });
    }
  }
  return pairs;
}
