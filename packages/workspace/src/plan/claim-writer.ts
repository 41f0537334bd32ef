import type { BuiltClaim, Claim } from "@xcaf/core";
import { canonical, groupBy, oncePer } from "@xcaf/core/internal";
import type { ClaimRecord } from "../records/formats.js";
import type { SharedDocument } from "../splice/document.js";
import { ClaimQueue } from "./claim-queue.js";
import type { ClaimClassifier, Claimed } from "./claim-state.js";

export type WantedClaim = BuiltClaim & Pick<ClaimRecord, "entry" | "hash">;

/** The value that `claims` add up to, below the first `depth` parts of their keys. */
function assemble(claims: Claim[], depth: number): unknown {
  const [first] = claims;
  if (first?.key.length === depth) return first.entry ? claims.map(({ value }) => value) : first.value;
  const groups = groupBy(claims, ({ key }) => key[depth] ?? "");
  return Object.fromEntries([...groups].map(([name, group]) => [name, assemble(group, depth + 1)]));
}

/** Adds claims to a file and removes them, along with the maps and lists that are there only for them. */
export class ClaimWriter {
  readonly added = new Set<WantedClaim>();
  /** The keys of maps and lists that stay when they are empty. */
  readonly foundEmpty: string[][];
  private readonly keptNow = new Set<string>();
  /** The keys of maps and lists from which a claim was taken. */
  private readonly shrunk: string[][] = [];
  /** The ids of those keys, and of all that are around them. */
  private readonly aroundShrunk = new Set<string>();
  private readonly queueOf = oncePer((claims: WantedClaim[]) => new ClaimQueue(claims));

  constructor(
    private readonly document: SharedDocument,
    private readonly classify: ClaimClassifier,
    foundEmpty: string[][],
  ) {
    this.foundEmpty = [...foundEmpty];
  }

  hasShrunk = (key: string[]) => this.aroundShrunk.has(canonical(key));

  /** A runtime may refuse a file that lacks its one top-level map, such as the map of servers. */
  keepTopLevel(key: string[]): void {
    if (key.length > 1) this.keptNow.add(canonical(key.slice(0, 1)));
  }

  /** A revoked permission must go however many times it is listed. */
  remove(claim: Claimed): void {
    const { key, entry } = claim;
    if (!entry) this.document.remove(key);
    else while (this.classify.hasEntry(claim)) this.document.remove([...key, this.classify.indexOfEntry(claim)]);
    const holder = entry ? key : key.slice(0, -1);
    this.shrunk.push(holder);
    for (let depth = 0; depth <= holder.length; depth++) this.aroundShrunk.add(canonical(holder.slice(0, depth)));
  }

  /**
   * Adds a key with all of `claims`, from `first` on, that lie below it. It goes before the next key among them, so that
   * switching back gives the same bytes.
   */
  addKey(prefix: string[], claims: WantedClaim[], first = claims[0]): void {
    if (!first) return;
    const queue = this.queueOf(claims);
    const parent = prefix.slice(0, -1);
    const nameOf = ({ key }: WantedClaim) => key[parent.length] ?? "";
    const isThere = (claim: WantedClaim) => this.document.at([...parent, nameOf(claim)]) !== undefined;
    const next = queue.firstPresent(first, parent.length, isThere);
    const inside = queue.from(first, prefix.length);
    this.rememberIfEmpty(parent);
    this.document.set(prefix, assemble(inside, prefix.length), next && nameOf(next));
    queue.noteAdded(first, inside, parent.length);
    for (const claim of inside) this.added.add(claim);
  }

  /** An entry goes before the next of `claims` that its list has, for the same reason. */
  addEntry(claim: WantedClaim, claims: WantedClaim[]): void {
    const { key } = claim;
    const isInList = (other: WantedClaim) =>
      other.entry === true && other.key.length === key.length && this.classify.hasEntry(other);
    const next = this.queueOf(claims).firstPresent(claim, key.length, isInList);
    const index = next ? this.classify.indexOfEntry(next) : (this.document.at(key) as unknown[]).length;
    this.rememberIfEmpty(key);
    this.document.insert(key, index, claim.value);
    this.added.add(claim);
  }

  /** Removes the maps and lists that removed claims have left empty, but none whose id is in `wanted`. */
  removeEmptied(wanted: Set<string>): void {
    const kept = new Set([...wanted, ...this.keptNow, ...this.foundEmpty.map(canonical)]);
    const isLeftOver = (key: string[]) => key.length > 0 && this.document.isEmptyAt(key) && !kept.has(canonical(key));
    for (const start of this.shrunk)
      for (let key = start; isLeftOver(key); key = key.slice(0, -1)) this.document.remove(key);
  }

  private rememberIfEmpty(key: string[]): void {
    if (key.length > 0 && this.document.isEmptyAt(key) && !this.hasShrunk(key)) this.foundEmpty.push(key);
  }
}
