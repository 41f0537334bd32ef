// The record of which warnings an apply has shown. Losing it only shows them again, so no fault here is reported.
import { canonical, once } from "@xcaf/core/internal";
import * as z from "zod/mini";
import { diagnosticsOf } from "../diagnostics/problems.js";
import { type Disk, readDisk } from "../disk/disk.js";
import type { FileSystem } from "../disk/host.js";
import { Writer } from "../disk/writer.js";
import type { RecordPaths } from "./paths.js";
import { readRecord, serialize } from "./read.js";

const schema = once(() =>
  z.object({
    version: z.literal(1),
    shown: z.array(
      z.object({ blueprint: z.optional(z.string()), target: z.optional(z.string()), hashes: z.array(z.string()) }),
    ),
  }),
);

/** The warnings that the last apply of one blueprint gave for one target, or for none. */
export type ShownWarnings = z.infer<ReturnType<typeof schema>>["shown"][number];

interface SeenFile {
  fs: FileSystem;
  root: string;
  path: string;
}

interface StoredWarnings {
  shown: ShownWarnings[];
  /** A newer xcaf wrote the file, so it is left as it is. */
  isNewer?: boolean;
}

export function readSeenWarnings({ fs, root, path }: SeenFile): StoredWarnings {
  try {
    return { shown: readRecord(readDisk(fs, root), path, schema())?.shown ?? [] };
  } catch (error) {
    return { shown: [], isNewer: diagnosticsOf(error).some(({ code }) => code === "RECORD_TOO_NEW") };
  }
}

/** Where the file is, unless it is a link or a folder, which xcaf did not make. */
function placeOf(disk: Disk, path: string): string | undefined {
  const { kind, link, real } = disk.inspect(path);
  return link === undefined && (kind === "file" || kind === "missing") ? real : undefined;
}

/** Does `change` to the file if it can. */
function tryOn(disk: Disk, path: string, change: (real: string) => void): void {
  try {
    const real = placeOf(disk, path);
    if (real) change(real);
  } catch (error) {
    // This throws again unless the disk is at fault, so a bug is not hidden.
    diagnosticsOf(error);
  }
}

/** Takes no lock: of two applies at once, the worst that the later one can do is to have a warning shown again. */
export function updateSeenWarnings({ fs, root, path }: SeenFile, stored: StoredWarnings, shown: ShownWarnings[]): void {
  if (stored.isNewer || canonical(shown) === canonical(stored.shown)) return;
  const writer = new Writer(fs, root, () => {});
  tryOn(readDisk(fs, root), path, (real) =>
    shown.length > 0 ? writer.replace(real, serialize({ version: 1, shown })) : writer.remove(real),
  );
}

export const forgetSeenWarnings = ({ seenWarnings }: RecordPaths, disk: Disk, writer: Writer): void =>
  tryOn(disk, seenWarnings, (real) => writer.remove(real));
