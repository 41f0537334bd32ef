import { isRecord } from "@xcaf/core/internal";
import { parse, stringify, TomlError } from "smol-toml";
import { cutUp, insertMember, type List, removeMember } from "./list.js";
import { gapAfter, gapBefore, type Member, Pieces } from "./pieces.js";
import {
  commentLines,
  type DocumentValues,
  lineEnd,
  lineStart,
  type Splicer,
  SyntaxFault,
  splice,
  type TextEditor,
  type ValuePath,
  valueAt,
} from "./splicer.js";
import { isHeader, type Key, Outline, type Statement, treeOf } from "./toml-outline.js";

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

const commentsIn = (text: string): string[] =>
  text.includes("#") ? treeOf(text).comments.map(({ range }) => text.slice(...range)) : [];

/** The parser takes no value without a key. */
const ANY_KEY = "v=";

/** What is left of the gaps around a header or a pair. Its line goes too, unless a comment shares it. */
function joinedGap(lead: string, trail: string, takesBlankLine: boolean): string {
  if (trail.slice(0, lineEnd(trail, 0)).trim() !== "") return lead + trail.trimStart();
  const from = lineStart(lead, lead.length);
  const blankLine = takesBlankLine ? (/\n(\r?\n)$/.exec(lead.slice(Math.max(0, from - 3), from))?.[1] ?? "") : "";
  const kept = lead.slice(0, from - blankLine.length);
  const nextLine = trail.indexOf("\n") + 1;
  if (nextLine > 0) return kept + trail.slice(nextLine);
  return kept.slice(0, kept.length - (/\r?\n$/.exec(kept.slice(-2))?.[0].length ?? 0));
}

class TomlEditor implements TextEditor {
  private readonly pieces: Pieces;
  private readonly outline: Outline;
  /** A pair's array is cut up only once an edit reaches one of its entries. */
  private readonly arrays = new Map<Member, { list: List; members: Member[] }>();
  /** Each edit inside an inline table changes all of its text, so that is written once, at the end. */
  private readonly inlineTables = new Map<Member, DocumentValues>();

  constructor(
    text: string,
    private readonly values: DocumentValues,
  ) {
    this.pieces = new Pieces(text);
    this.outline = new Outline(this.pieces);
  }

  text(): string {
    for (const [pair, table] of this.inlineTables) this.pieces.replaceValue(pair, inline(table));
    return this.pieces.text();
  }

  set(key: ValuePath, value: unknown, before?: string): void {
    const pair = this.outline.pairAround(key);
    if (pair) this.rewrite(pair, key);
    else {
      this.removeStatements(key);
      this.add(key, value, before);
    }
  }

  insert(key: ValuePath, index: number, value: unknown): void {
    const pair = this.outline.pairAround(key);
    const array = pair?.key.depth === key.length ? this.arrayOf(pair) : undefined;
    if (array) {
      const write = () => ({ value: inline(value) });
      const added = insertMember(this.pieces, array.list, array.members[index], { unit: () => "  " }, write);
      array.members.splice(index, 0, added);
    } else if (pair) this.rewriteWhole(pair, key);
    else if (!isRecord(value)) this.set(key, valueAt(this.values, key));
    else this.addBlock(stringify(nested(key, [value])), this.outline.keyAt([...key, index])?.statement);
  }

  remove(path: ValuePath): void {
    const pair = this.outline.pairAround(path.slice(0, -1));
    const array = pair?.key.depth === path.length - 1 ? this.arrayOf(pair) : undefined;
    const [entry] = array?.members.splice(Number(path.at(-1)), 1) ?? [];
    if (!pair) this.removeStatements(path);
    else if (!array || !entry) this.rewriteWhole(pair, path);
    else {
      this.moveCommentsAbove(pair, entry);
      removeMember(this.pieces, array.list, entry);
    }
  }

  private arrayOf(pair: Statement) {
    const known = this.arrays.get(pair);
    if (known || !pair.value.value.startsWith("[")) return known;
    const [node] = treeOf(ANY_KEY + pair.value.value).body[0].body;
    const elements = node?.type === "TOMLKeyValue" && node.value.type === "TOMLArray" ? node.value.elements : [];
    const ranges = elements.map(({ range }) => ({ start: range[0] - ANY_KEY.length, end: range[1] - ANY_KEY.length }));
    const array = cutUp(this.pieces, pair, ranges);
    this.arrays.set(pair, array);
    return array;
  }

