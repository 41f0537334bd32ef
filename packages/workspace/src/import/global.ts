// What is different about an import at user level. Readers and sources name a runtime's usual paths, so the import works
// with those, and only the disk, the records and the report have the real ones.
import { resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { globMatcher, isAtOrBelow, manifestText, type TargetReader } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type Disk, linkFollower, readDisk } from "../disk/disk.js";
import { type FileSystem, type Host, ifPresent } from "../disk/host.js";
import { type HomeFolders, movedPath, usualPath } from "../home/folders.js";
import { withMounts } from "../home/mounts.js";
import { splitByFolder } from "../home/other-folders.js";
import type { CarriedEdits } from "../plan/adoption.js";
import type { FileRecord, State } from "../records/formats.js";
import { recordPaths } from "../records/paths.js";
import { type Records, readRecords } from "../records/read.js";
import { globalHomeOf, type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";
import { appendTo } from "./append.js";
import { editHeader } from "./patch.js";
import type { SourceChanges } from "./sources.js";

/**
 * The folder of global sources, with a file system on which it is empty if it is not there. So a dry run need not make it.
 */
export function globalSourcesFolder(host: Host): { root: string; fs: FileSystem } {
  const { fs, home } = host;
  const named = globalHomeOf(host);
  if (!named || !home) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, "A home folder"));
  const root = linkFollower(fs).follow(named);
  if (ifPresent(() => fs.statSync(root))) return { root, fs };
  const isRoot = (path: string) => path === root || resolve(path) === resolve(named);
  const asIfEmpty = {
    realpathSync: (path: string) => (isRoot(path) ? root : fs.realpathSync(path)),
    readdirSync(path: string, options?: { withFileTypes: true }) {
      const list = () => fs.readdirSync(path, options as never);
      return isRoot(resolve(path)) ? (ifPresent(list) ?? []) : list();
    },
  };
  return { root, fs: { ...fs, ...asIfEmpty } as FileSystem };
}

export const readGlobalRecords = (fs: FileSystem, root: string, home: string, name?: string): Records =>
  readRecords(readDisk(fs, home), recordPaths(fs, root, home, name));

/** The global sources, of which there may be none yet. */
export const openGlobal = (options: OpenOptions): Promise<Workspace> =>
  openWorkspace(options).catch((error) => {
    if (!(error instanceof Stop) || error.diagnostics[0]?.code !== "NO_PROJECT") throw error;
    return openWorkspace({ ...options, recordsOnly: true });
  });

/** Returns a function that gives the real path for a usual one, by the runtime whose file it is. */
export function moverFor(folders: HomeFolders, readers: TargetReader[]): (path: string) => string {
  const byFolder = [...folders.runtimes.values()].sort((a, b) => b.usualFolder.length - a.usualFolder.length);
  const matchers = readers.map(({ adapter, reader }) => ({ target: adapter.id, reads: globMatcher(reader.paths) }));
  return (path) => {
    const owner = byFolder.find(({ usualFolder }) => isAtOrBelow(path, usualFolder));
    const target = (owner ?? matchers.find(({ reads }) => reads(path)))?.target;
    return target ? movedPath(folders, target, path) : path;
  };
}

/** The same records under other paths. Each still says where its file really is. */
function rekeyed(files: State["files"], keyOf: (path: string, record: FileRecord) => string): State["files"] {
  const entries = Object.entries(files).map(([path, record]) => {
    const [key, real = path] = [keyOf(path, record), record.real];
    return [key, { ...record, real: real === key ? undefined : real }];
  });
  return Object.fromEntries(entries);
}

/** The home folder and its records, by usual paths. */
export function globalView(
  { fs, root, project }: Workspace,
  folders: HomeFolders,
  readers: TargetReader[],
): { disk: Disk; records: Records } {
  const errors = readers.flatMap(({ adapter }): Diagnostic | [] => folders.runtimes.get(adapter.id)?.error ?? []);
  if (errors.length > 0) throw new Stop(...errors);
  const real = readDisk(withMounts(fs, folders), folders.home);
  const moved = moverFor(folders, readers);
  const { inUse } = splitByFolder(readGlobalRecords(fs, root, folders.home, project.manifest.name), folders);
  const byUsualPaths = (state: State): State => ({
    ...state,
    files: rekeyed(state.files, (path, { targets: [target = ""] }) => usualPath(folders, target, path)),
  });
  const { state, journal } = inUse;
  return {
    disk: { ...real, inspect: (path) => real.inspect(moved(path)) },
    records: {
      ...inUse,
      state: byUsualPaths(state),
      journal: journal && { ...journal, pending: journal.pending.map(byUsualPaths) },
    },
  };
}

/** What an import has carried back, as the state is to record it. No texts are kept: they may hold secrets. */
export const carriedByRealPaths = ({ imported }: CarriedEdits, moved: (path: string) => string): CarriedEdits => ({
  imported: { ...imported, files: rekeyed(imported.files, moved) },
  renderings: [],
});

const GLOBAL_KIND = /^kind: *["']?global\b/m;

/** The records lie among the global sources, which may well be in git, and they can hold the user's own values. */
const IGNORED_RECORDS = "/backups/\n/originals/\n/journal*.json\n/seen-warnings*.json\n/state*.json\n";

/** Lists these targets in the `global` manifest, which is made if there is none. */
export function addGlobalTargets({ sources }: Workspace, targets: string[], changes: SourceChanges): void {
  const paths = ["global.xcaf", ...sources.map(({ path }) => path).filter((path) => path.endsWith(".xcaf"))];
  const file = paths.find((path) => GLOBAL_KIND.test(changes.text(path).replace(/^\uFEFF/, "")));
  if (!file) {
    changes.add({ path: "global.xcaf", content: manifestText({ kind: "global", version: "1.0", targets }, undefined) });
    return;
  }
  changes.edit(file, (text) => {
    const line = text.slice(0, Math.max(0, text.search(GLOBAL_KIND))).split("\n").length;
    return editHeader(text, line, (document) => appendTo(document, "targets", targets));
  });
}

export function ignoreGlobalRecords(changes: SourceChanges): void {
  if (!changes.has(".gitignore")) changes.add({ path: ".gitignore", content: IGNORED_RECORDS });
}
