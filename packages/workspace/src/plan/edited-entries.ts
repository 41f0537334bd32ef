// A list entry has no name, so an edit of one looks like a deletion and an unrelated new entry. For an entry that is a
// map, such as a hook, that would be wrong: xcaf would put its own version back, and both would run.
import { canonical, groupBy, isRecord, memoize, once } from "@xcaf/core/internal";
import type { SharedDocument } from "../splice/document.js";
import { shareKept, wordsIn } from "../text/words.js";
import { idOf } from "./claim-records.js";
import type { ClaimClassifier, Claimed } from "./claim-state.js";
import { WordIndex } from "./word-index.js";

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

/** Finds the wanted entry that an entry whose source has changed has become. */
export class Successors<T extends ValuedClaim> {
  private readonly absentFrom: (list: string) => WordIndex<T>;

  constructor(classify: ClaimClassifier, wanted: T[]) {
    const lists = once(() => groupBy(wanted, ({ key }) => canonical(key)));
    this.absentFrom = memoize((list) => {
      const absent = (lists().get(list) ?? []).filter((claim) => !classify.hasEntry(claim));
      return new WordIndex(absent, ({ value }) => wordsIn(leavesOf(value)));
    });
  }

  /** The first entry that the list at `key` lacks, and that has half of the words of `value`. Each is given once. */
  take(key: string[], value: unknown): T | undefined {
    const absent = this.absentFrom(canonical(key));
    const words = wordsIn(leavesOf(value));
    const successor = absent.find(words, Math.floor(words.length / 2), (claim) => likeness(value, claim.value) >= 0.5);
    if (successor) absent.remove(successor);
    return successor;
  }
}

const wordsOfTexts = (value: unknown) => textsIn(value).flatMap(wordsIn);

/** The maps in the list at `key` that no claim accounts for. */
export function unclaimedEntries(
  document: SharedDocument,
  classify: ClaimClassifier,
  key: string[],
  known: Set<string>,
): ValuedClaim[] {
  const entries = document.entriesAt(key);
  if (!entries) return [];
  return (document.at(key) as unknown[])
    .flatMap((value, index) =>
      isRecord(value) ? { key, entry: true as const, hash: entries.hashAt(index), value } : [],
    )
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
  const users = new Set(usersEntries);
  const pairs = new Map<string, EditedEntry>();
  for (const group of groupBy(entries, ({ key }) => canonical(key)).values()) {
    const strangers = unclaimedEntries(document, classify, group[0].key, known).filter(({ hash }) => !users.has(hash));
    if (strangers.length === 0) continue;
    const isThere = (claim: Claimed) => classify.hasEntry(claim);
    const missing = group.filter((claim) => classify.isExpected(claim) && !isThere(claim));
    // git may have put another of xcaf's entries in a missing one's place.
    const replacements = group.filter((claim) => !classify.isExpected(claim) && isThere(claim));
    const likenessesTo = (versions: unknown[]) =>
      strangers.map((found) => ({
        found,
        alike: versions.reduce<number>((most, value) => Math.max(most, likeness(value, found.value)), 0),
      }));
    const wantedValue = (claim: Claimed) => values.get(idOf(claim)) ?? [];
    // Only the hash of an entry whose source has changed is known, but the newer entry will be like it.
    const ofChanged = once(() => likenessesTo(group.filter((each) => !isThere(each)).flatMap(wantedValue)));
    const ranked = missing
      .flatMap((claim) => {
        const id = idOf(claim);
        return (values.has(id) ? likenessesTo([claim].flatMap(wantedValue)) : ofChanged()).map((each) => ({
          id,
          ...each,
        }));
      })
      .sort((a, b) => b.alike - a.alike);
    const taken = new Set<Claimed>();
    for (const { id, found, alike } of ranked) {
      if (taken.size >= missing.length - replacements.length || pairs.has(id) || taken.has(found)) continue;
      taken.add(found);
      pairs.set(id, { found, isCertain: usersEntries !== undefined || alike >= 0.5 });
    }
    if (usersEntries) continue;
    // With no record at all, only the entry itself can show that it is a version of xcaf's.
    const untaken = strangers.filter((stranger) => !taken.has(stranger));
    const index = new WordIndex(untaken, ({ value }) => wordsOfTexts(value));
    for (const claim of group.filter((each) => values.has(idOf(each)) && !isThere(each) && !pairs.has(idOf(each)))) {
      const value = values.get(idOf(claim));
      const found = isRecord(value) && index.find(wordsOfTexts(value), 0, (other) => isVersionOf(value, other.value));
      if (found) pairs.set(idOf(claim), { found, isCertain: true });
    }
  }
  return pairs;
}
