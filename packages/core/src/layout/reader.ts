import picomatch from "picomatch/posix.js";
import type { Layout, Load } from "../adapter/contract.js";
import { memoize } from "../collections.js";
import { folderOf, joinPath } from "../paths.js";

/** Returns a function that gives the entry of `layout.loads` by which a runtime reads a path, if there is one. */
export function readerOf({ loads }: Layout): (path: string) => Load | undefined {
  const matchers = loads.map((load) => ({
    load,
    matches: picomatch(
      [load.path].flat().map((glob) => glob.replace("{dir}/", "[^.]*/**/")),
      { dot: true },
    ),
  }));
  return memoize((path) => matchers.find(({ matches }) => matches(path))?.load);
}

/** The file that keeps a runtime from reading `path`, if there is one. */
export const hiderOf = (path: string, load: Load | undefined, exists: (path: string) => boolean): string | undefined =>
  load?.unless?.map((other) => joinPath(other.startsWith("/") ? "" : folderOf(path), other)).find(exists);
