// Which texts a file joins depends on the list of targets. One that was written for another list looks as if someone
// had pasted a source into it.
import type { SourceFile } from "@xcaf/core";
import { groupBy, once, unique } from "@xcaf/core/internal";
import { linesIn } from "@xcaf/relay/internal";
import { bufferOf } from "../disk/content.js";
import { LEAST_WORDS, wordsIn } from "../text/words.js";
import { bodyIn } from "./patch.js";

const proseLines = (text: string) =>
  linesIn(text)
    .map((line) => line.trim())
    .filter((line) => wordsIn(line).length >= LEAST_WORDS && !line.startsWith("#"));

/** The first source, other than `own`, that has over half of its lines among those that `after` adds to `before`. */
export type SourceAdded = (before: string, after: string, own: string[]) => string | undefined;

export function sourceAddedFinder(sources: SourceFile[]): SourceAdded {
  const byLine = once(() => {
    const all = sources.flatMap(({ path, content }, position) => {
      const lines = path.endsWith(".xcaf") ? proseLines(bodyIn(`${bufferOf(content)}`)) : [];
      const source = { path, position, lineCount: lines.length };
      return [...groupBy(lines, (line) => line)].map(([line, { length }]) => ({ line, times: length, source }));
    });
    return groupBy(all, ({ line }) => line);
  });
  return (before, after, own) => {
    const earlier = new Set(proseLines(before));
    const added = unique(proseLines(after)).filter((line) => !earlier.has(line));
    const matches = added.flatMap((line) => byLine().get(line) ?? []);
    const [first] = [...groupBy(matches, ({ source }) => source.path).values()]
      .filter((lines) => 2 * lines.reduce((sum, { times }) => sum + times, 0) > lines[0].source.lineCount)
      .map(([{ source }]) => source)
      .filter(({ path }) => !own.includes(path))
      .sort((a, b) => a.position - b.position);
    return first?.path;
  };
}
