import { getOwn } from "@xcaf/core/internal";
import { bufferOf } from "../disk/content.js";
import { putBlocks } from "../text/blocks.js";
import type { Contents } from "./identify.js";
import type { WorkingPlan } from "./types.js";

/** What to write to `real`: `content`, with the blocks that other tools keep in the file that is there. */
export function withKeptBlocks(
  real: string,
  content: string | Uint8Array,
  earlier: Contents | undefined,
  { next }: WorkingPlan,
): Buffer {
  if (!earlier?.blocks.length) return bufferOf(content);
  const { text, displaced } = putBlocks(
    `${bufferOf(content)}`,
    `${earlier.own}`,
    earlier.blocks,
    getOwn(next.displaced, real),
  );
  const others = Object.entries(next.displaced ?? {}).filter(([path]) => path !== real);
  const all = Object.keys(displaced).length > 0 ? [...others, [real, displaced]] : others;
  next.displaced = all.length > 0 ? Object.fromEntries(all) : undefined;
  return bufferOf(text);
}
