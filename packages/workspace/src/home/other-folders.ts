// One state has the records of every folder that a runtime's variable has named. A command sees only those of the
// folders that are in use, so the files in the others are neither drift nor due to be removed.
import { join } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { canonical, groupBy, isAtOrBelow, joinPath, sortBy, unique } from "@xcaf/core/internal";
import { homeProblems } from "../diagnostics/home.js";
import type { FolderRecord, Ownership, State } from "../records/formats.js";
import { type History, localStates } from "../records/history.js";
import { type HomeFolders, movedPath, placeOf } from "./folders.js";

const PARTS = ["files", "sharedFiles", "originals", "links"] as const;

type OutputRecords = Pick<State, (typeof PARTS)[number]>;

/** The records, of all `states`, whose paths `keeps` accepts. The first state that has one wins. */
function recordsWhere(states: OutputRecords[], keeps: (path: string) => boolean): OutputRecords {
  const parts = PARTS.map((part) => {
    const entries = states.toReversed().flatMap((state) => Object.entries(state[part]));
    return [part, Object.fromEntries(entries.filter(([path]) => keeps(path)))];
  });
  return Object.fromEntries(parts);
}

/** Each target with the paths at which it has a record. */
function pathsByTarget({ files, sharedFiles, originals, links }: OutputRecords): Map<string, string[]> {
  const owners = [
    ...[files, originals, links].flatMap((part) => Object.entries<{ targets: string[] }>(part)),
    ...Object.entries(sharedFiles).flatMap(([path, { claims, setAside = [] }]) =>
      [...claims, ...setAside].map((claim) => [path, claim] as const),
    ),
  ].flatMap(([path, { targets }]) => targets.map((target) => ({ path, target })));
  const groups = groupBy(owners, ({ target }) => target);
  return new Map([...groups].map(([target, group]) => [target, unique(group.map(({ path }) => path)).sort()]));
}

const idOf = ({ target, setting }: Pick<FolderRecord, "target" | "setting">) =>
  canonical([target, setting?.variable ?? "", setting?.folder ?? ""]);

/** The folders that these states know. A record that none lists is of the usual folder, as all were in early releases. */
function recordedFolders(states: State[], { runtimes }: HomeFolders): FolderRecord[] {
  const listed = states.flatMap(({ folders = [] }) => folders);
  const recorded = pathsByTarget(recordsWhere(states, () => true));
  const unlisted = [...recorded].map(([target, paths]): FolderRecord => {
    const known = new Set(listed.flatMap((each) => (each.target === target ? each.paths : [])));
    return { target, folder: runtimes.get(target)?.usualFolder ?? "", paths: paths.filter((path) => !known.has(path)) };
  });
  const everyPath = new Set([...recorded.values()].flat());
  return [...groupBy([...listed, ...unlisted], idOf).values()]
    .map((group) => ({
      ...group[0],
      paths: unique(group.flatMap(({ paths }) => paths.filter((path) => everyPath.has(path)))).sort(),
    }))
    .filter(({ paths }) => paths.length > 0);
}

function folderInUse(target: string, folders: HomeFolders): Omit<FolderRecord, "paths"> {
  const { setting, usualFolder = "" } = folders.runtimes.get(target) ?? {};
  return { target, setting, folder: movedPath(folders, target, usualFolder) };
}

function asCopied({ target, folder, paths }: FolderRecord, states: State[], folders: HomeFolders): Ownership {
  const { files, sharedFiles } = recordsWhere(states, (path) => paths.includes(path));
  const newFolder = folderInUse(target, folders).folder;
  const copyOf = (path: string) =>
    isAtOrBelow(path, folder) ? joinPath(newFolder, path.slice(folder.length)) : movedPath(folders, target, path);
  const moved = <T>(records: Record<string, T>, change: (record: T) => T) =>
    Object.fromEntries(
      Object.entries(records).flatMap(([path, record]) =>
        copyOf(path) === path ? [] : [[copyOf(path), change(record)]],
      ),
    );
  return {
    files: moved(files, (record) => ({ ...record, real: undefined })),
    sharedFiles: moved(sharedFiles, ({ format, created, claims }) => ({ format, created, claims })),
  };
}

