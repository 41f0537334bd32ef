// Takes marked blocks out of a Markdown text, and puts them into another at the same place.
import { isUtf8 } from "node:buffer";
import { getOwn } from "@xcaf/core/internal";
import { bareText, linesIn, markedBlocks } from "@xcaf/relay/internal";
import { bufferOf, hashOf } from "../disk/content.js";
import { survivors } from "./edits.js";

/** A block that was taken out of a text. */
export interface LooseBlock {
  name: string;
  lines: string[];
  /** How many of the remaining text's lines, blank ones aside, came before it. */
  position: number;
  /** How many blank lines stood before it, and after it. */
  gaps: [before: number, after: number];
}

/** For each block whose place is gone, by name: its anchor then, its anchor now, and the blank lines that it had. */
export type Displaced = Record<string, { from: string; to: string; gaps: LooseBlock["gaps"] }>;

const MOST_BLANK_LINES = 99;

const isBlank = (line: string | undefined) => line?.trim() === "";
const blanks = (count: number) => Array<string>(count).fill("");
const hashOfBlock = (lines: string[]) => hashOf(lines.join("\n"));

/** A Markdown file's text, if it has a marked block. */
export function textWithBlocks(path: string, content: string | Uint8Array): string | undefined {
  const whole = typeof content === "string" ? content : bufferOf(content);
  const mayHaveOne = /\.(mdc?|markdown)$/.test(path) && whole.includes("<!--") && isUtf8(bufferOf(content));
  return mayHaveOne && markedBlocks(linesIn(`${whole}`)).length > 0 ? `${whole}` : undefined;
}

export const bareHash = (text: string): string => hashOf(bareText(text));

/** The hash of each block, by name. */
export function blockHashes(text: string): Record<string, string> {
  const lines = linesIn(text);
  return Object.fromEntries(
    markedBlocks(lines).map(({ name, start, end }) => [name, hashOfBlock(lines.slice(start, end))]),
  );
}

function blankRun(lines: string[], from: number, step: 1 | -1): number {
  let count = 0;
  while (count < MOST_BLANK_LINES && isBlank(lines[from + count * step])) count++;
  return count;
}

/** Splits a text into the blocks that `own` lacks or has otherwise, and the rest. */
export function takeBlocks(text: string, own: Record<string, string> = {}): { rest: string; blocks: LooseBlock[] } {
  const lines = linesIn(text.replace(/\r?\n$/, ""));
  const blocks: LooseBlock[] = [];
  let rest: string[] = [];
  let done = 0;
  for (const { name, start, end } of markedBlocks(lines)) {
    if (getOwn(own, name) === hashOfBlock(lines.slice(start, end))) continue;
    const gaps: LooseBlock["gaps"] = [blankRun(lines, start - 1, -1), blankRun(lines, end, 1)];
    rest = rest.concat(lines.slice(done, Math.max(done, start - gaps[0])));
    const position = rest.filter((line) => !isBlank(line)).length;
    blocks.push({ name, lines: lines.slice(start, end), position, gaps });
    done = position === 0 ? end + gaps[1] : end;
  }
  if (blocks.length === 0) return { rest: text, blocks };
  const joined = rest.concat(lines.slice(done)).join("\n").trimEnd();
  return { rest: joined && `${joined}\n`, blocks };
}

/** What a text may have been before tools added its blocks, and blank lines around them. */
export function versionsWithoutBlocks(text: string): string[] {
  const lines = linesIn(text);
  const blocks = markedBlocks(lines);
  const without = (takesBefore: boolean, takesAfter: boolean) => {
    const kept: (string | undefined)[] = [...lines];
    for (const { start, end } of blocks) {
      const [before, after] = [blankRun(lines, start - 1, -1), blankRun(lines, end, 1)];
      kept.fill(undefined, takesBefore ? start - before : start, takesAfter ? end + after : end);
    }
    return kept
      .filter((line) => line !== undefined)
      .join("\n")
      .trim();
  };
  if (blocks.length === 0) return [];
  return [without(true, false), without(false, true), without(false, false), without(true, true)].flatMap((version) => [
    `${version}\n`,
    version,
  ]);
}

