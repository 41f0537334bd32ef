// What a result was worked out from, and whether all of that is still so.
import type { Stats } from "node:fs";
import type { Machine } from "../disk/observer.js";
import { QUERIES, summarizeError } from "./queries.js";

/** A query that a command asked, with the summary of its answer. */
export type Fact = [summary: string, query: string, ...args: string[]];

/** A file or folder that cannot have changed while its inode, size and two times stay the same. */
export interface StampedPath {
  path: string;
  stamp: Stamp;
  /** Those that hold for as long as it is unchanged. */
  facts: Fact[];
}

export type Stamp = [inode: number, size: number, modified: number, changed: number];

export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): Stamp => [ino, size, mtimeMs, ctimeMs];

const STAMP_LENGTH = 4;

/** In columns, since there are thousands of paths, and the facts of nearly all are never looked at. */
export interface Inputs {
  /** Checked every time. */
  facts: Fact[];
  /** Joined by NUL. */
  paths: string;
  stamps: Float64Array;
  /** A line of JSON for each path. */
  factsOfPaths: string;
}

export const packInputs = (facts: Fact[], stamped: StampedPath[]): Inputs => ({
  facts,
  paths: stamped.map(({ path }) => path).join("\0"),
  stamps: Float64Array.from(stamped.flatMap(({ stamp }) => stamp)),
  factsOfPaths: stamped.map((each) => JSON.stringify(each.facts)).join("\n"),
});

function holds([summary, name, ...args]: Fact, machine: Machine): boolean {
  const query = QUERIES.get(name);
  try {
    return query?.summarize(query.ask(machine, ...args), ...args) === summary;
  } catch (error) {
    return summarizeError(error) === summary;
  }
}

const IF_PRESENT = { throwIfNoEntry: false };

function hasStamp({ fs }: Machine, path: string, stamps: Float64Array, at: number): boolean {
  try {
    const found = fs.lstatSync(path, IF_PRESENT);
    return (
      found !== undefined &&
      found.ino === stamps[at] &&
      found.size === stamps[at + 1] &&
      found.mtimeMs === stamps[at + 2] &&
      found.ctimeMs === stamps[at + 3]
    );
  } catch {
    return false;
  }
}

/** A path with another stamp is read again, since it may have the same content as before. */
export function areUnchanged({ facts, paths, stamps, factsOfPaths }: Inputs, machine: Machine): boolean {
  const allHold = (some: Fact[]) => some.every((fact) => holds(fact, machine));
  let lines: string[] | undefined;
  function isUnchanged(path: string, index: number): boolean {
    if (hasStamp(machine, path, stamps, index * STAMP_LENGTH)) return true;
    lines ??= factsOfPaths.split("\n");
    return allHold(JSON.parse(lines[index] as string));
  }
  return (paths === "" || paths.split("\0").every(isUnchanged)) && allHold(facts);
}
