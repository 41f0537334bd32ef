import type { BuiltClaim, Claim } from "@xcaf/core";
import { canonical, groupBy } from "@xcaf/core/internal";
import type { ClaimRecord } from "../records/formats.js";
import { isEmptyContainer, type SharedDocument } from "../splice/document.js";
import { startsWith } from "./claim-records.js";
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

  constructor(
    private readonly document: SharedDocument,
    private readonly classify: ClaimClassifier,
    foundEmpty: string[][],
  ) {
    this.foundEmpty = [...foundEmpty];
  }

  hasShrunk = (key: string[]) => this.shrunk.some((other) => startsWith(other, key));

  /** A runtime may refuse a file that lacks its one top-level map, such as the map of servers. */
  keepTopLevel(key: string[]): void {
    if (key.length > 1) this.keptNow.add(canonical(key.slice(0, 1)));
  }

  /** A revoked permission must go however many times it is listed. */
  remove(claim: Claimed): void {
    const { key, entry } = claim;
    if (!entry) this.document.remove(key);
    else
      for (let index = this.classify.indexOfEntry(claim); index !== -1; index = this.classify.indexOfEntry(claim))
        this.document.remove([...key, index]);
    this.shrunk.push(entry ? key : key.slice(0, -1));
  }

  /**
   * Adds a key with all of `claims` that lie below it. It goes before the next key among them, so that switching back
   * gives the same bytes.
   */
  addKey(prefix: string[], claims: WantedClaim[]): void {
    const parent = prefix.slice(0, -1);
    const siblings = claims.filter(({ key }) => startsWith(key, parent));
    const next = siblings
      .map(({ key }) => key[parent.length] ?? "")
      .find((name) => this.document.at([...parent, name]) !== undefined);
    const inside = siblings.filter(({ key }) => startsWith(key, prefix));
    this.rememberIfEmpty(parent);
    this.document.set(prefix, assemble(inside, prefix.length), next);
    for (const claim of inside) this.added.add(claim);
  }

  /** An entry goes before the first of the `later` ones, for the same reason. */
  addEntry(claim: WantedClaim, later: WantedClaim[]): void {
    const { key } = claim;
    const next = later
      .filter((other) => other.entry && canonical(other.key) === canonical(key))
      .find((other) => this.classify.indexOfEntry(other) !== -1);
    const index = next ? this.classify.indexOfEntry(next) : (this.document.at(key) as unknown[]).length;
    this.rememberIfEmpty(key);
    this.document.insert(key, index, claim.value);
    this.added.add(claim);
  }

  /** Removes the maps and lists that removed claims have left empty, but none whose id is in `wanted`. */
  removeEmptied(wanted: Set<string>): void {
    const kept = new Set([...wanted, ...this.keptNow, ...this.foundEmpty.map(canonical)]);
    const isLeftOver = (key: string[]) =>
      key.length > 0 && isEmptyContainer(this.document.at(key)) && !kept.has(canonical(key));
    for (const start of this.shrunk)
      for (let key = start; isLeftOver(key); key = key.slice(0, -1)) this.document.remove(key);
  }

  private rememberIfEmpty(key: string[]): void {
    if (key.length > 0 && isEmptyContainer(this.document.at(key)) && !this.hasShrunk(key)) this.foundEmpty.push(key);
  }
}
