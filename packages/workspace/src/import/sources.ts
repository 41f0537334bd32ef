import type { SourceFile } from "@xcaf/core";
import { isSameContent, pathFault } from "@xcaf/core/internal";
import { commitSources, type SourceCommitOptions } from "../commit/sources.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import type { Change } from "../plan/types.js";
import type { Workspace } from "../sources/open.js";
import { howToOverride, isFromPacks } from "../sources/pack-outputs.js";
import { EditRefused } from "./patch.js";

/** Changes to a project's sources, held in memory until all of them are known to be good. */
export class SourceChanges {
  private readonly disk;
  files = new Map<string, SourceFile>();
  /** Goes up with every change. */
  version = 0;

  constructor(private readonly workspace: Workspace) {
    this.disk = readDisk(workspace.fs, workspace.root);
  }

  has = (path: string) => this.files.has(path) || this.disk.inspect(path).kind !== "missing";

  text = (path: string): string => `${bufferOf(this.files.get(path)?.content ?? this.disk.inspect(path).bytes ?? "")}`;

  isInPack = (path: string) => isFromPacks(this.workspace.project, [path]);

  mayEdit = (path: string) => !this.isInPack(path) && !pathFault(path) && this.disk.inspect(path).kind !== "outside";

  edit(path: string, change: (text: string) => string | Uint8Array): void {
    if (this.isInPack(path)) throw new EditRefused(`it ${howToOverride(this.workspace.project, path)}`);
    if (!this.mayEdit(path)) throw new EditRefused(`its source, ${path}, lies outside the project`);
    const executable = ((this.disk.inspect(path).mode ?? 0) & 0o100) !== 0 || this.files.get(path)?.executable;
    this.files.set(path, { path, content: change(this.text(path)), executable });
    this.version++;
  }

  /** A new file never takes the place of one of the user's. */
  add(file: SourceFile): void {
    const { bytes } = this.disk.inspect(file.path);
    if (bytes && isSameContent(bytes, file.content)) return;
    if (this.has(file.path))
      throw new Stop(workspaceProblems.PATH_BLOCKED({ file: file.path }, file.path, "something is already there"));
    this.files.set(file.path, file);
    this.version++;
  }

  list = (): Change[] =>
    [...this.files.values()].flatMap(({ path, content }) => {
      const before = inspectRecordFile(this.disk, path).bytes;
      const after = bufferOf(content);
      return before?.equals(after)
        ? []
        : [{ action: before ? "update" : "create", path, targets: [], sources: [], before, after }];
    });

  /** Returns a function that undoes every change made after this call. */
  checkpoint(): () => void {
    const earlier = new Map(this.files);
    return () => {
      this.files = earlier;
      this.version++;
    };
  }

  /** Writes the changes as `commitSources` does. */
  commit(options: SourceCommitOptions): Promise<{ backup?: string }> {
    const writes = this.list().map(({ path, before, after = Buffer.of() }) => ({
      path,
      before,
      after,
      executable: this.files.get(path)?.executable,
    }));
    return commitSources(this.workspace, writes, options);
  }
}
