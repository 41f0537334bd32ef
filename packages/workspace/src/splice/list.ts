import { indentAt, lineEnd, lineStart, newlineOf, splice } from "./splicer.js";

export interface Range {
  start: number;
  end: number;
}

/** Members between brackets, separated by commas: a JSON object or array, or a TOML array. */
export interface List extends Range {
  members: Range[];
  /** It is empty, and inside a list that is all on one line. */
  staysInline?: boolean;
}

// Between members there is only space, a comma and comments.
const FILLER = /(?:\s|\/\/.*|#.*|\/\*[\s\S]*?\*\/)*/y;
const FILLER_ON_LINE = /(?:[ \t]|\/\/.*|#.*|\/\*.*?\*\/)*/y;

function skip(filler: RegExp, text: string, offset: number): number {
  filler.lastIndex = offset;
  filler.test(text);
  return filler.lastIndex;
}

function commaAfter(text: string, member: Range): number | undefined {
  const next = skip(FILLER, text, member.end);
  return text[next] === "," ? next : undefined;
}

/** `write` gets the indent of the member's line, or undefined in a list that is all on one line. */
export function insertMember(
  text: string,
  list: List,
  index: number,
  unit: string,
  write: (indent?: string) => string,
): string {
  const newline = newlineOf(text);
  const [first] = list.members;
  const last = list.members.at(-1);
  if (!first || !last) {
    const [open, close] = [list.start + 1, list.end - 1];
    const isBare = text.slice(open, close).trim() === "";
    if (isBare && list.staysInline) return splice(text, open, close, write());
    const outer = indentAt(text, list.start);
    const line = newline + outer + unit + write(outer + unit);
    const afterComments = skip(FILLER_ON_LINE, text, open);
    return isBare
      ? splice(text, open, close, line + newline + outer)
      : splice(text, afterComments, afterComments, line);
  }
  const indent = text.slice(list.start, first.start).includes("\n") ? indentAt(text, first.start) : undefined;
  const gap = indent === undefined ? " " : newline + indent;
  const next = list.members[index];
  if (next) return splice(text, next.start, next.start, `${write(indent)},${gap}`);

  const comma = commaAfter(text, last);
  const afterLast = comma === undefined ? last.end : comma + 1;
  // A comment at the end of the last member's line belongs to that member.
  const afterComments = skip(FILLER_ON_LINE, text, afterLast);
  const at = indent !== undefined && afterComments === lineEnd(text, afterLast) ? afterComments : afterLast;
  if (comma !== undefined) return splice(text, at, at, `${gap}${write(indent)},`);
  return splice(splice(text, at, at, gap + write(indent)), last.end, last.end, ",");
}

/** The inverse of `insertMember`. Comments stay. */
export function removeMember(text: string, list: List, index: number): string {
  const member = list.members[index];
  const previous = list.members[index - 1];
  if (!member) return text;
  const ownComma = commaAfter(text, member);
  const end = ownComma === undefined ? member.end : ownComma + 1;
  const between = ownComma === undefined ? "" : text.slice(member.end, ownComma).trimStart();
  if (
    list.members.length === 1 &&
    (text.slice(list.start + 1, member.start) + between + text.slice(end, list.end - 1)).trim() === ""
  ) {
    return splice(text, list.start + 1, list.end - 1);
  }

  const start = lineStart(text, member.start);
  const opensLine = text.slice(start, member.start).trim() === "";
  const endsLine = text.slice(end, lineEnd(text, end)).trim() === "";
  const followsLineComment = /\/\/|#/.test(text.slice(previous?.end ?? list.start, start));
  let edited: string;
  if (opensLine && between === "" && (endsLine || (index === list.members.length - 1 && !followsLineComment))) {
    edited = splice(text, start - (text[start - 2] === "\r" ? 2 : 1), end);
  } else if (index < list.members.length - 1 || opensLine) {
    edited = splice(text, member.start, skip(/[ \t]*/y, text, end), between);
  } else {
    edited = splice(text, text.slice(0, member.start).trimEnd().length, end, between);
  }
  const commaBefore = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return commaBefore === undefined ? edited : splice(edited, commaBefore, commaBefore + 1);
}