export interface SplitRecords<T extends History> {
  /** The records of the folders that are in use. */
  inUse: T;
  /** For each other folder of a target that is new to its own: its records, at the paths that a copy would have there. */
  ifCopied: Ownership[];
  /** The state to store, given the one that a plan has made of those. */
  rejoin(next: State): State;
  /** What there is to say of these targets' folders. */
  noticesFor(targets: string[]): Diagnostic[];
}

/** `reached` are the paths that a build writes. Another folder's file may be among them, through a link. */
export function splitByFolder<T extends History>(
  records: T,
  folders: HomeFolders,
  reached: ReadonlySet<string> = new Set(),
): SplitRecords<T> {
  const states = localStates(records);
  const all = recordedFolders(states, folders);
  const others = all.filter((each) => idOf(each) !== idOf(folderInUse(each.target, folders)));
  const ownPaths = (target: string) =>
    new Set(all.flatMap((each) => (each.target === target && !others.includes(each) ? each.paths : [])));
  const wholeFiles = recordsWhere(states, () => true).files;
  function onlyIn({ target, setting, paths }: FolderRecord): string[] {
    const own = ownPaths(target);
    const movedTo = setting && placeOf(setting.folder, folders.home).base;
    // Such as Codex's skills, which are in one place whatever its variable says. Other records go by real paths.
    const isUnmoved = (path: string) =>
      path in wholeFiles &&
      movedPath(folders, target, path) === path &&
      (movedTo === undefined || !isAtOrBelow(path, movedTo));
    return paths.filter((path) => !own.has(path) && !reached.has(path) && !isUnmoved(path));
  }
  const hidden = new Set(others.flatMap(onlyIn));
  const visible = (state: State): State => ({ ...state, ...recordsWhere([state], (path) => !hidden.has(path)) });
  const { state, journal } = records;

  function rejoin(next: State): State {
    const kept = recordsWhere(states, (path) => hidden.has(path));
    const joined = { ...next, ...recordsWhere([next, kept], () => true) };
    const inUse = [...pathsByTarget(next)].map(([target, paths]) => ({ ...folderInUse(target, folders), paths }));
    const known = recordedFolders([{ ...joined, folders: [...others, ...inUse] }], folders);
    // A target counts as applied for as long as any folder has files of it.
    const keptByTarget = pathsByTarget(kept);
    const stillApplied = Object.entries(state.targets).filter(([id]) => keptByTarget.has(id));
    return {
      ...joined,
      targets: { ...Object.fromEntries(stillApplied), ...next.targets },
      project: next.project ?? (hidden.size > 0 ? state.project : undefined),
      folders: known.some(({ setting }) => setting) ? sortBy(known, idOf) : undefined,
    };
  }

  function noticesFor(targets: string[]): Diagnostic[] {
    return unique(targets).flatMap((target) => {
      const { label = target, error, setting: current, usualFolder = "" } = folders.runtimes.get(target) ?? {};
      if (error) return [{ ...error, target }];
      const left = others.filter((each) => each.target === target && each.paths.some((path) => hidden.has(path)));
      return left.flatMap(({ setting }) => {
        const where = setting?.folder ?? join(folders.home, usualFolder);
        // Its records stay, since a folder may be on a disk that is not always there.
        if (!folders.exists(where)) return [];
        const how = setting ? `with ${setting.variable} set to that folder` : `without ${current?.variable}`;
        return { ...homeProblems.OTHER_FOLDER_KEPT(undefined, label, where, how), target };
      });
    });
  }

  const inUse = {
    ...records,
    state: visible(state),
    journal: journal && { ...journal, pending: journal.pending.map(visible) },
  };
  const isNewHere = ({ target }: FolderRecord) =>
    [...ownPaths(target)].every((path) => !isAtOrBelow(path, folderInUse(target, folders).folder));
  const ifCopied = others.filter(isNewHere).map((each) => asCopied(each, states, folders));
  return { inUse, ifCopied, rejoin, noticesFor };
}
