// Two lines that xcaf keeps in `.git/info/`. They hold for this clone only, so no file of the project changes for them.
import { join } from "node:path";
import { codeOf, type FileSystem } from "../disk/host.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { findRepository, readText } from "./repository.js";

const SETTINGS = {
  // A killed run leaves staged files behind, and one may hold a secret.
  exclude: `*${STAGED_SUFFIX}`,
  // Where two branches changed one line of xcaf.sum, git keeps both versions, and xcaf reads both.
  attributes: "xcaf.sum merge=union",
};

function editSettings(fs: FileSystem, root: string, edit: (lines: string[], line: string) => string[]): void {
  const gitFolder = findRepository(fs, root)?.gitFolder;
  if (!gitFolder) return;
  for (const [name, line] of Object.entries(SETTINGS)) {
    const path = join(gitFolder, "info", name);
    const written = readText(fs, path);
    const lines = written ? written.replace(/\n$/, "").split("\n") : [];
    const edited = edit(lines, line);
    if (edited.length === lines.length) continue;
    try {
      fs.mkdirSync(join(gitFolder, "info"), { recursive: true });
      if (edited.length === 0) fs.unlinkSync(path);
      else fs.writeFileSync(path, `${edited.join("\n")}\n`, { flag: written === undefined ? "wx" : "w" });
    } catch (error) {
      // An agent's sandbox may keep `.git` read-only, and a switch has to work there.
      if (!["EACCES", "EPERM", "EROFS", "EEXIST"].includes(codeOf(error) ?? "")) throw error;
    }
  }
}

export const addCloneSettings = (fs: FileSystem, root: string) =>
  editSettings(fs, root, (lines, line) => (lines.includes(line) ? lines : [...lines, line]));

export const removeCloneSettings = (fs: FileSystem, root: string) =>
  editSettings(fs, root, (lines, line) => lines.filter((each) => each !== line));
