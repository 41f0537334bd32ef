import { constants } from "node:fs";
import { dirname, sep } from "node:path";
import { fileNameOf, folderOf, memoize } from "@xcaf/core/internal";
import { hashOf } from "./content.js";
import { codeOf, type FileSystem, ifPresent } from "./host.js";
import { removeIfEmpty } from "./lock.js";

const IN_USE = ["EPERM", "EBUSY"];
const IN_USE_PATIENCE_MS = 3000;

/** Windows refuses to replace a file while someone has it open, and a running agent may be reading it. */
function onceFree(change: () => void): void {
  for (const deadline = Date.now() + IN_USE_PATIENCE_MS; ; ) {
    try {
      change();
      return;
    } catch (error) {
      if (!IN_USE.includes(codeOf(error) ?? "") || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

export const STAGED_SUFFIX = ".xcaf-tmp";

const stagedName = memoize((name) => `.${hashOf(name).slice(7, 19)}${STAGED_SUFFIX}`);

/** Beside its file, so that the rename stays on one device, and with a name that no runtime loads. */
export function stagedPath(real: string): string {
  const name = fileNameOf(real);
  return real.slice(0, -name.length) + stagedName(name);
}

/** The few ways in which xcaf changes a disk. Paths are real ones, from the output root. */
export class Writer {
  /** Those that are known to be there. */
  private readonly folders = new Set<string>();

  constructor(
    private readonly fs: FileSystem,
    private readonly root: string,
    private readonly onProgress: () => void,
  ) {}

  private at(real: string): string {
    return this.root + sep + real;
  }

  /** Throws unless something could be made or removed at `real`. */
  checkWritable(real: string): void {
    let folder = dirname(this.at(real));
    while (!ifPresent(() => this.fs.statSync(folder, { throwIfNoEntry: false }))?.isDirectory())
      folder = dirname(folder);
    this.fs.accessSync(folder, constants.W_OK);
  }

  /** `exactMode` keeps a replaced file's permissions; a new file's are subject to the umask. */
  stage(
    real: string,
    content: Uint8Array | string,
    options: { mode?: number; exactMode?: boolean; flush?: boolean } = {},
  ): void {
    const { mode, exactMode, flush } = options;
    const staged = stagedPath(real);
    const path = this.at(staged);
    // With the encoding named, Node writes a text without copying it first, but then ignores `flush`.
    const how = flush ? { flush } : ({ encoding: "utf8" } as const);
    const write = () => this.fs.writeFileSync(path, content, { flag: "wx", mode: mode ?? 0o666, ...how });
    this.onProgress();
    if (!this.folders.has(folderOf(real))) this.fs.mkdirSync(dirname(path), { recursive: true });
    this.folders.add(folderOf(real));
    try {
      write();
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      // A run that was killed left it behind.
      this.remove(staged);
      write();
    }
    if (exactMode && mode !== undefined) this.fs.chmodSync(path, mode);
  }

  publish(real: string): void {
    this.onProgress();
    onceFree(() => this.fs.renameSync(this.at(stagedPath(real)), this.at(real)));
  }

  replace(real: string, content: Uint8Array | string, options?: { mode?: number; flush?: boolean }): void {
    this.stage(real, content, options);
    this.publish(real);
  }

  link(real: string, to: string): void {
    this.fs.mkdirSync(dirname(this.at(real)), { recursive: true });
    this.fs.symlinkSync(to, this.at(real));
  }

  remove(real: string): void {
    const path = this.at(real);
    if (ifPresent(() => this.fs.lstatSync(path, { throwIfNoEntry: false }))) onceFree(() => this.fs.unlinkSync(path));
  }

  /** Removes a folder and its parents for as long as they are empty and not `kept`. */
  prune(folder: string, kept: readonly string[] = []): void {
    this.folders.clear();
    let next = folder;
    while (next && !kept.includes(next) && removeIfEmpty(this.fs, this.at(next))) next = folderOf(next);
  }
}
