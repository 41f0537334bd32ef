import { withSortedKeys } from "@xcaf/core/internal";
import type * as z from "zod";
import { hashOf } from "../disk/content.js";
import { type Disk, inspectRecordFile, readDisk } from "../disk/disk.js";
import type { FileSystem } from "../disk/host.js";
import { journalSchema, NO_STATE, type Ownership, stateSchema } from "./formats.js";
import { currentRecord, type History } from "./history.js";
import { checkRecord, parseRecord } from "./parse.js";
import { OWN_FOLDER_PATHS, type RecordPaths, recordPaths } from "./paths.js";
import { parseSum, type StoredSum } from "./sum-file.js";

export interface Records extends History {
  paths: RecordPaths;
  storedSum?: StoredSum;
}

export function readRecord<T>(disk: Disk, path: string, schema: z.core.$ZodType<T>): T | undefined {
  const { bytes } = inspectRecordFile(disk, path);
  return bytes && checkRecord(path, parseRecord(path, new TextDecoder().decode(bytes)), schema);
}

export function readRecords(disk: Disk, paths: RecordPaths): Records {
  const journal = readRecord(disk, paths.journal, journalSchema);
  const state = readRecord(disk, paths.state, stateSchema) ?? NO_STATE;
  const sumBytes = paths.sum && inspectRecordFile(disk, paths.sum).bytes;
  const storedSum = paths.sum && sumBytes ? parseSum(paths.sum, sumBytes) : undefined;
  return { paths, journal, state, storedSum, sum: storedSum?.sum };
}

/** All that xcaf.sum says is xcaf's, with each version of a record that a merge has left. */
export const ownershipInSum = (stored: StoredSum | undefined): Ownership[] =>
  stored ? [stored.sum, ...stored.alternatives] : [];

/** The records of a project's own folder. */
export const readProjectRecords = ({ fs, root }: { fs: FileSystem; root: string }): Records =>
  readRecords(readDisk(fs, root), OWN_FOLDER_PATHS);

/**
 * A fingerprint of the records that changes with every commit. The journal is read first, since it is written first and
 * removed last.
 */
export const generationOf = (disk: Disk, { journal, state, sum }: RecordPaths): string =>
  [journal, state, sum].map((path) => hashOf((path && inspectRecordFile(disk, path).bytes) || "")).join();

export const serialize = (record: object): string => `${JSON.stringify(withSortedKeys(record), null, 2)}\n`;

/** The whole files and the shared ones that are now applied. */
export function recordedOutputs(fs: FileSystem, root: string, outputRoot: string) {
  const records = readRecords(readDisk(fs, outputRoot), recordPaths(fs, root, outputRoot));
  const { files, sharedFiles } = currentRecord(records) ?? records.state;
  return [
    ...Object.entries(files).map(([path, { surface, targets }]) => ({ path, surface, targets })),
    ...Object.entries(sharedFiles).map(([path, { claims }]) => ({
      path,
      surface: "shared",
      targets: claims.flatMap(({ targets }) => targets),
    })),
  ];
}
