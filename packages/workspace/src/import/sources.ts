import type { SourceFile } from "@xcaf/core";
import { isSameContent, pathFault } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import { Writer } from "../disk/writer.js";
import type { Change } from "../plan/types.js";
import type { Workspace } from "../sources/open.js";
import { EditRefused } from "./patch.js";

/** Changes to a project's sources, held in memory until all of them are known to be good. */
export class SourceChanges {
  private readonly disk;
  files = new Map<string, SourceFile>();

  constructor(private readonly workspace: Pick<Workspace, "fs" | "root">) {
    this.disk = readDisk(workspace.fs, workspace.root);
  }

  has = (path: string) => this.files.has(path) || this.disk.inspect(path).kind !== "missing";

  text = (path: string): string => `${bufferOf(this.files.get(path)?.content ?? this.disk.inspect(path).bytes ?? "")}`;

  mayEdit = (path: string) => !pathFault(path) && this.disk.inspect(path).kind !== "outside";

  edit(path: string, change: (text: string) => string | Uint8Array): void {
    if (!this.mayEdit(path)) throw new EditRefused(`its source, ${path}, lies outside the project`);
    this.files.set(path, { path, content: change(this.text(path)) });
  }

  /** A new file never takes the place of one of the user's. */
  add(file: SourceFile): void {
    const { bytes } = this.disk.inspect(file.path);
    if (bytes && isSameContent(bytes, file.content)) return;
    if (this.has(file.path))
      throw new Stop(workspaceProblems.PATH_BLOCKED({ file: file.path }, file.path, "something is already there"));
    this.files.set(file.path, file);
  }

  list = (): Change[] =>
    [...this.files.values()].flatMap(({ path, content }) => {
      const before = inspectRecordFile(this.disk, path).bytes;
      const after = bufferOf(content);
      return before?.equals(after)
        ? []
        : [{ action: before ? "update" : "create", path, targets: [], sources: [], before, after }];
    });

  /** Stages every file before it replaces any. */
  commit(): void {
    const { fs, root } = this.workspace;
    const writer = new Writer(fs, root, () => {});
    const now = readDisk(fs, root);
    const changes = this.list().map((change) => ({ ...change, ...now.inspect(change.path) }));
    for (const { path, before, bytes, real } of changes) {
      if (before ? !bytes?.equals(before) : bytes)
        throw new Stop(workspaceProblems.CHANGED_MEANWHILE({ file: path }, path));
      writer.checkWritable(real);
    }
    for (const { path, real, after = "", mode } of changes) {
      const fresh = path.endsWith(".local") ? 0o600 : this.files.get(path)?.executable ? 0o777 : undefined;
      writer.stage(real, after, { mode: mode ?? fresh, exactMode: mode !== undefined });
    }
    for (const { real } of changes) writer.publish(real);
  }
}
