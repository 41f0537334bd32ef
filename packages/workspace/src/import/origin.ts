// Decides which rendering an edited file came from. It is pure: the candidates are given.
import { readMarkdown, unique } from "@xcaf/core/internal";
import { bareText, linesIn } from "@xcaf/relay/internal";
import { editsBetween } from "../text/edits.js";
import { missingFrom, shareKept, wordDistance, wordsIn, wordsLost } from "../text/words.js";

/** A text that the file may have come from. */
export interface PossibleOrigin {
  text: string;
  /** Empty where they are not known. */
  sources: string[];
  /**
   * `applied`: this machine last wrote it there. `known`: it was there at some time. `possible`: today's sources give
   * it.
   */
  evidence: "applied" | "known" | "possible";
}

export type FileOrigin<T extends PossibleOrigin> = { kind: "found"; base: T } | { kind: "unclear"; why: string };

/** A text with less than this share of a rendering's words, and none of its lines, is another file and no edit. */
const LEAST_KEPT = 0.25;
const RANKS = { applied: 0, known: 1, possible: 2 };

const filledLines = (text: string) => linesIn(bareText(text)).filter(Boolean);
const isSameSources = (a: PossibleOrigin, b: PossibleOrigin) =>
  a.sources.length === 0 || b.sources.length === 0 || a.sources.join("\n") === b.sources.join("\n");

export const resembles = (rendering: string, text: string): boolean =>
  shareKept(rendering, text) >= LEAST_KEPT ||
  missingFrom(filledLines(rendering), filledLines(text)).length < filledLines(rendering).length;

/** Nearest first. */
export const byNearness = <T extends PossibleOrigin>(candidates: T[], text: string): T[] =>
  candidates
    .map((candidate) => ({ candidate, distance: wordDistance(candidate.text, text) }))
    .sort((a, b) => a.distance - b.distance || RANKS[a.candidate.evidence] - RANKS[b.candidate.evidence])
    .map(({ candidate }) => candidate);

/** How many lines one would have to type or delete. */
const linesChanged = (before: string, after: string) =>
  editsBetween(linesIn(before.trim()), linesIn(after.trim())).reduce(
    (sum, { start, end, from, to }) => sum + Math.max(end - start, to - from),
    0,
  );

/** Whether the file could as well be an edit of `other`, which comes from other sources than the nearest rendering. */
function isRival(other: PossibleOrigin, nearest: PossibleOrigin, text: string): boolean {
  if (isSameSources(other, nearest) || other.text === nearest.text) return false;
  if (other.evidence === nearest.evidence && wordDistance(other.text, text) === wordDistance(nearest.text, text))
    return true;
  // The lines that only the applied rendering had may have been typed over.
  const explainsAsMuch = wordsLost(text, other.text) <= wordsLost(text, nearest.text);
  if (
    other.evidence === "applied" &&
    explainsAsMuch &&
    linesChanged(other.text, text) <= linesChanged(nearest.text, text)
  )
    return true;
  // The file has lines of both, as after a merge.
  const bodyLines = (of: string) =>
    filledLines(readMarkdown(of).body).filter((line) => wordsIn(line).length > 0 && !/^(#|```)/.test(line));
  const own = new Set(bodyLines(nearest.text));
  const theirs = new Set(bodyLines(other.text).filter((line) => !own.has(line)));
  return bodyLines(text).some((line) => theirs.has(line));
}

/**
 * For a file that is like no rendering. To type over a file's only line is still an edit, if there was only one file.
 */
function rewritten<T extends PossibleOrigin>(candidates: T[]): T | undefined {
  const written = candidates.filter(({ evidence }) => evidence !== "possible");
  const base =
    written.find(({ evidence }) => evidence === "applied") ??
    (candidates.every((each) => each.text === written[0]?.text) ? written[0] : undefined);
  return base && filledLines(base.text).length === 1 && written.every((other) => isSameSources(other, base))
    ? base
    : undefined;
}

/** `hasUnknownPast`: a record names a rendering whose text is not among the candidates. */
export function findOrigin<T extends PossibleOrigin>(
  text: string,
  candidates: T[],
  hasUnknownPast: boolean,
): FileOrigin<T> {
  const [nearest, ...others] = byNearness(
    candidates.filter((each) => resembles(each.text, text)),
    text,
  );
  const named = (some: PossibleOrigin[]) => unique(some.flatMap(({ sources }) => sources)).join(", ");
  if (!nearest) {
    const base = rewritten(candidates);
    return base
      ? { kind: "found", base }
      : { kind: "unclear", why: `it differs from ${named(candidates)} throughout, and so is no edit` };
  }
  if (others.some((other) => isRival(other, nearest, text)))
    return { kind: "unclear", why: "it is as like what one blueprint writes there as what another does" };
  // What the file lacks may have been deleted from it, or added to the source since.
  if (nearest.evidence === "possible" && (hasUnknownPast || wordsLost(nearest.text, text) > 0))
    return { kind: "unclear", why: `it differs from ${named([nearest])}, which has changed too or was never applied` };
  return { kind: "found", base: nearest };
}
