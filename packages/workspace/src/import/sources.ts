import type { Location, SourceFile } from "@xcaf/core";
import { isSameContent, pathFault } from "@xcaf/core/internal";
import type { Document } from "yaml";
import { commitSources, type SourceCommitOptions } from "../commit/sources.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import type { Change } from "../plan/types.js";
import type { Workspace } from "../sources/open.js";
import { howToOverride, isFromPacks } from "../sources/pack-outputs.js";
import { EditRefused, editHeader, lineAfterEdits } from "./patch.js";

/** One change to a source, with what it replaced among the changes. */
export interface SourceEdit {
  path: string;
  earlier?: SourceFile;
}

/** Edits the header at a place in the sources. It throws an `EditRefused`. */
export type HeaderEditor = (at: Location, edit: (document: Document) => void) => void;

/** Changes to a project's sources, held in memory until all of them are known to be good. */
export class SourceChanges {
  private readonly disk;
  private readonly log: SourceEdit[] = [];
  private readonly undone = new Set<SourceEdit>();
  readonly files = new Map<string, SourceFile>();
  /** Goes up with every change. */
  version = 0;

  constructor(private readonly workspace: Workspace) {
    this.disk = readDisk(workspace.fs, workspace.root);
  }

  has = (path: string) => this.files.has(path) || this.disk.inspect(path).kind !== "missing";

  text = (path: string): string => this.textOf(path, this.files.get(path));

  private textOf = (path: string, changed?: SourceFile) =>
    `${bufferOf(changed?.content ?? this.disk.inspect(path).bytes ?? "")}`;

  isInPack = (path: string) => isFromPacks(this.workspace.project, [path]);

  mayEdit = (path: string) => !this.isInPack(path) && !pathFault(path) && this.disk.inspect(path).kind !== "outside";

  edit(path: string, change: (text: string) => string | Uint8Array): void {
    if (this.isInPack(path)) throw new EditRefused(`it ${howToOverride(this.workspace.project, path)}`);
    if (!this.mayEdit(path)) throw new EditRefused(`its source, ${path}, lies outside the project`);
    const executable = ((this.disk.inspect(path).mode ?? 0) & 0o100) !== 0 || this.files.get(path)?.executable;
    this.write({ path, content: change(this.text(path)), executable });
  }

  /** An editor for places in the sources as they are now. It still finds a header after edits have moved its lines. */
  headerEditor(): HeaderEditor {
    const mark = this.mark();
    return ({ file, line = 1 }, edit) =>
      this.edit(file, (text) => {
        const firstWrite = this.writesSince(mark).find(({ path }) => path === file);
        const earlier = firstWrite ? this.textOf(file, firstWrite.earlier) : text;
        return editHeader(text, lineAfterEdits(earlier, text, line), edit);
      });
  }

  /** A new file never takes the place of one of the user's. */
  add(file: SourceFile): void {
    const { bytes } = this.disk.inspect(file.path);
    if (bytes && isSameContent(bytes, file.content)) return;
    if (this.has(file.path))
      throw new Stop(workspaceProblems.PATH_BLOCKED({ file: file.path }, file.path, "something is already there"));
    this.write(file);
  }

  private write(file: SourceFile): void {
    this.log.push({ path: file.path, earlier: this.files.get(file.path) });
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

  /** The present moment, for `writesSince`. */
  mark = () => this.log.length;

  writesSince = (mark: number): SourceEdit[] => this.log.slice(mark).filter((write) => !this.undone.has(write));

  /** No other write to one of their files may have followed them. */
  undo(writes: SourceEdit[]): void {
    for (const write of writes.toReversed()) {
      if (write.earlier) this.files.set(write.path, write.earlier);
      else this.files.delete(write.path);
      this.undone.add(write);
      this.version++;
    }
  }

  /** Lists the files that were first changed after `mark` in the order of `paths`. */
  listInOrder(mark: number, paths: string[]): void {
    const newlyChanged = new Set(this.writesSince(mark).flatMap(({ path, earlier }) => (earlier ? [] : path)));
    for (const path of paths.filter((each) => newlyChanged.has(each))) {
      const file = this.files.get(path) as SourceFile;
      this.files.delete(path);
      this.files.set(path, file);
    }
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
