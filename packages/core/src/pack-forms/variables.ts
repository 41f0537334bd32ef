// A plugin names its own folder by a variable. In a project, that folder is the pack's copy.
import type { PackForm } from "../adapter/pack-form.js";
import { copyFolderOf } from "../model/pack.js";
import { resolvePath } from "../util/paths.js";
import type { PackPlugin } from "./plugin.js";

export type PluginFolder = "root" | "data" | "project";

const FOLDERS: PluginFolder[] = ["root", "data", "project"];
/** `${NAME}`, the same with a default, `$NAME`, and PowerShell's `$env:NAME`. */
const VARIABLE = /\$\{(\w+)(?::?[-?](?:[^{}]|\{[^{}]*\})*)?\}|\$(?:env:)?(\w+)/g;

/** From the project's folder. git ignores `.xcaffold/`, and an update of the pack leaves it alone. */
export const pathOfFolder = ({ name }: PackPlugin, folder: PluginFolder): string =>
  ({ root: copyFolderOf(name), data: `.xcaffold/pack-data/${name}`, project: "." })[folder];

export const namesOf = ({ variables }: PackForm, folder: PluginFolder): string[] => variables?.[folder] ?? [];

/** Replaces the variables that stand for a folder. `write` returns undefined to leave one as it is. */
export function replaceFolders(
  text: string,
  form: PackForm,
  write: (folder: PluginFolder, offset: number) => string | undefined,
): string {
  return text.replace(VARIABLE, (written, braced: string | undefined, bare: string, offset: number) => {
    const folder = FOLDERS.find((each) => namesOf(form, each).includes(braced ?? bare));
    return (folder && write(folder, offset)) ?? written;
  });
}

/** The text of a skill, agent, command or rule, with paths in place of the plugin's own folders. */
export const withFolders = (text: string, plugin: PackPlugin): string =>
  replaceFolders(text, plugin.form, (folder) => (folder === "project" ? undefined : pathOfFolder(plugin, folder)));

/** `${/}` is the separator of a path, and every system takes a slash. */
export const withSlashes = (text: string): string => text.replaceAll("${/}", "/");

export const mentionsFolder = (text: string, form: PackForm, folder: PluginFolder): boolean =>
  namesOf(form, folder).some((name) => text.includes(name));

/** Whether a script or a config file names the data folder, which then has to exist. */
export const keepsData = ({ files, form }: PackPlugin): boolean =>
  namesOf(form, "data").length > 0 &&
  [...files.values()].some(
    ({ path, content }) => !path.endsWith(".md") && mentionsFolder(new TextDecoder().decode(content), form, "data"),
  );

/** Whether a text has a path that starts in the pack's copy and climbs out of it. */
export function leavesCopy(text: string, plugin: PackPlugin): boolean {
  const [, ...after] = text.split(pathOfFolder(plugin, "root"));
  const pathAt = (rest: string) => /^["']*(\/[^\s;&|)]*)/.exec(rest)?.[1]?.replace(/["']/g, "") ?? "";
  return after.some((rest) => /^\.\.(\/|$)/.test(resolvePath("", pathAt(rest))));
}

/** Matches `${NAME.key}`, for a value that the runtime would ask its user for. The first group is the key. */
export const optionPattern = ({ variables }: PackForm): RegExp =>
  variables?.options ? new RegExp(String.raw`\$\{${variables.options.name}\.(\w+)\}`, "g") : /$./g;
