import { canonical, getOwn, groupBy, isRecord, mapValues, once, unique } from "@xcaf/core/internal";
import { type Document, isMap, isSeq, type YAMLSeq } from "yaml";
import { editsBetween } from "../text/edits.js";
import { EditRefused, FROM_VARIABLE, TOKEN } from "./patch.js";

type NodePath = (string | number)[];

const plainValue = (node: unknown): unknown => JSON.parse(JSON.stringify(node ?? null));

/** Whether a source's value says all that `part` does. It may also spell out a default. */
function covers(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part))
    return (
      Array.isArray(whole) && whole.length === part.length && part.every((item, index) => covers(whole[index], item))
    );
  if (!isRecord(part)) return canonical(whole) === canonical(part);
  return (
    isRecord(whole) &&
    Object.entries(part).every(([key, inner]) => inner === undefined || covers(getOwn(whole, key), inner))
  );
}

/** For each entry of `before`, the item of the source's list that gave it, if that can be told. */
function itemsBehind(list: YAMLSeq, before: unknown[]): unknown[] {
  const values = list.items.map(plainValue);
  const byValue = once(() => groupBy(values.keys(), (index) => canonical(values[index])));
  const firstCovering = (entry: unknown) =>
    isRecord(entry) || Array.isArray(entry)
      ? values.findIndex((value) => covers(value, entry))
      : (byValue().get(canonical(entry))?.[0] ?? -1);
  return before.map((entry, index) => {
    const found = covers(values[index], entry) ? index : firstCovering(entry);
    return list.items[found === -1 && values.length === before.length ? index : found];
  });
}

/** Changes only the entries that differ, so that the comments on the others stay where they are. */
function changeList(document: Document, path: NodePath, list: YAMLSeq, before: unknown[], after: unknown[]): void {
  const items = itemsBehind(list, before);
  const kept = new Set(after.map(canonical));
  const texts = new Map<unknown, string>();
  function textOf(item: unknown): string {
    if (!texts.has(item)) texts.set(item, canonical(plainValue(item)));
    return texts.get(item) as string;
  }
  for (const { start, end, from, to } of editsBetween(before.map(canonical), after.map(canonical))) {
    const paired = items.slice(start, end).includes(undefined) ? 0 : Math.min(end - start, to - from);
    const next = list.items.indexOf(items[end]);
    const added = after.slice(from + paired, to).map((entry) => document.createNode(entry));
    list.items.splice(next === -1 ? list.items.length : next, 0, ...added);
    for (const [offset, item] of items.slice(start, start + paired).entries()) {
      changeValue(document, [...path, list.items.indexOf(item)], before[start + offset], after[from + offset]);
      texts.delete(item);
    }
    // A revoked permission must go however many times it is listed.
    const gone = new Set(
      before
        .slice(start, end)
        .map(canonical)
        .filter((entry) => !kept.has(entry)),
    );
    const removed = new Set(items.slice(start + paired, end));
    list.items = list.items.filter((item) => !removed.has(item) && !gone.has(textOf(item)));
  }
}

/** What `after` has and `before` lacks, at every depth. Undefined if there is nothing. */
export function additionsIn(after: unknown, before: unknown): unknown {
  if (canonical(after) === canonical(before)) return undefined;
  if (isRecord(after) && isRecord(before))
    return mapValues(after, (value, key) => additionsIn(value, getOwn(before, key)));
  if (!Array.isArray(after) || !Array.isArray(before)) return after;
  const known = new Set(before.map(canonical));
  return after.filter((entry) => !known.has(canonical(entry)));
}

/** Makes, at `path`, the change that leads from `before` to `after`, and leaves all else as it is written. */
export function changeValue(document: Document, path: NodePath, before: unknown, after: unknown): void {
  const node = document.getIn(path, true);
  const written = canonical(plainValue(node));
  if (canonical(before) === canonical(after) || (node !== undefined && written === canonical(after))) return;
  if (isRecord(after) && (isMap(node) || (node === undefined && before === undefined))) {
    const earlier = isRecord(before) ? before : {};
    for (const key of unique([...Object.keys(earlier), ...Object.keys(after)]))
      changeValue(document, [...path, key], getOwn(earlier, key), getOwn(after, key));
  } else if (isSeq(node) && Array.isArray(after)) {
    changeList(document, path, node, Array.isArray(before) ? before : [], after);
  } else if (written !== canonical(before) && TOKEN.test(written.replaceAll("${env.", ""))) {
    throw new EditRefused(FROM_VARIABLE);
  } else if (after !== undefined) {
    document.setIn(path, isRecord(after) || Array.isArray(after) ? document.createNode(after) : after);
  } else if (node !== undefined) document.deleteIn(path);
}
