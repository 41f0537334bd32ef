// Reads a pack from a commit's objects, so that no filter, hook or line-ending setting has a say.
import { fileNameOf, folderOf, groupBy } from "@xcaf/core/internal";
import { packSourceProblems } from "../../diagnostics/pack-sources.js";
import { Stop } from "../../diagnostics/problems.js";
import {
  type FileTree,
  listPack,
  type PackFiles,
  realPathIn,
  refused,
  subtree,
  type TreeEntry,
  tooManyFiles,
} from "../files.js";
import type { Remote } from "./remote.js";

const MOST_LINK_BYTES = 4096;
const LFS_POINTER = "version https://git-lfs.github.com/spec/";

interface GitObject {
  path: string;
  mode: string;
  id: string;
  size: number;
}

async function objectsIn(remote: Remote, commit: string, name: string, folder: string): Promise<GitObject[]> {
  const listing = await remote.listTree(commit, folder);
  if (listing === undefined) throw tooManyFiles(name);
  const objects = listing.split("\0").flatMap((line) => {
    const [, mode = "", id = "", size, path] = /^(\d+) \w+ (\w+) +(\S+)\t(.+)$/s.exec(line) ?? [];
    return path ? [{ path, mode, id, size: Number(size) }] : [];
  });
  // To follow a link on the way to the folder, or to suggest another, takes the whole commit.
  const isFound = folder === "" || objects.some(({ path, mode }) => path === folder && mode === "040000");
  return isFound ? objects : objectsIn(remote, commit, name, "");
}

/** The content of each, by its path. */
async function readBlobs(remote: Remote, blobs: GitObject[]): Promise<Map<string, Buffer>> {
  if (blobs.length === 0) return new Map();
  const output = await remote.git(["cat-file", "--batch"], blobs.map(({ id }) => `${id}\n`).join(""));
  let offset = 0;
  return new Map(
    blobs.map(({ path, size }) => {
      const start = output.indexOf("\n", offset) + 1;
      offset = start + size + 1;
      return [path, output.subarray(start, start + size)];
    }),
  );
}

function entryOf({ path, mode, size }: GitObject, links: Map<string, Buffer>): TreeEntry {
  if (mode === "040000") return { kind: "folder" };
  if (mode === "160000") return { kind: "unread", why: "it is a git submodule, which xcaf does not fetch" };
  if (mode !== "120000") return { kind: "file", size, executable: mode === "100755" };
  const to = links.get(path);
  return to ? { kind: "link", to: `${to}` } : { kind: "unread", why: "it is a link to nothing" };
}

async function treeOf(remote: Remote, objects: GitObject[]): Promise<FileTree> {
  const isLink = ({ mode, size }: GitObject) => mode === "120000" && size <= MOST_LINK_BYTES;
  const links = await readBlobs(remote, objects.filter(isLink));
  const entries = new Map(objects.map((object) => [object.path, entryOf(object, links)]));
  const children = groupBy([...entries.keys()], folderOf);
  return {
    namesIn: (folder) => (children.get(folder) ?? []).map(fileNameOf),
    entryAt: (path) => (path === "" ? { kind: "folder" } : entries.get(path)),
  };
}

/** The files of the pack `name`, which is the folder `path` of a commit that has been fetched. */
export async function readCommit(remote: Remote, commit: string, name: string, path = ""): Promise<PackFiles> {
  const objects = await objectsIn(remote, commit, name, path);
  const tree = await treeOf(remote, objects);
  const top = realPathIn(tree, path);
  if (top === undefined) throw refused(name, "its `path` is a link that leaves it");
  const entry = tree.entryAt(top);
  if (entry?.kind === "unread") throw refused(name, `${path} cannot be read, since ${entry.why}`);
  if (entry?.kind !== "folder") {
    const folders = objects.flatMap((object) => (object.mode === "040000" ? object.path : []));
    throw new Stop(packSourceProblems.PACK_PATH_UNKNOWN(undefined, remote.url, path, folders));
  }

  const { listed, leftOut } = listPack(name, subtree(tree, top));
  const inCommit = (real: string) => (top ? `${top}/${real}` : real);
  const wanted = new Set(listed.map(({ real }) => inCommit(real)));
  const contents = await readBlobs(
    remote,
    objects.filter((object) => wanted.has(object.path)),
  );
  const files = listed.flatMap(({ real, ...file }) => {
    const content = contents.get(inCommit(real)) as Buffer;
    if (content.toString("latin1", 0, LFS_POINTER.length) !== LFS_POINTER) return [{ ...file, content }];
    leftOut.push({ path: file.path, why: "it is kept in Git LFS, which xcaf does not fetch" });
    return [];
  });
  return { files, leftOut };
}
