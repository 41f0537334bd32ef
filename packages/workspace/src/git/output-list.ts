// The format of the marked list that `gitignore: true` keeps in a project's `.gitignore`.
import { unique } from "@xcaf/core/internal";
import { conflictSides } from "../text/conflicts.js";
import { asPath, asPattern } from "./patterns.js";

const LIST_BEGIN = "# xcaf: begin outputs";
const LIST_END = "# xcaf: end outputs";
const ABOUT = "# `xcaf apply` rewrites this list. Put your own lines below it.";
const MADE_FILE = "# xcaf made this file.";
const CONFLICT_MARKER = /^([<|=>])\1{6}(?: |$)/;

/** A file's text, cut around its list. Where it has none, the cut is at the place for one. */
export interface OutputList {
  before: string;
  after: string;
  /** The rules between the markers. After a merge conflict, those of both sides. */
  lines: string[];
  isConflicted: boolean;
  /** There was no such file before the list. The list says so itself, since any clone may be the one to take it out. */
  madeFile: boolean;
}

export type ParsedList = ({ kind: "absent" | "found" } & OutputList) | { kind: "broken"; why: string; line: number };

const linesOf = (text: string) => text.split(/(?<=\n)/);

function brokenMarkers(begins: number[], ends: number[]): ParsedList | undefined {
  const broken = (index: number, why: string): ParsedList => ({ kind: "broken", why, line: index + 1 });
  const [[begin, secondBegin], [end, secondEnd]] = [begins, ends];
  if (secondBegin !== undefined) return broken(secondBegin, `"${LIST_BEGIN}" is there twice`);
  if (secondEnd !== undefined) return broken(secondEnd, `"${LIST_END}" is there twice`);
  if (end !== undefined && (begin ?? end) >= end) return broken(end, `no "${LIST_BEGIN}" comes before its end`);
  return begin !== undefined && end === undefined ? broken(begin, `no "${LIST_END}" ends it`) : undefined;
}

export function parseOutputList(text: string): ParsedList {
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lines = text.includes("# xcaf: ") ? linesOf(text.slice(bom.length)) : [];
  const indexesOf = (marker: string) => lines.flatMap((line, index) => (line.trim() === marker ? index : []));
  const [begins, ends] = [indexesOf(LIST_BEGIN), indexesOf(LIST_END)];
  const broken = brokenMarkers(begins, ends);
  if (broken) return broken;
  const [[begin], [end]] = [begins, ends];
  // A new list goes first: the user's `!` lines then outrank it, and the end of the file stays as it is.
  if (begin === undefined || end === undefined)
    return {
      kind: "absent",
      before: bom,
      after: text.slice(bom.length),
      lines: [],
      isConflicted: false,
      madeFile: false,
    };

  const inside = lines.slice(begin + 1, end).join("");
  const sides = conflictSides(inside);
  const listed = unique((sides ?? [inside]).flatMap((side) => side.split(/\r?\n/)));
  if (listed.some((line) => CONFLICT_MARKER.test(line)))
    return { kind: "broken", why: "a merge conflict reaches past its markers", line: begin + 1 };
  return {
    kind: "found",
    before: bom + lines.slice(0, begin).join(""),
    after: lines.slice(end + 1).join(""),
    lines: listed.filter((line) => line.trim() !== "" && line !== ABOUT && line !== MADE_FILE),
    isConflicted: sides !== undefined,
    madeFile: listed.includes(MADE_FILE),
  };
}

/** The path that a line names, if it is a line that xcaf could have written. */
export const listedPath = (line: string): string | undefined =>
  asPattern(asPath(line)) === line && !line.endsWith("/") ? asPath(line) : undefined;

/** The list's lines, with its markers. With no paths there is no list. */
export function listLines(paths: string[], madeFile: boolean): string[] {
  if (paths.length === 0) return [];
  return [LIST_BEGIN, ABOUT, ...(madeFile ? [MADE_FILE] : []), ...paths.map(asPattern), LIST_END];
}
