import picomatch from "picomatch/posix.js";
import type { Layout, Load } from "../adapter/contract.js";
import { memoize } from "../collections.js";
import { folderOf, joinPath } from "../paths.js";

const patternOf = memoize((glob) => picomatch.makeRe(glob.replace("{dir}/", "[^.]*/**/"), { dot: true }));

/** Returns a function that gives the entry of `layout.loads` by which a runtime reads a path, if there is one. */
export function readerOf({ loads }: Layout): (path: string) => Load | undefined {
  const matchers = loads.map((load) => ({
    load,
    patterns: [load.path].flat().map(patternOf),
  }));
  return memoize((path) => matchers.find(({ patterns }) => patterns.some((pattern) => pattern.test(path)))?.load);
}

/** The file that keeps a runtime from reading `path`, if there is one. */
export const hiderOf = (path: string, load: Load | undefined, exists: (path: string) => boolean): string | undefined =>
  load?.unless?.map((other) => joinPath(other.startsWith("/") ? "" : folderOf(path), other)).find(exists);
