import picomatch from "picomatch/posix.js";
import type { Layout, Load } from "../adapter/contract.js";
import { memoize, once } from "../util/collections.js";
import { prefixOf } from "../util/name-patterns.js";
import { folderOf, joinPath } from "../util/paths.js";

/** Most paths fail at the glob's first characters, and then its pattern need not even be built. */
const matcherOf = memoize((glob) => {
  const prefix = prefixOf(glob);
  const pattern = once(() => picomatch.makeRe(glob.replace("{dir}/", "[^.]*/**/"), { dot: true }));
  return (path: string) => path.startsWith(prefix) && pattern().test(path);
});

/** Returns a function that gives the entry of `layout.loads` by which a runtime reads a path, if there is one. */
export function loadMatcherOf({ loads }: Layout): (path: string) => Load | undefined {
  const matchers = loads.flatMap((load) => [load.path].flat().map((glob) => ({ load, matches: matcherOf(glob) })));
  return memoize((path) => matchers.find(({ matches }) => matches(path))?.load);
}

/** The files whose presence keeps a runtime from reading `path`. */
export const hidingPaths = (path: string, load: Load | undefined): string[] =>
  load?.unless?.map((other) => joinPath(other.startsWith("/") ? "" : folderOf(path), other)) ?? [];

/** The first of those that exists. */
export const hidingFile = (path: string, load: Load | undefined, exists: (path: string) => boolean) =>
  load?.unless && hidingPaths(path, load).find(exists);
