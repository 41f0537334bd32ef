import { resolve } from "node:path";
import { foldersUpFrom } from "../disk/disk.js";
import { type Host, hostOf, ifReadable, ignoreRefusal, type WorkspaceOptions } from "../disk/host.js";
import { STATE_FILE } from "../records/state-times.js";
import { areUnchanged } from "./inputs.js";
import { type CacheSlot, readEntry, slotFor } from "./store.js";

export interface CacheOptions extends WorkspaceOptions {
  /**
   * Turns on the cache in `.xcaffold/cache/`. Give the version of your program, or any text that changes whenever the
   * code of xcaf or of `builtIns` does. Results that were kept under another are not used.
   */
  cacheVersion?: string;
}

/** A command, and each of its options that its result depends on. Undefined for a run that is never cached. */
export type CacheRequest = [command: string, ...options: unknown[]] | undefined;

/** The cache only saves time, so a disk that refuses it is no error. */
export function unlessRefused<T>(useCache: () => T): T | undefined {
  try {
    return useCache();
  } catch (error) {
    return ignoreRefusal(error);
  }
}

export function slotOf(
  options: CacheOptions,
  request: CacheRequest,
  rootOf: (host: Host) => string | undefined,
): CacheSlot | undefined {
  const { cacheVersion, config, builtIns = [] } = options;
  const host = hostOf(options);
  if (!request || !cacheVersion || options.global || host.env.XCAF_NO_CACHE) return undefined;
  const targets = builtIns.map(({ id, aliases }) => [id, aliases]);
  return unlessRefused(() => {
    const root = rootOf(host);
    return root === undefined ? undefined : slotFor(host.fs, root, [cacheVersion, targets, host.cwd, config, request]);
  });
}

/** A guess that needs no parser. If it is wrong, the slot is empty, or its inputs show that the project is another. */
function nearestApplied({ fs, cwd }: Host, config = "."): string | undefined {
  const hasState = (folder: string) => ifReadable(() => fs.lstatSync(folder + STATE_FILE, { throwIfNoEntry: false }));
  return foldersUpFrom(fs.realpathSync(resolve(cwd, config))).find(hasState);
}

/** What an earlier run of `request` kept. It may be used only once `isCurrent` has said yes. */
export function recall<Value>(
  options: CacheOptions,
  request: CacheRequest,
): { value: Value; isCurrent(): boolean } | undefined {
  const slot = slotOf(options, request, (host) => nearestApplied(host, options.config));
  const entry = slot && unlessRefused(() => readEntry<Value>(slot));
  return entry && { value: entry.value, isCurrent: () => areUnchanged(entry.inputs, hostOf(options)) };
}
