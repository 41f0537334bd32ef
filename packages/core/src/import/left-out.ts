import type { Claim } from "../adapter/contract.js";
import type { BuiltClaim } from "../build/outputs.js";
import { canonical, isRecord, mapValues } from "../util/collections.js";
import { type KeyValues, valueOfClaims, withoutBlanks } from "./values.js";

/** A file's value without these keys and entries, where it holds them with the same value. */
function withoutClaims(value: unknown, claims: Claim[], depth = 0): unknown {
  if (claims.length === 0) return value;
  const isListed = (candidate: unknown, asEntry: boolean) =>
    claims.some(
      ({ key, entry = false, value: listed }) =>
        key.length === depth && entry === asEntry && canonical(listed) === canonical(candidate),
    );
  if (isListed(value, false)) return undefined;
  if (Array.isArray(value)) return value.filter((entry) => !isListed(entry, true));
  if (!isRecord(value)) return value;
  return mapValues(value, (inner, name) => {
    const below = claims.filter(({ key }) => key[depth] === name);
    return withoutClaims(inner, below, depth + 1);
  });
}

/**
 * A settings file's value and its rendering, for a comparison. A value that the adapter leaves out is safe in the
 * source, so neither it counts nor what is written in its place.
 */
export function apartFromLeftOut(value: unknown, claims: BuiltClaim[], leftOut: Claim[]) {
  const standsIn = ({ key }: Claim) =>
    leftOut.some((wrong) => !wrong.entry && wrong.key.every((step, depth) => step === key[depth]));
  return {
    found: (withoutBlanks(withoutClaims(withoutBlanks(value), leftOut)) ?? {}) as KeyValues,
    rendered: valueOfClaims(claims.filter((claim) => !standsIn(claim))),
  };
}
