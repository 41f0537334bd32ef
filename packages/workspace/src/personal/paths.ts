// Which paths are one user's own, and which can take a personal output.
import { getOwn, joinPath, once, type PathCheck, unique } from "@xcaf/core/internal";
import { pathWithin, readDisk } from "../disk/disk.js";
import type { Host } from "../disk/host.js";
import { openExcludeList } from "../git/exclude-list.js";
import { trackedFiles } from "../git/history.js";
import { EVERY_FILE, gitignoreTest, type IgnoreTest, keptOutOfGit } from "../git/ignore.js";
import { findRepository } from "../git/repository.js";
import { type History, localStates } from "../records/history.js";
import { readProjectRecords } from "../records/read.js";

/** The personal outputs that are there now. git's list still has them after `.xcaffold/` has been deleted. */
export const personalOutputs = ({ fs, root }: Pick<Host, "fs"> & { root: string }, history: History): string[] =>
  unique([
    ...localStates(history).flatMap(({ personal = [] }) => personal),
    ...(openExcludeList(fs, root)?.paths ?? []),
  ]);

/** Returns a function that says why git could not be kept from adding a file, if it could not. */
function hidingCheck(host: Host & { root: string }, isIgnored: IgnoreTest): (path: string) => string | undefined {
  const { fs, root } = host;
  const top = findRepository(fs, root)?.top;
  if (!top) return () => undefined;
  const tracked = once(() => new Set(trackedFiles(host)));
  // As if the exclude file named every file. A .gitignore outranks it.
  const wouldBeIgnored = gitignoreTest(fs, top, [EVERY_FILE]);
  const isWritable = once(() => openExcludeList(fs, root)?.isWritable());
  return (path) => {
    if (tracked().has(path)) return "is tracked by git";
    if (!wouldBeIgnored(joinPath(pathWithin(top, root) ?? "", path)))
      return "is let into git by a `!` line in a .gitignore";
    return isWritable() || isIgnored(path) ? undefined : "cannot be hidden from git while .git is read-only";
  };
}

/** What git and the disk have against a personal output at a path. */
export function pathCheckOf(host: Host & { root: string }): PathCheck {
  const disk = readDisk(host.fs, host.root);
  const records = readProjectRecords(host);
  const ownership = [...localStates(records), ...(records.sum ? [records.sum] : [])];
  const personal = new Set(personalOutputs(host, records));
  const isIgnored = keptOutOfGit(host, host.root);
  const whyNotHidden = hidingCheck(host, isIgnored);
  const wasMadeByXcaf = (path: string) =>
    personal.has(path) ||
    ownership.some(({ files, sharedFiles }) => getOwn(files, path) ?? getOwn(sharedFiles, path)?.created);

  return (path, use) => {
    const { real, kind } = disk.inspect(path);
    if (kind === "outside") return "leads outside the project";
    const why = whyNotHidden(real);
    if (why || kind !== "file" || use === "local" || [path, real].some(wasMadeByXcaf)) return why;
    if (use === "whole") return "is a file that xcaf did not write";
    return isIgnored(real) ? undefined : "is a file that git would add";
  };
}
