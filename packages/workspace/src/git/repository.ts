import { spawnSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import { exactHashOf } from "../disk/content.js";
import { type FileSystem, ifReadable } from "../disk/host.js";
import { ask, type Machine, type Query } from "../disk/observer.js";

const MOST_OUTPUT_BYTES = 512 * 1024 * 1024;
const TIMEOUT_MS = 30_000;

export interface Repository {
  /** The top folder of the checkout. */
  top: string;
  /** The `.git` folder, which all worktrees of one clone share. */
  gitFolder: string;
  /** This worktree's own folder in that one. For the first worktree, the same folder. */
  worktreeFolder: string;
}

export const readText = (fs: FileSystem, path: string): string | undefined =>
  ifReadable(() =>
    fs.statSync(path, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(path, "utf8") : undefined,
  );

/** The git repository that holds `folder`. It is found without running git. */
export function findRepository(fs: FileSystem, folder: string): Repository | undefined {
  // In a worktree or a submodule, `.git` is a file that names the folder.
  const pointer = /^gitdir: (.+)/.exec(readText(fs, join(folder, ".git")) ?? "")?.[1];
  const own = resolve(folder, pointer?.trim() ?? ".git");
  if (readText(fs, join(own, "HEAD")))
    return {
      top: folder,
      worktreeFolder: own,
      gitFolder: resolve(own, readText(fs, join(own, "commondir"))?.trim() ?? "."),
    };
  return folder === dirname(folder) ? undefined : findRepository(fs, dirname(folder));
}

export const gitOutput: Query<[cwd: string, input: string, ...args: string[]], Buffer | undefined> = {
  name: "git",
  ask({ env }, cwd, input, ...args) {
    // In a git hook these are relative to another folder.
    const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...inherited } = env;
    const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", "--literal-pathspecs", ...args], {
      cwd,
      input,
      // A partial clone would otherwise fetch what it lacks.
      env: { ...inherited, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_OPTIONAL_LOCKS: "0" },
      maxBuffer: MOST_OUTPUT_BYTES,
      timeout: TIMEOUT_MS,
      windowsHide: true,
    });
    return status === 0 ? stdout : undefined;
  },
  summarize: (output) => (output ? exactHashOf(output) : "failed"),
};

/** Runs a git command that only reads. Undefined if it fails, or if there is no git: xcaf then knows less. */
export const git = (machine: Machine, cwd: string, args: string[], input = ""): Buffer | undefined =>
  ask(machine, gitOutput, cwd, input, ...args);
