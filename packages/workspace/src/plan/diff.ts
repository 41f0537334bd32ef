import { isAbsolute } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { bufferOf } from "../disk/content.js";
import type { Change } from "./types.js";

/** Past this many differing lines the search for a shortest diff takes too long, and the file is shown whole. */
const MOST_EDITS = 2000;

const linesOf = (text: string) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** A change as a unified diff. A deletion shows all that is deleted. */
export function diffOf({ path, action, before, after }: Change): string {
  const named = (side: string) => (isAbsolute(path) ? path : `${side}/${path}`);
  const from = action === "create" ? "/dev/null" : named("a");
  const to = action === "delete" ? "/dev/null" : named("b");
  const head = `--- ${from}\n+++ ${to}\n`;
  if (!before && !after) return `${head}(a link)\n`;
  const [oldBytes, newBytes] = [bufferOf(before ?? ""), bufferOf(after ?? "")];
  if (before && after && oldBytes.equals(newBytes)) return `${head}(only its permissions change)\n`;
  if (oldBytes.includes(0) || newBytes.includes(0))
    return `${head}(binary: ${oldBytes.length} -> ${newBytes.length} bytes)\n`;

  const [oldText, newText] = [oldBytes.toString(), newBytes.toString()];
  const options = { context: 3, maxEditLength: MOST_EDITS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(from, to, oldText, newText, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [removed, added] = [linesOf(oldText), linesOf(newText)];
  const range = (lines: string[]) => `${Math.min(1, lines.length)},${lines.length}`;
  const body = [...removed.map((line) => `-${line}\n`), ...added.map((line) => `+${line}\n`)].join("");
  return `${head}@@ -${range(removed)} +${range(added)} @@\n${body}`;
}
