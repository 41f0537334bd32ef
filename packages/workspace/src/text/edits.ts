import { diffArrays } from "diff";

/** Past this many differing items the search for a shortest diff takes too long, and all of it counts as one edit. */
const MOST_EDITS = 4000;

/** The items from `start` up to `end` of one list became those from `from` up to `to` of another. */
export interface ListEdit {
  start: number;
  end: number;
  from: number;
  to: number;
}

export function editsBetween(before: string[], after: string[]): ListEdit[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ start: 0, end: before.length, from: 0, to: after.length }];
  const edits: ListEdit[] = [];
  let [end, to] = [0, 0];
  for (const { added, removed, count } of changes) {
    const [start, from] = [end, to];
    if (!added) end += count;
    if (!removed) to += count;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    if (last?.end === start && last.to === from) Object.assign(last, { end, to });
    else edits.push({ start, end, from, to });
  }
  return edits;
}

/** For each item of `before` that no edit touches, its index in `after`. */
export function survivors(before: string[], after: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  let [index, shift] = [0, 0];
  const pastTheEnd = { start: before.length, end: before.length, to: after.length };
  for (const { start, end, to } of [...editsBetween(before, after), pastTheEnd]) {
    for (; index < start; index++) kept.set(index, index + shift);
    [index, shift] = [end, to - end];
  }
  return kept;
}
