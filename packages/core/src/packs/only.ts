// A pack entry's `only`: `[skill:triage, "rule:go/*", "!rule:go/legacy"]`.
import { KIND_OF_LIST } from "../model/project.js";
import { getOwn, groupBy, memoize, oncePer } from "../util/collections.js";
import { isExclusion, isGlob, patternMatcher, withoutBang } from "../util/name-patterns.js";
import { foldersOf } from "../util/paths.js";

export interface Item {
  kind: string;
  name: string;
}

/** With no kind an entry is about any, and a kind may be plural, as in a blueprint. */
const parseEntry = memoize((entry) => {
  const [, written, pattern = ""] = /^(?:([a-z]+): *)?(.*)$/s.exec(withoutBang(entry)) ?? [];
  return { kind: written && (getOwn<string>(KIND_OF_LIST, written) ?? written), pattern };
});

/** Whether one entry is about an item. */
export function mentions(entry: string, item: Item): boolean {
  const { kind = item.kind, pattern } = parseEntry(entry);
  return kind === item.kind && patternMatcher(pattern)(item.name);
}

const ANY_GLOB = "*";

const positionsByName = oncePer((only: string[]) =>
  groupBy(only.keys(), (position) => {
    const { pattern } = parseEntry(only[position] ?? "");
    return isGlob(pattern) ? ANY_GLOB : pattern.replace(/\/+$/, "");
  }),
);

/** The positions of the entries that may be about a name: every glob, and those with the name or a folder of it. */
function positionsFor(only: string[], name: string): number[] {
  const index = positionsByName(only);
  return [ANY_GLOB, name, ...foldersOf(name)].flatMap((key) => index.get(key) ?? []).sort((a, b) => a - b);
}

/** The last entry that mentions an item decides. A list of exclusions alone starts from everything. */
export function isSelected(only: string[] | undefined, item: Item): boolean {
  if (!only) return true;
  const entries = positionsFor(only, item.name).map((position) => only[position] ?? "");
  const deciding = entries.findLast((entry) => mentions(entry, item));
  return deciding === undefined ? only.length > 0 && only.every(isExclusion) : !isExclusion(deciding);
}
