// Which files a watcher has to follow for a project's packs.
import { join, resolve } from "node:path";
import type { PackEntry } from "@xcaf/core/internal";
import { pathWithin } from "../disk/disk.js";
import { realFolder } from "../disk/folders.js";
import type { FileSystem } from "../disk/host.js";
import { RECORDS_FOLDER } from "../disk/records-folder.js";
import { isNeverRead, isSourceName } from "./files.js";
import { PACK_LOCK } from "./lock-file.js";
import { isFolderSource, subfolderOf } from "./source.js";
import { PACK_STORE } from "./store.js";

export class PackInputs {
  /** Each folder pack, and whether it is xcaf sources. */
  private readonly folders = new Map<string, boolean>();

  constructor(
    private readonly fs: FileSystem,
    private readonly root: string,
  ) {}

  /** Takes up the folder packs among `entries`, and returns the folders that are new. */
  add(entries: PackEntry[] = []): string[] {
    return entries
      .filter(({ source }) => isFolderSource(source))
      .flatMap((entry) => {
        const written = resolve(this.root, entry.source, subfolderOf(entry));
        const real = realFolder(this.fs, written);
        const folder = real ?? written;
        const isNew = !this.folders.has(folder);
        this.folders.set(folder, real !== undefined && this.fs.readdirSync(real).some(isSourceName));
        return isNew ? folder : [];
      });
  }

  /** Whether a path is in a folder pack, be it one of the pack's files or not. */
  holds = (path: string): boolean => [...this.folders.keys()].some((folder) => pathWithin(folder, path) !== undefined);

  /** Whether a change at this path can change a pack. */
  has(path: string): boolean {
    const { root } = this;
    if (path === join(root, PACK_LOCK) || path === join(root, RECORDS_FOLDER)) return true;
    if (pathWithin(join(root, PACK_STORE), path) !== undefined) return true;
    return [...this.folders].some(([folder, isSources]) => {
      const names = pathWithin(folder, path)?.split("/");
      const [top = ""] = names ?? [];
      return names && !names.some(isNeverRead) && (!isSources || top === "" || isSourceName(top));
    });
  }
}
