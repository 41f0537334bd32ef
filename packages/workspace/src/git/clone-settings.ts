// The lines that xcaf keeps in `.git/info/`. They hold for this clone only, so no file of the project changes for them.
import { dirname, join } from "node:path";
import { PERSONAL_FOLDER } from "@xcaf/core/internal";
import { codeOf, type FileSystem } from "../disk/host.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { findRepository, readText } from "./repository.js";

const SETTINGS = [
  // A killed run leaves staged files behind, and one may hold a secret.
  { name: "exclude", line: `*${STAGED_SUFFIX}` },
  // A user makes this folder by hand, and may run `git add` before xcaf has seen it.
  { name: "exclude", line: PERSONAL_FOLDER },
  // Where two branches changed one line of xcaf.sum, git keeps both versions, and xcaf reads both.
  { name: "attributes", line: "xcaf.sum merge=union" },
];

/** Calls `edit` for each of xcaf's lines, with the text of the file that it belongs in. */
function editSettings(
  fs: FileSystem,
  root: string,
  edit: (path: string, text: string | undefined, line: string) => void,
): void {
  const gitFolder = findRepository(fs, root)?.gitFolder;
  if (!gitFolder) return;
  for (const { name, line } of SETTINGS) {
    const path = join(gitFolder, "info", name);
    try {
      edit(path, readText(fs, path), line);
    } catch (error) {
      // An agent's sandbox may keep `.git` read-only, and a switch has to work there.
      if (!["EACCES", "EPERM", "EROFS", "EEXIST"].includes(codeOf(error) ?? "")) throw error;
    }
  }
}

export const addCloneSettings = (fs: FileSystem, root: string) =>
  editSettings(fs, root, (path, text, line) => {
    if (text?.split(/\r?\n/).includes(line)) return;
    fs.mkdirSync(dirname(path), { recursive: true });
    const gap = text && !text.endsWith("\n") ? "\n" : "";
    fs.writeFileSync(path, `${gap}${line}\n`, { flag: text === undefined ? "wx" : "a" });
  });

export const removeCloneSettings = (fs: FileSystem, root: string) =>
  editSettings(fs, root, (path, text = "", line) => {
    // The folder's own .gitignore does not hide a link to it.
    if (line === PERSONAL_FOLDER && fs.lstatSync(join(root, line), { throwIfNoEntry: false })?.isSymbolicLink()) return;
    const rest = text
      .split("\n")
      .filter((each) => each !== line)
      .join("\n");
    if (rest === text) return;
    if (rest === "") fs.unlinkSync(path);
    else fs.writeFileSync(path, rest);
  });
