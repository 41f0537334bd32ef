import { joinPath } from "../util/paths.js";

type MaybeImported = { "imported-from"?: Record<string, string[]> };

/** The files that a resource was imported from: those of the target with these names, or else all. */
export const importedPaths = ({ "imported-from": byTarget }: MaybeImported, names?: string[]): string[] =>
  Object.entries(byTarget ?? {})
    .filter(([target]) => !names || names.includes(target))
    .flatMap(([, paths]) => paths.map((path) => joinPath(path)));
