import { join } from "node:path";
import { foldersUpFrom } from "./disk.js";
import { type FileSystem, ifPresent } from "./host.js";

export const realFolder = (fs: FileSystem, path: string): string | undefined =>
  ifPresent(() => (fs.statSync(path).isDirectory() ? fs.realpathSync(path) : undefined));

/** Looks for a package where Node would, but only for its folder: its `exports` may hide every file of it. */
export function installedFolder(fs: FileSystem, from: string, name: string): string | undefined {
  for (const folder of foldersUpFrom(from)) {
    const found = realFolder(fs, join(folder, "node_modules", name));
    if (found) return found;
  }
  return undefined;
}
