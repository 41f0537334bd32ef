import { join } from "node:path";
import type { Scope } from "@xcaf/core";
import { folderOf, unique } from "@xcaf/core/internal";
import { DEFAULT_CHOICE, RELAY_FOLDER, SESSIONS_FOLDER } from "@xcaf/relay/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type Disk, inspectRecordFile, readDisk } from "../disk/disk.js";
import type { FileSystem } from "../disk/host.js";
import type { Lock } from "../disk/lock.js";
import { stagedPath, Writer } from "../disk/writer.js";
import { addCloneSettings } from "../git/clone-settings.js";
import { setExcludeList } from "../git/exclude-list.js";
import type { Plan, RecordWrite } from "../plan/plan.js";
import type { Step } from "../plan/types.js";
import type { Journal, SharedRecord } from "../records/formats.js";
import { CACHE_FOLDER, IGNORE_FILE, OVERLAYS_FOLDER, RECORDS_FOLDER } from "../records/paths.js";
import { type Records, serialize } from "../records/read.js";
import { addRenderings, RENDERINGS_FOLDER } from "../records/renderings.js";
import { forgetSeenWarnings } from "../records/seen-warnings.js";
import { backUp, ignoreFolder, keepCopy } from "./backup.js";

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

/**
 * Stops if a file has changed since the plan read it. The lock keeps out other xcaf processes, but not people or
 * runtimes.
 */
function checkUnchanged(steps: Step[], disk: Disk): void {
  for (const { path, real, before, link, action } of steps) {
    const followed = disk.inspect(real);
    const found = link ? followed : (followed.stub ?? followed);
    const isSameFile = found.real === real && (before ? found.bytes?.equals(before) : !found.bytes);
    const isSameLink = action === "delete" ? found.link === link : !found.link && !found.bytes;
    if (!(link ? isSameLink : isSameFile)) throw new Stop(workspaceProblems.CHANGED_MEANWHILE({ file: path }, path));
  }
}

function keepCopies({ steps, backUps = [] }: Plan, writer: Writer, disk: Disk, options: CommitOptions): void {
  for (const { real, original } of steps) if (original) keepCopy(original.keptAt, { ...original, real }, disk, writer);
  const copies = steps.flatMap(({ real, before, forced }) =>
    before && (forced || options.backUpAll) ? [{ real, bytes: before }] : [],
  );
  const folder = backUp([...copies, ...backUps], options.backups, options.now, disk, writer);
  if (folder) options.progress.backup = join(options.root, folder);
}

const holdsUsersValues = ({ claims, setAside, earlier }: SharedRecord) =>
  Boolean(setAside ?? earlier) || claims.some(({ original }) => original !== undefined);

/**
 * Carries out a plan. The journal goes first and claims all that is about to be written, so after a kill at any point
 * every file is still known to be xcaf's, old or new, and the next plan finishes the job.
 */
