// Lists that choose among names, such as a blueprint's: `[backend/*, "!backend/legacy"]`.
import picomatch from "picomatch/posix.js";
import { memoize } from "./collections.js";
import { foldersOf } from "./paths.js";

export const isExclusion = (entry: string): boolean => entry.startsWith("!");

export const isGlob = (entry: string): boolean => /[*?{]/.test(entry);

export const withoutBang = (entry: string): string => entry.replace(/^!/, "");

/** What all that a glob matches starts with. `a/**` matches `a` too, `./` means nothing, and `|` can mean "or". */
export const prefixOf = (glob: string): string =>
  /^\.\/|\|/.test(glob) ? "" : (/^[\w./-]*/.exec(glob)?.[0] ?? "").replace(/\/+$/, "");

/** A glob or an exclusion that matches a folder, such as `backend`, covers the names below it. */
export const patternMatcher = memoize((pattern): ((name: string) => boolean) => {
  const bare = pattern.replace(/\/+$/, "");
  const matches = isGlob(bare) ? picomatch(bare, { dot: true, nonegate: true }) : (name: string) => name === bare;
  return (name) => [name, ...foldersOf(name)].some((each) => matches(each));
});
