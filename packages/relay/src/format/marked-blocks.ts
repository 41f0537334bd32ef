// Frameworks and trackers keep text of their own in files such as AGENTS.md, between two HTML comments:
// `<!-- BEGIN:kit -->` and `<!-- END:kit -->`, or `<!-- kit start -->` and `<!-- kit end -->`.

/** The lines from `start` up to, and not including, `end`. */
export interface MarkedBlock {
  /** Unique in its file. */
  name: string;
  start: number;
  end: number;
}

const FENCE = /^ {0,3}(`{3,}|~{3,})/;
/** An opening comment may say more than its closing one, such as a version. This many closing ones are tried for it. */
const MOST_TRIED = 50;

/** The sorted words of a comment, less one that `keyword` matches. Undefined if it has none of those, or no other. */
function nameIn(comment: string | undefined, keyword: RegExp): string[] | undefined {
  const words = comment?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const index = words.findIndex((word) => keyword.test(word));
  return index === -1 || words.length === 1 ? undefined : words.filter((_, each) => each !== index).sort();
}

const openingName = (line: string) => nameIn(/^\s*<!--(.*?)-->/.exec(line)?.[1], /^(begin|start)$/);

function closingName(line: string): string[] | undefined {
  const opening = line.lastIndexOf("<!--");
  return opening !== -1 && line.trimEnd().endsWith("-->") ? nameIn(line.slice(opening), /^end$/) : undefined;
}

/** The outermost blocks, in order. A comment inside a code fence opens none. */
export function markedBlocks(lines: string[]): MarkedBlock[] {
  const closings = lines.flatMap((line, index) => {
    const words = closingName(line);
    return words ? [{ words, index }] : [];
  });
  const blocks: MarkedBlock[] = [];
  const counts = new Map<string, number>();
  let fence: string | undefined;
  for (let start = 0, next = 0; start < lines.length && next < closings.length; start++) {
    const line = lines[start] ?? "";
    const marks = FENCE.exec(line)?.[1];
    if (marks) fence = fence === undefined ? marks : marks.startsWith(fence) ? undefined : fence;
    const opening = fence === undefined ? openingName(line) : undefined;
    if (!opening) continue;
    // A block of one line has both comments on it.
    const first = line.lastIndexOf("<!--") > line.indexOf("<!--") ? start : start + 1;
    while ((closings[next]?.index ?? first) < first) next++;
    const fitting = closings
      .slice(next, next + MOST_TRIED)
      .filter(({ words }) => words.every((word) => opening.includes(word)));
    const closing = fitting.find(({ words }) => words.length === opening.length) ?? fitting[0];
    if (!closing) continue;
    const name = closing.words.join(" ");
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    blocks.push({ name: count > 1 ? `${name} #${count}` : name, start, end: closing.index + 1 });
    start = closing.index;
  }
  return blocks;
}

export const linesIn = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r?\n/);

/** A text without its marked blocks, and without blank lines, since tools add those around a block as they please. */
export function bareText(text: string): string {
  const lines = linesIn(text);
  for (const { start, end } of markedBlocks(lines)) lines.fill("", start, end);
  return lines.filter((line) => line.trim() !== "").join("\n");
}
