// Fetches commits into a bare repository that lasts for one command. Nothing is checked out.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packSourceProblems } from "../../diagnostics/pack-sources.js";
import { Stop } from "../../diagnostics/problems.js";
import type { Host } from "../../disk/host.js";
import { findRepository } from "../../git/repository.js";
import { type GitCaller, type GitOutcome, type GitStreams, runGit } from "./git.js";

const COMMIT_ID = /^[0-9a-f]{7,64}$/i;
const EVERY_REF = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
/** How far back an update looks for the commit that it starts from. */
const LOG_DEPTH = 100;
/** About 200,000 entries. A commit of a few kilobytes can hold billions, by using one folder many times. */
const MOST_LISTING_BYTES = 20 * 1024 * 1024;

export type Fetcher = GitCaller & Pick<Host, "fs"> & { root: string };

/** Inside the project's own .git, the user's settings for that place (`includeIf "gitdir:..."`) apply. */
function scratchFolder({ fs, root }: Fetcher): string {
  const makeIn = (parent: string) => mkdtempSync(join(parent, "xcaf-fetch-"));
  try {
    return makeIn(findRepository(fs, root)?.gitFolder ?? tmpdir());
  } catch {
    return makeIn(tmpdir());
  }
}

export class Remote {
  private hash = "sha1";
  private isShallow = false;

  private constructor(
    private readonly fetcher: Fetcher,
    readonly url: string,
    private readonly scratch: string,
  ) {}

  /** `url` has passed `parseSource`. */
  static async with<T>(fetcher: Fetcher, url: string, work: (remote: Remote) => Promise<T>): Promise<T> {
    const remote = new Remote(fetcher, url, scratchFolder(fetcher));
    try {
      await remote.create();
      return await work(remote);
    } finally {
      rmSync(remote.scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private run(args: string[], streams?: GitStreams): Promise<GitOutcome> {
    const env = { ...this.fetcher.env, GIT_DEFAULT_HASH: this.hash };
    return runGit({ ...this.fetcher, env }, [`--git-dir=${join(this.scratch, this.hash)}`, ...args], streams);
  }

  private outputOf(outcome: GitOutcome): Buffer {
    if (outcome.ok) return outcome.stdout;
    throw new Stop(packSourceProblems.PACK_FETCH_FAILED(undefined, this.url, outcome.why));
  }

  /** What a git command prints. Its failure ends the command of xcaf. */
  async git(args: string[], input?: string): Promise<Buffer> {
    return this.outputOf(await this.run(args, { input }));
  }

  /** What `ls-tree` says of all that is on the way to `folder`, and in it. Undefined if that is too much to read. */
  async listTree(commit: string, folder: string): Promise<string | undefined> {
    const args = ["ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit, "--", folder || "."];
    const outcome = await this.run(args, { mostBytes: MOST_LISTING_BYTES });
    return !outcome.ok && outcome.isTooLong ? undefined : `${this.outputOf(outcome)}`;
  }

  private create = () => this.git(["init", "--quiet", "--bare", "--template="]);

  private async fetch(refs: string[], depth?: number): Promise<GitOutcome> {
    const extent = depth ? [`--depth=${depth}`] : this.isShallow ? ["--unshallow"] : [];
    const flags = ["--quiet", "--no-tags", "--no-recurse-submodules", "--update-head-ok", ...extent];
    const outcome = await this.run(["fetch", ...flags, "--", this.url, ...refs]);
    if (outcome.ok) this.isShallow = depth !== undefined;
    else if (depth && /does not support shallow/.test(outcome.why)) return this.fetch(refs);
    else if (this.hash === "sha1" && /mismatched algorithms/.test(outcome.why)) {
      this.hash = "sha256";
      await this.create();
      return this.fetch(refs, depth);
    }
    return outcome;
  }

  private async commitOf(revision: string): Promise<string | undefined> {
    const outcome = await this.run(["rev-parse", "--verify", "--quiet", `${revision}^{commit}`]);
    return outcome.ok ? `${outcome.stdout}`.trim() : undefined;
  }

  /** The names of its branches and tags. */
  async refs(): Promise<string[]> {
    const listing = `${await this.git(["ls-remote", "--heads", "--tags", "--refs", "--", this.url])}`;
    return [...listing.matchAll(/\trefs\/(?:heads|tags)\/(.+)/g)].map(([, name]) => name as string);
  }

  /** Fetches the commit that a branch, a tag or an id stands for now, and returns its full id. */
  async fetchRef(ref = "HEAD"): Promise<string> {
    const outcome = await this.fetch([ref], 1);
    const mayBeId = COMMIT_ID.test(ref);
    if (!outcome.ok && !mayBeId && !/couldn't find remote ref/i.test(outcome.why)) this.outputOf(outcome);
    const commit = outcome.ok ? await this.commitOf("FETCH_HEAD") : mayBeId && (await this.searchHistory(ref));
    if (commit) return commit;
    throw new Stop(packSourceProblems.PACK_REF_UNKNOWN(undefined, this.url, ref, await this.refs()));
  }

  /** Fetches one commit, and says whether the repository still has it. */
  async fetchCommit(commit: string): Promise<boolean> {
    if (!(await this.commitOf(commit))) await this.fetch([commit], 1);
    return ((await this.commitOf(commit)) ?? (await this.searchHistory(commit))) === commit;
  }

  /** For a short id, or a server that hands out no commit by its id. */
  private async searchHistory(id: string): Promise<string | undefined> {
    this.outputOf(await this.fetch(EVERY_REF));
    return this.commitOf(id);
  }

  /** The commits after `from` that touch `path`, newest first. None if `from` is not among the latest before `to`. */
  async commitsBetween(from: string, to: string, ref = "HEAD", path = ""): Promise<string[]> {
    if (this.isShallow) await this.fetch([ref], LOG_DEPTH);
    if (!(await this.run(["merge-base", "--is-ancestor", from, to])).ok) return [];
    const log = await this.git(["rev-list", "--oneline", "--no-merges", `${from}..${to}`, "--", path || "."]);
    return `${log}`.split("\n").filter(Boolean);
  }
}
