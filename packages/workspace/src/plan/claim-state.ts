import { groupBy, isRecord } from "@xcaf/core/internal";
import { hashOfValue } from "../disk/content.js";
import type { ClaimRecord } from "../records/formats.js";
import type { SharedDocument } from "../splice/document.js";
import type { ValuePath } from "../splice/splicer.js";
import { idOf, type RecordedClaim } from "./claim-records.js";

export type Claimed = Pick<ClaimRecord, "key" | "entry" | "hash">;

/** What a shared file has where the build claims a key or a list entry. `record` describes that value. */
export type WantedState =
  /** Nothing, from this part of the key down. */
  | { kind: "no-key"; key: string[] }
  /** The list is there, without the entry. */
  | { kind: "no-entry" }
  /** This part of the key holds something of the wrong shape, such as text where a map is needed. */
  | { kind: "blocked"; key: string[] }
  | { kind: "current"; record?: ClaimRecord }
  /** Another value, which xcaf wrote or adopted. */
  | { kind: "outdated"; record: ClaimRecord; value: unknown }
  /** Another value, which no record describes. */
  | { kind: "different"; value: unknown };

/** What a shared file has where the build no longer claims anything. */
export type ReleasedState =
  /** Nothing, or something of the user's. Either way it stays as it is. */
  | { kind: "not-ours" }
  /** A value that xcaf wrote or adopted. */
  | { kind: "ours"; path: ValuePath; record: ClaimRecord; value: unknown }
  | { kind: "edited"; path: ValuePath };

/** Compares a shared file, as it is at each call, with the claims that are recorded for it. It changes nothing. */
export class ClaimClassifier {
  /** By id, newest first. */
  readonly history: Map<string, [RecordedClaim, ...RecordedClaim[]]>;

  constructor(
    private readonly document: SharedDocument,
    recorded: RecordedClaim[],
  ) {
    this.history = groupBy(recorded, idOf);
  }

  /** Whether the records say that the file should have this claim. */
  isExpected = (claim: Claimed) => this.history.get(idOf(claim))?.some(({ expected }) => expected) ?? false;

  /** The record of this claim with the value that has `hash`. If several fit, one that calls it the user's counts. */
  recordOf(claim: Claimed, hash: string): ClaimRecord | undefined {
    const records = this.history.get(idOf(claim))?.filter((record) => record.hash === hash) ?? [];
    const record = records.find(({ adopted, original }) => adopted || original !== undefined) ?? records[0];
    // In a teammate's file it may have been there by hand, and here not.
    return record && { ...record, handWritten: records[0]?.handWritten };
  }

  hasEntry({ key, hash }: Claimed): boolean {
    return this.document.entriesAt(key)?.has(hash) ?? false;
  }

  indexOfEntry({ key, hash }: Claimed): number {
    return this.document.entriesAt(key)?.lastIndexOf(hash) ?? -1;
  }

  wanted(claim: Claimed): WantedState {
    const gap = this.gapIn(claim);
    if (gap) return { kind: this.document.at(gap) === undefined ? "no-key" : "blocked", key: gap };
    if (claim.entry && !this.hasEntry(claim)) return { kind: "no-entry" };
    const value = this.document.at(claim.key);
    const hash = claim.entry ? claim.hash : hashOfValue(value);
    const record = this.recordOf(claim, hash);
    if (hash === claim.hash) return { kind: "current", record };
    return record ? { kind: "outdated", record, value } : { kind: "different", value };
  }

  released(claim: Claimed): ReleasedState {
    const path = claim.entry ? [...claim.key, this.indexOfEntry(claim)] : claim.key;
    const value = this.document.at(path);
    if (value === undefined) return { kind: "not-ours" };
    const record = this.recordOf(claim, hashOfValue(value));
    if (!record) return this.isExpected(claim) ? { kind: "edited", path } : { kind: "not-ours" };
    return { kind: "ours", path, record, value };
  }

  /** The first part of the claim's key where there is nothing, or something of the wrong shape. */
  private gapIn({ key, entry }: Claimed): string[] | undefined {
    const fits = (value: unknown, depth: number) =>
      depth < key.length ? isRecord(value) : entry ? Array.isArray(value) : value !== undefined;
    const depth = key.findIndex((_, index) => !fits(this.document.at(key.slice(0, index + 1)), index + 1));
    return depth === -1 ? undefined : key.slice(0, depth + 1);
  }
}
