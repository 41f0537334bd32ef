import { join, relative, sep } from "node:path";
import { hashOf } from "../disk/content.js";
import { type FileSystem, ifPresent } from "../disk/host.js";
import { RECORDS_FOLDER } from "../disk/records-folder.js";
import type { State } from "./formats.js";

export { RECORDS_FOLDER };
export const IGNORE_FILE = `${RECORDS_FOLDER}/.gitignore`;
export const ORIGINALS_FOLDER = `${RECORDS_FOLDER}/originals`;
export const CACHE_FOLDER = `${RECORDS_FOLDER}/cache`;
export const OVERLAYS_FOLDER = `${RECORDS_FOLDER}/overlays`;
export const originalPath = (real: string, hash: string) => `${ORIGINALS_FOLDER}/${hash.slice(7, 23)}/${real}`;

export interface RecordPaths {
  state: string;
  journal: string;
  seenWarnings: string;
  /** Only the project's own folder has a baseline. */
  sum?: string;
  /** For any other folder: what the state is to say of the project. */
  project?: State["project"];
}

const pathsWith = (suffix: string) => ({
  state: `${RECORDS_FOLDER}/state${suffix}.json`,
  journal: `${RECORDS_FOLDER}/journal${suffix}.json`,
  seenWarnings: `${RECORDS_FOLDER}/seen-warnings${suffix}.json`,
});

export const OWN_FOLDER_PATHS: RecordPaths = { ...pathsWith(""), sum: "xcaf.sum" };

/** The suffix of each state that a project has left in another folder, with what it says of that project. */
function statesIn(fs: FileSystem, outputRoot: string): Map<string, State["project"]> {
  const folder = join(outputRoot, RECORDS_FOLDER);
  const projectIn = (name: string): State["project"] => {
    try {
      const { project } = JSON.parse(fs.readFileSync(join(folder, name), "utf8"));
      return typeof project.path === "string" ? project : undefined;
    } catch {
      // A state that cannot be read is reported to the project that owns it.
      return undefined;
    }
  };
  return new Map(
    (ifPresent(() => fs.readdirSync(folder)) ?? []).flatMap((name) => {
      const suffix = /^state(-[\w-]+)\.json$/.exec(name)?.[1];
      return suffix ? [[suffix, projectIn(name)]] : [];
    }),
  );
}

/**
 * Records lie with the outputs. Several projects may write to one other folder, so there each has its own. A project
 * that has moved takes over the records of the one with its name that is no longer where they say.
 */
export function recordPaths(fs: FileSystem, root: string, outputRoot: string, name?: string): RecordPaths {
  const path = relative(outputRoot, root).split(sep).join("/");
  if (path === "") return OWN_FOLDER_PATHS;
  const states = statesIn(fs, outputRoot);
  const suffixWhere = (fits: (project: NonNullable<State["project"]>) => boolean) =>
    [...states].find(([, project]) => project && fits(project))?.[0];
  let usual = `-${hashOf(path).slice(7, 19)}`;
  const isGone = (earlier: string) => !ifPresent(() => fs.statSync(join(outputRoot, earlier)));
  const known =
    suffixWhere((project) => project.path === path && project.name === name) ??
    // The first releases did not say whose a state is.
    (states.has(usual) && !states.get(usual) ? usual : undefined) ??
    suffixWhere((project) => project.name === name && isGone(project.path)) ??
    suffixWhere((project) => project.path === path);
  while (states.has(usual)) usual += "-2";
  return { ...pathsWith(known ?? usual), project: { path, name } };
}
