import type { BuiltClaim, Claim } from "@xcaf/core";
import { canonical, groupBy, isRecord } from "@xcaf/core/internal";
import { hashOfValue } from "../content.js";
import type { ClaimRecord } from "../records/formats.js";
import { isEmptyContainer, type SharedDocument } from "../splice/document.js";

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
  /** Newest first. `expected` is false for one that only xcaf.sum lists, and that a switch has since released. */
  recorded: (ClaimRecord & { expected: boolean })[];
  /** Ids of claims that other targets still hold. */
  held: Set<string>;
  foundEmpty: string[][];
  force: boolean;
}

export const idOf = ({ key, entry, hash }: Pick<ClaimRecord, "key" | "entry" | "hash">): string =>
  canonical(entry ? [key, hash] : key);

const startsWith = (key: string[], prefix: string[]) => prefix.every((step, index) => key[index] === step);

/** The value that `claims` add up to at `prefix`. */
function assemble(claims: Claim[], depth: number): unknown {
  const [first] = claims;
  if (first?.key.length === depth) return first.entry ? claims.map(({ value }) => value) : first.value;
  const groups = groupBy(claims, ({ key }) => key[depth] ?? "");
  return Object.fromEntries([...groups].map(([name, group]) => [name, assemble(group, depth + 1)]));
}

/** Brings a shared file's claimed keys and entries in line with `wanted`, and touches no others. */
export function editClaims({ document, wanted, recorded, held, foundEmpty, force }: ClaimEdit) {
  const claims = wanted.map((claim) => ({ ...claim, entry: claim.entry || undefined, hash: hashOfValue(claim.value) }));
  const wantedIds = new Set(claims.map(idOf));
  const history = groupBy(recorded, idOf);
  const clashes: Clash[] = [];
  const missing: string[][] = [];
  const emptied: string[][] = [];
  const empties = [...foundEmpty];
  const entryHashes = new WeakMap<object, string>();

  function indexOfEntry(key: string[], { hash }: { hash: string }): number {
    const list = document.at(key);
    const hashOfEntry = (entry: unknown) => {
      if (typeof entry !== "object" || entry === null) return hashOfValue(entry);
      if (!entryHashes.has(entry)) entryHashes.set(entry, hashOfValue(entry));
      return entryHashes.get(entry);
    };
    return Array.isArray(list) ? list.findLastIndex((entry) => hashOfEntry(entry) === hash) : -1;
  }

  /** The record that describes a value on disk. If several do, one that calls it the user's counts. */
  function describing(id: string, hash: string): ClaimRecord | undefined {
    const records = history.get(id)?.filter((record) => record.hash === hash) ?? [];
    return records.find(({ adopted, original }) => adopted || original !== undefined) ?? records[0];
  }

  const wasThere = (id: string) => history.get(id)?.some(({ expected }) => expected) ?? false;

  function release(id: string, { key, entry, hash }: ClaimRecord): void {
    const index = entry ? indexOfEntry(key, { hash }) : -1;
    const value = document.at(entry ? [...key, index] : key);
    if (value === undefined) return;
    const known = describing(id, hashOfValue(value));
    if (!known && wasThere(id)) clashes.push({ key, edited: true, sources: [] });
    // What was there before xcaf goes back to being the user's.
    if (known?.adopted || (!known && !(force && wasThere(id)))) return;
    if (known?.original !== undefined) document.set(key, known.original);
    else document.remove(entry ? [...key, index] : key);
    emptied.push(entry ? key : key.slice(0, -1));
  }

  function noteIfEmpty(key: string[]): void {
    const isOurDoing = emptied.some((other) => startsWith(other, key));
    if (key.length > 0 && isEmptyContainer(document.at(key)) && !isOurDoing) empties.push(key);
  }

  /** New keys and entries go before the next of xcaf's own, so that switching back gives the same bytes. */
  function addKey(prefix: string[], position: number): void {
    const parent = prefix.slice(0, -1);
    const later = claims.slice(position).filter(({ key }) => startsWith(key, parent));
    const next = later
      .map(({ key }) => key[parent.length] ?? "")
      .find((name) => document.at([...parent, name]) !== undefined);
    const inside = later.filter(({ key }) => startsWith(key, prefix));
    noteIfEmpty(parent);
    document.set(prefix, assemble(inside, prefix.length), next);
    for (const claim of inside) added.add(claim);
  }

  function addEntry(claim: (typeof claims)[number], position: number): void {
    const { key } = claim;
    const siblings = claims
      .slice(position + 1)
      .filter((other) => other.entry && canonical(other.key) === canonical(key));
    const next = siblings.find((other) => indexOfEntry(key, other) !== -1);
    noteIfEmpty(key);
    document.insert(key, next ? indexOfEntry(key, next) : (document.at(key) as unknown[]).length, claim.value);
  }

  /** The first part of the claim's key where there is nothing, or something of the wrong shape. */
  function gapIn({ key, entry }: Claim): string[] | undefined {
    const fits = (value: unknown, depth: number) =>
      depth < key.length ? isRecord(value) : entry ? Array.isArray(value) : value !== undefined;
    const depth = key.findIndex((_, index) => !fits(document.at(key.slice(0, index + 1)), index + 1));
    return depth === -1 ? undefined : key.slice(0, depth + 1);
  }

  function settle(claim: (typeof claims)[number], position: number): Pick<ClaimRecord, "adopted" | "original"> {
    const { key, entry, hash, sources, surface } = claim;
    const id = idOf(claim);
    const gap = added.has(claim) ? undefined : gapIn(claim);
    if (gap && document.at(gap) !== undefined) {
      clashes.push({ key: gap, edited: wasThere(id), sources });
      if (!force) return {};
    }
    if (gap) addKey(gap, position);
    else if (entry && !added.has(claim) && indexOfEntry(key, claim) === -1) {
      addEntry(claim, position);
      added.add(claim);
    }
    if (added.has(claim)) {
      if (wasThere(id)) missing.push(key);
      return {};
    }

    const value = entry ? claim.value : document.at(key);
    const known = describing(id, hashOfValue(value));
    if (hashOfValue(value) === hash) return known ?? { adopted: surface === "relay" ? undefined : true };
    const isLeftover = isEmptyContainer(value) && emptied.some((other) => startsWith(other, key));
    if (!known && !isLeftover) clashes.push({ key, edited: wasThere(id), sources });
    if (known || isLeftover || force) document.set(key, claim.value);
    const original = known?.adopted ? value : known?.original;
    return original !== undefined && hashOfValue(original) === hash ? { adopted: true } : { original };
  }

  const added = new Set<BuiltClaim>();
  for (const [id, [record]] of history) if (!wantedIds.has(id) && !held.has(id)) release(id, record);
  const records = claims.map((claim, position): ClaimRecord => {
    const { adopted, original } = settle(claim, position);
    const { key, entry, hash, surface, targets } = claim;
    return { key, entry, hash, surface, targets, adopted, original };
  });

  const isKept = (key: string[]) =>
    wantedIds.has(canonical(key)) || empties.some((other) => canonical(other) === canonical(key));
  for (const start of emptied) {
    for (
      let key = start;
      key.length > 0 && isEmptyContainer(document.at(key)) && !isKept(key);
      key = key.slice(0, -1)
    ) {
      document.remove(key);
    }
  }
  const written = claims.filter((claim) => added.has(claim) || !describing(idOf(claim), claim.hash));
  return { records, written, clashes, missing, foundEmpty: empties };
}
