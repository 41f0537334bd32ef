// Lists that choose among names, such as a blueprint's: `[backend/*, "!backend/legacy"]`.
import picomatch from "picomatch/posix.js";
import { memoize } from "./collections.js";
import { foldersOf } from "./paths.js";

export const isExclusion = (entry: string): boolean => entry.startsWith("!");

export const isGlob = (entry: string): boolean => /[*?{]/.test(entry);

export const withoutBang = (entry: string): string => entry.replace(/^!/, "");

/** What every name that a pattern matches starts with. `a/**` matches `a` too, and a `|` can start another pattern. */
export const prefixOf = (pattern: string): string =>
  pattern.includes("|") ? "" : (/^[\w/-]*/.exec(pattern)?.[0] ?? "").replace(/\/+$/, "");

/** A glob or an exclusion that matches a folder, such as `backend`, covers the names below it. */
export const patternMatcher = memoize((pattern): ((name: string) => boolean) => {
  const bare = pattern.replace(/\/+$/, "");
  const matches = isGlob(bare) ? picomatch(bare, { dot: true, nonegate: true }) : (name: string) => name === bare;
  return (name) => [name, ...foldersOf(name)].some((each) => matches(each));
});
