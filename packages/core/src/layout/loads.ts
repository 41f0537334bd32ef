import picomatch from "picomatch/posix.js";
import type { Layout, Load } from "../adapter/contract.js";
import { memoize } from "../util/collections.js";
import { folderOf, joinPath } from "../util/paths.js";

const patternOf = memoize((glob) => picomatch.makeRe(glob.replace("{dir}/", "[^.]*/**/"), { dot: true }));

/** Returns a function that gives the entry of `layout.loads` by which a runtime reads a path, if there is one. */
export function loadMatcherOf({ loads }: Layout): (path: string) => Load | undefined {
  const matchers = loads.map((load) => ({
    load,
    patterns: [load.path].flat().map(patternOf),
  }));
  return memoize((path) => matchers.find(({ patterns }) => patterns.some((pattern) => pattern.test(path)))?.load);
}

/** The files whose presence keeps a runtime from reading `path`. */
export const hidingPaths = (path: string, load: Load | undefined): string[] =>
  load?.unless?.map((other) => joinPath(other.startsWith("/") ? "" : folderOf(path), other)) ?? [];

/** The first of those that exists. */
export const hidingFile = (path: string, load: Load | undefined, exists: (path: string) => boolean) =>
  load?.unless && hidingPaths(path, load).find(exists);
