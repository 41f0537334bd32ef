import { join } from "node:path";
import { folderOf } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import { type Disk, inspectRecordFile, readDisk } from "../disk/disk.js";
import type { Host } from "../disk/host.js";
import { acquireLock } from "../disk/lock.js";
import { stagedPath, Writer } from "../disk/writer.js";
import { addCloneSettings } from "../git/clone-settings.js";
import { IGNORE_FILE, RECORDS_FOLDER } from "../records/paths.js";
import { readSourceJournal, SOURCE_JOURNAL, type SourceJournal } from "../records/source-journal.js";
import type { Workspace } from "../sources/open.js";
import { wordsLost } from "../text/words.js";
import { backUp, backupFolderOf, ignoreFolder, timestamp } from "./backup.js";

type Checkout = Pick<Host, "fs" | "onWait"> & { root: string };

export interface SourceWrite {
  path: string;
  before?: Uint8Array;
  after: Uint8Array;
  executable?: boolean;
}

export interface SourceCommitOptions {
  /** The one to run again after a kill. */
  command: SourceJournal["command"];
  /** The command's last step. Until it is done, running the command again does it. */
  afterwards?(): Promise<unknown>;
  /** Back up every file that changes, and not only those that lose text. */
  backUpAll?: boolean;
}

export async function underLock<T>(checkout: Checkout, work: (disk: Disk, writer: Writer) => T): Promise<T> {
  const { fs, root } = checkout;
  const lock = await acquireLock(
    checkout,
    join(root, folderOf(inspectRecordFile(readDisk(fs, root), SOURCE_JOURNAL).real)),
  );
  try {
    return work(readDisk(fs, root), new Writer(fs, root, lock.renew));
  } finally {
    lock.release();
  }
}

const losesText = ({ before, after }: SourceWrite) =>
  before && wordsLost(`${Buffer.from(before)}`, `${Buffer.from(after)}`) > 0;

function stageAll(
  writes: (SourceWrite & { real: string; mode?: number })[],
  journal: SourceJournal,
  disk: Disk,
  writer: Writer,
): void {
  try {
    for (const { path, real, before, after, mode, executable } of writes) {
      const fresh = path.endsWith(".local") ? 0o600 : executable ? 0o777 : undefined;
      writer.stage(real, after, { mode: mode ?? fresh, exactMode: mode !== undefined, flush: before !== undefined });
    }
    writer.replace(inspectRecordFile(disk, SOURCE_JOURNAL).real, JSON.stringify(journal), { flush: true });
  } catch (error) {
    for (const { real } of writes) writer.remove(stagedPath(real));
    for (const { real, before } of writes) if (!before) writer.prune(folderOf(real));
    throw error;
  }
}

/** Removes the journal, and the folder of records too if it was there only for that. */
export function endSourceCommit({ fs, root }: Checkout): void {
  const disk = readDisk(fs, root);
  const writer = new Writer(fs, root, () => {});
  writer.remove(inspectRecordFile(disk, SOURCE_JOURNAL).real);
  const isOwnFolder =
    disk.inspect(RECORDS_FOLDER).kind === "folder" && disk.inspect(RECORDS_FOLDER).real === RECORDS_FOLDER;
  if (!isOwnFolder || fs.readdirSync(join(root, RECORDS_FOLDER)).some((name) => name !== ".gitignore")) return;
  writer.remove(IGNORE_FILE);
  writer.prune(RECORDS_FOLDER);
}

/**
 * Writes sources as an apply writes outputs: under the lock, with every file staged first. The journal is written once
 * all are staged. Before that a kill or a full disk changes no source, and after it `finishSources` does the rest.
 */
export async function commitSources(
  workspace: Workspace,
  changes: SourceWrite[],
  options: SourceCommitOptions,
): Promise<{ backup?: string }> {
  const { fs, root, project } = workspace;
  const backup = await underLock(workspace, (disk, writer) => {
    // The file that keeps the secrets out of git goes before them.
    const ordered = changes.toSorted(
      (a, b) => Number(b.path.endsWith(".gitignore")) - Number(a.path.endsWith(".gitignore")),
    );
    const writes = ordered.map((change) => ({ ...change, ...disk.inspect(change.path) }));
    for (const { path, before, bytes, real } of writes) {
      if (before ? !bytes?.equals(before) : bytes)
        throw new Stop(workspaceProblems.CHANGED_MEANWHILE({ file: path }, path));
      writer.checkWritable(real);
    }
    addCloneSettings(fs, root);
    ignoreFolder(RECORDS_FOLDER, disk, writer);
    const copies = writes.flatMap((write) =>
      write.bytes && (options.backUpAll || losesText(write)) ? [{ real: write.real, bytes: write.bytes }] : [],
    );
    const folder = backUp(copies, backupFolderOf(project.manifest), timestamp(), disk, writer);
    const files = writes.map(({ real, before }) => ({ real, before: before && hashOf(before) }));
    stageAll(writes, { version: 1, command: options.command, files }, disk, writer);
    for (const { real } of writes) writer.publish(real);
    return folder && join(root, folder);
  });
  await options.afterwards?.();
  endSourceCommit(workspace);
  return { backup };
}

/** Puts the sources that a killed command had staged in place, and returns that command. Its journal stays. */
export async function finishSources(checkout: Checkout): Promise<SourceJournal["command"] | undefined> {
  if (!readSourceJournal(readDisk(checkout.fs, checkout.root))) return undefined;
  return underLock(checkout, (disk, writer) => {
    const journal = readSourceJournal(disk);
    for (const { real, before } of journal?.files ?? []) {
      const { bytes } = disk.inspect(real);
      // A source that someone has changed since stays as it is. The edit is still in its output, for the next import.
      if ((bytes && hashOf(bytes)) === before) writer.publish(real);
      else writer.remove(stagedPath(real));
    }
    return journal?.command;
  });
}
