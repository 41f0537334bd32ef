import { canonical, isRecord } from "@xcaf/core/internal";
import { editsBetween } from "../text/edits.js";
import type { SharedDocument } from "./document.js";
import type { ValuePath } from "./splicer.js";

const isContainer = (value: unknown): value is Record<string, unknown> => isRecord(value) || Array.isArray(value);

/** Whether two values have the same keys and lengths at every depth. */
function hasSameShape(a: unknown, b: unknown): boolean {
  if (!isContainer(a) || !isContainer(b)) return isContainer(a) === isContainer(b);
  const keys = Object.keys(a).sort();
  return (
    Array.isArray(a) === Array.isArray(b) &&
    canonical(keys) === canonical(Object.keys(b).sort()) &&
    keys.every((key) => hasSameShape(a[key], b[key]))
  );
}

function updateMap(document: SharedDocument, path: ValuePath, earlier: string[], value: Record<string, unknown>): void {
  const names = Object.keys(value);
  const earlierNames = new Set(earlier);
  const staying = names.filter((name) => earlierNames.has(name));
  let passed = 0;
  for (const name of names) {
    if (name === staying[passed]) {
      change(document, [...path, name], value[name]);
      passed++;
    } else document.set([...path, name], value[name], staying[passed]);
  }
  for (const name of earlier) if (!Object.hasOwn(value, name)) document.remove([...path, name]);
}

function updateList(document: SharedDocument, path: ValuePath, earlier: unknown[], value: unknown[]): void {
  // From the end, since an edit moves the entries after it.
  for (const { start, end, from, to } of editsBetween(earlier.map(canonical), value.map(canonical)).reverse()) {
    const added = value.slice(from, to);
    const paired = Math.min(end - start, added.length);
    for (const entry of added.slice(paired).reverse()) document.insert(path, end, entry);
    for (let index = end - 1; index >= start + paired; index--) document.remove([...path, index]);
    for (const [offset, entry] of added.slice(0, paired).entries()) replaceEntry(document, path, start + offset, entry);
  }
}

/** Puts `value` in the place of a list's entry. */
export function replaceEntry(document: SharedDocument, list: ValuePath, index: number, value: unknown): void {
  const path = [...list, index];
  // TOML cannot always add a key inside an entry, so one that changes shape is written anew.
  if (hasSameShape(document.at(path), value)) change(document, path, value);
  else {
    document.insert(list, index + 1, value);
    document.remove(path);
  }
}

function change(document: SharedDocument, path: ValuePath, value: unknown): void {
  const earlier = document.at(path);
  if (canonical(earlier) === canonical(value)) return;
  const isInList = path.some((step) => typeof step === "number");
  if (isRecord(earlier) && isRecord(value)) updateMap(document, path, Object.keys(earlier), value);
  else if (!Array.isArray(earlier) || !Array.isArray(value)) document.set(path, value);
  else if (isInList) for (const [index, entry] of value.entries()) change(document, [...path, index], entry);
  else updateList(document, path, earlier, value);
}

/** Replaces a key's value. In a file with comments only the parts that differ change, so that those stay in place. */
export function replaceValue(document: SharedDocument, key: ValuePath, value: unknown): void {
  if (document.hasComments() && isContainer(value) && Object.keys(value).length > 0) change(document, key, value);
  else document.set(key, value);
}
