// Edits members between brackets, separated by commas: a JSON object or array, or a TOML array.
import { after, before } from "./chain.js";
import { gapAfter, gapBefore, type Member, type MemberText, type Pieces, type TextPiece } from "./pieces.js";
import { indentAt, lineEnd, lineStart, splice } from "./splicer.js";

/** A member whose value has been cut up. */
export type List = Member & { close: TextPiece };

/** Where a member is, in the text of its list. */
export interface MemberRange {
  start: number;
  /** Left out for a member with no key. */
  valueStart?: number;
  end: number;
}

/** How new members are written. */
export interface ListStyle {
  /** One level of indent. */
  unit(): string;
  /** An empty list is inside one that is all on one line. */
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

function commaIn(gap: string): number | undefined {
  const offset = gap.includes(",") ? skip(FILLER, gap, 0) : 0;
  return gap[offset] === "," ? offset : undefined;
}

/** Cuts a member's value into its brackets, its own members and the gaps between them. */
export function cutUp(pieces: Pieces, owner: Member, ranges: MemberRange[]): { list: List; members: Member[] } {
  const { length } = owner.value.value;
  const cutAt = pieces.cutter(owner.value);
  cutAt(1);
  const members = ranges.map((range) => cutOut(cutAt, range));
  return { list: Object.assign(owner, { close: cutAt(length - 1) }), members };
}

export function cutOut(cutAt: (offset: number) => TextPiece, range: MemberRange): Member {
  const start = cutAt(range.start);
  const value = range.valueStart === undefined ? start : cutAt(range.valueStart);
  cutAt(range.end);
  return { start, value };
}

export const isEmptyList = (list: List): boolean => after(list.value).next === list.close;

/** The indent of the first member, or undefined if that is on the opening bracket's line. */
export function indentOfMembers(list: List): string | undefined {
  const gap = after(list.value).value;
  return gap.includes("\n") ? indentAt(gap, gap.length) : undefined;
}

/** `indent` is that of the member's line, or undefined in a list that is all on one line. */
type Write = (indent?: string) => MemberText;

function insertOnlyMember(pieces: Pieces, list: List, style: ListStyle, write: Write): Member {
  const gap = after(list.value);
  const isBare = gap.value.trim() === "";
  if (isBare && style.staysInline) return pieces.insert(gap, ["", ""], write());
  const outer = pieces.indentOf(list.value);
  const indent = outer + style.unit();
  if (isBare) return pieces.insert(gap, [pieces.newline + indent, pieces.newline + outer], write(indent));
  const afterComments = skip(FILLER_ON_LINE, gap.value, 0);
  const comments = gap.value.slice(0, afterComments);
  return pieces.insert(gap, [comments + pieces.newline + indent, gap.value.slice(afterComments)], write(indent));
}

/** Adds a member before `next`, or else last. */
export function insertMember(
  pieces: Pieces,
  list: List,
  next: Member | undefined,
  style: ListStyle,
  write: Write,
): Member {
  if (isEmptyList(list)) return insertOnlyMember(pieces, list, style, write);
  const indent = indentOfMembers(list);
  const space = indent === undefined ? " " : pieces.newline + indent;
  if (next) return pieces.insert(gapBefore(next), [gapBefore(next).value, `,${space}`], write(indent));

  const gap = before(list.close);
  const text = gap.value;
  const comma = commaIn(text);
  const afterLast = comma === undefined ? 0 : comma + 1;
  // A comment at the end of the last member's line belongs to that member.
  const afterComments = skip(FILLER_ON_LINE, text, afterLast);
  const endsLine = afterComments < text.length && afterComments === lineEnd(text, afterLast);
  const at = indent !== undefined && endsLine ? afterComments : afterLast;
  const [lead, rest] = [text.slice(0, at) + space, text.slice(at)];
  return pieces.insert(gap, comma === undefined ? [`,${lead}`, rest] : [lead, `,${rest}`], write(indent));
}

/** What is left of the gaps on either side of a member that goes. */
function joinedGap(lead: string, trail: string, isFirst: boolean, isLast: boolean): string {
  const ownComma = commaIn(trail);
  const between = trail.slice(0, ownComma ?? 0).trimStart();
  const rest = ownComma === undefined ? trail : trail.slice(ownComma + 1);
  if (isFirst && isLast && (lead + between + rest).trim() === "") return "";

  const start = lineStart(lead, lead.length);
  const opensLine = start > 0 && lead.slice(start).trim() === "";
  const endsLine = /^[^\S\n]*\n/.test(rest);
  const followsLineComment = () => /\/\/|#/.test(lead.slice(0, start));
  let joined: string;
  if (opensLine && between === "" && (endsLine || (isLast && !followsLineComment())))
    joined = lead.slice(0, start - (lead[start - 2] === "\r" ? 2 : 1)) + rest;
  else if (!isLast || opensLine) joined = lead + between + rest.replace(/^[ \t]+/, "");
  else joined = lead.trimEnd() + between + rest;
  const commaBefore = ownComma === undefined && !isFirst ? commaIn(lead) : undefined;
  return commaBefore === undefined ? joined : splice(joined, commaBefore, commaBefore + 1);
}

/** The inverse of `insertMember`. Comments stay. */
export function removeMember(pieces: Pieces, list: List, member: Member): void {
  const [lead, trail] = [gapBefore(member), gapAfter(member)];
  pieces.remove(member, joinedGap(lead.value, trail.value, lead.previous === list.value, trail.next === list.close));
}
