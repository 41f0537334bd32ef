import type { BuiltClaim, Claim } from "@xcaf/core";
import { canonical, groupBy } from "@xcaf/core/internal";
import { hashOfValue } from "../disk/content.js";
import type { ClaimRecord } from "../records/formats.js";
import { isEmptyContainer, type SharedDocument } from "../splice/document.js";
import { idOf, type RecordedClaim, startsWith } from "./claim-records.js";
import { ClaimClassifier } from "./claim-state.js";

/** A key whose value on disk is not xcaf's to change. */
export interface Clash {
  key: string[];
  /** xcaf had written it, and someone has changed it since. */
  edited: boolean;
  sources: string[];
}

export interface ClaimEdit {
  document: SharedDocument;
  wanted: BuiltClaim[];
  /** Newest first. */
  recorded: RecordedClaim[];
  /** Ids of claims that other targets still hold. */
  held: Set<string>;
  /** The keys of maps and lists that the user had left empty. They stay when xcaf's entries go. */
  foundEmpty: string[][];
  force: boolean;
}

export interface EditedClaims {
  /** One for each wanted claim. */
  records: ClaimRecord[];
  /** The claims that are new, or have a new value. */
  written: BuiltClaim[];
  clashes: Clash[];
  /** The keys of claims that someone had removed. They are back. */
  missing: string[][];
  foundEmpty: string[][];
}

type WantedClaim = BuiltClaim & Pick<ClaimRecord, "entry" | "hash">;

/** What a record says of the value that was there before xcaf. */
type UsersValue = Pick<ClaimRecord, "adopted" | "original">;

/** The value that `claims` add up to, below the first `depth` parts of their keys. */
function assemble(claims: Claim[], depth: number): unknown {
  const [first] = claims;
  if (first?.key.length === depth) return first.entry ? claims.map(({ value }) => value) : first.value;
  const groups = groupBy(claims, ({ key }) => key[depth] ?? "");
  return Object.fromEntries([...groups].map(([name, group]) => [name, assemble(group, depth + 1)]));
}

/** One edit of one shared file: it releases the claims that have gone, writes the wanted ones, and tidies up. */
class ClaimEditor {
  private readonly document: SharedDocument;
  private readonly classify: ClaimClassifier;
  private readonly claims: WantedClaim[];
  private readonly clashes: Clash[] = [];
  private readonly added = new Set<WantedClaim>();
  /** The keys of maps and lists from which a claim was taken. */
  private readonly shrunk: string[][] = [];
  private readonly foundEmpty: string[][];

  constructor(private readonly edit: ClaimEdit) {
    this.document = edit.document;
    this.classify = new ClaimClassifier(edit.document, edit.recorded);
    this.claims = edit.wanted.map((claim) => ({
      ...claim,
      entry: claim.entry || undefined,
      hash: hashOfValue(claim.value),
    }));
    this.foundEmpty = [...edit.foundEmpty];
  }

  run(): EditedClaims {
    const { claims, classify, added } = this;
    const wantedIds = new Set(claims.map(idOf));
    for (const [id, [record]] of classify.history)
      if (!wantedIds.has(id) && !this.edit.held.has(id)) this.release(record);
    const records = claims.map((claim, position): ClaimRecord => {
      const { adopted, original } = added.has(claim) ? ({} as UsersValue) : this.write(claim, position);
      const { key, entry, hash, surface, targets } = claim;
      return { key, entry, hash, surface, targets, adopted, original };
    });
    this.removeEmptied(new Set([...wantedIds, ...this.foundEmpty.map(canonical)]));
    return {
      records,
      written: claims.filter((claim) => added.has(claim) || !classify.recordOf(claim, claim.hash)),
      clashes: this.clashes,
      missing: claims.filter((claim) => added.has(claim) && classify.isExpected(claim)).map(({ key }) => key),
      foundEmpty: this.foundEmpty,
    };
  }

