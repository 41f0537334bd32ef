import { relative, sep } from "node:path";
import { withSortedKeys } from "@xcaf/core/internal";
import type * as z from "zod";
import { hashOf } from "../content.js";
import { type Disk, inspectOwn, readDisk } from "../disk.js";
import type { FileSystem } from "../host.js";
import { Stop, workspaceProblems } from "../problems.js";
import { type Journal, journalSchema, NO_STATE, type State, type Sum, stateSchema, sumSchema } from "./formats.js";

export const OWN_FOLDER = ".xcaffold";
export const relayDataPath = (target: string) => `${OWN_FOLDER}/relay/${target}.json`;
export const originalPath = (real: string, hash: string) => `${OWN_FOLDER}/originals/${hash.slice(7, 23)}/${real}`;

export interface RecordPaths {
  state: string;
  journal: string;
  /** Only the project's own folder has a baseline. */
  sum?: string;
}

/** Records lie with the outputs. Several projects may write to one other folder, so there each has its own. */
export function recordPaths(root: string, outputRoot: string): RecordPaths {
  const way = relative(outputRoot, root).split(sep).join("/");
  const suffix = way && `-${hashOf(way).slice(7, 19)}`;
  return {
    state: `${OWN_FOLDER}/state${suffix}.json`,
    journal: `${OWN_FOLDER}/journal${suffix}.json`,
    sum: way ? undefined : "xcaf.sum",
  };
}

export interface Records {
  paths: RecordPaths;
  state: State;
  journal?: Journal;
  sum?: Sum;
}

export function readRecord<T>(disk: Disk, path: string, schema: z.ZodType<T>): T | undefined {
  const { bytes } = inspectOwn(disk, path);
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

/** Changes with every commit. The journal is read first, since it is written first and removed last. */
export const generationOf = (disk: Disk, { journal, state, sum }: RecordPaths): string =>
  [journal, state, sum].map((path) => hashOf((path && inspectOwn(disk, path).bytes) || "")).join();

/** What this machine knows, newest first: any unfinished runs, then the last finished one. */
export const localStates = ({ journal, state }: Records): State[] => [...(journal?.pending ?? []), state];

export const serialize = (record: object): string => `${JSON.stringify(withSortedKeys(record), null, 2)}\n`;

/** The whole files and the shared ones that are now applied, by this machine's record or else by xcaf.sum. */
export function recordedOutputs(fs: FileSystem, root: string, outputRoot: string) {
  const { state, sum } = readRecords(readDisk(fs, outputRoot), recordPaths(root, outputRoot));
  const { files, sharedFiles } = Object.keys(state.targets).length > 0 ? state : (sum ?? state);
  return [
    ...Object.entries(files).map(([path, { surface, targets }]) => ({ path, surface, targets })),
    ...Object.entries(sharedFiles).map(([path, { claims }]) => ({
      path,
      surface: "shared",
      targets: claims.flatMap(({ targets }) => targets),
    })),
  ];
}
