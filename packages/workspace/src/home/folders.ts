// Where each runtime's user level is. Adapters and sources name the usual paths, and plans and records the real ones.
import { isAbsolute, join, sep } from "node:path";
import type { Adapter, Diagnostic } from "@xcaf/core";
import { isAtOrBelow, joinPath, labelOf, outputPathFault } from "@xcaf/core/internal";
import { homeProblems } from "../diagnostics/home.js";
import { Stop } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import { linkFollower, pathWithin } from "../disk/disk.js";
import { type Host, ifReadable } from "../disk/host.js";
import { OVERLAYS_FOLDER } from "../records/paths.js";
import type { Workspace } from "../sources/open.js";

/** A file or folder that a variable has moved. Both paths are from the home folder. */
export interface Move {
  usual: string;
  moved: string;
}

/**
 * A folder outside the home folder. Every path that xcaf plans or records is below the output root, so this one gets a
 * name there, and `withMounts` leads that name to it.
 */
export interface Mount {
  name: string;
  folder: string;
}

export interface RuntimeHome {
  target: string;
  label: string;
  /** The `folder` of its user-level layout. */
  usualFolder: string;
  /** Empty unless a variable moves something. */
  moves: Move[];
  /** That variable, with the real path of the folder that it names. */
  setting?: { variable: string; folder: string };
  mount?: Mount;
  error?: Diagnostic;
}

export interface HomeFolders {
  /** The home folder's real path. */
  home: string;
  runtimes: Map<string, RuntimeHome>;
  mounts: Mount[];
  /** Takes an absolute path. */
  exists(folder: string): boolean;
}

export const withSlashes = (path: string): string => path.split(sep).join("/");

/** Where one of a target's usual paths really is, from the home folder. */
export function movedPath({ runtimes }: HomeFolders, target: string, path: string): string {
  const move = runtimes.get(target)?.moves.find(({ usual }) => isAtOrBelow(path, usual));
  return move ? joinPath(move.moved, path.slice(move.usual.length)) : path;
}

/** The reverse of `movedPath`. */
export function usualPath({ runtimes }: HomeFolders, target: string, path: string): string {
  // A file may have moved into a folder that has moved too.
  const nearestFirst = runtimes.get(target)?.moves.toSorted((a, b) => b.moved.length - a.moved.length);
  const move = nearestFirst?.find(({ moved }) => isAtOrBelow(path, moved));
  return move ? joinPath(move.usual, path.slice(move.moved.length)) : path;
}

/** A path from the home folder as an absolute one. */
export function absolutePath({ home, mounts }: HomeFolders, path: string): string {
  const mount = mounts.find(({ name }) => isAtOrBelow(path, name));
  return mount ? join(mount.folder, path.slice(mount.name.length)) : join(home, path);
}

function whyUnusable(value: string, { fs }: Host): string | undefined {
  if (value.startsWith("~")) return "whose ~ no shell has expanded";
  if (!isAbsolute(value)) return "a relative path, which means another folder wherever the runtime starts";
  return fs.statSync(value, { throwIfNoEntry: false })?.isDirectory() === false ? "which is not a folder" : undefined;
}

/** A real folder as a path from the home folder or, if it has none that xcaf may write to, as a mount's name. */
export function placeOf(folder: string, home: string): { base: string; mount?: Mount } {
  const inside = pathWithin(home, folder);
  if (inside === "" || (inside !== undefined && !outputPathFault(inside))) return { base: inside };
  const name = `.xcaf-outside-${hashOf(folder).slice(7, 19)}`;
  return { base: name, mount: { name, folder } };
}

function runtimeHomeOf(adapter: Adapter, usualFolder: string, home: string, host: Host): RuntimeHome {
  const unmoved = { target: adapter.id, label: labelOf(adapter), usualFolder, moves: [] };
  // In a session that `start` began, a variable may name that session's overlay.
  const isUsers = (value = "") => value !== "" && !withSlashes(value).includes(`/${OVERLAYS_FOLDER}/`);
  const variable = adapter.homeVariables?.find(({ name }) => isUsers(host.env[name]));
  if (!variable) return unmoved;
  const value = host.env[variable.name] ?? "";
  const why = whyUnusable(value, host);
  if (why) return { ...unmoved, error: homeProblems.HOME_VARIABLE_INVALID(undefined, variable.name, value, why) };

  const { follow } = linkFollower(host.fs);
  const folder = follow(value);
  const { base, mount } = placeOf(folder, home);
  const moves = Object.entries(variable.moves)
    .filter(([usual, to]) => mount || follow(join(home, usual)) !== follow(join(folder, to)))
    .map(([usual, to]) => ({ usual, moved: joinPath(base, to) }));
  if (moves.length === 0) return unmoved;
  return { ...unmoved, moves, setting: { variable: variable.name, folder }, mount };
}

async function readHomeFolders(workspace: Workspace, home: string): Promise<HomeFolders> {
  const { catalog } = workspace;
  const runtimes = new Map<string, RuntimeHome>();
  for (const id of new Set(catalog.names.values())) {
    // A broken adapter is reported to the command that uses it.
    const adapter = await catalog
      .load(id)
      .catch((error) => (error instanceof Stop ? undefined : Promise.reject(error)));
    if (adapter?.globalLayout) runtimes.set(id, runtimeHomeOf(adapter, adapter.globalLayout.folder, home, workspace));
  }
  const mounts = [...runtimes.values()].flatMap(({ mount }) => mount ?? []);
  return { home, runtimes, mounts, exists: (folder) => ifReadable(() => workspace.fs.statSync(folder)) !== undefined };
}

const known = new WeakMap<Workspace["catalog"], Promise<HomeFolders>>();

/** Undefined for a project. */
export async function homeFoldersOf(workspace: Workspace): Promise<HomeFolders | undefined> {
  const { scope, catalog, fs, home } = workspace;
  if (scope !== "global" || !home) return undefined;
  const folders = known.get(catalog) ?? readHomeFolders(workspace, fs.realpathSync(home));
  known.set(catalog, folders);
  return folders;
}
