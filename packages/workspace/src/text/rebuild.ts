import { linesIn } from "@xcaf/relay/internal";
import { hashOf } from "../disk/content.js";
import { editsBetween } from "./edits.js";

const MOST_GUESSES = 5000;
const MOST_HASHED_BYTES = 200 * 1024 * 1024;

/** What the ancestor may have had where two texts differ: either's lines, or the first few of them. */
function choicesFor(ours: string[], theirs: string[]): string[][] {
  const starts = (lines: string[]) => (lines.length <= 6 ? lines.map((_, count) => lines.slice(0, count)) : []);
  return [
    ...new Map(
      [ours, theirs, [], ...starts(ours), ...starts(theirs)].map((lines) => [JSON.stringify(lines), lines]),
    ).values(),
  ];
}

/**
 * The text that two others both came from, when only its hash is known. At each place where they differ, one of them
 * has changed or both have added lines, so a few guesses mostly find it. The hash proves a guess right.
 */
export function rebuildAncestor(ourText: string, theirText: string, hashes: string[]): string | undefined {
  const [ours, theirs] = [ourText, theirText].map((text) => linesIn(text.trimEnd())) as [string[], string[]];
  const edits = editsBetween(ours, theirs);
  const choices = edits.map(({ start, end, from, to }) => choicesFor(ours.slice(start, end), theirs.slice(from, to)));
  const guesses = choices.reduce((count, { length }) => count * length, 1);
  if (guesses > MOST_GUESSES || guesses * ourText.length > MOST_HASHED_BYTES) return undefined;
  const common = [...edits, { start: ours.length }].map(({ start }, index) =>
    ours.slice(edits[index - 1]?.end ?? 0, start),
  );

  for (let guess = 0; guess < guesses; guess++) {
    let rest = guess;
    const lines = common.flatMap((shared, index) => {
      const options = choices[index] ?? [[]];
      const chosen = options[rest % options.length] ?? [];
      rest = Math.floor(rest / options.length);
      return shared.concat(chosen);
    });
    const text = `${lines.join("\n").trimEnd()}\n`;
    // Two new paragraphs at one place share the blank line before them.
    const found = [text, text.replaceAll("\n\n\n", "\n\n")].find((each) => hashes.includes(hashOf(each)));
    if (found) return found;
  }
  return undefined;
}
