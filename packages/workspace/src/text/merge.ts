import { linesIn } from "@xcaf/relay/internal";
import { editsBetween, type ListEdit } from "./edits.js";

type SidedEdit = ListEdit & { side: string[] };

const isInsertion = ({ start, end }: ListEdit) => start === end;

/** Edits that touch the same lines, or add lines at the same place, grouped in order. */
function overlapping(edits: SidedEdit[]): { start: number; end: number; edits: SidedEdit[] }[] {
  const groups: ReturnType<typeof overlapping> = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const group = groups.at(-1);
    const joins = group && (edit.start < group.end || (edit.end === group.start && isInsertion(edit)));
    if (joins) Object.assign(group, { end: Math.max(group.end, edit.end), edits: [...group.edits, edit] });
    else groups.push({ start: edit.start, end: edit.end, edits: [edit] });
  }
  return groups;
}

const holdsRun = (lines: string[], run: string[]) => `\n${lines.join("\n")}\n`.includes(`\n${run.join("\n")}\n`);

/** What two sides' versions of the same lines add up to, unless they conflict. */
function settle(base: string[], ours: string[], theirs: string[]): string[] | undefined {
  if (ours.join("\n") === theirs.join("\n")) return ours;
  // One side made the other's edit too, and added lines.
  if (theirs.length > 0 && holdsRun(ours, theirs)) return ours;
  if (ours.length > 0 && holdsRun(theirs, ours)) return theirs;
  return base.length === 0 ? [...ours, ...theirs] : undefined;
}

/**
 * A three-way merge by lines. Where both sides add lines at one place, both stay, ours first. Undefined if they change
 * the same line in different ways.
 */
export function mergeLines(baseText: string, ourText: string, theirText: string): string | undefined {
  const [base, ours, theirs] = [baseText, ourText, theirText].map((text) => linesIn(text.trimEnd())) as [
    string[],
    string[],
    string[],
  ];
  const edits = [ours, theirs].flatMap((side) => editsBetween(base, side).map((edit) => ({ ...edit, side })));
  const pieces: string[][] = [];
  let done = 0;
  for (const { start, end, edits: group } of overlapping(edits)) {
    const [ourLines, theirLines] = [ours, theirs].map((side) => {
      const own = group.filter((edit) => edit.side === side);
      const [first, last] = [own[0], own.at(-1)];
      return first && last && side.slice(first.from - (first.start - start), last.to + (end - last.end));
    });
    const lines =
      ourLines && theirLines ? settle(base.slice(start, end), ourLines, theirLines) : (ourLines ?? theirLines);
    if (!lines) return undefined;
    pieces.push(base.slice(done, start), lines);
    done = end;
  }
  return `${[...pieces, base.slice(done)].flat().join("\n")}\n`;
}
