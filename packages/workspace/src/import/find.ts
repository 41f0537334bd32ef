import type { Dirent } from "node:fs";
import { join } from "node:path";
import type { LeftAlone } from "@xcaf/core";
import {
  decode,
  fileNameOf,
  groupBy,
  type ImportItem,
  joinPath,
  type LinkedFile,
  limits,
  outputPathFault,
  readConfig,
  readerMatcherOf,
  type TargetReader,
  whyNeverImported,
} from "@xcaf/core/internal";
import { pathWithin } from "../disk/disk.js";
import { codeOf, type FileSystem } from "../disk/host.js";
import { holdsProjectManifest } from "../sources/root.js";
import { gitignoredNames } from "../sources/scan.js";

const INSTALLED = ["node_modules", "vendor", "__pycache__", "worktrees"];

/** What the search makes of one entry of a folder. */
type EntryState =
  | { kind: "unrelated" }
  | { kind: "outside" }
  /** It cannot be imported. That is worth saying only if a reader knows its path. */
  | { kind: "unusable"; why: string }
  | { kind: "folder"; real: string }
  | { kind: "file"; real: string; executable: boolean };

interface Search {
  fs: FileSystem;
  root: string;
  /** Whether a path is one that some reader asks for. */
  isKnown(path: string): boolean;
  /** The dot folders that readers name. */
  toolFolders: Set<string>;
  ignored: Set<string>;
}

const UNRELATED: EntryState = { kind: "unrelated" };
const unusable = (why: string): EntryState => ({ kind: "unusable", why });
const isInDotFolder = (path: string) => /(^|\/)\./.test(path);

/** `above` holds the real paths of the folders on the way here. */
function classifyFolder(path: string, real: string, above: string[], search: Search): EntryState {
  const name = fileNameOf(path);
  const mayBeResource = /\/(skills|agents|rules|commands)$/.test(above.at(-1) ?? "");
  if (INSTALLED.includes(name) && !mayBeResource) return unusable("it holds installed or generated files");
  if (real === "" || above.some((folder) => `${folder}/`.startsWith(`${real}/`)))
    return unusable("it links to a folder that holds it");
  const isSkipped = isInDotFolder(path)
    ? name.startsWith(".") && !search.isKnown(`${path}/x`) && !search.toolFolders.has(name)
    : search.ignored.has(name) || path === "xcaf";
  return isSkipped ? UNRELATED : { kind: "folder", real };
}

function classifyEntry(path: string, entry: Dirent, above: string[], search: Search): EntryState {
  const { fs, root, isKnown } = search;
  const isLink = entry.isSymbolicLink();
  const mayMatter = entry.isDirectory() || isKnown(path) || (isLink && isKnown(`${path}/SKILL.md`));
  if (entry.name === ".git" || !mayMatter) return UNRELATED;
  const real = pathWithin(
    root,
    isLink ? fs.realpathSync(join(root, path)) : join(root, above.at(-1) ?? "", entry.name),
  );
  if (real === undefined || real.split("/").includes(".git")) return { kind: "outside" };
  const stat = entry.isDirectory() ? undefined : fs.statSync(join(root, path));
  if (!stat || stat.isDirectory()) return classifyFolder(path, real, above, search);
  if (!stat.isFile() || outputPathFault(path)) return unusable("it is not a plain file with a portable name");
  if (stat.size > limits.assetBytes) return unusable("it is larger than 50 MB");
  return { kind: "file", real, executable: (stat.mode & 0o100) !== 0 };
}

/** A folder's entries, or none if it is another repository or project. */
function entriesOf(folder: string, { fs, root }: Search): Dirent[] {
  const entries = fs.readdirSync(join(root, folder), { withFileTypes: true });
  if (folder === "" || isInDotFolder(folder)) return entries;
  const names = entries.map(({ name }) => name);
  return names.includes(".git") || holdsProjectManifest(fs, join(root, folder), names) ? [] : entries;
}

export interface RuntimeFiles {
  files: LinkedFile[];
  leftAlone: LeftAlone[];
}

/** Every file below `root` that a reader knows. Links are followed while they stay inside. */
export function findRuntimeFiles(fs: FileSystem, root: string, sources: TargetReader[]): RuntimeFiles {
  const matchers = sources.map(({ reader }) => readerMatcherOf(reader));
  const search: Search = {
    fs,
    root,
    isKnown: (path) => matchers.some((matches) => matches(path)),
    toolFolders: new Set(
      sources.flatMap(({ reader }) => reader.paths.flatMap((glob) => glob.match(/\.[\w-]+/g) ?? [])),
    ),
    ignored: gitignoredNames(fs, root),
  };
  const found: RuntimeFiles = { files: [], leftAlone: [] };

  function act(path: string, state: EntryState, above: string[]): void {
    switch (state.kind) {
      case "outside":
        found.leftAlone.push({ path, why: "it links outside the project" });
        break;
      case "unusable":
        if (search.isKnown(path)) found.leftAlone.push({ path, why: state.why });
        break;
      case "folder":
        walk(path, [...above, state.real]);
        break;
      case "file": {
        // A personal file is reported by name, and never read.
        const content = whyNeverImported(path) ? new Uint8Array() : fs.readFileSync(join(root, path));
        found.files.push({ path, real: state.real, content, executable: state.executable });
      }
    }
  }

  function walk(folder: string, above: string[]): void {
    for (const entry of entriesOf(folder, search)) {
      const path = joinPath(folder, entry.name);
      try {
        act(path, classifyEntry(path, entry, above, search), above);
      } catch (error) {
        const code = codeOf(error);
        if (!code) throw error;
        const isDangling = entry.isSymbolicLink() && code === "ENOENT";
        act(path, unusable(isDangling ? "it is a link to nothing" : `it cannot be read (${code})`), above);
      }
    }
  }

  walk("", []);
  return found;
}

/** Returns a function that finds which of `paths` is the same file as a given one, by name or through a link. */
export function sameFileFinder(files: LinkedFile[], paths: Set<string>): (file: LinkedFile) => string | undefined {
  const byReal = new Map(files.flatMap(({ path, real = path }) => (paths.has(path) ? [[real, path]] : [])));
  return ({ path, real = path }) => byReal.get(real) ?? (paths.has(real) ? real : undefined);
}

/** The top-level keys of config files that no imported resource holds. They stay where they are. */
export function unreadKeys(items: ImportItem[], files: Map<string, LinkedFile>): LeftAlone[] {
  const parts = items.flatMap(({ path, part }) =>
    part ? [{ path, keys: part.key[0] ?? Object.keys(Object(part.value)) }] : [],
  );
  return [...groupBy(parts, ({ path }) => path)].flatMap(([path, group]) => {
    const read = ["$schema", "version", ...group.flatMap(({ keys }) => keys)];
    return Object.entries(readConfig(path, decode(files.get(path)?.content ?? "")))
      .filter(([key, value]) => !read.includes(key) && JSON.stringify(value) !== "{}")
      .map(([key]) => ({ path: `${path}#${key}`, why: "no resource has a place for this key" }));
  });
}
