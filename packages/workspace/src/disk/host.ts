import nodeFs from "node:fs";
import type { Adapter } from "@xcaf/core";
import { keepingOwners } from "./owner.js";

const READ_CALLS = [
  "accessSync",
  "lstatSync",
  "readFileSync",
  "readdirSync",
  "readlinkSync",
  "realpathSync",
  "statSync",
] as const;

export const WRITE_CALLS = [
  "chmodSync",
  "mkdirSync",
  "renameSync",
  "rmdirSync",
  "symlinkSync",
  "unlinkSync",
  "utimesSync",
  "writeFileSync",
] as const;

/** The calls that every `FileSystem` has. `lchownSync` is optional. */
export const CALLS = [...READ_CALLS, ...WRITE_CALLS];

/** The part of `node:fs` that xcaf uses. memfs fits it. */
export type FileSystem = Pick<typeof nodeFs, (typeof CALLS)[number]> & Partial<Pick<typeof nodeFs, "lchownSync">>;

/** An adapter that the caller brings along. One that the project lists or installs under the same id wins. */
export interface BuiltIn {
  id: string;
  aliases?: string[];
  load(): Promise<{ default: Adapter }>;
}

export interface WorkspaceOptions {
  /** Where the search for the project starts. Defaults to the process's folder. */
  cwd?: string;
  /** The project's folder, or a file in it. */
  config?: string;
  /** Work on the user's global sources, whose outputs go in the home folder. */
  global?: boolean;
  builtIns?: BuiltIn[];
  env?: Record<string, string | undefined>;
  fs?: FileSystem;
  /** Told that the command is waiting for another xcaf, with the path of its lock. */
  onWait?(lock: string): void;
}

export interface Host {
  cwd: string;
  fs: FileSystem;
  env: Record<string, string | undefined>;
  home?: string;
  onWait?(lock: string): void;
}

function realFileSystem(): FileSystem {
  // A copy of all of `node:fs` would load its streams.
  const fs = Object.fromEntries([...CALLS, "lchownSync" as const].map((name) => [name, nodeFs[name]])) as FileSystem;
  return process.geteuid?.() === 0 ? keepingOwners(fs) : fs;
}

export function hostOf({
  cwd = process.cwd(),
  fs = realFileSystem(),
  env = process.env,
  onWait,
}: WorkspaceOptions): Host {
  return { cwd, fs, env, home: env.HOME ?? env.USERPROFILE, onWait };
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** The result of `read`, or undefined if there is nothing at its path. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** The same, and also undefined if this user may not read it. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return ifPresent(read);
  } catch (error) {
    if (codeOf(error) === "EACCES" || codeOf(error) === "EPERM") return undefined;
    throw error;
  }
}

/** Passes over any failure of the disk, and throws every other error on. */
export function ignoreRefusal(error: unknown): undefined {
  if (!codeOf(error)) throw error;
  return undefined;
}
