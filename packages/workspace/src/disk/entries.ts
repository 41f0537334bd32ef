import type { Dirent } from "node:fs";
import { exactHashOf } from "./content.js";
import type { Query } from "./observer.js";

function kindOf(entry: Dirent): string {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "other";
}

/** Equal for two listings of a folder that have the same names, of the same kinds. */
export const summarizeEntries = (entries: Dirent[]): string =>
  exactHashOf(entries.map((entry) => `${kindOf(entry)} ${entry.name}`).join("/"));

export const isEmpty: Query<[folder: string], boolean> = {
  name: "is empty",
  isOfPath: true,
  ask: ({ fs }, folder) => fs.readdirSync(folder).length === 0,
  summarize: String,
};