export function commit(plan: Plan, records: Pick<Records, "paths" | "journal">, options: CommitOptions): void {
  const { fs, root, lock, progress } = options;
  const { steps, next, sumWrite } = plan;
  const disk = readDisk(fs, root);
  const writer = new Writer(fs, root, lock.renew);
  const journalPath = inspectRecordFile(disk, records.paths.journal).real;
  const writes = steps.filter(({ after }) => after);
  const deletions = steps.filter(({ action }) => action === "delete");
  const record = ({ real, text }: Pick<RecordWrite, "real" | "text">) =>
    text === undefined ? writer.remove(real) : writer.replace(real, text);

  checkUnchanged(steps, disk);
  const byFolder = new Map([...steps, ...(sumWrite ? [sumWrite] : [])].map(({ real }) => [folderOf(real), real]));
  for (const real of byFolder.values()) writer.checkWritable(real);
  addCloneSettings(fs, root);
  // A personal output is listed before it exists, and until it is gone.
  if (plan.excludes) setExcludeList(fs, root, plan.excludes.meanwhile);
  // In the home folder, `.xcaffold/` also holds the global sources, which may well be in git.
  if (options.scope === "project") ignoreFolder(RECORDS_FOLDER, disk, writer);
  keepCopies(plan, writer, disk, options);

  const leftovers = (records.journal?.staged ?? []).filter((path) => disk.inspect(path).real === path);
  const staged = [...writes, ...(sumWrite ? [sumWrite] : [])].map(({ real }) => stagedPath(real));
  const journal: Journal = {
    version: 1,
    pending: [next, ...(records.journal?.pending ?? [])],
    staged: unique([...staged, ...leftovers]),
  };
  // The user's own values, which the records may hold, can be secrets.
  const mode = Object.values(next.sharedFiles).some(holdsUsersValues) ? 0o600 : undefined;
  writer.replace(journalPath, JSON.stringify(journal), { mode, flush: true });
  for (const path of leftovers) writer.remove(path);

  try {
    for (const { real } of deletions.filter(({ beforeWrites }) => beforeWrites)) {
      progress.touched = true;
      writer.remove(real);
      writer.prune(folderOf(real));
    }
    for (const { real, after = "", before, mode, holdsUserKeys } of writes)
      writer.stage(real, after, { mode, exactMode: !!before, flush: holdsUserKeys });
    addRenderings(plan.renderings, disk, writer);
  } catch (error) {
    for (const path of staged) writer.remove(path);
    for (const { real, before } of writes) if (!before) writer.prune(folderOf(real), next.foundEmpty);
    if (!progress.touched) record({ real: journalPath, text: records.journal && JSON.stringify(records.journal) });
    throw error;
  }

  progress.touched = true;
  for (const { real } of writes) writer.publish(real);
  for (const { real, link, isStub, action } of steps) {
    if (link && action === "create") isStub ? writer.replace(real, link) : writer.link(real, link);
  }
  for (const { real, beforeWrites } of deletions) if (!beforeWrites) writer.remove(real);
  for (const folder of plan.emptiedFolders)
    if (disk.inspect(folder).real === folder) writer.prune(folder, next.foundEmpty);

  if (plan.excludes) setExcludeList(fs, root, plan.excludes.afterwards);
  if (sumWrite) record(sumWrite);
  for (const write of plan.relayWrites) record(write);
  const isBlank = [next.targets, next.files, next.sharedFiles, next.originals, next.links].every(
    (part) => Object.keys(part).length === 0,
  );
  const statePath = inspectRecordFile(disk, records.paths.state).real;
  if (isBlank) writer.remove(statePath);
  else writer.replace(statePath, serialize(next), { mode });
  writer.remove(journalPath);
  if (isBlank) forgetSeenWarnings(records.paths, disk, writer);

  for (const { real } of plan.restoredOriginals.map((path) => inspectRecordFile(disk, path))) {
    writer.remove(real);
    writer.prune(folderOf(real));
  }
  if (isBlank && options.scope === "project") tidyOwnFolder(writer, readDisk(fs, root));
}

/** Once nothing is applied, only backups and other people's files keep `.xcaffold/` alive. */
function tidyOwnFolder(writer: Writer, disk: Disk): void {
  if (disk.inspect(RECORDS_FOLDER).real !== RECORDS_FOLDER) return;
  const files = disk
    .filesBelow(RECORDS_FOLDER)
    .filter((path) => path !== IGNORE_FILE && !path.startsWith(`${RECORDS_FOLDER}/lock.`));
  const spare = files.filter(
    (path) =>
      path === DEFAULT_CHOICE ||
      [SESSIONS_FOLDER, RENDERINGS_FOLDER, OVERLAYS_FOLDER, CACHE_FOLDER].some((folder) =>
        path.startsWith(`${folder}/`),
      ),
  );
  if (files.some((path) => /^[^/]+\/state[^/]*\.json$/.test(path))) return;
  for (const path of spare) {
    writer.remove(path);
    writer.prune(folderOf(path));
  }
  writer.prune(RELAY_FOLDER);
  if (files.length === spare.length) writer.remove(IGNORE_FILE);
}
