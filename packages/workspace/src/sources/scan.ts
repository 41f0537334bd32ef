import { join, sep } from "node:path";
import type { Diagnostic, SourceFile } from "@xcaf/core";
import { limits, manifestProblems } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { pathWithin } from "../disk/disk.js";
import { type FileSystem, ifPresent } from "../disk/host.js";
import { holdsProjectManifest } from "./root.js";

const BUILD_FOLDERS = ["node_modules", "vendor", "dist", "build", "coverage"];
/** Under `xcaf/` a folder may have any other name: `build` is a fine name for a skill. */
const NEVER_SOURCES = ["node_modules", ".git", "__pycache__", ".venv"];

export function gitignoredNames(fs: FileSystem, root: string): Set<string> {
  const lines = ifPresent(() => fs.readFileSync(join(root, ".gitignore"), "utf8"))?.split("\n") ?? [];
  return new Set(lines.map((line) => line.trim().replace(/^\/|\/$/g, "")));
}

/** Returns a test for the names of folders, outside `xcaf/`, that hold no sources. */
export function isSkippedFolder(fs: FileSystem, root: string): (name: string) => boolean {
  const ignored = new Set([...BUILD_FOLDERS, ...gitignoredNames(fs, root)]);
  return (name) => name.startsWith(".") || ignored.has(name);
}

function listSources(fs: FileSystem, root: string, prefix: string, report: Diagnostic[]): string[] {
  const isSkipped = isSkippedFolder(fs, root);
  const paths: string[] = [];

  /** `above` holds the real folders on the way here, to which a link must not lead back. */
  function walk(folder: string, above: string[]): void {
    const entries = fs.readdirSync(root + sep + folder, { withFileTypes: true });
    const isSourceFolder = `${folder}/`.startsWith("xcaf/");
    const mayBeProject = folder !== "" && !/(?:^|\/)xcaf(?:\/|$)/.test(folder);
    if (
      mayBeProject &&
      holdsProjectManifest(
        fs,
        join(root, folder),
        entries.map(({ name }) => name),
      )
    )
      return;

    for (const entry of entries) {
      const { name } = entry;
      const path = folder ? `${folder}/${name}` : name;
      const at = { file: prefix + path };
      const skip = (why: string) => report.push(workspaceProblems.FOLDER_SKIPPED(at, why));
      // A name that starts with `.#` is an editor's lock, and a dangling link by design.
      const isWanted = !name.startsWith(".#") && (isSourceFolder || path === "xcaf" || name.endsWith(".xcaf"));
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
        else if (isSourceFolder || path === "xcaf" || !isSkipped(name)) walk(path, [...above, real]);
      } else if (isWanted && path !== "xcaf") {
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

/** Every manifest below `root`, and every file in its `xcaf/` folder. `prefix` goes before paths in messages. */
export function scanSources(fs: FileSystem, root: string, prefix: string, report: Diagnostic[]): SourceFile[] {
  return listSources(fs, root, prefix, report).flatMap((path) => {
    try {
      return readSource(fs, root + sep + path, path, prefix + path);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      report.push(...error.diagnostics);
      return [];
    }
  });
}
