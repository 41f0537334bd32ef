import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileNameOf, folderOf, memoize } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type FileSystem, ifPresent } from "./host.js";

const MOST_LINKS = 40;

/** What is at one path. */
export interface PathInfo {
  /** Where the path really leads, from the root. Absolute when `outside`. */
  real: string;
  /** `blocked`: a file stands where one of its folders should be. */
  kind: "file" | "folder" | "special" | "missing" | "blocked" | "outside";
  /** Set when the path itself is a link. */
  link?: string;
  /** For `blocked`, that file. */
  blocker?: string;
  bytes?: Buffer;
  mode?: number;
  inode?: string;
}

/** A view of the output root. Each path is read once, so a plan sees one state of it. */
export interface Disk {
  inspect(path: string): PathInfo;
  /** The files and links below a folder, by their paths from the root. */
  filesBelow(folder: string): string[];
  isEmptyFolder(path: string): boolean;
}

/** `path` from `root` with `/`, unless it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path);
  return isAbsolute(inside) || inside.split(sep)[0] === ".." ? undefined : inside.split(sep).join("/");
}

/** Returns a `realpath` that also follows dangling links and accepts paths that do not exist yet. */
export function linkFollower(fs: FileSystem) {
  const statOf = memoize((path) => ifPresent(() => fs.lstatSync(path, { throwIfNoEntry: false })));
  const folders = new Map<string, string>();
  function follow(path: string, links = 0): string {
    const parent = dirname(path);
    if (parent === path) return path;
    const folder = folders.get(parent) ?? follow(parent, links);
    folders.set(parent, folder);
    const here = join(folder, basename(path));
    if (!statOf(here)?.isSymbolicLink()) return here;
    if (links === MOST_LINKS)
      throw new Stop(workspaceProblems.PATH_BLOCKED({ file: here }, here, "its links form a circle"));
    const to = fs.readlinkSync(here);
    // `resolve` would cancel a `..` against the name before it, which is wrong if that name is a link.
    return follow(isAbsolute(to) ? to : folder + sep + to, links + 1);
  }
  return { follow: (path: string) => follow(resolve(path)), statOf };
}

export function readDisk(fs: FileSystem, root: string): Disk {
  const { follow, statOf } = linkFollower(fs);

  const placeOf = (absolute: string) => ({ absolute, real: pathWithin(root, absolute) });
  const folderAt = memoize((folder) => placeOf(follow(join(root, folder))));

  /** Links in a folder's path are followed once for all its files, which saves most of the system calls. */
  function locate(path: string): { absolute: string; real?: string; link?: string } {
    const folder = folderAt(folderOf(path));
    const name = fileNameOf(path);
    const isPlain = folder.real !== undefined && !/^\.{0,2}$|\\/.test(name) && !folder.absolute.endsWith(sep);
    const written = isPlain ? folder.absolute + sep + name : join(folder.absolute, name);
    if (statOf(written)?.isSymbolicLink()) return { ...placeOf(follow(written)), link: fs.readlinkSync(written) };
    return isPlain ? { absolute: written, real: folder.real ? `${folder.real}/${name}` : name } : placeOf(written);
  }

  const blockerOf: (folder: string) => string = memoize(
    (folder) => folder && (statOf(join(root, folder))?.isDirectory() === false ? folder : blockerOf(folderOf(folder))),
  );

  const inspect = memoize((path): PathInfo => {
    const { absolute, real, link } = locate(path);
    if (real === undefined) return { kind: "outside", real: absolute, link };
    const stat = statOf(absolute);
    if (stat?.isFile()) {
      return {
        kind: "file",
        real,
        link,
        bytes: fs.readFileSync(absolute),
        mode: stat.mode & 0o777,
        inode: `${stat.ino}`,
      };
    }
    if (stat) return { kind: stat.isDirectory() ? "folder" : "special", real, link };
    const blocker = blockerOf(folderOf(real));
    return blocker ? { kind: "blocked", real, link, blocker } : { kind: "missing", real, link };
  });

  const filesBelow = (folder: string): string[] =>
    fs
      .readdirSync(join(root, folder), { withFileTypes: true })
      .flatMap((entry) => (entry.isDirectory() ? filesBelow(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));

  const isEmptyFolder = memoize(
    (path) => statOf(join(root, path))?.isDirectory() === true && fs.readdirSync(join(root, path)).length === 0,
  );
  return { inspect, filesBelow, isEmptyFolder };
}

/** Where one of xcaf's own files really is. A link in the repository must not send it elsewhere. */
export function inspectRecordFile(disk: Disk, path: string): PathInfo {
  const found = disk.inspect(path);
  if (found.kind === "file" || found.kind === "missing") return found;
  if (found.kind === "outside") throw new Stop(workspaceProblems.LEADS_OUTSIDE({ file: path }, path, found.real));
  const why = found.blocker ? `${found.blocker} is not a folder` : "it is not a plain file";
  throw new Stop(workspaceProblems.PATH_BLOCKED({ file: path }, path, why));
}
