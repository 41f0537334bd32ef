// One list of a blueprint: names, globs, `pack:NAME`, and exclusions of any of those.
import { oncePer } from "../util/collections.js";
import { isExclusion, isGlob, patternMatcher, prefixOf, withoutBang } from "../util/name-patterns.js";
import { prefixFinder } from "../util/prefixes.js";

export const EVERYTHING = "*";
const OF_PACK = "pack:";

type Named = ReadonlyMap<string, { origin: { pack?: string } }>;

/** A resource may have a name that looks like a pattern. An entry that spells it means that resource. */
export const isPattern = (entry: string, named: Named): boolean =>
  !named.has(entry) && (isExclusion(entry) || isGlob(entry) || entry.startsWith(OF_PACK));

/** The name of the pack that an entry is about, if it is about one. */
export const packIn = (entry: string): string | undefined =>
  withoutBang(entry).startsWith(OF_PACK) ? withoutBang(entry).slice(OF_PACK.length) : undefined;

/** Only for a map that no longer changes. */
const finderOf = oncePer((named: Named) => prefixFinder([...named.keys()], (name) => name));

/** In the map's order. */
export const namesStartingWith = (prefix: string, named: Named): string[] => finderOf(named)(prefix);

/** The names that an entry adds or takes away. */
export function matchesOf(entry: string, named: Named): string[] {
  if (!isPattern(entry, named)) return named.has(entry) ? [entry] : [];
  if (entry === EVERYTHING) return [...named.keys()];
  const pack = packIn(entry);
  if (pack) return [...named.keys()].filter((name) => named.get(name)?.origin.pack === pack);
  const pattern = withoutBang(entry);
  return namesStartingWith(prefixOf(pattern), named).filter(patternMatcher(pattern));
}

/** Entries act in their order, so a later one can take back what an earlier one did. */
export function chosenBy(entries: string[], named: Named): Set<string> {
  const chosen = new Set<string>();
  for (const entry of entries) {
    const removes = isExclusion(entry) && isPattern(entry, named);
    for (const name of matchesOf(entry, named)) chosen[removes ? "delete" : "add"](name);
  }
  return chosen;
}
