import { join, resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { canonical, folderOf, hasErrors } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import { type Disk, inspectRecordFile, linkFollower, readDisk } from "../disk/disk.js";
import { acquireLock, untilIdle } from "../disk/lock.js";
import { type HomeFolders, homeFoldersOf } from "../home/folders.js";
import { withMounts } from "../home/mounts.js";
import type { Plan } from "../plan/plan.js";
import { recordPaths } from "../records/paths.js";
import { generationOf, type Records, readRecords } from "../records/read.js";
import type { Workspace } from "../sources/open.js";
import { backupFolderOf, timestamp } from "./backup.js";
import { type CommitOptions, commit } from "./commit.js";

/** An output root at one moment: all that a planner may read. */
export interface Snapshot {
  outputRoot: string;
  disk: Disk;
  records: Records;
  now: string;
  /** At user level: where each runtime's files are. */
  folders?: HomeFolders;
}

export interface Planned {
  plan?: Plan;
  diagnostics: Diagnostic[];
}

type Planner<T> = (snapshot: Snapshot) => Promise<T>;

export function outputRootOf(
  { fs, cwd, root, scope, home }: Pick<Workspace, "fs" | "cwd" | "root" | "scope" | "home">,
  outputDir: string | undefined,
): string {
  if (scope === "global" && outputDir) throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--output-dir"));
  if (scope === "global" && home) return fs.realpathSync(home);
  if (outputDir === undefined) return root;
  const folder = linkFollower(fs).follow(resolve(cwd, outputDir));
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Stop(workspaceProblems.PATH_BLOCKED({ file: outputDir }, outputDir, "it is not a folder"));
  }
  return folder;
}

/** Reads and changes one output root, alongside any number of other xcaf processes. */
export class Transaction<T> {
  readonly progress: CommitOptions["progress"] = {};

  private readonly lockFolder: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly outputRoot: string,
    private readonly planner: Planner<T>,
    private readonly paths = recordPaths(workspace.fs, workspace.root, outputRoot, workspace.project.manifest.name),
  ) {
    this.lockFolder = join(
      outputRoot,
      folderOf(inspectRecordFile(readDisk(workspace.fs, outputRoot), this.paths.state).real),
    );
  }

  private async read() {
    const folders = await homeFoldersOf(this.workspace);
    const disk = readDisk(withMounts(this.workspace.fs, folders), this.outputRoot);
    const generation = generationOf(disk, this.paths);
    const records = readRecords(disk, this.paths);
    const now = timestamp();
    return {
      generation,
      records,
      now,
      result: await this.planner({ outputRoot: this.outputRoot, disk, records, now, folders }),
    };
  }

  private isCurrent = (generation: string) =>
    generation === generationOf(readDisk(this.workspace.fs, this.outputRoot), this.paths);

  /**
   * Plans without the lock, so that a run with nothing to do touches nothing. It plans again if a commit overlapped.
   */
  async preview() {
    for (;;) {
      await untilIdle(this.workspace, this.lockFolder);
      const previewed = await this.read().catch((error: unknown) => {
        // A file that was there a moment ago has just been removed by another writer.
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
        return undefined;
      });
      if (previewed?.records.journal) await untilIdle(this.workspace, this.lockFolder);
      if (previewed && this.isCurrent(previewed.generation)) return previewed;
    }
  }

  /** Plans, asks if there is someone to ask, and commits under the lock. */
  async run(
    this: Transaction<T & Planned>,
    { backUpAll, confirm }: { backUpAll: boolean; confirm?: (planned: T) => Promise<boolean> },
  ): Promise<{ result: T; committed: boolean; declined?: boolean }> {
    const { fs, project, scope } = this.workspace;
    const isActionable = ({ plan, diagnostics }: Planned) => plan?.hasWork && !hasErrors(diagnostics);
    const backups = backupFolderOf(project.manifest);
    const seen = await this.preview();
    if (!isActionable(seen.result)) return { result: seen.result, committed: false };
    const asked = confirm && seen.result.plan?.steps.length;
    if (asked && !(await confirm(seen.result))) return { result: seen.result, committed: false, declined: true };

    const lock = await acquireLock(this.workspace, this.lockFolder);
    try {
      const { result, records, now } = !asked && this.isCurrent(seen.generation) ? seen : await this.read();
      if (!result.plan || !isActionable(result)) return { result, committed: false };
      if (confirm && outlineOf(result.plan) !== outlineOf(seen.result.plan)) {
        throw new Stop(workspaceProblems.CHANGED_MEANWHILE(undefined, "Something on disk"));
      }
      commit(result.plan, records, {
        fs: withMounts(fs, await homeFoldersOf(this.workspace)),
        root: this.outputRoot,
        lock,
        scope,
        backups,
        backUpAll,
        now,
        progress: this.progress,
      });
      return { result, committed: true };
    } finally {
      lock.release();
    }
  }
}

const outlineOf = (plan: Plan | undefined) =>
  canonical(plan?.steps.map(({ action, real, after }) => [action, real, hashOf(after ?? "")]));
