import type { Dirent } from "node:fs";
import { join, sep } from "node:path";
import type { Diagnostic, SourceFile } from "@xcaf/core";
import { fileNameOf, limits, manifestProblems, PERSONAL_FOLDER } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { pathWithin } from "../disk/disk.js";
import { type FileSystem, ifPresent, ifReadable } from "../disk/host.js";
import { ask } from "../disk/observer.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { gitignoreTest } from "../git/ignore.js";
import { readText } from "../git/repository.js";
import { entriesForSources } from "./entries.js";
import { holdsProjectManifest } from "./root.js";

const BUILD_FOLDERS = ["node_modules", "vendor", "dist", "build", "coverage"];
/** Under `xcaf/` a folder may have any other name: `build` is a fine name for a skill. */
export const NEVER_SOURCES = ["node_modules", ".git", "__pycache__", ".venv"];

/** Such as a backup, which holds copies of sources. */
export const ignoresItself = (fs: FileSystem, folder: string): boolean =>
  readText(fs, join(folder, ".gitignore"))?.trim() === "*";

/** Returns a test for the paths of folders, outside `xcaf/`, that hold no sources. */
export function isSkippedFolder(fs: FileSystem, root: string): (path: string) => boolean {
  // Only the project's own .gitignore files count, so that every clone has the same sources.
  const isIgnored = gitignoreTest(fs, root);
  return (path) => {
    const name = fileNameOf(path);
    return name.startsWith(".") || name === PERSONAL_FOLDER || BUILD_FOLDERS.includes(name) || isIgnored(`${path}/`);
  };
}

function listSources(fs: FileSystem, root: string, prefix: string, report: Diagnostic[], only?: string): string[] {
  const sourceFolder = only ?? "xcaf";
  const isSkipped = isSkippedFolder(fs, root);
  const paths: string[] = [];

  /** The entries of a folder that may hold this project's sources. */
  function entriesOf(folder: string, isSourceFolder: boolean): Dirent[] {
    const absolute = folder ? root + sep + folder : root;
    const read = () =>
      isSourceFolder ? fs.readdirSync(absolute, { withFileTypes: true }) : ask({ fs }, entriesForSources, absolute);
    if (only) return read().filter(({ name }) => folder !== "" || name === only);
    if (folder === "" || /(?:^|\/)xcaf(?:\/|$)/.test(folder)) return read();
    const entries = ifReadable(read);
    if (!entries) report.push(workspaceProblems.FOLDER_UNREADABLE({ file: prefix + folder }));
    const names = (entries ?? []).map(({ name }) => name);
    const isCopy = names.includes(".gitignore") && ignoresItself(fs, join(root, folder));
    return isCopy || holdsProjectManifest(fs, join(root, folder), names) ? [] : (entries ?? []);
  }

  /** `above` holds the real folders on the way here, to which a link must not lead back. */
  function walk(folder: string, above: string[]): void {
    const isSourceFolder = `${folder}/`.startsWith(`${sourceFolder}/`);
    for (const entry of entriesOf(folder, isSourceFolder)) {
      const { name } = entry;
      const path = folder ? `${folder}/${name}` : name;
      const at = { file: prefix + path };
      const skip = (why: string) => report.push(workspaceProblems.FOLDER_SKIPPED(at, why));
      // A name that starts with `.#` is an editor's lock, and a dangling link by design.
      const isPassing = name.startsWith(".#") || name.endsWith(STAGED_SUFFIX);
      const isWanted = !isPassing && (isSourceFolder || path === sourceFolder || name.endsWith(".xcaf"));
      let real = above.at(-1) + sep + name;
      let kind: { isFile(): boolean; isDirectory(): boolean } = entry;
      if (entry.isSymbolicLink()) {
        if (!isWanted) continue;
        real = ifPresent(() => fs.realpathSync(join(root, path))) ?? "";
        const inside = real && pathWithin(root, real);
        if (real === "") report.push(workspaceProblems.FILE_NOT_FOUND(at, `The target of the link ${at.file}`));
        else if (inside === undefined || inside.split("/").includes(".git"))
          report.push(workspaceProblems.LEADS_OUTSIDE(at, at.file, real));
        else if (above.includes(real)) skip("it links to a folder that holds it");
        else kind = fs.statSync(real);
        if (kind === entry) continue;
      }
      if (kind.isDirectory()) {
        if (isSourceFolder && NEVER_SOURCES.includes(name)) skip(`${name} holds no sources`);
        else if (isSourceFolder || path === sourceFolder || !isSkipped(path)) walk(path, [...above, real]);
      } else if (isWanted && path !== sourceFolder) {
        if (!kind.isFile()) skip("it is not a plain file");
        else if (paths.push(path) > limits.sourceFiles) {
          const what = `the project has over ${limits.sourceFiles} source files`;
          throw new Stop(manifestProblems.LIMIT_EXCEEDED({ file: prefix + folder }, what, "Move some out of xcaf/."));
        }
      }
    }
  }

  walk("", [root]);
  return paths;
}

/** Refuses a file past its limit before reading it. */
export function readSource(fs: FileSystem, absolute: string, path: string, shown = path): SourceFile {
  const { size, mode } = fs.statSync(absolute);
  const most = /\.(xcaf|vars|vars\.local)$/.test(path) ? limits.manifestBytes : limits.assetBytes;
  if (size > most) {
    const what = `this file is larger than ${most / 1024 / 1024} MB`;
    throw new Stop(manifestProblems.LIMIT_EXCEEDED({ file: shown }, what, "Split it, or keep it outside the sources."));
  }
  return { path, content: fs.readFileSync(absolute), executable: (mode & 0o100) !== 0 };
}

/**
 * Every manifest below `root`, and every file in its `xcaf/` folder. With `only`, every file in that folder instead.
 * `prefix` goes before paths in messages.
 */
export function scanSources(
  fs: FileSystem,
  root: string,
  prefix: string,
  report: Diagnostic[],
  only?: string,
): SourceFile[] {
  return listSources(fs, root, prefix, report, only).flatMap((path) => {
    try {
      return readSource(fs, root + sep + path, path, prefix + path);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      report.push(...error.diagnostics);
      return [];
    }
  });
}
