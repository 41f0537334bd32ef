// What a moved user level changes in a build.
import type { Adapter, Build, Load } from "@xcaf/core";
import { expandBraces, groupBy, isAtOrBelow } from "@xcaf/core/internal";
import { absolutePath, type HomeFolders, movedPath, withSlashes } from "./folders.js";

/** Whether `glob` is for another runtime's files, and a variable has moved it for that runtime or for `target`. */
function isOutOfSight(glob: string, target: string, folders: HomeFolders): boolean {
  const owners = [...folders.runtimes.values()].filter(({ usualFolder }) => isAtOrBelow(glob, usualFolder));
  if (owners.some((owner) => owner.target === target)) return false;
  return [target, ...owners.map((owner) => owner.target)].some((id) => movedPath(folders, id, glob) !== glob);
}

/**
 * A user-level adapter as it acts in these folders. It is told where its own is, and no longer counts on another
 * runtime's file where the two now look in different places.
 */
export function inHomeFolders(adapter: Adapter, folders: HomeFolders | undefined): Adapter {
  const { id, globalLayout } = adapter;
  if (!folders || !globalLayout || ![...folders.runtimes.values()].some(({ setting }) => setting)) return adapter;
  const loads = globalLayout.loads.flatMap((load): Load[] => {
    const globs = [load.path].flat().flatMap(expandBraces);
    const path = globs.filter((glob) => !isOutOfSight(glob, id, folders));
    return path.length > 0 ? [{ ...load, path }] : [];
  });
  const layout = { ...globalLayout, loads };
  const moved = movedPath(folders, id, layout.folder);
  const movedFolder = moved === layout.folder ? undefined : withSlashes(absolutePath(folders, moved));
  return { ...adapter, layout, globalLayout: layout, render: (input) => adapter.render({ ...input, movedFolder }) };
}

function moveOutputs(build: Build, folders: HomeFolders): Build {
  /** An output of several targets becomes one for each place that they now look in. */
  const placed = <T extends { targets: string[] }>(path: string, output: T) =>
    [...groupBy(output.targets, (target) => movedPath(folders, target, path))].map(([moved, targets]) => ({
      moved,
      output: { ...output, targets },
    }));
  const files = build.files.flatMap((file) =>
    placed(file.path, file).map(({ moved, output }) => ({ ...output, path: moved })),
  );
  const sharedFiles = build.sharedFiles.flatMap((file) => {
    const claims = file.claims.flatMap((claim) => placed(file.path, claim));
    const leftOut = (file.leftOut ?? []).flatMap((claim) => placed(file.path, claim));
    const at = (path: string, all: typeof claims) => all.flatMap(({ moved, output }) => (moved === path ? output : []));
    const paths = new Set([...claims, ...leftOut].map(({ moved }) => moved));
    return [...paths].map((path) => ({ ...file, path, claims: at(path, claims), leftOut: at(path, leftOut) }));
  });
  return { ...build, files, sharedFiles };
}

const movedBuilds = new WeakMap<Build, Build>();

/** A compile with each output at its real path. One compile always gives the same build, which callers compare. */
export function withMovedOutputs<T extends { build: Build }>(compiled: T, folders: HomeFolders | undefined): T {
  if (!folders) return compiled;
  const build = movedBuilds.get(compiled.build) ?? moveOutputs(compiled.build, folders);
  movedBuilds.set(compiled.build, build);
  return { ...compiled, build };
}
