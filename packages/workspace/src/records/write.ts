// Writes xcaf's own files outside any commit.
import { join } from "node:path";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import type { Host } from "../disk/host.js";
import { acquireLock } from "../disk/lock.js";
import { Writer } from "../disk/writer.js";
import { RECORDS_FOLDER } from "./paths.js";

type Place = Pick<Host, "fs" | "onWait"> & { root: string };

/** With no text, it removes the file. */
export function writeRecordFile({ fs, root }: Place, path: string, text: string | undefined): void {
  const disk = readDisk(fs, root);
  const writer = new Writer(fs, root, () => {});
  const ignoreFile = inspectRecordFile(disk, `${RECORDS_FOLDER}/.gitignore`);
  if (!ignoreFile.bytes) writer.replace(ignoreFile.real, "*\n");
  const { real } = inspectRecordFile(disk, path);
  if (text === undefined) writer.remove(real);
  else writer.replace(real, text);
}

/** Runs `write` while no other xcaf is writing. */
export async function underLock<T>(place: Place, write: () => T): Promise<T> {
  const lock = await acquireLock(place, join(place.root, RECORDS_FOLDER));
  try {
    return write();
  } finally {
    lock.release();
  }
}
