import type * as z from "zod";
import { unwrap } from "../model/fields.js";
import { getOwn, mapValues } from "../util/collections.js";
import { isUntyped, isYamlMap, plainValue, textIn } from "./untyped.js";

const BOOLEANS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

/** Splits at commas outside brackets, so that `*.{ts,tsx}` and `Bash(a, b)` stay whole. */
export function splitCommas(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[,{}()[\]]/g)) {
    if ("{([".includes(mark)) depth++;
    else if (mark !== ",") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...items, text.slice(start)].map((item) => item.trim()).filter(Boolean);
}

function itemsOf(tree: unknown): unknown[] {
  const listIn = (item: unknown) => (isUntyped(item) && Array.isArray(item.value) ? item.value : undefined);
  if (Array.isArray(tree)) return tree.flatMap((item) => listIn(item) ?? [item]);
  const text = textIn(tree);
  return listIn(tree) ?? (text === undefined ? [tree] : splitCommas(text));
}

const isUnset = (tree: unknown) => tree === null || textIn(tree)?.trim() === "";

/**
 * Reads each value as the type that its field wants, the way people write them: `yes` for true, `1.0` for text,
 * `a, b` for a list, nothing for unset. What does not fit is left for validation to report.
 */
export function conform(field: z.core.$ZodType, tree: unknown): unknown {
  // `instanceof` would be slow here, since zod answers it with a function.
  const { def } = (unwrap(field) as z.core.$ZodTypes)._zod;
  const text = textIn(tree);
  const record = isUntyped(tree) ? tree.value : (tree ?? {});
  if (def.type === "string" || def.type === "enum") return text ?? plainValue(tree ?? "");
  if (def.type === "boolean") return getOwn(BOOLEANS, text?.toLowerCase() ?? "") ?? plainValue(tree);
  if (def.type === "number") return text && /^[+-]?\d+$/.test(text) ? Number(text) : plainValue(tree);
  if (def.type === "array") return tree === null ? [] : itemsOf(tree).map((item) => conform(def.element, item));
  if (def.type === "record" && isYamlMap(record)) return mapValues(record, (value) => conform(def.valueType, value));
  if (def.type === "object" && isYamlMap(record)) {
    const entries: [string, unknown][] = [];
    for (const key of Object.keys(record)) {
      const [value, known] = [record[key], getOwn<z.core.$ZodType>(def.shape, key)];
      // Hooks are often written with an empty matcher, and an imported one has to render as it was found.
      const isKept = key === "matcher" && textIn(value) === "";
      if (!known) entries.push([key, value]);
      else if (isKept || !isUnset(value)) entries.push([key, conform(known, value)]);
    }
    return Object.fromEntries(entries);
  }
  return plainValue(tree);
}
