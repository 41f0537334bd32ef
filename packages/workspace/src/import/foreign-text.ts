// Which texts a file joins depends on the list of targets. One that was written for another list looks as if someone
// had pasted a source into it.
import type { SourceFile } from "@xcaf/core";
import { linesIn } from "@xcaf/relay/internal";
import { bufferOf } from "../disk/content.js";
import { LEAST_WORDS, wordsIn } from "../text/words.js";
import { bodyIn } from "./patch.js";

const proseLines = (text: string) =>
  linesIn(text)
    .map((line) => line.trim())
    .filter((line) => wordsIn(line).length >= LEAST_WORDS && !line.startsWith("#"));

/** The first of `sources` that has over half of its lines among those that `after` adds to `before`. */
export function sourceAdded(before: string, after: string, sources: SourceFile[]): string | undefined {
  const earlier = new Set(proseLines(before));
  const added = new Set(proseLines(after).filter((line) => !earlier.has(line)));
  if (added.size === 0) return undefined;
  return sources.find(({ path, content }) => {
    const lines = path.endsWith(".xcaf") ? proseLines(bodyIn(`${bufferOf(content)}`)) : [];
    return 2 * lines.filter((line) => added.has(line)).length > lines.length;
  })?.path;
}
