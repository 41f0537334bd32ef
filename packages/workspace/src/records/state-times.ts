// The state's count of commits and its times differ after every switch, though no plan depends on them. The cache
// compares states without them. It finds them by the layout that `serialize` gives, and any other layout just differs.
import { sep } from "node:path";
import { getOwn } from "@xcaf/core/internal";
import type { FileSystem } from "../disk/host.js";
import { RECORDS_FOLDER } from "../disk/records-folder.js";
import type { State } from "./formats.js";

const COUNT_OR_TIME = /\n {2}"serial": [1-9]\d{0,14},|\n {6}"at": "[\dTZ:-]+"/g;

export const STATE_FILE = `${sep}${RECORDS_FOLDER}${sep}state.json`;

export const isStatePath = (absolute: string): boolean => absolute.endsWith(STATE_FILE);

export const withoutTimes = (state: Buffer): string => state.toString("latin1").replace(COUNT_OR_TIME, "\0");

/** The last part of a state, which says what is applied to each target. */
export const appliedPart = (state: Buffer): string => withoutTimes(state.subarray(state.lastIndexOf('\n  "targets"')));

export interface StateTimes {
  serial: number;
  appliedAt(target: string): string | undefined;
}

/** For a state that the cache has found unchanged but for these, and so needs no checking. */
export function readTimes(fs: FileSystem, root: string): StateTimes {
  const { serial, targets }: State = JSON.parse(new TextDecoder().decode(fs.readFileSync(root + STATE_FILE)));
  return { serial, appliedAt: (target) => getOwn(targets, target)?.at };
}
