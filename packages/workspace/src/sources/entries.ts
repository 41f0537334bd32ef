import type { Dirent } from "node:fs";
import { summarizeEntries } from "../disk/entries.js";
import type { Query } from "../disk/observer.js";

const MATTERS_TO_SOURCES = /\.xcaf$|^\.git$|^\.gitignore$/;

/**
 * A folder outside `xcaf/`, without the files that say nothing of where sources are. So a cached result outlasts the
 * files that people add to their own code.
 */
export const entriesForSources: Query<[folder: string], Dirent[]> = {
  name: "entries for sources",
  isOfPath: true,
  ask: ({ fs }, folder) =>
    fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isFile() || MATTERS_TO_SOURCES.test(entry.name)),
  summarize: summarizeEntries,
};
