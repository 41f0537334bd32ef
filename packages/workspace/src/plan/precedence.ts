import type { Claim, SharedFormat } from "@xcaf/core";
import { canonical, groupBy, isRecord } from "@xcaf/core/internal";
import { SharedDocument } from "../splice/document.js";
import { KeyOrder } from "./key-order.js";

const strongestOf = (strengths: number[]) => strengths.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);

function orderMap(document: SharedDocument, path: string[], claims: [Claim, ...Claim[]]): void {
  const map = document.at(path);
  if (!isRecord(map)) return;
  const { precedence = [] } = claims[0];
  const strengthOf = (value: unknown) => precedence.indexOf(value as string);
  const ours = groupBy(claims, ({ key }) => key[path.length] ?? "");
  const order = new KeyOrder(
    Object.entries(map).map(([name, value]) => ({
      name,
      weakest: (isRecord(value) ? Object.values(value) : [value])
        .map(strengthOf)
        .reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY),
      // The user's `*` is a default, to which any rule is an exception.
      isDefault: name === "*" && !ours.has(name),
    })),
  );
  // A map has the strength of the strongest claim inside.
  const keys = [...ours]
    .filter(([name]) => Object.hasOwn(map, name))
    .map(([name, inside]) => ({ name, strength: strongestOf(inside.map(({ value }) => strengthOf(value))) }));
  for (const { name, strength } of keys.sort((a, b) => a.strength - b.strength)) {
    const place = order.settle(name, strength);
    if (!place) continue;
    const value = map[name];
    document.remove([...path, name]);
    document.set([...path, name], value, place.before);
  }
}

/**
 * The text with each claim that has a `precedence` after the weaker keys that it overlaps, and before the stronger
 * ones. The user's keys keep their order. Undefined if nothing has to move.
 */
export function inOrderOfPrecedence(text: string | undefined, format: SharedFormat, claims: Claim[]) {
  const ranked = claims.filter(({ precedence }) => precedence);
  if (text === undefined || ranked.length === 0) return undefined;
  const document = new SharedDocument(format, text);
  const levels = ranked.flatMap((claim) =>
    claim.key.slice(1).map((_, depth) => ({ claim, path: claim.key.slice(0, depth + 1) })),
  );
  // Outer maps go first, since a map that moves is written anew from its parsed value.
  levels.sort((a, b) => a.path.length - b.path.length);
  for (const [first, ...rest] of groupBy(levels, ({ path }) => canonical(path)).values())
    orderMap(document, first.path, [first.claim, ...rest.map(({ claim }) => claim)]);
  return document.result();
}
