// The marked lists of personal outputs in `.git/info/exclude`. All worktrees and projects of a clone share that file, so
// each has a list of its own.

import { constants } from "node:fs";
import { dirname, join, posix } from "node:path";
import { joinPath } from "@xcaf/core/internal";
import { pathWithin } from "../disk/disk.js";
import { codeOf, type FileSystem, ifPresent } from "../disk/host.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { asPath, asPattern } from "./patterns.js";
import { findRepository, readText } from "./repository.js";

const BEGIN = "# xcaf: personal outputs of ";
const END = "# xcaf: end of personal outputs";
const LIST = new RegExp(String.raw`^${BEGIN}(.*)\r?\n((?:/.*\r?\n)*)${END}(?:\r?\n|$)`, "gm");

export const withoutExcludeLists = (rules: string): string => rules.replace(LIST, "");

export interface ExcludeList {
  /** From the project's root. */
  paths: string[];
  /** The paths in this project that only another worktree lists. */
  ofOtherWorktrees: string[];
  /** Whether it has exactly these paths, in this order, and no list is left of a worktree that is gone. */
  isCurrent(paths: string[]): boolean;
  isWritable(): boolean;
  write(paths: string[]): void;
}

/** The list of the project at `root`. Undefined outside a git repository. */
export function openExcludeList(fs: FileSystem, root: string): ExcludeList | undefined {
  const repository = findRepository(fs, root);
  if (!repository) return undefined;
  const { top, gitFolder, worktreeFolder } = repository;
  const file = join(gitFolder, "info", "exclude");
  const prefix = pathWithin(top, root) ?? "";
  // Such as `.:packages/api`, or `worktrees/fix:.`. Neither part changes when the clone is moved.
  const owner = `${pathWithin(gitFolder, worktreeFolder) || "."}:${prefix || "."}`;
  const text = readText(fs, file) ?? "";
  const exists = (path: string) => ifPresent(() => fs.statSync(path, { throwIfNoEntry: false })) !== undefined;
  const isInUse = (name: string) => exists(join(gitFolder, name.split(":")[0] ?? ""));

  const pathsListedBy = (isWanted: (name: string) => boolean) =>
    [...text.matchAll(LIST)]
      .filter(([, name = ""]) => isWanted(name))
      .flatMap(([, , lines = ""]) => lines.match(/.+/g) ?? [])
      .map((pattern) => posix.relative(`/${prefix}`, `/${asPath(pattern)}`));
  const paths = pathsListedBy((name) => name === owner);

  return {
    paths,
    ofOtherWorktrees: pathsListedBy((name) => name !== owner && isInUse(name)).filter((path) => !paths.includes(path)),
    isCurrent: (wanted) =>
      wanted.join("\n") === paths.join("\n") && pathsListedBy((name) => !isInUse(name)).length === 0,
    isWritable() {
      try {
        for (const path of [file, dirname(file), gitFolder].filter(exists).slice(0, 2))
          fs.accessSync(path, constants.W_OK);
        return true;
      } catch (error) {
        if (!codeOf(error)) throw error;
        return false;
      }
    },
    write(wanted) {
      const rest = text.replace(LIST, (list, name: string) => (name !== owner && isInUse(name) ? list : ""));
      const lines = [BEGIN + owner, ...wanted.map((path) => asPattern(joinPath(prefix, path))), END];
      const gap = rest === "" || rest.endsWith("\n") ? "" : "\n";
      const next = wanted.length > 0 ? `${rest}${gap}${lines.join("\n")}\n` : rest;
      // The file holds the user's own rules too, so it is never half written.
      const real = ifPresent(() => fs.realpathSync(file)) ?? file;
      const staged = `${real}.${process.pid}${STAGED_SUFFIX}`;
      fs.mkdirSync(dirname(real), { recursive: true });
      fs.writeFileSync(staged, next);
      fs.renameSync(staged, real);
    },
  };
}

/** Makes the list hold exactly these paths, which are sorted. */
export function setExcludeList(fs: FileSystem, root: string, paths: string[]): void {
  const list = openExcludeList(fs, root);
  if (list && !list.isCurrent(paths)) list.write(paths);
}