  private commentsInside(member: Member): string[] {
    return commentsIn(ANY_KEY + this.pieces.text(member.value, gapAfter(member)));
  }

  /** The value of `part`, which is the pair or an entry of its array, is about to go. */
  private moveCommentsAbove(pair: Statement, part: Member): void {
    const lines = commentLines(this.commentsInside(part), this.pieces.newline);
    const gap = gapBefore(pair);
    const line = lineStart(gap.value, gap.value.length);
    if (lines) this.pieces.write(gap, splice(gap.value, line, line, lines));
  }

  /** Writes the entry at `path` anew, if the pair's own array has it, and else the pair's whole value. */
  private rewrite(pair: Statement, path: ValuePath): void {
    const entry = pair.key.depth === path.length - 1 ? this.arrayOf(pair)?.members[Number(path.at(-1))] : undefined;
    if (entry) {
      this.moveCommentsAbove(pair, entry);
      this.pieces.replaceValue(entry, inline(valueAt(this.values, path)));
    } else this.rewriteWhole(pair, path);
  }

  /** Writes a pair's value anew, on one line. `path` leads to it, or into it. */
  private rewriteWhole(pair: Statement, path: ValuePath): void {
    const value = valueAt(this.values, path.slice(0, pair.key.depth));
    this.moveCommentsAbove(pair, pair);
    this.arrays.delete(pair);
    this.inlineTables.delete(pair);
    if (isRecord(value)) this.inlineTables.set(pair, value);
    this.pieces.replaceValue(pair, isRecord(value) ? "{}" : inline(value));
  }

  private removeStatements(path: ValuePath): void {
    const { pieces } = this;
    const { first, newline } = pieces;
    const startedWithSpace = /^\s/.test(first.value);
    for (const statement of this.outline.detach(path)) {
      const comments = isHeader(statement) ? [] : this.commentsInside(statement);
      const lead = gapBefore(statement).value + commentLines(comments, newline);
      pieces.remove(statement, joinedGap(lead, gapAfter(statement).value, isHeader(statement)));
      this.inlineTables.delete(statement);
    }
    if (!startedWithSpace && /^\r?\n/.test(first.value)) pieces.write(first, first.value.replace(/^(\r?\n)+/, ""));
  }

  private add(key: ValuePath, value: unknown, before: string | undefined): void {
    const { outline, pieces } = this;
    const path = key.slice(0, -1);
    const parent = outline.keyAt(path);
    const next = before === undefined ? undefined : parent?.at(before);
    const sibling = parent?.pairs.items.at(-1);
    const isDotted = sibling && sibling.table !== parent;
    if (!isDotted && (isRecord(value) || isTables(value))) {
      this.addBlock(stringify(nested(key, value)), next?.headers.items[0]);
      return;
    }
    const lineIn = (table: Key) => `${keyText(key.slice(table.depth))} = ${inline(value)}`;
    const nextPair = next?.pairs.items[0];
    // A dotted key under the nearest header needs no new header, which would be left behind when the key goes.
    const previous = sibling ?? outline.trail(path).findLast(({ statement }) => statement)?.statement;
    if (nextPair && nextPair.table !== next) {
      const gap = gapBefore(nextPair);
      outline.insert(gap, [gap.value, pieces.newline], lineIn(nextPair.table), nextPair.table);
    } else if (previous) {
      const gap = gapAfter(previous);
      const end = lineEnd(gap.value, 0);
      const lead = gap.value.slice(0, end) + pieces.newline;
      outline.insert(gap, [lead, gap.value.slice(end)], lineIn(previous.table), previous.table);
    } else outline.insert(pieces.first, ["", pieces.newline + pieces.first.value], lineIn(outline.root));
  }

  /** Adds tables before the header `next`, or at the end. */
  private addBlock(block: string, next: Statement | undefined): void {
    const { first, last, newline } = this.pieces;
    const text = block.trim().replaceAll("\n", newline);
    const gap = next && gapBefore(next);
    // A comment above a table belongs to it.
    const isParted = gap && ((gap === first && gap.value === "") || /\n\r?\n$/.test(gap.value.slice(-3)));
    if (isParted) this.outline.insert(gap, [gap.value, newline + newline], text);
    else if (last === first && last.value === "") this.outline.insert(last, ["", newline], text);
    else if (last.value.endsWith("\n")) this.outline.insert(last, [last.value + newline, newline], text);
    else this.outline.insert(last, [last.value + newline + newline, ""], text);
  }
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
  edit: (text, values) => new TomlEditor(text, values),
};
