// The three-way merge for a shared file. Its records have a hash for each claim, so a value that differs from the
// build is either one that xcaf wrote from other sources, or an edit.
import type { BuiltSharedFile } from "@xcaf/core";
import { canonical, isRecord, uniqueBy } from "@xcaf/core/internal";
import { hashOfValue } from "../disk/content.js";
import { idOf, versionOf } from "../plan/claim-records.js";
import { ClaimClassifier } from "../plan/claim-state.js";
import { ClaimWriter, type WantedClaim } from "../plan/claim-writer.js";
import { isVersionOf, likeness, unclaimedEntries } from "../plan/edited-entries.js";
import { recordOfClaim, type SharedValues } from "../plan/match.js";
import type { ClaimRecord } from "../records/formats.js";
import { CONFLICT, mergeValues } from "../text/merge-values.js";
import { wordDistance } from "../text/words.js";

/** What xcaf knows of one shared file's past. */
export interface SharedPast {
  /** Every claim that it has had, in any version. */
  known: ClaimRecord[];
  /** The versions of the claims that the file is known to have had last. If one is gone, someone deleted it. */
  lastWritten: Set<string>;
  /** The hashes of the user's own entries. */
  usersEntries: string[];
  /** A claim's value, if xcaf or git has kept it. */
  storedValue(claim: ClaimRecord): unknown;
  /** Whether today's version of a claim is known to have been in the file, where `value` is now. */
  wasWritten(claim: WantedClaim, value: unknown): boolean;
  /** Whether git put `value` there, and never had `newer` in its place. */
  isOlderThan(newer: unknown, value: unknown, claim: WantedClaim): boolean;
}

export interface SharedMerge {
  /** The file as it would be if the build had been applied before the edits were made. */
  text: string | undefined;
  /** The claims on which the file and the sources disagree. `text` has the sources' value there. */
  conflicts: WantedClaim[];
  /** Each edited value: as it is on disk, and as the sources should give it. */
  merged: { onDisk: ClaimRecord; result: ClaimRecord }[];
}

/** An entry is an edit of another if it has this share of its words. */
export const ALIKE = 0.5;

class SharedMerger {
  readonly result: SharedMerge = { text: undefined, conflicts: [], merged: [] };
  private readonly classify: ClaimClassifier;
  private readonly writer: ClaimWriter;
  private readonly wantedVersions: Set<string>;
  /** The ids of the entries that a claim accounts for, or that have been merged. */
  private readonly accountedFor: Set<string>;
  /** The known claims that the file did not have when the merge began. */
  private readonly absent: ClaimRecord[];

  constructor(
    private readonly wanted: WantedClaim[],
    private readonly found: SharedValues,
    private readonly past: SharedPast,
    private readonly prefersFile: (sources: string[]) => boolean,
  ) {
    this.classify = new ClaimClassifier(found.document, []);
    this.writer = new ClaimWriter(found.document, this.classify, []);
    this.wantedVersions = new Set(wanted.map(versionOf));
    this.accountedFor = new Set([...wanted, ...past.known].map(idOf));
    this.absent = past.known.filter((claim) => !found.has(claim));
  }

  run(): SharedMerge {
    const { wanted, found, past, writer } = this;
    const stale = past.known.filter(
      (claim) => !claim.handWritten && !this.wantedVersions.has(versionOf(claim)) && found.has(claim),
    );
    const staleKeys = new Set(stale.map(({ key }) => canonical(key)));
    for (const claim of stale) writer.remove(claim);
    for (const claim of wanted) {
      const state = this.classify.wanted(claim);
      // Where git has put another of xcaf's values in its place, no one has deleted it.
      const wasDeleted = past.lastWritten.has(versionOf(claim)) && !staleKeys.has(canonical(claim.key));
      if (state.kind === "different") this.mergeKey(claim, state.value);
      else if (state.kind === "no-key" && !wasDeleted) writer.addKey(state.key, [claim]);
      else if (state.kind === "no-entry" && !this.mergeEntry(claim) && !wasDeleted) writer.addEntry(claim, wanted);
    }
    return { ...this.result, text: found.document.result() };
  }

  /** The versions of a claim that the file may have had before the edit, with their values where those are known. */
  private versionsOf(claim: WantedClaim) {
    const isVersion = (each: ClaimRecord) =>
      canonical(each.key) === canonical(claim.key) &&
      (each.hash === claim.hash || !this.wantedVersions.has(versionOf(each)));
    return uniqueBy(this.absent.filter(isVersion), versionOf)
      .map((each) => ({
        isToday: each.hash === claim.hash,
        value: each.hash === claim.hash ? claim.value : this.past.storedValue(each),
      }))
      .sort((a, b) => Number(b.isToday) - Number(a.isToday));
  }

  /** The value on disk, with the changes that its source has had since the nearest known version. */
  private merge(claim: WantedClaim, value: unknown): unknown {
    // What the value lacks may have been deleted from it, or added to the source since.
    const mayBeOfToday = likeness(claim.value, value) === 1 || this.past.wasWritten(claim, value);
    const distance = (base: unknown) => wordDistance(canonical(base), canonical(value));
    const [base] = this.versionsOf(claim)
      .filter((each) => each.value !== undefined && (!each.isToday || mayBeOfToday))
      .sort((a, b) => distance(a.value) - distance(b.value));
    const isEdit = base && !this.past.isOlderThan(base.value, value, claim);
    const both = isEdit ? mergeValues(base.value, claim.value, value) : CONFLICT;
    if (both === CONFLICT && !this.prefersFile(claim.sources)) {
      this.result.conflicts.push(claim);
      return claim.value;
    }
    const result = both === CONFLICT ? value : both;
    const recordWith = (of: unknown) => ({ ...recordOfClaim(claim), hash: hashOfValue(of) });
    this.result.merged.push({ onDisk: recordWith(value), result: recordWith(result) });
    return result;
  }

  private mergeKey(claim: WantedClaim, value: unknown): void {
    const both = this.merge(claim, value);
    if (canonical(both) !== canonical(value)) this.found.document.set(claim.key, both);
  }

  /** False if the list has no edited version of this entry. */
  private mergeEntry(claim: WantedClaim): boolean {
    if (!isRecord(claim.value)) return false;
    const { document } = this.found;
    const versions = this.versionsOf(claim);
    const alike = (value: unknown) =>
      versions.length > 0 ? likeness(claim.value, value) : Number(isVersionOf(claim.value, value));
    const [edited] = unclaimedEntries(document, this.classify, claim.key, this.accountedFor)
      .filter(({ hash, value }) => !this.past.usersEntries.includes(hash) && alike(value) >= ALIKE)
      .sort((a, b) => alike(b.value) - alike(a.value));
    if (!edited) return false;
    const both = this.merge(claim, edited.value);
    const index = this.classify.indexOfEntry(edited);
    this.accountedFor.add(idOf({ ...edited, hash: hashOfValue(both) }));
    if (canonical(both) === canonical(edited.value)) return true;
    document.insert(claim.key, index + 1, both);
    document.remove([...claim.key, index]);
    return true;
  }
}

/** It edits `found.document`. `prefersFile` settles a conflict in the file's favour. */
export function mergeShared(
  built: BuiltSharedFile,
  found: SharedValues,
  past: SharedPast,
  prefersFile: (sources: string[]) => boolean,
): SharedMerge {
  const wanted = built.claims.map(
    (claim): WantedClaim => ({ ...claim, entry: claim.entry || undefined, hash: hashOfValue(claim.value) }),
  );
  return new SharedMerger(wanted, found, past, prefersFile).run();
}
