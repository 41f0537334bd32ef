// An outside adapter's code is loaded by Node, where the cache does not see it. This reads it again, where it does.
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readDisk } from "../disk/disk.js";
import { installedFolder } from "../disk/folders.js";
import type { FileSystem } from "../disk/host.js";
import { observers } from "../disk/observer.js";

const PACKAGE_NAME = /^(@[^/]+\/)?[^/.][^/]*/;
const DEPENDENCY_KEYS = ["dependencies", "peerDependencies", "optionalDependencies"];

/** Reads the version of a package and of all that it needs. False if one is linked, and so changes with no new version. */
function readVersions(fs: FileSystem, folder: string, seen = new Set<string>()): boolean {
  if (seen.has(folder)) return true;
  seen.add(folder);
  if (!folder.split(sep).includes("node_modules")) return false;
  const manifest = JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
  return DEPENDENCY_KEYS.flatMap((key) => Object.keys(manifest[key] ?? {}))
    .flatMap((name) => installedFolder(fs, folder, name) ?? [])
    .every((needed) => readVersions(fs, needed, seen));
}

function readInstalled(fs: FileSystem, root: string, specifier: string, url: URL): boolean {
  const name = PACKAGE_NAME.exec(specifier)?.[0];
  const folder = name && installedFolder(fs, root, name);
  if (!folder || !fileURLToPath(url).startsWith(folder + sep) || !readVersions(fs, folder)) return false;
  // An author who tries out a build installs it again under the same version.
  const files = readDisk(fs, folder).filesBelow(".");
  for (const path of files) if (/\.(c?js|mjs|json)$/.test(path)) fs.readFileSync(join(folder, path));
  return true;
}

/** Makes a cached result depend on the adapter at `url`. Only an installed package can be told from its next version. */
export function observeAdapter(fs: FileSystem, root: string, specifier: string, url: URL): void {
  const observer = observers.get(fs);
  try {
    if (observer && !readInstalled(fs, root, specifier, url)) observer.giveUp();
  } catch {
    // Node has loaded it all the same, so the command goes on, uncached.
    observer?.giveUp();
  }
}
