import type { BuiltClaim } from "@xcaf/core";
import { canonical, isRecord, uniqueBy } from "@xcaf/core/internal";
import { hashOfValue } from "../disk/content.js";
import type { ClaimRecord } from "../records/formats.js";
import { isEmptyContainer, type SharedDocument } from "../splice/document.js";
import { replaceEntry, replaceValue } from "../splice/update.js";
import { idOf, type RecordedClaim } from "./claim-records.js";
import { ClaimClassifier, type Claimed } from "./claim-state.js";
import { ClaimWriter, type WantedClaim } from "./claim-writer.js";
import { type EditedEntry, findEditedEntries, Successors, unclaimedEntries } from "./edited-entries.js";
import type { PlanInput } from "./types.js";

/** A key whose value on disk is not xcaf's to change. */
export interface Clash {
  key: string[];
  /** xcaf had written it, and someone has changed it since. */
  edited: boolean;
}

export interface ClaimEdit extends Pick<PlanInput, "force" | "adopts"> {
  document: SharedDocument;
  wanted: BuiltClaim[];
  /** Newest first. */
  recorded: RecordedClaim[];
  /** Ids of claims that other targets still hold. */
  held: Set<string>;
  /** The keys of maps and lists that the user had left empty. They stay when xcaf's entries go. */
  foundEmpty: string[][];
  /** These two are as in the file's record. */
  setAside?: ClaimRecord[];
  usersEntries?: string[];
  /** Hands the imported claims back. */
  cleaning?: boolean;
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
  setAside: ClaimRecord[];
  usersEntries: string[];
  /** Claims whose sources have gone, and that stay since they were never imported. */
  outlasting: ClaimRecord[];
  /** The user's values that a clean has put back. */
  restored: ClaimRecord[];
}

/** What a record says of the value that was there before xcaf. */
type UsersValue = Pick<ClaimRecord, "adopted" | "original" | "handWritten">;

/** One edit of one shared file: it releases the claims that have gone, writes the wanted ones, and tidies up. */
class ClaimEditor {
  private readonly document: SharedDocument;
  private readonly classify: ClaimClassifier;
  private readonly claims: WantedClaim[];
  private readonly writer: ClaimWriter;
  private readonly edited: Map<string, EditedEntry>;
  private readonly successors: Successors<WantedClaim>;
  private readonly setAside: Map<string, ClaimRecord>;
  /** Whether a claim that is already there, with no record, counts as imported. */
  private readonly isImported: boolean;
  private readonly report: Pick<EditedClaims, "clashes" | "outlasting" | "restored"> = {
    clashes: [],
    outlasting: [],
    restored: [],
  };

  constructor(private readonly edit: ClaimEdit) {
    const { document, recorded, wanted, held, adopts } = edit;
    this.document = document;
    this.classify = new ClaimClassifier(document, recorded);
    this.claims = wanted.map((claim) => ({
      ...claim,
      entry: claim.entry || undefined,
      hash: hashOfValue(claim.value),
    }));
    this.writer = new ClaimWriter(document, this.classify, edit.foundEmpty);
    this.edited = findEditedEntries(document, this.classify, this.claims, held, edit.usersEntries);
    const unedited = this.claims.filter((claim) => claim.entry && !this.edited.has(idOf(claim)));
    this.successors = new Successors(this.classify, unedited);
    this.setAside = new Map(edit.setAside?.map((claim) => [idOf(claim), claim]));
    const isThere = (claim: WantedClaim) => claim.surface === "relay" || this.classify.wanted(claim).kind === "current";
    this.isImported = adopts === "all" || (adopts === "if-complete" && this.claims.every(isThere));
  }

  run(): EditedClaims {
    const { claims, classify, writer, edit } = this;
    const wantedIds = new Set(claims.map(idOf));
    for (const [id, [record]] of classify.history) if (!wantedIds.has(id) && !edit.held.has(id)) this.release(record);
    const records = claims.map((claim): ClaimRecord => {
      const { adopted, original, handWritten } =
        (!writer.added.has(claim) && this.write(claim)) || this.takeBack(claim);
      const { key, entry, hash, surface, targets } = claim;
      this.setAside.delete(idOf(claim));
      return {
        key,
        entry,
        hash,
        surface,
        targets,
        adopted,
        original,
        handWritten: edit.adopts === "all" ? undefined : handWritten,
      };
    });
    if (edit.cleaning) this.restoreSetAside();
    writer.removeEmptied(wantedIds);

    const lists = uniqueBy(
      claims.filter(({ entry, value }) => entry && isRecord(value)),
      ({ key }) => canonical(key),
    );
    const known = new Set([...wantedIds, ...edit.held]);
    const unclaimed = lists.flatMap(({ key }) => unclaimedEntries(this.document, classify, key, known));
    return {
      ...this.report,
      records,
      written: claims.filter((claim) => writer.added.has(claim) || !classify.recordOf(claim, claim.hash)),
      missing: claims.filter((claim) => writer.added.has(claim) && classify.isExpected(claim)).map(({ key }) => key),
      foundEmpty: writer.foundEmpty,
      setAside: [...this.setAside.values()],
      usersEntries: [...unclaimed, ...this.report.outlasting.filter(({ entry }) => entry)]
        .map(({ hash }) => hash)
        .sort(),
    };
  }

