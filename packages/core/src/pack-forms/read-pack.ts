import type { FoundFile, LeftAlone } from "../adapter/reader.js";
import type { TargetReader } from "../import/gather.js";
import type { PackSources } from "../model/pack.js";

/** What a pack's files turned out to be. */
export interface PackContent extends Pick<PackSources, "files" | "madeFrom" | "copies"> {
  /** For people, such as "a Claude Code plugin". */
  form: string;
  /** The file that decided the form. */
  manifest?: string;
  description?: string;
  /** What the pack has and xcaf does not take, each with the reason. */
  leftOut: LeftAlone[];
}

export type PackReading =
  | ({ kind: "read" } & PackContent)
  /** A marketplace with several plugins. `path` is each one's folder. */
  | { kind: "ambiguous"; plugins: { name: string; path: string; description?: string }[] }
  /** A manifest is broken, or names a path that leaves the pack. */
  | { kind: "refused"; path: string; why: string }
  | { kind: "empty"; leftOut: LeftAlone[] };

/** Whether a pack with these paths is xcaf sources. Only its sources then have to be read, and no reader is needed. */
export const isXcafPack = (paths: string[]): boolean =>
  paths.some((path) => /^(xcaf\/.+|[^/.][^/]*)\.xcaf$/.test(path));

/** Turns a pack of any form into xcaf sources. */
export function readPack(_name: string, files: FoundFile[], _readers: TargetReader[]): PackReading {
  const isSources = isXcafPack(files.map(({ path }) => path));
  return isSources ? { kind: "read", form: "xcaf sources", files, leftOut: [] } : { kind: "empty", leftOut: [] };
}
