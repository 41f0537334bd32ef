import type { ParsedYaml, Position } from "./position.js";
import { type Untyped, untyped } from "./untyped.js";

/** Tabs, control characters, odd spaces and variables all need the real parser. */
const UNUSUAL = /[^\n -~\u00a1-\ud7ff]|[^\S\n ]|\$\{/;
const BLANK = /^ *(?:#.*)?$/;
const PAIR = /^([a-z][\w-]{0,99}):(?: +|$)/;
const ITEM = /^ *- +/;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const NOT_PLAIN = /^[^A-Za-z\u00c0-\ud7ff]|: |:$| #|^(?:null|Null|NULL)$/;
const NOT_PLAIN_IN_LIST = /[[\]{}:]/;
const BOOLEAN = /^(?:true|True|TRUE|false|False|FALSE)$/;
const NUMBER = /^\d{1,9}(?:\.\d{1,9})?$/;

function scalarOf(source: string, isInList = false): string | Untyped | undefined {
  if (QUOTED.test(source)) return source.slice(1, -1);
  if (NUMBER.test(source)) return untyped(source, Number(source));
  if (source === "" || NOT_PLAIN.test(source) || (isInList && NOT_PLAIN_IN_LIST.test(source))) return undefined;
  return BOOLEAN.test(source) ? untyped(source, source.length === "true".length) : source;
}

interface Field {
  value: unknown;
  keyAt: number;
  /** The offset of a scalar, or of each item of a list. */
  at: number[] | number;
}

function listOf(source: string, start: number): Omit<Field, "keyAt"> | undefined {
  const value: unknown[] = [];
  const at: number[] = [];
  let offset = start + 1;
  for (const part of source === "[]" ? [] : source.slice(1, -1).split(",")) {
    const item = scalarOf(part.trim(), true);
    if (item === undefined) return undefined;
    value.push(item);
    at.push(offset + part.length - part.trimStart().length);
    offset += part.length + 1;
  }
  return { value, at };
}

function positionOf({ value, keyAt, at }: Field): Position {
  if (!Array.isArray(at)) return { key: keyAt, value: value === null ? keyAt : at };
  const items = at.map((offset, index) => [index, { key: offset, value: offset }]);
  return { key: keyAt, value: keyAt, children: Object.fromEntries(items) };
}

/**
 * Reads the usual header, a flat map of one-line scalars and lists of them, many times faster than the YAML library and
 * with the same result. Undefined for anything else, faults included.
 */
export function parseFlatYaml(text: string): ParsedYaml | undefined {
  if (UNUSUAL.test(text)) return undefined;
  const fields = new Map<string, Field>();
  let open: { field: Field; value: unknown[]; at: number[]; indent?: number } | undefined;
  let next = 0;
  for (const line of text.split("\n")) {
    const start = next;
    next += line.length + 1;
    if (BLANK.test(line)) continue;
    const [lead, key] = PAIR.exec(line) ?? ITEM.exec(line) ?? [];
    if (!lead) return undefined;
    const source = line.slice(lead.length).trimEnd();
    const at = start + lead.length;
    if (key) {
      const written = source.startsWith("[") && source.endsWith("]") ? listOf(source, at) : undefined;
      const field = { keyAt: start, ...(written ?? { value: source === "" ? null : scalarOf(source), at }) };
      if (field.value === undefined || key === "null" || fields.has(key)) return undefined;
      fields.set(key, field);
      open = source === "" ? { field, value: [], at: [] } : undefined;
    } else {
      const item = scalarOf(source);
      const indent = lead.indexOf("-");
      if (!open || item === undefined || (open.indent ?? indent) !== indent) return undefined;
      open.indent = indent;
      open.value.push(item);
      open.at.push(at);
      Object.assign(open.field, { value: open.value, at: open.at });
    }
  }
  const [first] = fields.values();
  if (!first) return undefined;
  const tree: Record<string, unknown> = {};
  const children: Record<string, Position> = {};
  for (const [key, field] of fields) {
    tree[key] = field.value;
    children[key] = positionOf(field);
  }
  return { tree, position: { key: first.keyAt, value: first.keyAt, children } };
}
