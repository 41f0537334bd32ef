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
 * the same words, since what a runtime says depends on an agent's tools.
 */
function timesByRuntime(piece: string, sent: string, control: string): number {
  return offsetsOf(piece, control).filter((start) => {
    const end = start + piece.length;
    const sides = [control.slice(Math.max(0, start - CONTEXT_CHARS), end), control.slice(start, end + CONTEXT_CHARS)];
    return sides.some((side) => sent.includes(side));
  }).length;
}

/** The first words of a wording that are not sent, or not after the ones before them. */
function firstGapIn(wording: string, sent: string): string | undefined {
  const run = wording.split("\n").find((each) => !sent.includes(each));
  if (!run) return undefined;
  let [found, lacking] = [0, run.length];
  while (lacking - found > 1) {
    const middle = Math.floor((found + lacking) / 2);
    if (sent.includes(run.slice(0, middle))) found = middle;
    else lacking = middle;
  }
  const start = run.lastIndexOf(" ", Math.max(0, found - 1)) + 1;
  return run.slice(start, start + OPENING_CHARS).trim();
}

export interface Match {
  status: Status;
  /** For a text that is cut: the words at which it first differs. */
  cutAt?: string;
}

export interface Evidence {
  request: string;
  /** A request without the texts: the runtime's own words. */
  control: string;
  /** All the project's texts that may be in the request, since one may be part of another. */
  texts: string[];
}

/** Returns a function that says how often the request has one of `texts`. */
export function matcherFor({ request, control, texts }: Evidence): (text: string) => Match {
  const [sent, byRuntime] = [wordsIn(request), wordsIn(control)];
  // Texts with the same words cannot be told apart.
  const wordings = groupBy(texts, (text) => runsOf(text).join("\n"));
  const counted: { wording: string; copies: number }[] = [];
  const matches = new Map<string, Match>();

  function timesUnexplained(piece: string): number {
    const inLonger = counted.reduce((sum, { wording, copies }) => sum + copies * occurrences(piece, wording), 0);
    return Math.max(0, occurrences(piece, sent) - timesByRuntime(piece, sent, byRuntime) - inLonger);
  }
  function copiesOf(wording: string, pieces: string[]): number {
    if (!pieces.every((piece) => sent.includes(piece))) return 0;
    // A word or two between links is too common to be counted, if the text has more to go by.
    const long = pieces.filter((piece) => piece.length > DISTINCTIVE_CHARS);
    return (long.length > 0 ? long : pieces)
      .map((piece) => Math.floor(timesUnexplained(piece) / occurrences(piece, wording)))
      .reduce((a, b) => Math.min(a, b));
  }
  function absent(wording: string, pieces: string[]): Match {
    const isDistinctive = (piece: string) =>
      piece.length > DISTINCTIVE_CHARS &&
      ![...wordings.keys()].some((other) => other !== wording && other.includes(piece));
    const opening = pieces[0]?.slice(0, OPENING_CHARS) ?? "";
    const hasPart = [opening, ...pieces].some((piece) => timesUnexplained(piece) > 0 && isDistinctive(piece));
    return hasPart ? { status: "cut", cutAt: firstGapIn(wording, sent) } : { status: "missing" };
  }

  // The longest go first, and each copy of one accounts for the shorter texts that are part of it.
  for (const [wording, alike] of [...wordings].sort(([a], [b]) => b.length - a.length)) {
    if (wording === "") continue;
    const pieces = wording.split("\n").flatMap(piecesOf);
    const copies = copiesOf(wording, pieces);
    const match: Match =
      copies > 0 ? { status: copies < 2 * alike.length ? "once" : "twice" } : absent(wording, pieces);
    for (const text of alike) matches.set(text, match);
    if (copies > 0) counted.push({ wording, copies });
  }
  return (text) => matches.get(text) ?? { status: "unchecked" };
}
