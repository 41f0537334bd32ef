import { join } from "node:path";
import type { Scope } from "@xcaf/core";
import { folderOf, joinPath, unique } from "@xcaf/core/internal";
import { type Disk, inspectOwn, readDisk } from "../disk.js";
import type { FileSystem } from "../host.js";
import type { Plan, RecordWrite } from "../plan/plan.js";
import type { Step } from "../plan/types.js";
import { Stop, workspaceProblems } from "../problems.js";
import type { Journal } from "../records/formats.js";
import { OWN_FOLDER, type Records, serialize } from "../records/read.js";
import type { Lock } from "./lock.js";
import { stagedPath, Writer } from "./writer.js";

export interface CommitOptions {
  fs: FileSystem;
  root: string;
  lock: Lock;
  scope: Scope;
  /** The folder that holds backups, from the root. */
  backups: string;
  /** Back up every file that changes, and not only the forced ones. */
  backUpAll: boolean;
  now: string;
  /** Told when the first output is about to change, and where a backup went. */
  progress: { touched?: boolean; backup?: string };
}

const IGNORE_FILE = `${OWN_FOLDER}/.gitignore`;

/** The plan was made without the lock, and a person or a runtime may write at any time. */
function checkUnchanged(steps: Step[], disk: Disk): void {
  for (const { path, real, before, link, action } of steps) {
    const found = disk.inspect(real);
    const isSameFile = found.real === real && (before ? found.bytes?.equals(before) : !found.bytes);
    const isSameLink = action === "delete" ? found.link === link : !found.link && !found.bytes;
    if (!(link ? isSameLink : isSameFile)) throw new Stop(workspaceProblems.CHANGED_MEANWHILE({ file: path }, path));
  }
}

function keepCopies(steps: Step[], writer: Writer, disk: Disk, options: CommitOptions): void {
  const keep = (path: string, { before, real }: Step) =>
    before && writer.replace(inspectOwn(disk, path).real, before, { mode: disk.inspect(real).mode, flush: true });
  for (const step of steps) if (step.keepAt) keep(step.keepAt, step);

  const backedUp = steps.filter(({ before, forced }) => before && (forced || options.backUpAll));
  if (backedUp.length === 0) return;
  const name = joinPath(options.backups, options.now.replaceAll(":", ""));
  let folder = name;
  for (let attempt = 2; disk.inspect(folder).kind === "folder"; attempt++) folder = `${name}-${attempt}`;
  for (const step of backedUp) keep(`${folder}/${step.real}`, step);
  options.progress.backup = join(options.root, folder);
}

/**
 * Carries out a plan. The journal goes first and claims all that is about to be written, so after a kill at any point
 * every file is still known to be xcaf's, old or new, and the next plan finishes the job.
 */
export function commit(plan: Plan, records: Records, options: CommitOptions): void {
  const { fs, root, lock, progress } = options;
  const { steps, next, sumWrite } = plan;
  const disk = readDisk(fs, root);
  const writer = new Writer(fs, root, lock.renew);
  const journalPath = inspectOwn(disk, records.paths.journal).real;
  const writes = steps.filter(({ after }) => after);
  const deletions = steps.filter(({ action }) => action === "delete");
  const record = ({ real, text }: Pick<RecordWrite, "real" | "text">) =>
    text === undefined ? writer.remove(real) : writer.replace(real, text);

  checkUnchanged(steps, disk);
  const byFolder = new Map([...steps, ...(sumWrite ? [sumWrite] : [])].map(({ real }) => [folderOf(real), real]));
  for (const real of byFolder.values()) writer.checkWritable(real);
  const ignoreFile = inspectOwn(disk, IGNORE_FILE);
  // In the home folder, `.xcaffold/` also holds the global sources, which may well be in git.
  if (!ignoreFile.bytes && options.scope === "project") writer.replace(ignoreFile.real, "*\n");
  keepCopies(steps, writer, disk, options);

  const leftovers = (records.journal?.staged ?? []).filter((path) => disk.inspect(path).real === path);
  const staged = [...writes, ...(sumWrite ? [sumWrite] : [])].map(({ real }) => stagedPath(real));
  const journal: Journal = {
    version: 1,
    pending: [next, ...(records.journal?.pending ?? [])],
    staged: unique([...staged, ...leftovers]),
  };
  writer.replace(journalPath, JSON.stringify(journal), { flush: true });
  for (const path of leftovers) writer.remove(path);

  try {
    for (const { real } of deletions.filter(({ early }) => early)) {
      progress.touched = true;
      writer.remove(real);
      writer.prune(folderOf(real));
    }
    for (const { real, after = "", before, mode, mixed } of writes)
      writer.stage(real, after, { mode, exactMode: !!before, flush: mixed });
  } catch (error) {
    for (const path of staged) writer.remove(path);
    for (const { real, before } of writes) if (!before) writer.prune(folderOf(real), next.foundEmpty);
    if (!progress.touched) record({ real: journalPath, text: records.journal && JSON.stringify(records.journal) });
    throw error;
  }

  progress.touched = true;
  for (const { real } of writes) writer.publish(real);
  for (const { real, link, action } of steps) if (link && action === "create") writer.link(real, link);
  for (const { real, early } of deletions) if (!early) writer.remove(real);
  for (const folder of plan.vacated) if (disk.inspect(folder).real === folder) writer.prune(folder, next.foundEmpty);

  if (sumWrite) record(sumWrite);
  for (const write of plan.relayWrites) record(write);
  const isBlank = [next.targets, next.files, next.sharedFiles, next.originals, next.links].every(
    (part) => Object.keys(part).length === 0,
  );
  record({ real: inspectOwn(disk, records.paths.state).real, text: isBlank ? undefined : serialize(next) });
  writer.remove(journalPath);

  for (const { real } of plan.spent.map((path) => inspectOwn(disk, path))) {
    writer.remove(real);
    writer.prune(folderOf(real));
  }
  if (isBlank && options.scope === "project") tidyOwnFolder(writer, readDisk(fs, root));
}

/** Once nothing is applied, only backups and other people's files keep `.xcaffold/` alive. */
function tidyOwnFolder(writer: Writer, disk: Disk): void {
  if (disk.inspect(OWN_FOLDER).real !== OWN_FOLDER) return;
  const files = disk
    .filesBelow(OWN_FOLDER)
    .filter((path) => path !== IGNORE_FILE && !path.startsWith(`${OWN_FOLDER}/lock.`));
  const sessions = files.filter((path) => path.startsWith(`${OWN_FOLDER}/relay/sessions/`));
  if (files.some((path) => /^[^/]+\/state[^/]*\.json$/.test(path))) return;
  for (const path of sessions) {
    writer.remove(path);
    writer.prune(folderOf(path));
  }
  writer.prune(`${OWN_FOLDER}/relay`);
  if (files.length === sessions.length) writer.remove(IGNORE_FILE);
}
