// What xcaf wrote from earlier sources. git can bring any of it back, and someone may then edit it.
import type { Build, SharedFormat, SourceFile } from "@xcaf/core";
import { getOwn, groupBy, once, SECRETS_FILE, unique, uniqueBy } from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { CURRENT_REVISIONS, commitsChanging, filesAt, sourcesAt } from "../git/history.js";
import { versionOf } from "../plan/claim-records.js";
import { identify } from "../plan/identify.js";
import { type Rendition, readShared, recordIfSame } from "../plan/match.js";
import type { Ownership, SharedRecord } from "../records/formats.js";
import { appliedTargets, localStates } from "../records/history.js";
import { ownershipInSum, type Records } from "../records/read.js";
import { lineageOf, readRenderings } from "../records/renderings.js";
import { parseSum } from "../records/sum-file.js";
import type { BuildOptions } from "../request/request.js";
import { type Workspace, withSources } from "../sources/open.js";
import { allBuilds } from "./all-builds.js";

/** How many commits are searched for the one that gave a file its content, and how many of those are compiled. */
const COMMITS_SEARCHED = 50;
const COMMITS_COMPILED = 3;
const VERSIONS_BEFORE = 5;

interface FileVersion {
  path: string;
  bytes: Buffer;
}

/** An earlier text of an output. Its `sources` are empty where they are not known. */
export interface PastRendition extends Pick<Rendition, "path" | "content" | "sources"> {
  /** A commit's sources give it, but they may never have been applied. */
  isUnproven?: boolean;
}

/** Returns a function that gives those of `items` that have a path. */
function byPath<T extends { path: string }>(items: T[]): (path: string) => T[] {
  const groups = groupBy(items, ({ path }) => path);
  return (path) => groups.get(path) ?? [];
}

export class Past {
  /** The builds of earlier commits that `renditions` has compiled. */
  readonly tracedBuilds: Build[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly records: Records,
    private readonly disk: Disk,
    private readonly flags: BuildOptions,
  ) {}

  private readonly appliedTargets = once(() => appliedTargets(this.records));

  /** What this machine has written, newest first. */
  readonly stored = once(() => readRenderings(this.disk));

  /** What xcaf.sum says in the last commit and in the index. */
  readonly committedRecords = once(() => this.sumsAt(CURRENT_REVISIONS));

  /** What xcaf.sum has said in its latest commits. */
  readonly earlierRecords = once(() => this.sumsAt(commitsChanging(this.workspace, ["xcaf.sum"], COMMITS_SEARCHED)));

  /**
   * The servers and hooks of earlier commits that a shared file has, on disk and in git. A revoked permission is not
   * among them, since someone may well have granted it again by hand.
   */
  restoredClaims(real: string, format: SharedFormat): SharedRecord | undefined {
    const onDisk = readShared(format, this.disk.inspect(real).bytes);
    const inGit = this.committed([real]).flatMap(({ bytes }) => readShared(format, bytes) ?? []);
    const earlier = (inGit.length > 0 ? this.earlierRecords() : []).flatMap(
      ({ sharedFiles }) => getOwn(sharedFiles, real)?.claims ?? [],
    );
    const claims = earlier.filter(
      (claim) => ["mcp", "hooks"].includes(claim.surface) && onDisk?.has(claim) && inGit.some(({ has }) => has(claim)),
    );
    return claims.length > 0 ? { format, claims: uniqueBy(claims, versionOf) } : undefined;
  }

  /**
   * Whether `clean` has run on an output: a committed xcaf.sum lists it, but none of its targets is applied any more.
   * `clean` puts back what was imported, which may be far older than git's version. That version is then no proof of
   * what the file came from.
   */
  wasCleaned(path: string): boolean {
    const targetsIn = ({ files, sharedFiles }: Ownership) =>
      getOwn(files, path)?.targets ?? getOwn(sharedFiles, path)?.claims.flatMap(({ targets }) => targets) ?? [];
    const applied = this.appliedTargets();
    const sums = this.committedRecords();
    const committed = (sums.length > 0 ? sums : this.earlierRecords()).flatMap(targetsIn);
    return committed.length > 0 && !committed.some((target) => applied.includes(target));
  }

  /** Whether a source is as git has it. */
  readonly isCommitted = (path: string): boolean => this.committedSources().has(path);

  /** git is asked about all of them at once, since each question starts a process. */
  private readonly committedSources = once(() => {
    const { sources } = this.workspace;
    const versionsOf = byPath(this.committed(sources.map(({ path }) => path)));
    const isAsCommitted = ({ path, content }: SourceFile) =>
      versionsOf(path).length > 0 && versionsOf(path).every(({ bytes }) => hashOf(bytes) === hashOf(content));
    return new Set(sources.filter(isAsCommitted).map(({ path }) => path));
  });

  /** Each of these files as git would check it out. */
  committed(paths: string[]): FileVersion[] {
    const wanted = paths.flatMap((path) => CURRENT_REVISIONS.map((revision) => ({ revision, path })));
    const contents = filesAt(this.workspace, wanted);
    const found = wanted.flatMap(({ path }, index) => (contents[index] ? [{ path, bytes: contents[index] }] : []));
    return uniqueBy(found, ({ path, bytes }) => path + hashOf(bytes));
  }

