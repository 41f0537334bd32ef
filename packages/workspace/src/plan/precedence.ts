import type { Claim, SharedFormat } from "@xcaf/core";
import { canonical, groupBy, isRecord } from "@xcaf/core/internal";
import { SharedDocument } from "../splice/document.js";

/** One of xcaf's keys in a map whose last matching key wins. */
interface RankedKey {
  name: string;
  /** Its value's place in `precedence` or, for a map, that of the strongest claim inside. */
  strength: number;
}

const literalStart = (wildcard: string) => wildcard.replace(/ ?[*?].*/s, "");

/** Whether two wildcards may match one text. Keys that cannot are left where they are. */
function mayOverlap(a: string, b: string): boolean {
  const covers = (wide: string, other: string) =>
    /[*?]/.test(wide) && literalStart(other).startsWith(literalStart(wide));
  return covers(a, b) || covers(b, a);
}

/** The key that `name` has to stand before, with undefined for the end. Nothing if it stands well. */
function placeOf(
  { name, strength }: RankedKey,
  map: Record<string, unknown>,
  names: string[],
  precedence: readonly string[],
  ours: Set<string>,
): { before?: string } | undefined {
  const rivals = names.filter((other) => other !== name && mayOverlap(name, other));
  const strengthsOf = (other: string) => {
    const values = isRecord(map[other]) ? Object.values(map[other]) : [map[other]];
    return values.map((value) => precedence.indexOf(value as string));
  };
  // The user's `*` is a default, to which any rule is an exception.
  const isStronger = (other: string) =>
    (other !== "*" || ours.has(other)) && strengthsOf(other).every((each) => each > strength);
  const firstStronger = rivals.find(isStronger);
  const limit = firstStronger === undefined ? names.length : names.indexOf(firstStronger);
  const lastWeaker = rivals.findLast(
    (other) => names.indexOf(other) < limit && strengthsOf(other).some((each) => each < strength),
  );
  const position = names.indexOf(name);
  if (position > limit) return { before: firstStronger };
  const isTooEarly = lastWeaker !== undefined && names.indexOf(lastWeaker) > position;
  return isTooEarly ? { before: names[names.indexOf(lastWeaker) + 1] } : undefined;
}

function orderMap(document: SharedDocument, path: string[], claims: [Claim, ...Claim[]]): void {
  const map = document.at(path);
  if (!isRecord(map)) return;
  const { precedence = [] } = claims[0];
  const keys = [...groupBy(claims, ({ key }) => key[path.length] ?? "")].map(([name, inside]) => ({
    name,
    strength: Math.max(...inside.map(({ value }) => precedence.indexOf(value as string))),
  }));
  const ours = new Set(keys.map(({ name }) => name));
  // The parsed map does not follow the moves in the text.
  const names = Object.keys(map);
  for (const key of keys.filter(({ name }) => names.includes(name)).sort((a, b) => a.strength - b.strength)) {
    const place = placeOf(key, map, names, precedence, ours);
    if (!place) continue;
    const value = map[key.name];
    document.remove([...path, key.name]);
    document.set([...path, key.name], value, place.before);
    names.splice(names.indexOf(key.name), 1);
    names.splice(place.before === undefined ? names.length : names.indexOf(place.before), 0, key.name);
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
