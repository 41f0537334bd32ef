import { constants } from "node:fs";
import { dirname, join } from "node:path";
import { fileNameOf, folderOf, joinPath } from "@xcaf/core/internal";
import { hashOf } from "../content.js";
import { type FileSystem, ifPresent } from "../host.js";
import { removeIfEmpty } from "./lock.js";

/** Beside its file, so that the rename stays on one device, and with a name that no runtime loads. */
export const stagedPath = (real: string): string =>
  joinPath(folderOf(real), `.${hashOf(fileNameOf(real)).slice(7, 19)}.xcaf-tmp`);

/** The few ways in which xcaf changes a disk. Paths are real ones, from the output root. */
export class Writer {
  constructor(
    private readonly fs: FileSystem,
    private readonly root: string,
    private readonly onProgress: () => void,
  ) {}

  /** Throws unless something could be made or removed at `real`. */
  checkWritable(real: string): void {
    let folder = dirname(join(this.root, real));
    while (!ifPresent(() => this.fs.statSync(folder))?.isDirectory()) folder = dirname(folder);
    this.fs.accessSync(folder, constants.W_OK);
  }

  /** `exactMode` keeps a replaced file's permissions; a new file's are subject to the umask. */
  stage(
    real: string,
    content: Uint8Array | string,
    options: { mode?: number; exactMode?: boolean; flush?: boolean } = {},
  ): void {
    const { mode, exactMode, flush } = options;
    const path = join(this.root, stagedPath(real));
    this.onProgress();
    this.fs.mkdirSync(dirname(path), { recursive: true });
    this.remove(stagedPath(real));
    this.fs.writeFileSync(path, content, { flag: "wx", mode: mode ?? 0o666, flush });
    if (exactMode && mode !== undefined) this.fs.chmodSync(path, mode);
  }

  publish(real: string): void {
    this.onProgress();
    this.fs.renameSync(join(this.root, stagedPath(real)), join(this.root, real));
  }

  replace(real: string, content: Uint8Array | string, options?: { mode?: number; flush?: boolean }): void {
    this.stage(real, content, options);
    this.publish(real);
  }

  link(real: string, to: string): void {
    this.fs.mkdirSync(dirname(join(this.root, real)), { recursive: true });
    this.fs.symlinkSync(to, join(this.root, real));
  }

  remove(real: string): void {
    const path = join(this.root, real);
    if (ifPresent(() => this.fs.lstatSync(path, { throwIfNoEntry: false }))) this.fs.unlinkSync(path);
  }

  /** Removes a folder and its parents for as long as they are empty and not `kept`. */
  prune(folder: string, kept: readonly string[] = []): void {
    let next = folder;
    while (next && !kept.includes(next) && removeIfEmpty(this.fs, join(this.root, next))) next = folderOf(next);
  }
}