  /** One file, as it was in each of this branch's latest commits that changed it. */
  earlierVersions(path: string): Buffer[] {
    return this.contentsAt(path, commitsChanging(this.workspace, [path], COMMITS_SEARCHED, "HEAD"));
  }

  /**
   * The earlier texts that the files at `paths` may have come from. Where git has a version that no record explains,
   * and `isWorthTracing` accepts it, the sources of its commit are compiled.
   */
  async renditions(
    paths: string[],
    isWorthTracing: (path: string, bytes: Buffer) => boolean,
  ): Promise<PastRendition[]> {
    const { records } = this;
    const versions = this.committed(paths);
    const current = [...localStates(records), ...ownershipInSum(records.storedSum)];
    const recorded = [...current, ...(versions.length > 0 ? this.committedRecords() : [])];
    const recordsFor = (path: string, among: Ownership[]) => among.flatMap(({ files }) => getOwn(files, path) ?? []);
    const explain =
      (among: Ownership[]) =>
      ({ path, bytes }: FileVersion) => {
        const own = identify(path, bytes, recordsFor(path, among))?.own;
        return own ? [{ path, content: own, sources: [] }] : [];
      };

    const [wanted, versionsOf] = [new Set(paths), byPath(versions)];
    const stored = this.stored().filter(({ path }) => wanted.has(path));
    const latest = new Set(uniqueBy(stored, lineageOf));
    const isInUse = (path: string, hash: string) =>
      recordsFor(path, current).some(({ rendered }) => rendered === hash) ||
      versionsOf(path).some(({ bytes }) => hashOf(bytes) === hash);
    const written = stored
      .filter((each) => latest.has(each) || isInUse(each.path, hashOf(each.text)))
      .map(({ path, sources, text }) => ({ path, sources, content: text }));

    const writtenTo = byPath(written);
    const isWritten = (path: string, bytes: Buffer) =>
      writtenTo(path).some(({ content }) => hashOf(content) === hashOf(bytes));
    const unexplained = versions.filter(
      (version) =>
        explain(recorded)(version).length === 0 &&
        !isWritten(version.path, version.bytes) &&
        isWorthTracing(version.path, version.bytes),
    );
    const history = this.historyOf(unexplained);
    const builds = await this.compile(history.bringing.slice(0, COMMITS_COMPILED));
    this.tracedBuilds.push(...builds);
    const unexplainedPaths = new Set(unexplained.map(({ path }) => path));
    const compiled = builds.flatMap(({ files }) => files.filter(({ path }) => unexplainedPaths.has(path)));
    const withProof = compiled.map((rendition) => ({
      ...rendition,
      isUnproven: !versionsOf(rendition.path).some(({ bytes }) => recordIfSame(rendition, bytes)),
    }));
    const sums = this.sumsAt(unique([...history.bringing, ...history.before.map(({ commit }) => commit)]));
    return [...written, ...withProof, ...[...versions, ...history.before].flatMap(explain([...recorded, ...sums]))];
  }

  /** One file's content in each of the revisions that have it. */
  private contentsAt(path: string, revisions: string[]): Buffer[] {
    const wanted = revisions.map((revision) => ({ revision, path }));
    return filesAt(this.workspace, wanted).flatMap((bytes) => (bytes ? [bytes] : []));
  }

  private sumsAt(revisions: string[]): Ownership[] {
    return uniqueBy(this.contentsAt("xcaf.sum", revisions), hashOf).flatMap((bytes) => {
      try {
        return ownershipInSum(parseSum("xcaf.sum", bytes));
      } catch (error) {
        if (error instanceof Stop) return [];
        throw error;
      }
    });
  }

  /** For each version: the commit that brought it, and the versions before it, of which it may be a committed edit. */
  private historyOf(versions: FileVersion[]): { bringing: string[]; before: (FileVersion & { commit: string })[] } {
    const paths = unique(versions.map(({ path }) => path));
    const commits = paths.length > 0 ? commitsChanging(this.workspace, paths, COMMITS_SEARCHED) : [];
    const wanted = paths.flatMap((path) => commits.map((revision) => ({ revision, path })));
    const contents = filesAt(this.workspace, wanted);
    const all = wanted.flatMap(({ revision: commit, path }, index) =>
      contents[index] ? [{ commit, path, bytes: contents[index] }] : [],
    );
    const historyAt = byPath(all);
    const histories = versions.map(({ path, bytes }) => {
      const own = historyAt(path);
      const index = own.findLastIndex((each) => each.bytes.equals(bytes));
      return { bringing: own[index]?.commit ?? [], before: own.slice(index + 1, index + 1 + VERSIONS_BEFORE) };
    });
    return {
      bringing: unique(histories.flatMap(({ bringing }) => bringing)),
      before: histories.flatMap(({ before }) => before),
    };
  }

  private async compile(commits: string[]): Promise<Build[]> {
    const { workspace, records, flags } = this;
    const today = new Set(workspace.sources.map(({ path }) => path));
    const isSource = (path: string) => path.startsWith("xcaf/") || today.has(path) || /^[^/]+\.xcaf$/.test(path);
    const secrets = workspace.sources.filter(({ path }) => path === SECRETS_FILE);
    const builds: Build[] = [];
    for (const commit of commits) {
      const then = withSources(workspace, [...sourcesAt(workspace, commit, isSource), ...secrets]);
      builds.push(...(await allBuilds(then, records, { switching: flags.switching })).map(({ build }) => build));
    }
    return builds;
  }
}
