export type Status = "once" | "twice" | "cut" | "missing" | "unchecked";

/** What a runtime may strip or replace: comments, imports, arguments and commands. */
const REWRITTEN = /<!--[\s\S]*?-->|(?<!\S)@\S+|\$\{?\w+\}?|!`[^`]*`|\{\{\w+\}\}/g;
const PIECE_CHARS = 200;

/** Runtimes escape, indent and wrap text, so only letters and digits are compared. */
export const bare = (text: string): string =>
  text.replace(/&(amp;)*(amp|lt|gt|quot|apos|#\w+);/g, "").replace(/[^\p{L}\p{N}]/gu, "");

function occurrences(piece: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(piece); at !== -1; at = text.indexOf(piece, at + 1)) count++;
  return count;
}

/** Runs of a text that should arrive unbroken. The last of each is as long as the others, and so as distinctive. */
function piecesOf(text: string): string[] {
  return text
    .split(REWRITTEN)
    .map(bare)
    .flatMap((run) =>
      Array.from({ length: Math.ceil(run.length / PIECE_CHARS) }, (_, index) =>
        run.slice(Math.max(0, Math.min(index * PIECE_CHARS, run.length - PIECE_CHARS)), (index + 1) * PIECE_CHARS),
      ),
    );
}

/** Each has been through `bare`. */
export interface Evidence {
  sent: string;
  /** The same request in an empty project: the runtime's own words. */
  baseline: string;
  /** All that should be in the request, once each, since two texts may share words. */
  expected: string;
}

export function statusOf(text: string, { sent, baseline, expected }: Evidence): Status {
  const pieces = piecesOf(text);
  if (pieces.length === 0) return "unchecked";
  const copies = pieces.map(
    (piece) =>
      Math.max(0, occurrences(piece, sent) - occurrences(piece, baseline)) / Math.max(1, occurrences(piece, expected)),
  );
  const fewest = copies.reduce((a, b) => Math.min(a, b));
  if (fewest >= 1) return fewest >= 2 ? "twice" : "once";
  const isDistinctive = (piece: string) => piece.length > 30 && occurrences(piece, expected) <= 1;
  const hasPart = pieces.some(
    (piece, index) => (copies[index] ?? 0) > 0 && (isDistinctive(piece) || (index === 0 && pieces.length > 1)),
  );
  const opening = pieces[0]?.slice(0, 40) ?? "";
  return hasPart || (isDistinctive(opening) && sent.includes(opening)) ? "cut" : "missing";
}