const headerLength = (lines: string[]) => (lines[0] === "---" ? lines.indexOf("---", 1) + 1 : 0);

// Below, a position counts the lines that come before a block, blank ones aside.

/** Names a position in a way that holds in another version of the text. */
function anchorAt(lines: string[], position: number): string {
  if (position === lines.length) return "end";
  return position <= headerLength(lines) ? "start" : hashOf(lines[position - 1] ?? "");
}

function positionOf(lines: string[], anchor: string): number | undefined {
  if (anchor === "end") return lines.length;
  if (anchor === "start") return lines.length > 0 ? headerLength(lines) : undefined;
  return lines.findIndex((line) => hashOf(line) === anchor) + 1 || undefined;
}

/** The position in `after` that is nearest to one in `before`, and whether the line before it is the same. */
function follow(position: number, before: string[], after: string[]): { position: number; isExact: boolean } {
  const anchor = anchorAt(before, position);
  if (anchor === "start" || anchor === "end")
    return { position: positionOf(after, anchor) ?? 0, isExact: after.length > 0 };
  const kept = survivors(before, after);
  const [previous, next] = [kept.get(position - 1), kept.get(position)];
  if (previous !== undefined) return { position: previous + 1, isExact: previous + 1 < after.length };
  const nearest = next ?? ([...kept].findLast(([index]) => index < position)?.[1] ?? position - 1) + 1;
  return { position: Math.min(Math.max(nearest, headerLength(after)), after.length), isExact: false };
}

/**
 * Puts blocks that were taken out of `earlier` into `text`. Each replaces a block of its name, or else keeps its place
 * among the lines. One that had to move goes back when the line that it followed does.
 */
export function putBlocks(text: string, earlier: string, blocks: LooseBlock[], displaced: Displaced = {}) {
  let lines = text.trim() === "" ? [] : linesIn(text.replace(/\r?\n$/, ""));
  const ownBlocks = markedBlocks(lines);
  const filledIndexes = lines.flatMap((line, index) => (isBlank(line) ? [] : index));
  const before = linesIn(earlier).filter((line) => !isBlank(line));
  const after = lines.filter((line) => !isBlank(line));
  const stillDisplaced: Displaced = {};

  function place({ name, position: now, gaps: gapsNow }: LooseBlock) {
    const remembered = getOwn(displaced, name);
    const memory = remembered?.to === anchorAt(before, now) ? remembered : undefined;
    const { from, gaps } = memory ?? { from: anchorAt(before, now), gaps: gapsNow };
    const home = memory && after.length > 0 ? positionOf(after, from) : undefined;
    if (home !== undefined) return { position: home, gaps };
    const { position, isExact } = follow(now, before, after);
    if (memory || !isExact) stillDisplaced[name] = { from, to: anchorAt(after, position), gaps };
    return { position, gaps: now === 0 && position > 0 ? ([1, 1] as const) : gaps };
  }

  const splices = blocks.map((block) => {
    const namesake = ownBlocks.find(({ name }) => name === block.name);
    if (namesake) return { ...namesake, lines: block.lines };
    const { position, gaps } = place(block);
    const index = position === 0 ? 0 : (filledIndexes[position - 1] ?? 0) + 1;
    // A block is never put inside another.
    const start = ownBlocks.find((other) => other.start < index && index < other.end)?.end ?? index;
    const lead = start === 0 ? [] : blanks(gaps[0]);
    const trail = isBlank(lines[start]) ? [] : blanks(after.length === 0 ? 1 : gaps[1]);
    return {
      start,
      end: start,
      lines: [...lead, ...block.lines, ...(position === after.length && start > 0 ? [] : trail)],
    };
  });
  // From the end, since each splice moves the lines after it.
  for (const { start, end, lines: inserted } of splices.sort((a, b) => a.start - b.start).reverse())
    lines = [...lines.slice(0, start), ...inserted, ...lines.slice(end)];
  return { text: `${lines.join("\n").trimEnd()}\n`, displaced: stillDisplaced };
}
