// A pack entry's `only`: `[skill:triage, "rule:go/*", "!rule:go/legacy"]`.
import { KIND_OF_LIST } from "../model/project.js";
import { getOwn } from "../util/collections.js";
import { isExclusion, patternMatcher, withoutBang } from "../util/name-patterns.js";

export interface Item {
  kind: string;
  name: string;
}

/** Whether one entry is about an item. With no kind it is about any, and a kind may be plural, as in a blueprint. */
export function mentions(entry: string, { kind, name }: Item): boolean {
  const [, written, pattern = ""] = /^(?:([a-z]+): *)?(.*)$/s.exec(withoutBang(entry)) ?? [];
  const isOfKind = !written || (getOwn<string>(KIND_OF_LIST, written) ?? written) === kind;
  return isOfKind && patternMatcher(pattern)(name);
}

/** The last entry that mentions an item decides. A list of exclusions alone starts from everything. */
export function isSelected(only: string[] | undefined, item: Item): boolean {
  if (!only) return true;
  const deciding = only.findLast((entry) => mentions(entry, item));
  return deciding === undefined ? only.length > 0 && only.every(isExclusion) : !isExclusion(deciding);
}
