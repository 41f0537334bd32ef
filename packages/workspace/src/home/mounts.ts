// Folders outside the home folder, which xcaf reaches under names inside it. See `Mount`.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isRecord, mapValues } from "@xcaf/core/internal";
import { pathWithin } from "../disk/disk.js";
import { CALLS, type FileSystem } from "../disk/host.js";
import { absolutePath, type HomeFolders, withSlashes } from "./folders.js";

/** These take a second path or return one. For every other call, it is enough to map the first argument. */
const SPECIAL_CALLS = ["readlinkSync", "realpathSync", "renameSync", "symlinkSync"];
const PLAIN_CALLS = CALLS.filter((name) => !SPECIAL_CALLS.includes(name));

/** `fs`, with each mount's name leading to its folder. */
export function withMounts(fs: FileSystem, folders: HomeFolders | undefined): FileSystem {
  if (!folders?.mounts.length) return fs;
  const { home, mounts } = folders;
  function toReal(path: string): string {
    const inside = pathWithin(home, path);
    return inside === undefined ? path : absolutePath(folders as HomeFolders, inside);
  }
  function toMounted(real: string): string {
    const mount = mounts.find(({ folder }) => pathWithin(folder, real) !== undefined);
    if (!mount || pathWithin(home, real) !== undefined) return real;
    return join(home, mount.name, pathWithin(mount.folder, real) ?? "");
  }
  /** A link that enters or leaves a mount has to lead to the same file under the mount's name. */
  function readlinkSync(path: string): string {
    const to = fs.readlinkSync(toReal(path));
    const real = resolve(dirname(toReal(path)), to);
    return resolve(dirname(path), to) === toMounted(real) ? to : toMounted(real);
  }
  const plain = PLAIN_CALLS.map((name) => [
    name,
    (path: string, ...rest: unknown[]) => Reflect.apply(fs[name], fs, [toReal(path), ...rest]),
  ]);
  return {
    ...fs,
    ...Object.fromEntries(plain),
    readlinkSync,
    renameSync: (from: string, to: string) => fs.renameSync(toReal(from), toReal(to)),
    symlinkSync: (to: string, path: string) => fs.symlinkSync(isAbsolute(to) ? toReal(to) : to, toReal(path)),
  };
}

/** A result in which every path, also inside a message, names a mount's folder and not the mount. */
export function withRealPaths<T>(result: T, folders: HomeFolders | undefined): T {
  if (!folders?.mounts.length) return result;
  const inText = (text: string) =>
    folders.mounts.reduce(
      (rest, { name, folder }) =>
        rest
          .replaceAll(join(folders.home, name), () => folder)
          // After a slash it is a real folder, in a backup.
          .replace(new RegExp(`(?<![/\\\\])\\${name}`, "g"), () => withSlashes(folder)),
      text,
    );
  function inValue(value: unknown): unknown {
    if (typeof value === "string") return inText(value);
    if (Array.isArray(value)) return value.map(inValue);
    return isRecord(value) && !(value instanceof Uint8Array) ? mapValues(value, inValue) : value;
  }
  return inValue(result) as T;
}
