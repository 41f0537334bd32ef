import { isRecord } from "@xcaf/core/internal";
import { parse, stringify, TomlError } from "smol-toml";
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { insertMember, type List, removeMember } from "./list.js";
import {
  type Comment,
  commentLines,
  type DocumentValues,
  lineEnd,
  lineStart,
  newlineOf,
  type Splicer,
  SyntaxFault,
  splice,
  type ValuePath,
  valueAt,
} from "./splicer.js";

interface Pair {
  path: ValuePath;
  table: ValuePath;
  node: AST.TOMLKeyValue;
}

const startsWith = (path: ValuePath, prefix: ValuePath) => prefix.every((step, index) => path[index] === step);
const isSame = (a: ValuePath, b: ValuePath) => a.length === b.length && startsWith(a, b);
const isTables = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(isRecord);
const nested = (key: ValuePath, value: unknown) =>
  key.reduceRight((inner, step) => ({ [step]: inner }), value) as DocumentValues;

const scalar = (value: unknown) => stringify({ v: value }).trim().slice("v = ".length);
const keyText = (key: ValuePath) => key.map((step) => (/^[\w-]+$/.test(`${step}`) ? step : scalar(step))).join(".");

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isRecord(value)) return scalar(value);
  const pairs = Object.entries(value).map(([name, inner]) => `${keyText([name])} = ${inline(inner)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/** This parser is stricter than the one that gives the values. */
function treeOf(text: string) {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    throw error instanceof ParseError ? new SyntaxFault(`it is not valid TOML: ${error.message}`, error.index) : error;
  }
}

function outline(text: string): { tables: AST.TOMLTable[]; pairs: Pair[] } {
  const { body } = treeOf(text).body[0];
  const pairOf = (table: ValuePath) => (node: AST.TOMLKeyValue) => {
    const own = node.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
    return { path: [...table, ...own], table, node };
  };
  return {
    tables: body.filter((node) => node.type === "TOMLTable"),
    pairs: body.flatMap((node) =>
      node.type === "TOMLTable" ? node.body.map(pairOf(node.resolvedKey)) : pairOf([])(node),
    ),
  };
}

const listOf = ({ range: [start, end], elements }: AST.TOMLArray): List => ({
  start,
  end,
  members: elements.map(({ range }) => ({ start: range[0], end: range[1] })),
});

const commentsIn = (text: string): Comment[] =>
  text.includes("#")
    ? treeOf(text).comments.map(({ range }) => ({ text: text.slice(...range), offset: range[0] }))
    : [];

/** `edited` no longer has the part of a pair that was at `range` in `text`. Its comments go above the pair. */
function withCommentsAbove(edited: string, text: string, { node }: Pair, range: AST.Range): string {
  const line = lineStart(text, node.range[0]);
  return splice(edited, line, line, commentLines(commentsIn(text), range, newlineOf(text)));
}

/** The entry of a pair's own array that `path` leads to, if it leads to one. */
function entryOf({ path: own, node: { value } }: Pair, path: ValuePath) {
  return value.type === "TOMLArray" && own.length === path.length - 1 ? value.elements[Number(path.at(-1))] : undefined;
}

/** Writes a pair's value anew, on one line, or only the entry at `path`. */
function rewrite(text: string, pair: Pair, after: DocumentValues, path = pair.path): string {
  const entry = entryOf(pair, path);
  const { range } = entry ?? pair.node.value;
  return withCommentsAbove(splice(text, ...range, inline(valueAt(after, entry ? path : pair.path))), text, pair, range);
}

/** Adds tables before `next`, or at the end. */
function addBlock(text: string, block: string, next: AST.TOMLTable | undefined): string {
  const newline = newlineOf(text);
  // A comment above a table belongs to it.
  const isParted = next && /(^|\n\r?\n)$/.test(text.slice(Math.max(0, next.range[0] - 3), next.range[0]));
  if (isParted) return splice(text, next.range[0], next.range[0], `${block.trim()}\n\n`.replaceAll("\n", newline));
  const gap = text === "" ? "" : text.endsWith("\n") ? newline : newline + newline;
  return text + gap + block.trim().replaceAll("\n", newline) + (gap === newline + newline ? "" : newline);
}

function addLineAfter(text: string, offset: number, line: string): string {
  const end = lineEnd(text, offset);
  return splice(text, end, end, newlineOf(text) + line);
}

/** Takes out a header or a pair, with its line unless a comment shares it. A header takes its blank line along. */
function cut(text: string, start: number, end: number, isHeader: boolean): string {
  const rest = text.slice(end, lineEnd(text, end));
  if (rest.trim() !== "") return splice(text, start, end + rest.length - rest.trimStart().length);
  const from = lineStart(text, start);
  const blankLine = isHeader ? (/\n(\r?\n)$/.exec(text.slice(Math.max(0, from - 3), from))?.[1] ?? "") : "";
  const nextLine = text.indexOf("\n", end) + 1;
  if (nextLine > 0) return splice(text, from - blankLine.length, nextLine);
  return text.slice(0, from - blankLine.length).replace(/\r?\n$/, "");
}

function remove(text: string, path: ValuePath, after: DocumentValues): string {
  const { tables, pairs } = outline(text);
  const holder = pairs.find((pair) => pair.path.length < path.length && startsWith(path, pair.path));
  if (holder) {
    const { value } = holder.node;
    const entry = entryOf(holder, path);
    if (!entry || value.type !== "TOMLArray") return rewrite(text, holder, after);
    return withCommentsAbove(removeMember(text, listOf(value), Number(path.at(-1))), text, holder, entry.range);
  }
  const headers = tables
    .filter(({ resolvedKey }) => startsWith(resolvedKey, path))
    .map(({ range, key, kind }) => ({
      start: range[0],
      end: text.indexOf("]", key.range[1]) + (kind === "array" ? 2 : 1),
      isHeader: true,
    }));
  const lines = pairs
    .filter((pair) => startsWith(pair.path, path))
    .map(({ node: { range } }) => ({ start: range[0], end: range[1], isHeader: false }));
  const comments = commentsIn(text);
  const edited = [...headers, ...lines]
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { start, end, isHeader }) => {
      const inside = commentLines(comments, [start, end], newlineOf(text));
      return cut(splice(rest, start, start, inside), start + inside.length, end + inside.length, isHeader);
    }, text);
  return /^\s/.test(text) ? edited : edited.replace(/^(\r?\n)+/, "");
}

function set(written: string, key: ValuePath, value: unknown, after: DocumentValues, before?: string): string {
  const holder = outline(written).pairs.find((pair) => startsWith(key, pair.path));
  if (holder) return rewrite(written, holder, after, key);
  const text = remove(written, key, after);
  const { tables, pairs } = outline(text);
  const parent = key.slice(0, -1);
  const sibling = pairs.findLast(({ path, table }) => startsWith(path, parent) && table.length <= parent.length);
  const isDotted = sibling && sibling.table.length < parent.length;
  const isNext = (path: ValuePath) => before !== undefined && startsWith(path, [...parent, before]);
  if (!isDotted && (isRecord(value) || isTables(value))) {
    return addBlock(
      text,
      stringify(nested(key, value)),
      tables.find(({ resolvedKey }) => isNext(resolvedKey)),
    );
  }
  const line = (table: ValuePath) => `${keyText(key.slice(table.length))} = ${inline(value)}`;
  const next = pairs.find(({ path, table }) => isNext(path) && table.length <= parent.length);
  if (next) return splice(text, next.node.range[0], next.node.range[0], line(next.table) + newlineOf(text));
  if (sibling) return addLineAfter(text, sibling.node.range[1], line(sibling.table));
  // A dotted key under the nearest header needs no new header, which would be left behind when the key goes.
  const [header] = tables
    .filter(({ resolvedKey }) => startsWith(parent, resolvedKey))
    .sort((a, b) => b.resolvedKey.length - a.resolvedKey.length);
  return header ? addLineAfter(text, header.key.range[1], line(header.resolvedKey)) : line([]) + newlineOf(text) + text;
}

export const toml: Splicer = {
  parse(text) {
    try {
      return parse(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const before = text.split("\n", error.line - 1).reduce((length, line) => length + line.length + 1, 0);
      throw new SyntaxFault(
        error.message.split("\n", 1)[0]?.replace(/^Invalid TOML document:/, "it is not valid TOML:") ?? "",
        before + error.column - 1,
      );
    }
  },
  fresh: (values) => `${stringify(values).trim()}\n`,
  comments: commentsIn,
  set,
  remove,
  insert(text, key, index, value, after) {
    const { tables, pairs } = outline(text);
    const holder = pairs.find((pair) => startsWith(key, pair.path));
    if (holder?.node.value.type === "TOMLArray" && isSame(holder.path, key))
      return insertMember(text, listOf(holder.node.value), index, "  ", () => inline(value));
    if (holder) return rewrite(text, holder, after);
    if (!isRecord(value)) return set(text, key, valueAt(after, key), after);

    const next = tables.find(({ resolvedKey }) => isSame(resolvedKey, [...key, index]));
    return addBlock(text, stringify(nested(key, [value])), next);
  },
};
