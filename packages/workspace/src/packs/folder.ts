// Packs that are folders on this disk: those that `packs` names by a path, and installed npm packages.
import { isUtf8 } from "node:buffer";
import { join, relative, resolve, sep } from "node:path";
import type { FoundFile, Location } from "@xcaf/core";
import { foldersOf, joinPath, memoize, oncePer, type PackEntry } from "@xcaf/core/internal";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop } from "../diagnostics/problems.js";
import { foldersUpFrom, pathWithin } from "../disk/disk.js";
import { installedFolder, realFolder } from "../disk/folders.js";
import { type FileSystem, ifPresent } from "../disk/host.js";
import { gitignoreTest, type IgnoreTest } from "../git/ignore.js";
import { type FileTree, listPack, type PackFiles, type TreeEntry } from "./files.js";
import { isFolderSource, subfolderOf } from "./source.js";

const INSTALLERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "package-lock.json": "npm" };

export const pathFrom = (root: string, absolute: string): string => relative(root, absolute).split(sep).join("/");

/** The folders of the folder packs that lie inside the project, by their paths from its root. */
export function packFoldersIn(fs: FileSystem, root: string, entries: PackEntry[] = []): string[] {
  return entries
    .filter(({ source }) => isFolderSource(source))
    .map((entry) => resolve(root, entry.source, subfolderOf(entry)))
    .flatMap((folder) => pathWithin(root, realFolder(fs, folder) ?? folder) || []);
}

const asSet = oncePer((folders: string[]) => new Set(folders));

export const isInAny = (folders: string[], path: string): boolean =>
  folders.length > 0 && [path, ...foldersOf(path)].some((each) => asSet(folders).has(each));

/** The folder of an npm pack. If it is not installed, the error says how to install it. */
export function findPackage(fs: FileSystem, root: string, pack: string, name: string, at?: Location): string {
  const found = installedFolder(fs, root, name);
  if (found) return found;
  const folders = foldersUpFrom(root);
  const nearest = (files: string[]) =>
    folders.flatMap((folder) => files.filter((file) => ifPresent(() => fs.statSync(join(folder, file)))))[0];
  const missing = (why: string, remedy: string) =>
    new Stop(packSourceProblems.PACK_NOT_INSTALLED(at, pack, why, remedy));
  if (nearest([".pnp.cjs", ".pnp.js"]))
    throw missing(
      "Yarn Plug'n'Play keeps packages in archives, which xcaf cannot read",
      "Set `nodeLinker: node-modules` in .yarnrc.yml and run `yarn install`, or use the pack's git URL.",
    );
  const installer = INSTALLERS[nearest(Object.keys(INSTALLERS)) as keyof typeof INSTALLERS] ?? "npm";
  throw missing(
    `the package ${name} is not installed`,
    `Run \`${installer} install\` or, if package.json does not list it yet, \`${installer} add -D ${name}\`.`,
  );
}

/** What other clones will not have of a folder: what the project's and the pack's own .gitignore files ignore. */
export function ignoredIn(fs: FileSystem, root: string, folder: string, inProject: IgnoreTest): IgnoreTest {
  const inside = pathWithin(root, folder);
  if (inside !== undefined && !inProject(`${inside}/`)) return (path) => inProject(`${inside}/${path}`);
  return gitignoreTest(fs, folder);
}

function folderTree(fs: FileSystem, top: string, isIgnored: IgnoreTest, root: string): FileTree {
  const entryAt = memoize((path): TreeEntry | undefined => {
    const absolute = join(top, path);
    const stat = ifPresent(() => fs.lstatSync(absolute));
    if (!stat) return undefined;
    if (path && isIgnored(stat.isDirectory() ? `${path}/` : path)) return { kind: "unread", why: "git ignores it" };
    if (stat.isSymbolicLink()) return { kind: "link", to: fs.readlinkSync(absolute) };
    if (stat.isFile()) return { kind: "file", size: stat.size, executable: (stat.mode & 0o100) !== 0 };
    if (absolute === root) return { kind: "unread", why: "it is this project" };
    return stat.isDirectory() ? { kind: "folder" } : { kind: "unread", why: "it is not a plain file" };
  });
  return { entryAt, namesIn: (folder) => fs.readdirSync(join(top, folder)) };
}

export function readFolder(
  fs: FileSystem,
  root: string,
  name: string,
  folder: string,
  isIgnored: IgnoreTest = () => false,
): PackFiles {
  const { listed, leftOut } = listPack(name, folderTree(fs, folder, isIgnored, root));
  const files = listed.map(({ path, real, executable }) => ({
    path: joinPath(path).normalize("NFC"),
    content: fs.readFileSync(join(folder, real)),
    executable,
  }));
  return { files, leftOut };
}

/** Undoes `core.autocrlf`, so that every clone compiles the same text. A batch file needs its CRLF. */
export function withLfText(file: FoundFile): FoundFile {
  const { path, content } = file;
  const isCrlfText = content.includes(13) && !content.includes(0) && isUtf8(content);
  if (!isCrlfText || /\.(bat|cmd|pdf)$/i.test(path)) return file;
  return { ...file, content: Buffer.from(Buffer.from(content).toString().replaceAll("\r\n", "\n")) };
}
