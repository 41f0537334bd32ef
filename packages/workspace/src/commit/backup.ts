import { joinPath, manifestProblems, pathFault } from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";
import { type Disk, inspectRecordFile } from "../disk/disk.js";
import type { Writer } from "../disk/writer.js";
import { RECORDS_FOLDER } from "../records/paths.js";
import type { Workspace } from "../sources/open.js";

export const timestamp = () => new Date().toISOString().replace(/\.\d+/, "");

export function backupFolderOf({ "backup-dir": folder, origin }: Workspace["project"]["manifest"]): string {
  const fault = folder && pathFault(folder);
  if (fault) throw new Stop(manifestProblems.PATH_UNSAFE(origin?.at(["backup-dir"]), folder, fault));
  return folder ? joinPath(folder) : `${RECORDS_FOLDER}/backups`;
}

/** Makes git ignore all of a folder, unless it has rules already. */
export function ignoreFolder(folder: string, disk: Disk, writer: Writer): void {
  const { real, bytes } = inspectRecordFile(disk, `${folder}/.gitignore`);
  if (!bytes) writer.replace(real, "*\n");
}

/** Writes a copy of the file at `real`, with its permissions. */
export function keepCopy(path: string, { real, bytes }: Copy, disk: Disk, writer: Writer): void {
  writer.replace(inspectRecordFile(disk, path).real, bytes, { mode: disk.inspect(real).mode, flush: true });
}

export interface Copy {
  real: string;
  bytes: Uint8Array;
}

/** Copies files into a new folder inside `backups`, and returns that folder. git ignores it, wherever it is. */
export function backUp(copies: Copy[], backups: string, now: string, disk: Disk, writer: Writer): string | undefined {
  if (copies.length === 0) return undefined;
  const name = joinPath(backups, now.replaceAll(":", ""));
  let folder = name;
  for (let attempt = 2; disk.inspect(folder).kind === "folder"; attempt++) folder = `${name}-${attempt}`;
  ignoreFolder(folder, disk, writer);
  for (const copy of copies) keepCopy(`${folder}/${copy.real}`, copy, disk, writer);
  return folder;
}
