import type { Stats } from "node:fs";
import { join } from "node:path";
import type { FileSystem } from "../disk/host.js";
import { RECORDS_FOLDER } from "../records/paths.js";
import { STATE_FILE } from "../records/state-times.js";

/** A moment before a command's first read, by the clock of the disk that holds the project. */
export interface DiskClock {
  device: number;
  time: number;
  /** On some disks, a folder's times stay as they are when a file is added to it. */
  hasFolderTimes: boolean;
}

/**
 * Takes the time of xcaf's last write here as the disk's time. To write a new file would give a later time,
 * but a command that has nothing to change must write nothing.
 */
export function readClock(fs: FileSystem, root: string): DiskClock {
  const [folder, state] = [fs.lstatSync(join(root, RECORDS_FOLDER)), fs.lstatSync(root + STATE_FILE)];
  return {
    device: folder.dev,
    // The clock may have been set back since.
    time: Math.min(Math.max(folder.ctimeMs, state.ctimeMs), Date.now()),
    // The state was moved into its folder after it was written.
    hasFolderTimes: folder.mtimeMs >= state.mtimeMs,
  };
}

/** A file that is as new as the clock could be edited again within the same tick, and keep its stamp. */
export const isSettled = (stat: Stats, { device, time, hasFolderTimes }: DiskClock): boolean =>
  stat.dev === device &&
  Math.max(stat.mtimeMs, stat.ctimeMs) < time &&
  (stat.isFile() || (stat.isDirectory() && hasFolderTimes));