  private release(claim: ClaimRecord): void {
    const state = this.classify.released(claim);
    if (state.kind === "not-ours") this.overrulesEditedEntry(claim);
    else if (state.kind === "ours") this.releaseOurs(state.record, state.value);
    else if (this.overrules(claim, claim.key)) this.writer.remove(claim);
  }

  private releaseOurs(record: ClaimRecord, value: unknown): void {
    const { adopted, handWritten, key } = record;
    const original = adopted ? value : record.original;
    if (original === undefined) this.removeOrReplace(record, value);
    else if (!handWritten && !this.edit.cleaning) {
      // It was imported, so it goes with its source.
      this.setAside.set(idOf(record), { ...record, hash: hashOfValue(original), adopted: undefined, original });
      this.writer.keepTopLevel(key);
      this.removeOrReplace(record, value);
    } else if (adopted) {
      if (handWritten && !this.edit.cleaning) this.report.outlasting.push(record);
    } else {
      replaceValue(this.document, key, original);
      if (this.edit.cleaning) this.report.restored.push({ ...record, hash: hashOfValue(original) });
    }
  }

  /** In a file with comments, an entry whose source has changed is changed where it stands. */
  private removeOrReplace(record: ClaimRecord, value: unknown): void {
    const successor =
      record.entry && isRecord(value) && this.document.hasComments() && this.successors.take(record.key, value);
    if (successor) {
      const index = this.classify.indexOfEntry(record);
      replaceEntry(this.document, record.key, index, successor.value);
      this.writer.added.add(successor);
    }
    if (!successor || this.classify.hasEntry(record)) this.writer.remove(record);
  }

  /** Undefined if the claim was not there. */
  private write(claim: WantedClaim): UsersValue | undefined {
    const state = this.classify.wanted(claim);
    switch (state.kind) {
      case "no-key":
        return void this.writer.addKey(state.key, this.claims, claim);
      case "no-entry":
        if (this.overrulesEditedEntry(claim)) this.writer.addEntry(claim, this.claims);
        return undefined;
      case "blocked":
        if (this.overrules(claim, state.key)) this.writer.addKey(state.key, this.claims, claim);
        return {};
      case "current":
        // No one writes the relay's hooks by hand, so they are xcaf's even with no record.
        if (state.record || claim.surface === "relay") return state.record ?? {};
        if (this.setAside.has(idOf(claim))) return undefined;
        // An imported key that git has given a newer value is still an imported one.
        return { adopted: true, handWritten: this.isImported || this.classify.isExpected(claim) ? undefined : true };
      case "outdated": {
        replaceValue(this.document, claim.key, claim.value);
        const { adopted, handWritten } = state.record;
        return usersValue(claim, adopted ? state.value : state.record.original, handWritten);
      }
      case "different": {
        if (this.isLeftByRelease(claim, state.value) || this.overrules(claim, claim.key))
          replaceValue(this.document, claim.key, claim.value);
        return {};
      }
    }
  }

  private isLeftByRelease({ key }: Claimed, value: unknown): boolean {
    return isEmptyContainer(value) && this.writer.hasShrunk(key);
  }

  /** A claim that had been set aside is the imported one again. */
  private takeBack(claim: WantedClaim): UsersValue {
    return usersValue(claim, this.setAside.get(idOf(claim))?.original);
  }

  /** Notes that the user's value at `key` is in the claim's way. True if it is to be replaced all the same. */
  private overrules(claim: Claimed, key: string[]): boolean {
    this.report.clashes.push({ key, edited: this.classify.isExpected(claim) });
    return this.edit.force;
  }

  /** The same for an entry that is missing because it was edited. True too if it was not. */
  private overrulesEditedEntry(claim: Claimed): boolean {
    const edited = this.edited.get(idOf(claim));
    if (!edited) return true;
    if (!this.overrules(claim, claim.key)) return false;
    if (edited.isCertain) this.writer.remove(edited.found);
    return true;
  }

  private restoreSetAside(): void {
    const records = [...this.setAside.values()];
    const claims = records.map(
      (record): WantedClaim => ({ ...record, surface: "other", sources: [], value: record.original }),
    );
    for (const claim of claims) {
      const state = this.classify.wanted(claim);
      if (state.kind === "no-key") this.writer.addKey(state.key, claims, claim);
      if (state.kind === "no-entry") this.writer.addEntry(claim, claims);
      // Its source had turned the value into a list or a map, whose entries have just gone.
      if (state.kind === "different" && this.isLeftByRelease(claim, state.value)) {
        replaceValue(this.document, claim.key, claim.value);
        this.writer.added.add(claim);
      }
    }
    this.report.restored.push(...records.filter((_, index) => this.writer.added.has(claims[index] as WantedClaim)));
    this.setAside.clear();
  }
}

/** For a claim that takes the place of the user's `original`, if there was one. */
function usersValue({ hash }: WantedClaim, original: unknown, handWritten?: true): UsersValue {
  if (original === undefined) return {};
  return hashOfValue(original) === hash ? { adopted: true, handWritten } : { original, handWritten };
}

/** Brings a shared file's claimed keys and entries in line with `wanted`, and touches no others. */
export const editClaims = (edit: ClaimEdit): EditedClaims => new ClaimEditor(edit).run();
