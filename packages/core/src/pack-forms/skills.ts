import type { FoundFile } from "../adapter/reader.js";
import { cleanName } from "../import/group.js";
import { readMarkdown } from "../import/lenient.js";
import { groupBy, unique } from "../util/collections.js";
import { fileNameOf, folderOf, foldersOf, pathFault } from "../util/paths.js";
import { filesWithin, leaveOut, type PackDraft, type PackPlugin, pathsOfPart, textIn } from "./plugin.js";
import { readAs } from "./texts.js";
import { writable } from "./writable.js";

export const SKILL_FILE = "SKILL.md";

/** What a repository has for its own upkeep. A licence is not among it, since it has to go with each copy. */
const UPKEEP = new RegExp(
  [
    String.raw`^\.`,
    "^node_modules/",
    String.raw`^(readme|changelog|contributing|code_of_conduct|security)([._-][\w-]+)?(\.(md|txt|rst))?$`,
    String.raw`^(package|package-lock|plugin)\.json$|^(pnpm-lock\.yaml|yarn\.lock)$`,
  ].join("|"),
  "i",
);

const isHidden = (folder: string) => /(^|\/)\./.test(folder);

/** The folders at or below these that hold a skill. A skill inside another is one of its files. */
function skillFoldersIn(plugin: PackPlugin, roots: string[]): string[] {
  const all = roots
    .flatMap((root) => filesWithin(plugin, root))
    .filter(({ path }) => path.endsWith(`/${SKILL_FILE}`) && !/(^|\/)node_modules\//.test(path))
    .map(({ path }) => folderOf(path));
  const folders = new Set(all);
  const outermost = unique(all).filter((folder) => !foldersOf(folder).some((outer) => folders.has(outer)));
  // Of two skills with one name, the first is taken.
  return [...outermost.filter((folder) => !isHidden(folder)), ...outermost.filter(isHidden)];
}

/** A collection that has no manifest and no usual folder may have its skills anywhere. */
function findSkills(plugin: PackPlugin): string[] {
  const { form, files } = plugin;
  const usual = form.skills ? skillFoldersIn(plugin, pathsOfPart(plugin, form.skills)) : [];
  if (usual.length > 0 || form.manifest !== undefined || files.has(SKILL_FILE)) return usual;
  const anywhere = skillFoldersIn(plugin, [""]);
  return anywhere.every(isHidden) ? anywhere : anywhere.filter((folder) => !isHidden(folder));
}

function readSkill(plugin: PackPlugin, folder: string, files: FoundFile[]): PackDraft[] {
  const start = folder ? folder.length + 1 : 0;
  const main = files.find(({ path }) => path.slice(start) === SKILL_FILE);
  const text = main && textIn(plugin, main);
  if (!main || text === undefined) return [];
  if (!text.trim()) return leaveOut(plugin, main.path, "it is empty");
  const written = folder ? fileNameOf(folder) : readMarkdown(text).header?.name;
  const name = cleanName({
    kind: "skill",
    name: typeof written === "string" && written.trim() ? written : plugin.name,
  });
  const assets = writable(plugin, [main, ...files.filter((file) => file !== main)])
    .filter((file) => file !== main)
    .map((file) => ({ ...file, as: file.path.slice(start) }))
    .flatMap((asset) => {
      const fault = /^[^/]*\.xcaf(\/|$)/i.test(asset.as) ? "it would be taken for a manifest" : pathFault(asset.as);
      return fault ? leaveOut(plugin, asset.path, fault) : asset;
    });
  const drafts = readAs(plugin, "skill", main.path, `${plugin.form.skills?.to}/${name}/${SKILL_FILE}`, text);
  return drafts.map((draft) => ({ ...draft, assets }));
}

/** `isForeign` tells the files that are no part of a skill at the plugin's root. */
export function readSkills(plugin: PackPlugin, isForeign: (path: string) => boolean): PackDraft[] {
  if (!plugin.form.skills) return [];
  const folders = findSkills(plugin);
  const known = new Set(folders);
  const bySkill = groupBy(
    [...plugin.files.values()],
    ({ path }) => foldersOf(path).find((each) => known.has(each)) ?? "",
  );
  const inFolders = folders.flatMap((folder) => readSkill(plugin, folder, bySkill.get(folder) ?? []));
  if (!plugin.files.has(SKILL_FILE)) return inFolders;
  const atRoot = (bySkill.get("") ?? []).filter(({ path }) => !UPKEEP.test(path) && !isForeign(path));
  return [...inFolders, ...readSkill(plugin, "", atRoot)];
}
