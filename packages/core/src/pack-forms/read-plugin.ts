import type { LeftAlone } from "../adapter/reader.js";
import { globMatcher } from "../import/gather.js";
import type { SourceFile } from "../manifest/source-file.js";
import { getOwn, once, unique } from "../util/collections.js";
import { fileNameOf } from "../util/paths.js";
import { manifestIn, usualFiles } from "./choose-form.js";
import { readHooks } from "./hooks.js";
import { LAUNCHER, launcher } from "./launcher.js";
import { filesWithin, type KnownForm, leaveOut, type PackDraft, type PackPlugin } from "./plugin.js";
import { readServers } from "./servers.js";
import { readSkills, SKILL_FILE } from "./skills.js";
import { type MadeSource, sourcesOf } from "./sources.js";
import { readTexts } from "./texts.js";
import { pathOfFolder } from "./variables.js";
import { writable } from "./writable.js";

const NO_EQUIVALENT = "a project has no equivalent";
const INSTRUCTIONS_OR_CONFIG = /\.(mdc?|jsonc?|toml|\w*rules|\w*ignore)$/;

/** Tells the files that a runtime would take for its own, wherever in a project they lie, such as an AGENTS.md. */
function loadedByName(forms: KnownForm[]): (path: string) => boolean {
  const matcher = once(() =>
    globMatcher(unique(forms.flatMap(({ reader }) => reader.paths.map((glob) => `**/${glob}`)))),
  );
  return (path) => INSTRUCTIONS_OR_CONFIG.test(path) && matcher()(path);
}

function copiesFor(sources: MadeSource[], plugin: PackPlugin, isLoaded: (path: string) => boolean) {
  const texts = sources.flatMap(({ content }) => (typeof content === "string" ? content : []));
  const folder = pathOfFolder(plugin, "root");
  if (!texts.some((text) => text.includes(folder))) return undefined;
  // git would obey these in the user's repository, and might keep the pack's scripts out of it.
  const isForGit = (path: string) => /^\.git(ignore|attributes|modules)$/.test(fileNameOf(path));
  const files = filesWithin(plugin, "").filter(
    ({ path }) => !isLoaded(path) && !isForGit(path) && !path.startsWith(".xcaffold/") && path !== LAUNCHER,
  );
  const needsLauncher = texts.some((text) => text.includes(`${folder}/${LAUNCHER}`));
  return [...writable(plugin, files), ...(needsLauncher ? [launcher] : [])];
}

function noteUnsupported(plugin: PackPlugin): void {
  const { form, files, manifest, manifestPath } = plugin;
  const { paths = [], keys = [] } = form.unsupported ?? {};
  const isUnsupported = paths.length > 0 ? globMatcher(paths) : () => false;
  const topOf = (path: string) => path.replace(/\/.*/, "/");
  for (const path of unique([...files.keys()].filter((each) => isUnsupported(each)).map(topOf)))
    leaveOut(plugin, path, NO_EQUIVALENT);
  for (const key of keys.filter((each) => getOwn(manifest, each) !== undefined))
    leaveOut(plugin, manifestPath, `${NO_EQUIVALENT} of its \`${key}\``);
}

/** The files that only another form would read. */
function unusedFiles(plugin: PackPlugin, drafts: PackDraft[], forms: KnownForm[]): LeftAlone[] {
  const { form, files } = plugin;
  const seen = new Set([...drafts.map(({ origin }) => origin), ...plugin.leftOut.map(({ path }) => path)]);
  const others = forms.filter((other) => other.form !== form);
  const rivals = others.flatMap((other) => (manifestIn(files, other.form) ? other.form : []));
  const ofRivals = rivals.flatMap((rival) => [rival.manifest ?? "", rival.context?.from ?? ""]);
  const unread = [...ofRivals, ...others.flatMap((other) => usualFiles(files, other.form))];
  const why = `the pack is read as ${form.label}, which does not use it`;
  return unread.filter((path) => files.has(path) && !seen.has(path)).map((path) => ({ path, why }));
}

export interface PluginContent {
  label: string;
  sources: MadeSource[];
  copies?: SourceFile[];
  unused: LeftAlone[];
}

/** What a folder with no manifest is called, by the kinds in it. */
function labelFor({ form }: PackPlugin, drafts: PackDraft[]): string {
  if (form.manifest !== undefined) return form.label;
  if (drafts.every(({ kind }) => kind === "skill")) return drafts.length === 1 ? "a skill" : "a collection of skills";
  if (drafts.every(({ kind }) => kind === "rule")) return "a collection of rules";
  return drafts.every(({ kind }) => kind === "skill" || kind === "rule")
    ? "a collection of rules and skills"
    : form.label;
}

export function readPlugin(plugin: PackPlugin, forms: KnownForm[]): PluginContent {
  const { form, files } = plugin;
  // With no manifest to say otherwise, a folder such as `agents/` beside a SKILL.md is that skill's own.
  const isOneSkill = form.manifest === undefined && files.has(SKILL_FILE);
  const others = isOneSkill ? [] : [...readTexts(plugin), ...readHooks(plugin), ...readServers(plugin)];
  const isLoaded = loadedByName(forms);
  const taken = new Set([...others.map(({ origin }) => origin), ...forms.map((known) => known.form.manifest)]);
  const skills = readSkills(plugin, (path) => taken.has(path) || (!path.includes("/") && isLoaded(path)));
  const drafts = [...skills, ...others];
  const sources = sourcesOf(drafts, plugin);
  if (!isOneSkill) noteUnsupported(plugin);
  const unused = isOneSkill ? [] : unusedFiles(plugin, drafts, forms);
  return { label: labelFor(plugin, drafts), sources, copies: copiesFor(sources, plugin, isLoaded), unused };
}
