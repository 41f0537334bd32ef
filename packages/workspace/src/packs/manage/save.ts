// Writes what a pack command has decided: bundles, xcaf.lock and the project's manifest.
import { basename } from "node:path";
import { manifestText } from "@xcaf/core/internal";
import { parseDocument } from "yaml";
import { ignoreFolder } from "../../commit/backup.js";
import { underLock } from "../../commit/sources.js";
import { packSourceProblems } from "../../diagnostics/pack-sources.js";
import { Stop, workspaceProblems } from "../../diagnostics/problems.js";
import { bufferOf } from "../../disk/content.js";
import { inspectRecordFile } from "../../disk/disk.js";
import { stagedPath } from "../../disk/writer.js";
import { changeHeader, EditRefused } from "../../import/patch.js";
import { RECORDS_FOLDER } from "../../records/paths.js";
import type { Workspace } from "../../sources/open.js";
import { PACK_LOCK, type PackLock, type Pin, packLockText } from "../lock-file.js";
import { bundlePath, bundleText, PACK_STORE } from "../store.js";
import { editPackList, type PackListEdit } from "./edit-list.js";
import type { PinnedPack } from "./fetch.js";

/** With no `after`, the file is removed. */
export interface FileEdit {
  path: string;
  before?: Buffer;
  after?: string;
}

/** A splice in YAML of an unforeseen shape must not break it. */
function checkedEdit(yaml: string, edit: PackListEdit): string {
  const edited = editPackList(yaml, edit);
  if (parseDocument(edited).errors.length <= parseDocument(yaml).errors.length) return edited;
  throw new EditRefused("it is written in a form that xcaf would break");
}

/** The project's manifest after `edit`. It is made if there is none. */
export function manifestEdit(
  { project, sources, root, scope }: Workspace,
  edit: PackListEdit,
): FileEdit & { after: string } {
  const at = project.manifest.origin?.at(["packs"]);
  const path = at?.file ?? "project.xcaf";
  const written = sources.find((source) => source.path === path)?.content;
  const before = written === undefined ? undefined : bufferOf(written);
  try {
    if (before && !at) throw new EditRefused(`${path} holds no manifest of the kind project`);
    const name = scope === "global" ? scope : basename(root);
    const text = before ?? manifestText({ kind: "project", version: "1.0", name }, undefined);
    return { path, before, after: changeHeader(`${text}`, at?.line ?? 1, (yaml) => checkedEdit(yaml, edit)) };
  } catch (error) {
    if (!(error instanceof EditRefused)) throw error;
    throw new Stop(packSourceProblems.PACK_LIST_NOT_EDITABLE(at, error.message));
  }
}

/** None if the lock says this already, however it is spelled. A project with no git pack has no lock. */
export function lockEdits(lock: PackLock, pins: Pin[]): FileEdit[] {
  const isSame = !lock.hasConflict && packLockText(lock.pins) === packLockText(pins);
  if (isSame) return [];
  const text = pins.length > 0 ? packLockText(pins) : undefined;
  const after = lock.bytes?.includes("\r\n") ? text?.replaceAll("\n", "\r\n") : text;
  return [{ path: PACK_LOCK, before: lock.bytes, after }];
}

/** Every edit is staged before the first is renamed into place, in the order given. */
export async function save(workspace: Workspace, edits: FileEdit[], bundles: PinnedPack[] = []): Promise<void> {
  if (edits.length + bundles.length === 0) return;
  await underLock(workspace, (disk, writer) => {
    const writes = edits.map((edit) => ({ ...edit, ...inspectRecordFile(disk, edit.path) }));
    for (const { path, before, bytes, real } of writes) {
      if (before ? !bytes?.equals(before) : bytes)
        throw new Stop(workspaceProblems.CHANGED_MEANWHILE({ file: path }, path));
      writer.checkWritable(real);
    }
    // Rules of the user's own in .xcaffold/.gitignore may not cover the store.
    for (const folder of bundles.length > 0 ? [RECORDS_FOLDER, PACK_STORE] : []) ignoreFolder(folder, disk, writer);
    for (const bundle of bundles)
      writer.replace(inspectRecordFile(disk, bundlePath(bundle.pin)).real, bundleText(bundle));
    try {
      for (const { real, after, mode } of writes)
        if (after !== undefined) writer.stage(real, after, { mode, exactMode: true, flush: true });
    } catch (error) {
      for (const { real } of writes) writer.remove(stagedPath(real));
      throw error;
    }
    for (const { real, after } of writes) after === undefined ? writer.remove(real) : writer.publish(real);
  });
}
