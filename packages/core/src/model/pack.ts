import { fileNameOf, joinPath } from "../util/paths.js";
import type { PackEntry } from "./project.js";
import type { SourceFile } from "./source-file.js";

/** A pack, read and turned into xcaf sources. */
export interface PackSources {
  /** The name of its entry in `packs`: `name`, or else the last part of `path` or `source`. */
  name: string;
  /** Goes before each path in messages, and ends in `/`. */
  prefix: string;
  /** Of the pack's files. What runs code or grants a right is written only if the entry's `allow` equals it. */
  digest: string;
  /** By their paths from the pack's root, such as `xcaf/skills/triage/skill.xcaf`. */
  files: SourceFile[];
  /** For a source that was made from another format: the pack's file that it was made from. */
  madeFrom?: Record<string, string>;
  /** Files to copy to `.xcaf-packs/<name>/`, if a resource that is kept names that folder. */
  copies?: SourceFile[];
}

export const PACK_COPIES_FOLDER = ".xcaf-packs";

/** Where the copy of a pack goes, for resources that use the pack's own files. */
export const copyFolderOf = (name: string): string => `${PACK_COPIES_FOLDER}/${name}`;

export const isInPackCopy = (path: string): boolean => path.startsWith(`${PACK_COPIES_FOLDER}/`);

export function packNameOf({ name, source, path = "" }: PackEntry): string {
  const location = source.replace(/#.*|^npm:/g, "").replaceAll(":", "/");
  const last = fileNameOf(joinPath(path) || joinPath(location)).replace(/\.git$/, "");
  return name ?? (last.replace(/[^\w.-]+/g, "-").replace(/^[.-]+|[.-]+$/g, "") || "pack");
}
