import type { Dirent } from "node:fs";
import { join } from "node:path";
import type { LeftAlone } from "@xcaf/core";
import {
  decode,
  fileNameOf,
  folderOf,
  groupBy,
  type ImportItem,
  joinPath,
  type LinkedFile,
  limits,
  outputPathFault,
  PERSONAL_FOLDER,
  readConfig,
  readerMatcherOf,
  type TargetReader,
  whyNeverImported,
} from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";
import { linkFollower, pathWithin } from "../disk/disk.js";
import { codeOf, type FileSystem } from "../disk/host.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { gitignoreTest, type IgnoreTest } from "../git/ignore.js";
import { holdsProjectManifest } from "../sources/root.js";
import { ignoresItself } from "../sources/scan.js";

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
  isIgnored: IgnoreTest;
  links: ReturnType<typeof linkFollower>;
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
    : search.isIgnored(`${path}/`) || path === "xcaf" || name === PERSONAL_FOLDER;
  return isSkipped ? UNRELATED : { kind: "folder", real };
}

function classifyEntry(path: string, entry: Dirent, above: string[], search: Search): EntryState {
  const { root, isKnown, toolFolders, links } = search;
  const { name } = entry;
  // A link to a folder may be a stub, and so look like a file.
  const mayBeFolder =
    isKnown(`${path}/SKILL.md`) || toolFolders.has(name) || toolFolders.has(fileNameOf(folderOf(path)));
  const mayMatter = entry.isDirectory() || isKnown(path) || mayBeFolder;
  if (name === ".git" || name.endsWith(STAGED_SUFFIX) || !mayMatter) return UNRELATED;
  const written = join(root, above.at(-1) ?? "", name);
  const absolute = entry.isDirectory() || whyNeverImported(path) ? written : links.follow(written);
  const real = pathWithin(root, absolute);
  if (real === undefined || real.split("/").includes(".git")) return { kind: "outside" };
  if (entry.isDirectory()) return classifyFolder(path, real, above, search);
  const stat = links.statOf(absolute);
  if (!stat) return unusable("it is a link to nothing");
  if (stat.isDirectory()) return classifyFolder(path, real, above, search);
  if (!isKnown(path)) return UNRELATED;
  if (whyNeverImported(path)) return { kind: "file", real, executable: false };
  if (!stat.isFile() || outputPathFault(path)) return unusable("it is not a plain file with a portable name");
  if (stat.size > limits.assetBytes) return unusable("it is larger than 50 MB");
  return { kind: "file", real, executable: (stat.mode & 0o100) !== 0 };
}

/** A folder's entries, or none if it is another repository or project, or a backup. */
function entriesOf(folder: string, real: string, { fs, root }: Search): Dirent[] {
  const absolute = join(root, real);
  const entries = fs.readdirSync(absolute, { withFileTypes: true });
  if (folder === "" || isInDotFolder(folder)) return entries;
  const names = entries.map(({ name }) => name);
  const isBackup = names.includes(".gitignore") && ignoresItself(fs, absolute);
  return isBackup || names.includes(".git") || holdsProjectManifest(fs, absolute, names) ? [] : entries;
}

export interface RuntimeFiles {
  files: LinkedFile[];
  leftAlone: LeftAlone[];
  /** The link stubs that were followed, each with its target. */
  stubs: [path: string, to: string][];
}

/** Every file below `root` that a reader knows. Links are followed while they stay inside. */
export function findRuntimeFiles(
  fs: FileSystem,
  root: string,
  sources: TargetReader[],
  isKeptOutOfGit: IgnoreTest,
): RuntimeFiles {
  const found = searchFiles(fs, root, sources, isKeptOutOfGit, []);
  const namesMore = sources.some(({ reader }) => reader.named?.(found.files).length);
  return namesMore ? searchFiles(fs, root, sources, isKeptOutOfGit, found.files) : found;
}

/** `settings` are the files of an earlier search, which may name more. */
function searchFiles(
  fs: FileSystem,
  root: string,
  sources: TargetReader[],
  isKeptOutOfGit: IgnoreTest,
  settings: LinkedFile[],
): RuntimeFiles {
  const matchers = sources.map(({ reader }) => readerMatcherOf(reader, settings));
  const search: Search = {
    fs,
    root,
    isKnown: (path) => matchers.some((matches) => matches(path)),
    toolFolders: new Set(
      sources.flatMap(({ reader }) => reader.paths.flatMap((glob) => glob.match(/\.[\w-]+/g) ?? [])),
    ),
    isIgnored: gitignoreTest(fs, root),
    links: linkFollower(fs),
  };
  const found: RuntimeFiles = { files: [], leftAlone: [], stubs: [] };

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
        const content = whyNeverImported(path) ? new Uint8Array() : search.links.bytesOf(join(root, state.real));
        found.files.push({
          path,
          real: state.real,
          content,
          executable: state.executable,
          isIgnored: isKeptOutOfGit(state.real),
        });
      }
    }
  }

  function walk(folder: string, above: string[]): void {
    for (const entry of entriesOf(folder, above.at(-1) ?? "", search)) {
      const path = joinPath(folder, entry.name);
      try {
        act(path, classifyEntry(path, entry, above, search), above);
      } catch (error) {
        const code = error instanceof Stop ? "ELOOP" : codeOf(error);
        if (!code) throw error;
        act(path, unusable(`it cannot be read (${code})`), above);
      }
    }
  }

  walk("", []);
  found.stubs = [...search.links.stubs].map(([absolute, to]) => [pathWithin(root, absolute) ?? absolute, to]);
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
    const read = ["$schema", "$version", "version", ...group.flatMap(({ keys }) => keys)];
    return Object.entries(readConfig(path, decode(files.get(path)?.content ?? "")))
      .filter(([key, value]) => !read.includes(key) && JSON.stringify(value) !== "{}")
      .map(([key]) => ({ path: `${path}#${key}`, why: "no resource has a place for this key" }));
  });
}
