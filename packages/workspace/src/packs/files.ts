// Which files of a folder or a commit make up a pack. Pins and consent rest on the digest of these files, so a change
// to this choice is a change to a stored format.
import type { FoundFile, LeftAlone } from "@xcaf/core";
import { fileNameOf, folderOf, isXcafPack, joinPath, pathFault } from "@xcaf/core/internal";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop } from "../diagnostics/problems.js";
import { hashOf } from "../disk/content.js";
import { STAGED_SUFFIX } from "../disk/writer.js";

const MB = 1024 * 1024;
export const PACK_LIMITS = { files: 10_000, bytes: 50 * MB };
const MOST_LINKS = 40;

/** Installed, personal or left behind by a tool, so they differ between clones. */
const NEVER_READ =
  /^(\.git|node_modules|\.venv|__pycache__|\.xcaffold|xcaf\.local|\.DS_Store|Thumbs\.db|\.#.*|.*\.vars\.local)$/i;
export const isNeverRead = (name: string) => NEVER_READ.test(name) || name.endsWith(STAGED_SUFFIX);

/** Of the names at a pack's top, those that xcaf sources have. */
export const isSourceName = (name: string): boolean => /^xcaf$|^[^.].*\.xcaf$/.test(name);

export type TreeEntry =
  | { kind: "file"; size: number; executable: boolean }
  | { kind: "folder" }
  | { kind: "link"; to: string }
  | { kind: "unread"; why: string };

/** A folder on disk, or in a commit. Paths start at its top, and go through no link. */
export interface FileTree {
  namesIn(folder: string): string[];
  entryAt(path: string): TreeEntry | undefined;
}

/** `real` is where the content is, which differs from `path` behind a link. */
export interface ListedFile {
  path: string;
  real: string;
  executable: boolean;
}

export interface PackFiles {
  files: FoundFile[];
  leftOut: LeftAlone[];
}

export const refused = (name: string, why: string) => new Stop(packSourceProblems.PACK_REFUSED(undefined, name, why));

export const tooManyFiles = (name: string) => refused(name, `it has over ${PACK_LIMITS.files} files`);

/** Where `path` leads, with its links followed. Undefined if that is outside the tree. */
export function realPathIn(tree: FileTree, path: string, from = ""): string | undefined {
  const ahead = joinPath(path).split("/");
  let real = from;
  for (let links = 0; ahead.length > 0; ) {
    const name = ahead.shift() as string;
    if (name === ".." && real === "") return undefined;
    const next = name === ".." ? folderOf(real) : joinPath(real, name);
    const entry = tree.entryAt(next);
    if (entry?.kind !== "link" || ++links > MOST_LINKS) real = next;
    else if (/^([/\\]|[a-z]:)/i.test(entry.to)) return undefined;
    else ahead.unshift(...joinPath(entry.to.replaceAll("\\", "/")).split("/"));
  }
  return real;
}

/** The tree of a folder inside another. */
export const subtree = (tree: FileTree, top: string): FileTree => ({
  namesIn: (folder) => tree.namesIn(joinPath(top, folder)),
  entryAt: (path) => tree.entryAt(joinPath(top, path)),
});

/** Lists what is below the top's entries `names`, with each link as a copy of its target. It reads no content. */
function listBelow(name: string, tree: FileTree, names: string[]) {
  const listed: ListedFile[] = [];
  const leftOut: LeftAlone[] = [];
  let bytes = 0;
  let folders = 0;

  function addFile(file: ListedFile, size: number): void {
    bytes += size;
    if (listed.push(file) > PACK_LIMITS.files) throw tooManyFiles(name);
    if (bytes > PACK_LIMITS.bytes) throw refused(name, `it is larger than ${PACK_LIMITS.bytes / MB} MB`);
  }

  /** `above` holds the real folders on the way here, to which a link must not lead back. */
  function visit(path: string, above: string[]): void {
    const real = realPathIn(tree, fileNameOf(path), above.at(-1));
    if (real === undefined) throw refused(name, `${path} is a link that leaves it`);
    const entry = tree.entryAt(real);
    const skip = (why: string) => void leftOut.push({ path, why });
    if (!entry || entry.kind === "link") skip("it is a link to nothing");
    else if (real.split("/").some(isNeverRead)) skip("it links to something that xcaf never reads");
    else if (entry.kind === "unread") skip(entry.why);
    else if (entry.kind === "file") addFile({ path, real, executable: entry.executable }, entry.size);
    else if (above.includes(real)) skip("it links to a folder that holds it");
    else if (++folders > PACK_LIMITS.files) throw refused(name, `it has over ${PACK_LIMITS.files} folders`);
    else visitAll(path, tree.namesIn(real), [...above, real]);
  }

  function visitAll(folder: string, children: string[], above: string[]): void {
    for (const child of children.filter((each) => !isNeverRead(each)).sort()) {
      const path = folder ? `${folder}/${child}` : child;
      const fault = child === "." ? "it has no name" : pathFault(path);
      if (fault) throw refused(name, `the path ${JSON.stringify(path)} is not safe, since ${fault}`);
      visit(path, above);
    }
  }

  visitAll("", names, [""]);
  return { listed, leftOut };
}

/** The files of a pack. Of xcaf sources, those are only `xcaf/` and the manifests beside it. */
export function listPack(name: string, tree: FileTree): { listed: ListedFile[]; leftOut: LeftAlone[] } {
  const names = tree.namesIn("");
  const sources = listBelow(name, tree, names.filter(isSourceName));
  return isXcafPack(sources.listed.map(({ path }) => path)) ? sources : listBelow(name, tree, names);
}

/** The same on every system: text counts with LF, names in one Unicode form, and modes not at all. */
export function digestOf(files: FoundFile[]): string {
  const lines = files.map(({ path, content }) => `${path.normalize("NFC")}\t${hashOf(content)}\n`);
  return hashOf(lines.sort().join(""));
}
