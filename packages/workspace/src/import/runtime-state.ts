// A symbolic link in a skill's folder can lead to a runtime's credentials or history, past the readers' allow-lists.
import { basename, dirname, join } from "node:path";
import type { GlobalReader } from "@xcaf/core";
import { expandBraces, folderOf, isAtOrBelow, type TargetReader, unique } from "@xcaf/core/internal";
import { pathWithin } from "../disk/disk.js";
import { type HomeFolders, movedPath } from "../home/folders.js";

/** The files and folders that a reader's globs start at. Nothing else has to be looked at. */
export const startsOf = ({ paths }: GlobalReader): string[] =>
  unique(paths.flatMap(expandBraces).map((glob) => glob.replace(/\/[^/]*[*?[].*$/, "")));

/** Returns a test for whether a real path, from the home folder, is or holds what a runtime keeps for itself. */
export function runtimeStateTest(
  folders: HomeFolders,
  readers: TargetReader[],
  follow: (absolute: string) => string,
): (real: string) => boolean {
  const absolute = (target: string, usual: string) => join(folders.home, movedPath(folders, target, usual));
  const fromHome = (paths: string[]) => paths.flatMap((path) => pathWithin(folders.home, path) || []);
  const mostlyState = (reader: GlobalReader) => Object.keys(reader.onlyKeys ?? {});

  const ofRuntimes = fromHome([
    ...[...folders.runtimes.values()].map(({ target, usualFolder }) => follow(absolute(target, usualFolder))),
    ...readers.flatMap(({ adapter, reader }) => mostlyState(reader).map((path) => follow(absolute(adapter.id, path)))),
  ]);
  const config = fromHome(
    readers
      .flatMap(({ adapter, reader }) =>
        startsOf(reader).flatMap((start) => (mostlyState(reader).includes(start) ? [] : absolute(adapter.id, start))),
      )
      .map((start) => join(follow(dirname(start)), basename(start))),
  );
  // Such as an AGENTS.md that the CLAUDE.md beside it links to.
  const isInstructions = (real: string) => real.endsWith(".md") && ofRuntimes.includes(folderOf(real));
  const isConfig = (real: string) => isInstructions(real) || config.some((start) => isAtOrBelow(real, start));
  return (real) =>
    !isConfig(real) && ofRuntimes.some((folder) => isAtOrBelow(real, folder) || isAtOrBelow(folder, real));
}
