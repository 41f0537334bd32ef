import { relative, sep } from "node:path";
import { withSortedKeys } from "@xcaf/core/internal";
import type * as z from "zod";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import { type Disk, inspectRecordFile, readDisk } from "../disk/disk.js";
import type { FileSystem } from "../disk/host.js";
import { journalSchema, NO_STATE, stateSchema, sumSchema } from "./formats.js";
import { currentRecord, type History } from "./history.js";

export const RECORDS_FOLDER = ".xcaffold";
export const originalPath = (real: string, hash: string) => `${RECORDS_FOLDER}/originals/${hash.slice(7, 23)}/${real}`;

export interface RecordPaths {
  state: string;
  journal: string;
  /** Only the project's own folder has a baseline. */
  sum?: string;
}

/** Records lie with the outputs. Several projects may write to one other folder, so there each has its own. */
export function recordPaths(root: string, outputRoot: string): RecordPaths {
  const projectPath = relative(outputRoot, root).split(sep).join("/");
  const suffix = projectPath && `-${hashOf(projectPath).slice(7, 19)}`;
  return {
    state: `${RECORDS_FOLDER}/state${suffix}.json`,
    journal: `${RECORDS_FOLDER}/journal${suffix}.json`,
    sum: projectPath ? undefined : "xcaf.sum",
  };
}

export interface Records extends History {
  paths: RecordPaths;
}

export function readRecord<T>(disk: Disk, path: string, schema: z.ZodType<T>): T | undefined {
  const { bytes } = inspectRecordFile(disk, path);
  if (!bytes) return undefined;
  const unreadable = (cause: string) => new Stop(workspaceProblems.RECORD_UNREADABLE({ file: path }, path, cause));
  let written: { version?: unknown } | null;
  try {
    written = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw unreadable("it is not JSON");
  }
  if (typeof written?.version === "number" && written.version > 1) {
    throw new Stop(workspaceProblems.RECORD_TOO_NEW({ file: path }, path, written.version));
  }
  const { data, error } = schema.safeParse(written, { jitless: true });
  if (error) throw unreadable(`"${error.issues[0]?.path.join(".")}" is not valid`);
  return data;
}

export const readRecords = (disk: Disk, paths: RecordPaths): Records => ({
  paths,
  journal: readRecord(disk, paths.journal, journalSchema),
  state: readRecord(disk, paths.state, stateSchema) ?? NO_STATE,
  sum: paths.sum ? readRecord(disk, paths.sum, sumSchema) : undefined,
});

/** The records of a project's own folder. */
export const readProjectRecords = ({ fs, root }: { fs: FileSystem; root: string }): Records =>
  readRecords(readDisk(fs, root), recordPaths(root, root));

/**
 * A fingerprint of the records that changes with every commit. The journal is read first, since it is written first and
 * removed last.
 */
export const generationOf = (disk: Disk, { journal, state, sum }: RecordPaths): string =>
  [journal, state, sum].map((path) => hashOf((path && inspectRecordFile(disk, path).bytes) || "")).join();

export const serialize = (record: object): string => `${JSON.stringify(withSortedKeys(record), null, 2)}\n`;

/** The whole files and the shared ones that are now applied. */
export function recordedOutputs(fs: FileSystem, root: string, outputRoot: string) {
  const records = readRecords(readDisk(fs, outputRoot), recordPaths(root, outputRoot));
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
