// A manifest can have a variable in place of a secret, and a plain copy cannot. So a file that git ignores may become a
// resource, and is never copied as it is unless the user asks.
import type { LeftAlone } from "@xcaf/core";
import { type gather, type LinkedFile, pathsOf } from "@xcaf/core/internal";

type Gathered = ReturnType<typeof gather>;

const WHY = "git ignores it, so it is not copied into the sources (--include-ignored copies it)";

export function withoutIgnoredCopies(gathered: Gathered, byPath: Map<string, LinkedFile>): Gathered {
  const isIgnored = ({ path }: { path: string }) => byPath.get(path)?.isIgnored;
  const items = gathered.items.map((item) => ({ ...item, assets: item.assets?.filter((asset) => !isIgnored(asset)) }));
  const read = new Set(items.flatMap(pathsOf));
  const copies = [...gathered.items.flatMap(({ assets = [] }) => assets), ...gathered.ownFiles].filter(
    (file) => isIgnored(file) && !read.has(file.path),
  );
  const leftAlone: LeftAlone[] = [...copies.map(({ path }) => ({ path, why: WHY })), ...gathered.leftAlone];
  return { ...gathered, items, ownFiles: gathered.ownFiles.filter((file) => !isIgnored(file)), leftAlone };
}
