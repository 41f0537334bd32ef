import { resolve } from "node:path";
import { decode, readConfig } from "@xcaf/core/internal";
import type { FileSystem } from "./host.js";

/** Returns a function that reads a JSON or TOML file from `folder`. A file that cannot be read counts as empty. */
export const configReaderOn =
  (fs: FileSystem, folder: string) =>
  (path: string): Record<string, unknown> => {
    try {
      return readConfig(path, decode(fs.readFileSync(resolve(folder, path))));
    } catch {
      return {};
    }
  };
