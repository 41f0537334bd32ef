import { canonical, getOwn, isRecord, unique } from "@xcaf/core/internal";

export const CONFLICT = Symbol("conflict");

/** A three-way merge of JSON values. Lists merge entry by entry, and only if no side has changed their length. */
export function mergeValues(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (canonical(base) === canonical(theirs) || canonical(ours) === canonical(theirs)) return ours;
  if (canonical(base) === canonical(ours)) return theirs;
  if (Array.isArray(base) && Array.isArray(ours) && Array.isArray(theirs)) {
    if (ours.length !== base.length || theirs.length !== base.length) return CONFLICT;
    const items = base.map((item, index) => mergeValues(item, ours[index], theirs[index]));
    return items.includes(CONFLICT) ? CONFLICT : items;
  }
  if (!isRecord(ours) || !isRecord(theirs)) return CONFLICT;
  const earlier = isRecord(base) ? base : {};
  const entries = unique([...Object.keys(ours), ...Object.keys(theirs)])
    .map((key) => [key, mergeValues(getOwn(earlier, key), getOwn(ours, key), getOwn(theirs, key))] as const)
    .filter(([, value]) => value !== undefined);
  return entries.some(([, value]) => value === CONFLICT) ? CONFLICT : Object.fromEntries(entries);
}
