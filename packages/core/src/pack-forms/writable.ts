import type { FoundFile } from "../adapter/reader.js";
import { foldersOf, outputPathFault } from "../util/paths.js";
import { leaveOut, type PackPlugin } from "./plugin.js";

/** A name as a file system sees it that ignores case. */
export const foldedName = (name: string): string => name.normalize().toLowerCase();

/** The files that can be written side by side on every system. Of two that cannot, the first is kept. */
export function writable(plugin: PackPlugin, files: FoundFile[]): FoundFile[] {
  const [taken, folders] = [new Set<string>(), new Set<string>()];
  return files.flatMap((file) => {
    const fault = outputPathFault(`pack/${file.path}`);
    if (fault) return leaveOut(plugin, file.path, `its path cannot be written: ${fault}`);
    const path = foldedName(file.path);
    const above = foldersOf(path);
    if (folders.has(path) || [path, ...above].some((each) => taken.has(each)))
      return leaveOut(plugin, file.path, "its path differs from another only in case");
    taken.add(path);
    for (const folder of above) folders.add(folder);
    return file;
  });
}
