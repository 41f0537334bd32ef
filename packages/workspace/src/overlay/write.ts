import { folderOf, pathFault } from "@xcaf/core/internal";
import { parseStored } from "@xcaf/relay/internal";
import { bufferOf } from "../disk/content.js";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import { Writer } from "../disk/writer.js";
import { underLock, writeRecordFile } from "../records/write.js";
import { refreshRelay } from "../sessions/refresh.js";
import type { OpenOptions, Workspace } from "../sources/open.js";
import type { OverlayPlan } from "./plan.js";

/** The files that xcaf wrote in an overlay. A runtime may keep files of its own there. A stored format. */
interface OverlayIndex {
  version: 1;
  files: string[];
}

/** Writes the overlay, and the relay's files that it relies on. Sessions of one blueprint share its folder. */
export async function writeOverlay(
  workspace: Workspace,
  { folder, files }: OverlayPlan,
  options: OpenOptions,
): Promise<void> {
  const { fs, root } = workspace;
  await refreshRelay(workspace, options);
  await underLock(workspace, () => {
    const disk = readDisk(fs, root);
    const writer = new Writer(fs, root, () => {});
    const inspect = (path: string) => inspectRecordFile(disk, `${folder}/${path}`);
    const indexPath = `${folder}.json`;
    const paths = files.map(({ path }) => path);
    const earlier = parseStored<OverlayIndex>(disk.inspect(indexPath).bytes?.toString())?.files ?? [];
    for (const { real } of earlier.filter((path) => !paths.includes(path) && !pathFault(path)).map(inspect)) {
      writer.remove(real);
      writer.prune(folderOf(real));
    }
    writeRecordFile(workspace, indexPath, `${JSON.stringify({ version: 1, files: paths } satisfies OverlayIndex)}\n`);
    for (const { path, content, executable } of files) {
      const { real, bytes, mode } = inspect(path);
      // Only for this user, since a server's config may hold a secret.
      const wantedMode = executable ? 0o700 : 0o600;
      if (!bytes?.equals(bufferOf(content)) || mode !== wantedMode) writer.replace(real, content, { mode: wantedMode });
    }
  });
}
