import { basename, dirname, join, resolve, sep } from "node:path";
import { loadProject } from "@xcaf/core";
import { isKindFolder, PERSONAL_FOLDER } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { foldersUpFrom } from "../disk/disk.js";
import { type FileSystem, type Host, ifPresent, ifReadable } from "../disk/host.js";
import { ask } from "../disk/observer.js";
import { readText } from "../git/repository.js";
import { packFoldersIn, pathFrom } from "../packs/folder.js";
import { entriesForSources } from "./entries.js";

const HEAD_BYTES = 512;

const isManifestName = (name: string) => name.endsWith(".xcaf") && !name.startsWith(".");

export function holdsProjectManifest(fs: FileSystem, folder: string, names: string[]): boolean {
  return names.filter(isManifestName).some((name) => {
    const path = join(folder, name);
    const stat = ifReadable(() => fs.statSync(path, { throwIfNoEntry: false }));
    if (!stat?.isFile()) return false;
    if (name === "project.xcaf") return true;
    const head = stat.size < 1024 * 1024 ? new TextDecoder().decode(fs.readFileSync(path).subarray(0, HEAD_BYTES)) : "";
    return /^kind: *["']?(\w+)/m.exec(head)?.[1] === "project";
  });
}

/** Such as `xcaf/agents/reviewer`, whose manifests belong to a project further up. */
function isResourceFolder(folder: string): boolean {
  const segments = folder.split(sep);
  const isInSources = segments.some((segment, index) => segment === "xcaf" && isKindFolder(segments[index + 1] ?? ""));
  return isInSources || segments.includes(PERSONAL_FOLDER);
}

/**
 * The project further up that lists `folder` as a pack, if there is one. A package whose manifest has targets or packs
 * is a project in its own right.
 */
function projectListing(fs: FileSystem, folder: string): string | undefined {
  const manifestIn = (place: string) => readText(fs, join(place, "project.xcaf"));
  if (/^\ufeff?(targets|packs):/m.test(manifestIn(folder) ?? "")) return undefined;
  return foldersUpFrom(dirname(folder)).find((above) => {
    const content = manifestIn(above);
    const entries = content && loadProject({ files: [{ path: "project.xcaf", content }] }).manifest.packs;
    return entries && packFoldersIn(fs, above, entries).includes(pathFrom(above, folder));
  });
}

/** The nearest folder with a project manifest or, since that is optional, the nearest with any sources. */
export function findRoot({ fs, cwd, home }: Host, config: string | undefined): string {
  if (config !== undefined) {
    const path = resolve(cwd, config);
    const stat = ifPresent(() => fs.statSync(path));
    if (!stat) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, config));
    return fs.realpathSync(stat.isDirectory() ? path : dirname(path));
  }
  const namesIn = (folder: string) =>
    (ifReadable(() => ask({ fs }, entriesForSources, folder)) ?? []).map(({ name }) => name);
  const lastFolder = home && ifReadable(() => fs.realpathSync(home));
  let withSources: string | undefined;
  for (let folder = fs.realpathSync(cwd); ; folder = dirname(folder)) {
    const names = namesIn(folder);
    if (!isResourceFolder(folder)) {
      if (holdsProjectManifest(fs, folder, names)) return projectListing(fs, folder) ?? folder;
      const isSourceFolder = basename(folder) === "xcaf" && names.some(isKindFolder);
      const hasSourceFolder = names.includes("xcaf") && namesIn(join(folder, "xcaf")).some(isKindFolder);
      if (hasSourceFolder || (names.some(isManifestName) && !isSourceFolder)) withSources ??= folder;
    }
    const isRepository = names.includes(".git");
    if (folder === lastFolder || folder === dirname(folder) || (isRepository && withSources)) break;
  }
  if (!withSources) throw new Stop(workspaceProblems.NO_PROJECT(undefined, cwd));
  return withSources;
}

/** The same, or the working folder where there is no project yet. */
export function findRootOrHere(host: Host, config: string | undefined): string {
  try {
    return findRoot(host, config);
  } catch (error) {
    if (error instanceof Stop && error.diagnostics[0]?.code === "NO_PROJECT") return host.fs.realpathSync(host.cwd);
    throw error;
  }
}
