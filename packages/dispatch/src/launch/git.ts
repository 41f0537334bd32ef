import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, realpathSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { ifPresent, Stop } from "@xcaf/workspace/internal";
import { dispatchProblems } from "../diagnostics/problems.js";

type Env = Record<string, string | undefined>;

/** git in one folder. Paths are never patterns. */
export class Git {
  private readonly env: Env;

  constructor(
    readonly cwd: string,
    env: Env,
  ) {
    // Set inside a git hook, these would point every command at the caller's checkout.
    this.env = {
      ...env,
      GIT_DIR: undefined,
      GIT_WORK_TREE: undefined,
      GIT_INDEX_FILE: undefined,
      GIT_LITERAL_PATHSPECS: "1",
    };
  }

  private spawn = (args: string[], input?: string, more?: Env) =>
    spawnSync("git", args, {
      cwd: this.cwd,
      env: { ...this.env, ...more },
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });

  /** Undefined if it fails. */
  ask(...args: string[]): string | undefined {
    const { status, stdout } = this.spawn(args);
    return status === 0 ? stdout.replace(/\n$/, "") : undefined;
  }

  run(args: string[], input?: string, more?: Env): string {
    const { status, stdout, stderr, error } = this.spawn(args, input, more);
    if (status !== 0)
      throw new Stop(dispatchProblems.GIT_FAILED(undefined, args[0] ?? "", error?.message ?? stderr.trim()));
    return stdout;
  }

  path = (...args: string[]) => this.run(["rev-parse", "--path-format=absolute", ...args]).trim();

  /** The path from the checkout's root to `cwd`, ending in `/` unless it is empty. Undefined outside a repository. */
  prefix = () => this.ask("rev-parse", "--show-prefix");

  /** The root of the main checkout. */
  repository = () => (this.prefix() === undefined ? this.cwd : realpathSync(dirname(this.path("--git-common-dir"))));

  /** A tree of the files as they are now, committed or not. It leaves the index alone. */
  snapshot(): string | undefined {
    if (this.prefix() === undefined) return undefined;
    const folder = mkdtempSync(join(tmpdir(), "xcaf-index-"));
    const [index, copy] = [this.path("--git-path", "index"), join(folder, "index")];
    try {
      ifPresent(() => {
        const { atime, mtime } = statSync(index);
        copyFileSync(index, copy);
        // The copy keeps the index's mtime: git rereads any file that is as new as the index, and would otherwise miss
        // an edit.
        utimesSync(copy, atime, mtime);
      });
      this.run(["add", "--all"], undefined, { GIT_INDEX_FILE: copy });
      return this.run(["write-tree"], undefined, { GIT_INDEX_FILE: copy }).trim();
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** What differs between two trees, by paths from `cwd`. The patch applies at the checkout's root. */
  changes(before: string, after: string, isAside: (path: string) => boolean): { paths: string[]; patch: string } {
    const prefix = this.prefix() ?? "";
    const diff = ["diff-tree", "-r", "--no-renames", before, after];
    const top = new Git(this.path("--show-toplevel"), this.env);
    const all = top
      .run([...diff, "--name-only", "-z"])
      .split("\0")
      .filter(Boolean);
    const fromHere = (path: string) => posix.relative(`/${prefix}`, `/${path}`);
    const excluded = all.filter((path) => isAside(fromHere(path))).map((path) => `:(exclude,literal)${path}`);
    const patch = top.run([...diff, "--patch", "--binary", "--", ".", ...excluded], undefined, {
      GIT_LITERAL_PATHSPECS: "0",
    });
    return { paths: all.map(fromHere).filter((path) => !isAside(path)), patch };
  }
}
