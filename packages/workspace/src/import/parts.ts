// Splits an edit of a text that joins several sources into an edit of each.
import { unique } from "@xcaf/core/internal";
import { editsBetween, type ListEdit, survivors } from "../text/edits.js";
import { shareKept } from "../text/words.js";
import { EditRefused } from "./patch.js";

/** The text that one source file gives. */
export interface SourceText {
  file: string;
  text: string;
}

/** A line that is not blank. `owner` is its source, and is left out for a line that xcaf adds. */
interface Line {
  text: string;
  number: number;
  owner?: string;
}

const filledLines = (lines: string[]): Line[] =>
  lines.flatMap((text, number) => (text.trim() ? [{ text, number }] : []));

/** Gives the lines of each part their owner, and returns the parts that were found. */
function locate<Part extends SourceText>(parts: Part[], lines: Line[]): Part[] {
  let searchFrom = 0;
  return parts.filter(({ file, text }) => {
    const wanted = filledLines(text.split("\n"));
    const fitsAt = (start: number) =>
      wanted.every((line, offset) => lines[start + offset]?.text === line.text && !lines[start + offset]?.owner);
    const later = lines.findIndex((_, start) => start >= searchFrom && fitsAt(start));
    const start = later === -1 ? lines.findIndex((_, each) => fitsAt(each)) : later;
    if (start === -1 || wanted.length === 0) return false;
    searchFrom = start + wanted.length;
    for (const line of lines.slice(start, searchFrom)) line.owner = file;
    return true;
  });
}

/** Runs of lines for which `isNext` holds. */
function runsOf(lines: Line[], isNext: (line: Line, previous: Line) => boolean): Line[][] {
  const runs: Line[][] = [];
  for (const line of lines) {
    const previous = runs.at(-1)?.at(-1);
    if (previous && isNext(line, previous)) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs;
}

const touches = (line: Line | undefined, previous: Line | undefined) =>
  line !== undefined && previous !== undefined && line.number === previous.number + 1;

const textOf = (lines: Line[]) => lines.map(({ text }) => text).join("\n");

/** The sources that a new paragraph could belong to. One, if that can be told. */
function candidatesFor(paragraph: Line[], removed: Line[], previous: Line | undefined, next: Line | undefined) {
  const replaced = unique(removed.map(({ owner }) => owner));
  const kept = (owner: string | undefined) =>
    shareKept(textOf(removed.filter((line) => line.owner === owner)), textOf(paragraph));
  const attached = unique([
    ...(touches(paragraph[0], previous) ? [previous?.owner] : []),
    ...(touches(next, paragraph.at(-1)) ? [next?.owner] : []),
  ]);
  if (previous && previous.owner === next?.owner && replaced.length === 0) return [previous.owner];
  if (attached.length === 1 && attached[0]) return attached;
  const most = Math.max(0, ...replaced.map(kept));
  if (replaced.length > 0) return replaced.filter((owner) => kept(owner) === most);
  return unique([previous, next].flatMap((line) => (line ? [line.owner] : [])));
}

function assignOwners(
  { start, end, from, to }: ListEdit,
  before: Line[],
  after: Line[],
  parts: SourceText[],
  into?: string,
): void {
  const [previous, next, removed] = [after[from - 1], after[to], before.slice(start, end)];
  const paragraphs = runsOf(after.slice(from, to), touches);
  const replaced = unique(removed.map(({ owner }) => owner));
  const isAtAnEdge = removed.length === 0 && (!previous?.owner || previous.owner !== next?.owner);
  for (const [index, paragraph] of paragraphs.entries()) {
    const candidates = candidatesFor(paragraph, removed, previous, next);
    const inOrder = paragraphs.length === replaced.length ? replaced[index] : undefined;
    const evident = candidates.length === 1 ? candidates[0] : inOrder;
    const owner = into && isAtAnEdge ? into : (evident ?? into);
    if (!owner) {
      const files = candidates.flatMap((each) => each ?? []);
      const choices = files.length > 1 ? files : parts.map(({ file }) => file);
      throw new EditRefused(
        `"${paragraph[0]?.text.slice(0, 40)}" lies in no one source. Choose with --into <source>: ${choices.join(", ")}`,
      );
    }
    for (const line of paragraph) line.owner = owner;
  }
}

/** Each part that the edit changes, with its new text. `into` are the files that may take what is ambiguous. */
export function splitEdit<Part extends SourceText>(
  beforeText: string,
  afterText: string,
  all: Part[],
  into: string[],
): (Part & { edited: string })[] {
  const afterLines = afterText.split("\n");
  const [before, after] = [filledLines(beforeText.split("\n")), filledLines(afterLines)];
  const parts = locate(all, before);
  const [earlier, later] = [before, after].map((lines) => lines.map(({ text }) => text)) as [string[], string[]];
  for (const [index, kept] of survivors(earlier, later))
    Object.assign(after[kept] ?? {}, { owner: before[index]?.owner });
  const chosen = parts.find(({ file }) => into.includes(file))?.file;
  for (const edit of editsBetween(earlier, later)) assignOwners(edit, before, after, parts, chosen);

  const runs = runsOf(after, (line, previous) => line.owner === previous.owner);
  return parts.flatMap((part) => {
    const own = runs.filter(([first]) => first?.owner === part.file);
    const edited = own
      .map((run) => afterLines.slice(run[0]?.number, (run.at(-1)?.number ?? 0) + 1).join("\n"))
      .join("\n\n");
    return edited === part.text ? [] : [{ ...part, edited }];
  });
}
