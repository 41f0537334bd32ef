import { groupBy } from "@xcaf/core/internal";

export type Status = "once" | "twice" | "cut" | "missing" | "unchecked";

/** What xcaf or a runtime may strip or replace. */
const REWRITTEN = new RegExp(
  [
    /<!--[\s\S]*?-->/,
    // Imports, and where a link leads, which changes when the text moves.
    /(?<!\S)@\S+|@\{[^}\n]*\}|\]\([^)\n]*\)|^ {0,3}\[[^\]\n]+\]:[ \t]*\S+/,
    // Arguments and commands, as each runtime spells them.
    /\$\{?\w+\}?(?:\[\d+\])?|\{\{\w+\}\}|!`[^`]*`|!\{[^}\n]*\}|```![\s\S]*?```/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
const PIECE_CHARS = 200;
const OPENING_CHARS = 48;
/** A shorter piece may be anyone's words. */
const DISTINCTIVE_CHARS = 36;
const CONTEXT_CHARS = 24;

/** Runtimes escape, indent and wrap text, so only words are compared, with one space between and around them. */
const wordsIn = (text: string): string =>
  ` ${text} `.replace(/(?:&(?:amp;)*(?:amp|lt|gt|quot|apos|#\w+);|[^\p{L}\p{N}])+/gu, " ");

function offsetsOf(piece: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(piece); at !== -1; at = text.indexOf(piece, at + 1)) offsets.push(at);
  return offsets;
}

const occurrences = (piece: string, text: string) => offsetsOf(piece, text).length;

/** The parts of a text that should arrive unbroken. Only at the text's own ends is a word sure to end. */
function runsOf(text: string): string[] {
  const parts = text.split(REWRITTEN).map(wordsIn);
  return parts
    .map((run, index) => run.slice(index === 0 ? 0 : 1, index === parts.length - 1 ? undefined : -1))
    .filter((run) => run.trim() !== "");
}

/** The last piece of a run is as long as the others, and so as distinctive. */
const piecesOf = (run: string): string[] =>
  Array.from({ length: Math.ceil(run.length / PIECE_CHARS) }, (_, index) =>
    run.slice(Math.max(0, Math.min(index * PIECE_CHARS, run.length - PIECE_CHARS)), (index + 1) * PIECE_CHARS),
  );

/**
 * How often a request has a piece in the runtime's own words. Those of `control` count only where they stand beside
 * the same words, since a subagent is not told all that its parent is.
 */
function timesByRuntime(piece: string, sent: string, control: string): number {
  return offsetsOf(piece, control).filter((start) => {
    const end = start + piece.length;
    const sides = [control.slice(Math.max(0, start - CONTEXT_CHARS), end), control.slice(start, end + CONTEXT_CHARS)];
    return sides.some((side) => sent.includes(side));
  }).length;
}

export interface Evidence {
  request: string;
  /** A request without the texts: the runtime's own words. */
  control: string;
  /** All the project's texts that may be in the request, since one may be part of another. */
  texts: string[];
}

/** Returns a function that says how often the request has one of `texts`. */
export function matcherFor({ request, control, texts }: Evidence): (text: string) => Status {
  const [sent, byRuntime] = [wordsIn(request), wordsIn(control)];
  // Texts with the same words cannot be told apart.
  const wordings = groupBy(texts, (text) => runsOf(text).join("\n"));
  const counted: { wording: string; copies: number }[] = [];
  const statuses = new Map<string, Status>();

  function timesUnexplained(piece: string): number {
    const inLonger = counted.reduce((sum, { wording, copies }) => sum + copies * occurrences(piece, wording), 0);
    return Math.max(0, occurrences(piece, sent) - timesByRuntime(piece, sent, byRuntime) - inLonger);
  }
  function hasPartOf(wording: string, pieces: string[]): boolean {
    const isDistinctive = (piece: string) =>
      piece.length > DISTINCTIVE_CHARS &&
      ![...wordings.keys()].some((other) => other !== wording && other.includes(piece));
    const opening = wording.split("\n", 1).join().slice(0, OPENING_CHARS);
    return [opening, ...pieces].some((piece) => timesUnexplained(piece) > 0 && isDistinctive(piece));
  }

  // The longest go first, and each copy of one accounts for the shorter texts that are part of it.
  for (const [wording, alike] of [...wordings].sort(([a], [b]) => b.length - a.length)) {
    if (wording === "") continue;
    const pieces = wording.split("\n").flatMap(piecesOf);
    const copies = pieces.reduce(
      (fewest, piece) => Math.min(fewest, Math.floor(timesUnexplained(piece) / occurrences(piece, wording))),
      Number.POSITIVE_INFINITY,
    );
    const ifAbsent = () => (hasPartOf(wording, pieces) ? "cut" : "missing");
    const status = copies === 0 ? ifAbsent() : copies < 2 * alike.length ? "once" : "twice";
    for (const text of alike) statuses.set(text, status);
    if (copies > 0) counted.push({ wording, copies });
  }
  return (text) => statuses.get(text) ?? "unchecked";
}
