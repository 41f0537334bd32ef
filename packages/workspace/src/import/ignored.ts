// A manifest can have a variable in place of a secret, and a plain copy cannot. So a file that git ignores may become a
// resource, and is never copied as it is unless the user asks.
import type { FoundFile, LeftAlone } from "@xcaf/core";
import { type gather, type LinkedFile, looksSecret, pathsOf } from "@xcaf/core/internal";
import { bufferOf } from "../disk/content.js";

type Gathered = ReturnType<typeof gather>;

function withoutCopies(gathered: Gathered, isPrivate: (file: FoundFile) => boolean, reason: string): Gathered {
  const why = `${reason}, so it is not copied into the sources (--include-ignored copies it)`;
  const items = gathered.items.map((item) => ({ ...item, assets: item.assets?.filter((asset) => !isPrivate(asset)) }));
  const read = new Set(items.flatMap(pathsOf));
  const copies = [...gathered.items.flatMap(({ assets = [] }) => assets), ...gathered.ownFiles].filter(
    (file) => isPrivate(file) && !read.has(file.path),
  );
  const leftAlone: LeftAlone[] = [...copies.map(({ path }) => ({ path, why })), ...gathered.leftAlone];
  return { ...gathered, items, ownFiles: gathered.ownFiles.filter((file) => !isPrivate(file)), leftAlone };
}

export const withoutIgnoredCopies = (gathered: Gathered, byPath: Map<string, LinkedFile>): Gathered =>
  withoutCopies(gathered, ({ path }) => byPath.get(path)?.isIgnored === true, "git ignores it");

/** At user level, git does not say which files are private. Their content has to. */
export const withoutSecretCopies = (gathered: Gathered): Gathered =>
  withoutCopies(gathered, ({ content }) => looksSecret(`${bufferOf(content)}`), "it may hold a secret");