  private release(claim: ClaimRecord): void {
    const { key, entry } = claim;
    const state = this.classify.released(claim);
    switch (state.kind) {
      case "not-ours":
        return;
      case "edited":
        this.clashes.push({ key, edited: true, sources: [] });
        if (!this.edit.force) return;
        this.document.remove(state.path);
        break;
      case "ours":
        if (state.original === undefined) this.document.remove(state.path);
        else this.document.set(key, state.original);
    }
    this.shrunk.push(entry ? key : key.slice(0, -1));
  }

  private write(claim: WantedClaim, position: number): UsersValue {
    const state = this.classify.wanted(claim);
    switch (state.kind) {
      case "no-key":
        this.addKey(state.key, position);
        return {};
      case "no-entry":
        this.addEntry(claim, position);
        return {};
      case "blocked":
        if (this.overrules(claim, state.key)) this.addKey(state.key, position);
        return {};
      case "current":
        // No one writes the relay's hooks by hand, so they are xcaf's even with no record.
        return state.record ?? { adopted: claim.surface === "relay" ? undefined : true };
      case "outdated": {
        this.document.set(claim.key, claim.value);
        const original = state.record.adopted ? state.value : state.record.original;
        const isBackToUsers = original !== undefined && hashOfValue(original) === claim.hash;
        return isBackToUsers ? { adopted: true } : { original };
      }
      case "different": {
        const isLeftByRelease = isEmptyContainer(state.value) && this.hasShrunk(claim.key);
        if (isLeftByRelease || this.overrules(claim, claim.key)) this.document.set(claim.key, claim.value);
        return {};
      }
    }
  }

  /** Notes that the user's value at `key` is in the claim's way. True if it is to be replaced all the same. */
  private overrules(claim: WantedClaim, key: string[]): boolean {
    this.clashes.push({ key, edited: this.classify.isExpected(claim), sources: claim.sources });
    return this.edit.force;
  }

  private hasShrunk = (key: string[]) => this.shrunk.some((other) => startsWith(other, key));

  private rememberIfEmpty(key: string[]): void {
    if (key.length > 0 && isEmptyContainer(this.document.at(key)) && !this.hasShrunk(key)) this.foundEmpty.push(key);
  }

  /**
   * Adds a key with all the claims below it. It goes before xcaf's next key, so switching back gives the same bytes.
   */
  private addKey(prefix: string[], position: number): void {
    const parent = prefix.slice(0, -1);
    const later = this.claims.slice(position).filter(({ key }) => startsWith(key, parent));
    const next = later
      .map(({ key }) => key[parent.length] ?? "")
      .find((name) => this.document.at([...parent, name]) !== undefined);
    const inside = later.filter(({ key }) => startsWith(key, prefix));
    this.rememberIfEmpty(parent);
    this.document.set(prefix, assemble(inside, prefix.length), next);
    for (const claim of inside) this.added.add(claim);
  }

  /** An entry goes before xcaf's next one, for the same reason. */
  private addEntry(claim: WantedClaim, position: number): void {
    const { key } = claim;
    const next = this.claims
      .slice(position + 1)
      .filter((other) => other.entry && canonical(other.key) === canonical(key))
      .find((other) => this.classify.indexOfEntry(other) !== -1);
    const index = next ? this.classify.indexOfEntry(next) : (this.document.at(key) as unknown[]).length;
    this.rememberIfEmpty(key);
    this.document.insert(key, index, claim.value);
    this.added.add(claim);
  }

  /** Removes the maps and lists that released claims have left empty, but none whose id is in `kept`. */
  private removeEmptied(kept: Set<string>): void {
    const isLeftOver = (key: string[]) =>
      key.length > 0 && isEmptyContainer(this.document.at(key)) && !kept.has(canonical(key));
    for (const start of this.shrunk)
      for (let key = start; isLeftOver(key); key = key.slice(0, -1)) this.document.remove(key);
  }
}

/** Brings a shared file's claimed keys and entries in line with `wanted`, and touches no others. */
export const editClaims = (edit: ClaimEdit): EditedClaims => new ClaimEditor(edit).run();
