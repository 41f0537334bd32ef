import type { BuiltClaim } from "../build/outputs.js";
import { mergeDeep } from "../project/merge.js";
import { canonical, getOwn, isRecord, mapValues, uniqueBy } from "../util/collections.js";

export type KeyValues = Record<string, unknown>;

/** Drops nulls, empty maps and lists, and repeated entries. Claims cannot express them, and runtimes ignore them. */
export function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? uniqueBy(value, canonical) : undefined;
  if (!isRecord(value)) return value ?? undefined;
  const entries = Object.entries(mapValues(value, withoutBlanks)).filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The value that claims add up to. */
export function valueOfClaims(claims: BuiltClaim[]): KeyValues {
  let root: KeyValues = {};
  for (const { key, value, entry } of claims) {
    const earlier = key.reduce<unknown>((inner, step) => getOwn(inner as KeyValues, step), root);
    const leaf = entry ? [...((earlier as unknown[]) ?? []), value] : value;
    root = mergeDeep(
      root,
      key.reduceRight((inner, step) => ({ [step]: inner }), leaf),
    ) as KeyValues;
  }
  return root;
}
