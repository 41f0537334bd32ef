import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileNameOf, folderOf, limits, memoize } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { isEmpty } from "./entries.js";
import { type FileSystem, ifPresent, ifReadable } from "./host.js";
import { MOST_STUB_BYTES, stubTarget } from "./link-stub.js";
import { ask } from "./observer.js";

const MOST_LINKS = 40;
const EMPTY_OR_DOT_NAME = /(^|\/)\.{0,2}(\/|$)/;

/** What is at one path. */
export interface PathInfo {
  /** Where the path really leads, from the root. Absolute when `outside`. */
  real: string;
  /** `blocked`: a file stands where one of its folders should be. */
  kind: "file" | "folder" | "special" | "missing" | "blocked" | "outside";
  /** Set when the path itself is a link. */
  link?: string;
  /** Set when that link is a stub: the same path, seen as the text file that it is. */
  stub?: PathInfo;
  /** For `special`, why xcaf does not read it. */
  why?: string;
  /** For `blocked`, that file. */
  blocker?: string;
  bytes?: Buffer;
  mode?: number;
  inode?: string;
}

/** A view of the output root. Each path is read once, so a plan sees one state of it. */
export interface Disk {
  inspect(path: string): PathInfo;
  /** The `real` of that, without reading the file. */
  realOf(path: string): string;
  /** Whether the path leads to anything. It is the cheapest question, and the cheapest for the cache to ask again. */
  has(path: string): boolean;
  /** The files and links below a folder, by their paths from the root. */
  filesBelow(folder: string): string[];
  isEmptyFolder(path: string): boolean;
  /** The link stubs that `inspect` has followed so far, each with its target. */
  stubs(): [path: string, to: string][];
}

/** `path` from `root` with `/`, unless it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  // `relative` is slow, and a plan asks this of thousands of plain paths.
  const rest = path.startsWith(`${root}/`) && sep === "/" ? path.slice(root.length + 1) : "";
  if (rest && !EMPTY_OR_DOT_NAME.test(rest)) return rest;
  const inside = relative(root, path);
  return isAbsolute(inside) || inside.split(sep)[0] === ".." ? undefined : inside.split(sep).join("/");
}

export const foldersUpFrom = (folder: string): string[] =>
  folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];

/** Returns a `realpath` that also follows link stubs and dangling links, and accepts paths that do not exist yet. */
export function linkFollower(fs: FileSystem) {
  const missing = new Set<string>();
  const statOf = memoize((path) => {
    // Nothing is in a folder that is not there, which spares a first apply thousands of calls.
    const stat = missing.has(dirname(path))
      ? undefined
      : ifPresent(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    if (!stat) missing.add(path);
    return stat;
  });
  const bytesOf = memoize((path) => fs.readFileSync(path));
  const stubs = new Map<string, string>();
  const linkAt = memoize((path) => {
    const stat = statOf(path);
    if (stat?.isSymbolicLink()) return fs.readlinkSync(path);
    const bytes = stat?.isFile() && stat.size <= MOST_STUB_BYTES ? ifReadable(() => bytesOf(path)) : undefined;
    const to = bytes && stubTarget(fs, path, bytes);
    if (to) stubs.set(path, to);
    return to;
  });
  const folders = new Map<string, string>();
  function follow(path: string, links = 0): string {
    const parent = dirname(path);
    if (parent === path) return path;
    const folder = folders.get(parent) ?? follow(parent, links);
    folders.set(parent, folder);
    const here = join(folder, basename(path));
    const to = linkAt(here);
    if (to === undefined) return here;
    if (links === MOST_LINKS)
      throw new Stop(workspaceProblems.PATH_BLOCKED({ file: here }, here, "its links form a circle"));
    // `resolve` would cancel a `..` against the name before it, which is wrong if that name is a link.
    return follow(isAbsolute(to) ? to : folder + sep + to, links + 1);
  }
  return { follow: (path: string) => follow(resolve(path)), statOf, bytesOf, linkAt, stubs };
}

export function readDisk(fs: FileSystem, root: string): Disk {
  const { follow, statOf, bytesOf, linkAt, stubs } = linkFollower(fs);

  const placeOf = (absolute: string) => ({ absolute, real: pathWithin(root, absolute) });
  const folderAt = memoize((folder) => placeOf(follow(join(root, folder))));

  /** Links in a folder's path are followed once for all its files, which saves most of the system calls. */
  function locate(path: string): { absolute: string; real?: string } {
    const folder = folderAt(folderOf(path));
    const name = fileNameOf(path);
    const isPlain = folder.real !== undefined && !/^\.{0,2}$|\\/.test(name) && !folder.absolute.endsWith(sep);
    if (!isPlain) return placeOf(join(folder.absolute, name));
    return { absolute: folder.absolute + sep + name, real: folder.real ? `${folder.real}/${name}` : name };
  }

  const blockerOf: (folder: string) => string = memoize(
    (folder) => folder && (statOf(join(root, folder))?.isDirectory() === false ? folder : blockerOf(folderOf(folder))),
  );

  function describe({ absolute, real }: ReturnType<typeof locate>): PathInfo {
    if (real === undefined) return { kind: "outside", real: absolute };
    const stat = statOf(absolute);
    if (!stat) {
      const blocker = blockerOf(folderOf(real));
      return blocker ? { kind: "blocked", real, blocker } : { kind: "missing", real };
    }
    if (stat.isDirectory()) return { kind: "folder", real };
    if (!stat.isFile()) return { kind: "special", real, why: "it is not a plain file" };
    if (stat.size > limits.outputBytes)
      return { kind: "special", real, why: `it is larger than ${limits.outputBytes / 1024 / 1024} MB` };
    return { kind: "file", real, bytes: bytesOf(absolute), mode: stat.mode & 0o777, inode: `${stat.ino}` };
  }

  const realOf = memoize((path) => {
    const place = locate(path);
    const { absolute, real } = linkAt(place.absolute) === undefined ? place : placeOf(follow(place.absolute));
    return real ?? absolute;
  });

  const inspect = memoize((path): PathInfo => {
    const place = locate(path);
    const link = linkAt(place.absolute);
    if (link === undefined) return describe(place);
    const stub = stubs.has(place.absolute) ? describe(place) : undefined;
    return { ...describe(placeOf(follow(place.absolute))), link, stub };
  });

  const filesBelow = (folder: string): string[] =>
    fs
      .readdirSync(join(root, folder), { withFileTypes: true })
      .flatMap((entry) => (entry.isDirectory() ? filesBelow(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));

  const isEmptyFolder = memoize(
    (path) => statOf(join(root, path))?.isDirectory() === true && ask({ fs }, isEmpty, join(root, path)),
  );
  return {
    inspect,
    realOf,
    has: (path) => ifReadable(() => fs.accessSync(root + sep + path) ?? true) ?? false,
    filesBelow,
    isEmptyFolder,
    stubs: () => [...stubs].map(([absolute, to]) => [pathWithin(root, absolute) ?? absolute, to]),
  };
}

/** Where one of xcaf's own files really is. A link in the repository must not send it elsewhere. */
export function inspectRecordFile(disk: Disk, path: string): PathInfo {
  const found = disk.inspect(path);
  if (found.kind === "file" || found.kind === "missing") return found;
  if (found.kind === "outside") throw new Stop(workspaceProblems.LEADS_OUTSIDE({ file: path }, path, found.real));
  const why = found.blocker ? `${found.blocker} is not a folder` : (found.why ?? "it is not a plain file");
  throw new Stop(workspaceProblems.PATH_BLOCKED({ file: path }, path, why));
}
