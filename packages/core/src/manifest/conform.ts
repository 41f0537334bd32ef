import * as z from "zod";
import { isRecord, mapValues, own } from "../collections.js";
import { plainValue, textIn, Untyped } from "./untyped.js";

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

export const unwrap = (schema: z.core.$ZodType): z.core.$ZodType =>
  schema instanceof z.ZodOptional ? unwrap(schema.unwrap()) : schema;

function itemsOf(tree: unknown): unknown[] {
  const listIn = (item: unknown) => (item instanceof Untyped && Array.isArray(item.value) ? item.value : undefined);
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
  const schema = unwrap(field);
  const text = textIn(tree);
  const record = tree instanceof Untyped ? tree.value : (tree ?? {});
  if (schema instanceof z.ZodString || schema instanceof z.ZodEnum) return text ?? plainValue(tree ?? "");
  if (schema instanceof z.ZodBoolean) return own(BOOLEANS, text?.toLowerCase() ?? "") ?? plainValue(tree);
  if (schema instanceof z.ZodNumber) return text && /^[+-]?\d+$/.test(text) ? Number(text) : plainValue(tree);
  if (schema instanceof z.ZodArray) {
    return tree === null ? [] : itemsOf(tree).map((item) => conform(schema.element, item));
  }
  if (schema instanceof z.ZodRecord && isRecord(record)) {
    return mapValues(record, (value) => conform(schema.valueType, value));
  }
  if (schema instanceof z.ZodObject && isRecord(record)) {
    const entries = Object.entries(record).flatMap(([key, value]) => {
      const known = own<z.core.$ZodType>(schema.shape, key);
      return known && isUnset(value) ? [] : [[key, known ? conform(known, value) : value]];
    });
    return Object.fromEntries(entries);
  }
  return plainValue(tree);
}
