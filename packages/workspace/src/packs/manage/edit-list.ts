// Edits `packs` in a manifest's YAML by splicing at the parser's offsets, so that all else keeps its bytes.
import type { PackEntry } from "@xcaf/core/internal";
import {
  Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { EditRefused } from "../../import/patch.js";
import { yamlComments } from "../../text/comments.js";

export type PackListEdit =
  | { kind: "add"; entry: PackEntry }
  | { kind: "remove"; index: number }
  /** With no digest, it takes the consent back. */
  | { kind: "allow"; index: number; digest?: string };

const splice = (text: string, start: number, end: number, inserted = "") =>
  text.slice(0, start) + inserted + text.slice(end);

const lineStart = (text: string, offset: number) => text.slice(0, offset).lastIndexOf("\n") + 1;
const lineEnd = (text: string, offset: number) => `${text}\n`.indexOf("\n", offset);
const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);

const startOf = (item: unknown): number => (isPair(item) ? startOf(item.key) : ((item as Node).range?.[0] ?? 0));

/** Where its last value ends. The parser's own range of a block takes in the comments after it. */
function endOf(text: string, item: unknown): number {
  if (isPair(item)) return endOf(text, item.value ?? item.key);
  if (isCollection(item) && !item.flow) return endOf(text, item.items.at(-1));
  return text.slice(0, (item as Node).range?.[1]).trimEnd().length;
}

const pairOf = (map: YAMLMap, key: string): Pair | undefined =>
  map.items.find((pair) => isScalar(pair.key) && pair.key.value === key);

function render(value: object, style: "block" | "flow"): string {
  const document = new Document(value);
  visit(document, {
    Collection(key, node) {
      node.flow = style === "flow" || (key === "value" && isSeq(node));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}

/** Puts `block` on lines of its own, after the line that holds `offset`. */
function insertLines(text: string, offset: number, block: string, column: number): string {
  const end = lineEnd(text, offset);
  return splice(text, end, end, `\n${block.replace(/^/gm, " ".repeat(column))}`);
}

/** Adds the items or pairs of `value` to the end of a list or a map. */
function append(text: string, collection: YAMLMap | YAMLSeq, value: object): string {
  const last = collection.items.at(-1);
  const end = last ? endOf(text, last) : startOf(collection) + 1;
  if (collection.flow) return splice(text, end, end, (last ? ", " : "") + render(value, "flow").slice(1, -1));
  return insertLines(text, end, render(value, "block"), columnOf(text, startOf(collection)));
}

/** Removes whole lines, and leaves the comments that were on them. */
function removeLines(text: string, from: number, to: number): string {
  const [start, end] = [lineStart(text, from), lineEnd(text, to)];
  const removed = text.slice(start, end);
  const indent = /^ */.exec(removed)?.[0];
  const comments = yamlComments(removed).map((comment) => `${indent}${comment}\n`);
  return splice(text, start, end + 1, comments.join(""));
}

function remove(text: string, collection: YAMLMap | YAMLSeq, item: unknown): string {
  const [start, end] = [startOf(item), endOf(text, item)];
  const items: unknown[] = collection.items;
  const [previous, next] = [items[items.indexOf(item) - 1], items[items.indexOf(item) + 1]];
  if (collection.flow) {
    const commaAfter = /^\s*,[ \t]*/.exec(text.slice(end))?.[0];
    const indent = " ".repeat(columnOf(text, start));
    const comments = yamlComments(text.slice(start, end))
      .map((comment) => ` ${comment}\n${indent}`)
      .join("");
    if (commaAfter) return splice(text, start, end + commaAfter.length, comments);
    return splice(text, text.slice(0, start).replace(/,[ \t]*$/, "").length, end, comments);
  }
  // The first key of an entry shares its line with the dash.
  if (isPair(item) && !previous && next) return splice(text, start, end + text.slice(end).search(/\S/));
  const dash = isSeq(collection) ? text.slice(0, start).search(/-\s*(#.*\n\s*)*$/) : start;
  return removeLines(text, dash, end);
}

function addEntry(text: string, header: YAMLMap, entry: PackEntry): string {
  const pair = pairOf(header, "packs");
  const list = pair?.value;
  if (isSeq(list) && (list.items.length > 0 || header.flow)) return append(text, list, [entry]);
  if (header.flow) return append(text, header, { packs: [entry] });
  const column = columnOf(text, startOf(header));
  const block = render([entry], "block").replace(/^/gm, "  ");
  if (!pair) return insertLines(text, endOf(text, header), `packs:\n${block}`, column);
  // The key is there with `[]`, or with no value.
  const afterKey = text.indexOf(":", startOf(pair)) + 1;
  const bare = splice(text, afterKey, Math.max(afterKey, endOf(text, pair)));
  return insertLines(bare, afterKey, block, column);
}

function setAllow(text: string, entry: YAMLMap, digest: string | undefined): string {
  const pair = pairOf(entry, "allow");
  if (!pair) return digest ? append(text, entry, { allow: digest }) : text;
  return digest ? splice(text, startOf(pair), endOf(text, pair), `allow: ${digest}`) : remove(text, entry, pair);
}

/** `yaml` is the header of the project's manifest. */
export function editPackList(yaml: string, edit: PackListEdit): string {
  const header = parseDocument(yaml).contents;
  if (!isMap(header)) throw new EditRefused("the manifest is not a map of keys");
  if (edit.kind === "add") return addEntry(yaml, header, edit.entry);
  const pair = pairOf(header, "packs");
  const list = pair?.value;
  const entry = isSeq(list) && list.items[edit.index];
  if (!isSeq(list) || !isMap(entry)) throw new EditRefused("its entry is not written out");
  if (edit.kind === "allow") return setAllow(yaml, entry, edit.digest).trimEnd();
  return (list.items.length > 1 ? remove(yaml, list, entry) : remove(yaml, header, pair)).trimEnd();
}
