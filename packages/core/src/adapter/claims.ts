import { isRecord } from "../util/collections.js";
import type { Claim } from "./contract.js";

/**
 * Claims each leaf of `values` and each entry of its arrays, so that other keys and entries can sit beside them.
 * Below `depth` keys, a value is claimed whole.
 */
export function claimsOf(values: Record<string, unknown>, depth = Number.POSITIVE_INFINITY): Claim[] {
  const claim = (key: string[], value: unknown): Claim[] => {
    if (key.length < depth && isRecord(value)) {
      return Object.entries(value).flatMap(([name, inner]) => claim([...key, name], inner));
    }
    const isList = key.length < depth && Array.isArray(value);
    return isList ? value.map((item) => ({ key, value: item, entry: true })) : [{ key, value }];
  };
  // The round trip drops keys that are undefined, as writing the file will.
  return claim([], JSON.parse(JSON.stringify(values)));
}
