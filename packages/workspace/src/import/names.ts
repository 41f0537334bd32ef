import type { LeftAlone } from "@xcaf/core";
import { type LinkedFile, sortBy } from "@xcaf/core/internal";

const folded = (path: string) => path.normalize().toLowerCase();

/** Of files whose names differ only in case, all but the first. They would be one file on Windows and macOS. */
export function caseTwins(files: LinkedFile[], ours: Set<string>): LeftAlone[] {
  const taken = new Map([...ours].map((path) => [folded(path), path]));
  return sortBy(files, ({ path }) => path).flatMap(({ path }) => {
    const twin = taken.get(folded(path));
    if (!twin) taken.set(folded(path), path);
    return twin
      ? { path, why: `its name differs from ${twin} only in case, which some systems cannot tell apart. Rename one` }
      : [];
  });
}
