import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Layout, Ledger, Selection } from "@xcaf/core";
import { fileNameOf, folderOf, groupBy, loadMatcherOf, pathFault, readFrontmatter, unique } from "@xcaf/core/internal";
import { ifPresent, Stop } from "@xcaf/workspace/internal";
import { probeProblems } from "../diagnostics/problems.js";
import { randomWord } from "../lab/canary.js";
import type { Actor } from "../lab/model.js";
import { agent, type Site } from "../lab/site.js";
import type { Stage } from "../lab/stage.js";

const SERVER_START_MS = 3000;

/** A path that a glob matches, for the usual globs. */
export function samplePath(glob: string): string | undefined {
  const path = glob
    .replace(/^\.?\//, "")
    .replace(/\{([^,{}]*)[^{}]*\}/g, "$1")
    .replace(/\[(\w)[^\]]*\]/g, "$1")
    .replaceAll("**/", "")
    .replace(/\*+|\/$/g, (mark) => (mark === "/" ? "/xcaf-sample" : "xcaf-sample"))
    .replaceAll("?", "x");
  return /[!()[\]{}]/.test(path) || pathFault(path) ? undefined : path;
}

/** The file whose reading brings a scoped text in. */
export const triggerOf = (resource: Selection["rules" | "contexts"][number]): string | undefined =>
  resource.kind === "rule"
    ? resource.paths?.map(samplePath).find(Boolean)
    : resource.path && `${resource.path}/xcaf-sample`;

/** A glob such as `src/api` may name a file or a folder, so a file inside it is read too. */
const mayBeFolder = (trigger: string) => !/\.|xcaf-sample/.test(fileNameOf(trigger));

const isFile = (site: Site, path: string) => ifPresent(() => statSync(site.at(path)))?.isFile() === true;

/** Has the agent read a file at `path`, which is made if the copy lacks it. */
async function readSample(parent: Actor, site: Site, path: string): Promise<void> {
  const isMadeUp = !existsSync(site.at(path));
  if (isMadeUp) site.write({ [path]: "-\n" });
  if (isFile(site, path)) await parent.read(site.at(path));
  // It must not stand where the next sample needs a folder.
  if (isMadeUp) rmSync(site.at(path));
}

/** What one session was sent, at each point. */
export interface Transcript {
  first: string;
  /** After the files that scoped texts apply to have been read. */
  afterReads: string;
  /** Where the servers' tools are named, if the runtime has started them. */
  serverTools: string;
  /** With the requests of any subagents in which the runtime ran a skill. */
  afterSkills: string;
  /** Each agent's first request. */
  agents: Map<string, string | undefined>;
}

/** For each text that the runtime reads only in a session that starts in its folder: its id, with that folder. */
export function startingFolders({ texts }: Ledger, layout: Layout): Map<string, string> {
  const loadOf = loadMatcherOf(layout);
  // A layout leaves out folders whose names start with a dot, and the runtime treats those like any other.
  const isFromInside = (path: string) => (loadOf(path) ?? loadOf(`folder/${fileNameOf(path)}`))?.fromInside;
  const nested = texts.filter(({ surface, files }) => surface === "nested-context" && files.length > 0);
  const fromInside = nested.filter(({ files }) => files.every(isFromInside));
  return new Map(fromInside.map(({ id, files: [path = ""] }) => [id, folderOf(path)]));
}

function checkFinished({ hasFinished }: Actor, { lab, trouble }: Stage): void {
  if (!hasFinished) throw new Stop(probeProblems.RUNTIME_FAILED(undefined, lab.driver.label, trouble));
}

/** Starts a session in each text's folder. Returns each text's id, with that session's first request. */
export async function startInFolders(stage: Stage, folders: Map<string, string>): Promise<Map<string, string>> {
  const requests = new Map<string, string>();
  for (const [folder, texts] of groupBy(folders, ([, each]) => each)) {
    // The folder may have gone with its file.
    mkdirSync(stage.site.at(folder), { recursive: true });
    const { actor } = await stage.run(() => {}, { folder: stage.site.at(folder) });
    checkFinished(actor, stage);
    for (const [id] of texts) requests.set(id, actor.last.text);
  }
  return requests;
}

async function serverToolsOf(parent: Actor, { scripted }: Stage, servers: string[]): Promise<string> {
  const listing = servers.length > 0 && scripted.calls.listServerTools?.(servers);
  if (!listing) return parent.last.text;
  const { result, offered } = await parent.call(listing);
  return [result, ...Object.keys(offered)].join("\n");
}

/** An adapter renames an agent whose name its runtime refuses, so the name in the file's header is tried too. */
async function firstRequestOf(parent: Actor, site: Site, name: string): Promise<string | undefined> {
  const { first } = await parent.spawn(name);
  if (first) return first.text;
  const path = site.fileOf("agent", `/${name}.`);
  const renamed = path && readFrontmatter(site.read(path)).header?.name;
  return renamed && renamed !== name ? (await parent.spawn(`${renamed}`)).first?.text : undefined;
}

/** Reads a file for each scoped text, loads each skill and spawns each agent. */
export async function exercise(
  stage: Stage,
  selection: Partial<Omit<Selection, "agents">> & { agents?: { name: string }[] },
  waitsForServers: boolean,
): Promise<Transcript> {
  const { agents = [], skills = [], rules = [], contexts = [], mcp = [] } = selection;
  const { site, scripted } = stage;
  const ofTexts = [...rules, ...contexts].flatMap((resource) => triggerOf(resource) || []);
  const inside = ofTexts
    .filter((path) => mayBeFolder(path) && !isFile(site, path))
    .map((path) => `${path}/xcaf-sample`);
  const triggers = unique(["xcaf-sample", ...ofTexts, ...inside]);
  const transcript: Transcript = { first: "", afterReads: "", serverTools: "", afterSkills: "", agents: new Map() };
  const unscripted: string[] = [];
  stage.model.stranger = ({ prompts }) => {
    unscripted.push(prompts);
    return "Done.";
  };
  const { actor } = await stage.run(async (parent) => {
    transcript.first = parent.last.text;
    if (waitsForServers) await sleep(SERVER_START_MS);
    for (const path of triggers) await readSample(parent, site, path);
    transcript.afterReads = parent.last.text;
    transcript.serverTools = await serverToolsOf(parent, stage, waitsForServers ? mcp.map(({ name }) => name) : []);
    for (const { name } of scripted.calls.skill ? skills : []) await parent.skill(name, "");
    transcript.afterSkills = parent.last.text;
    for (const { name } of agents) transcript.agents.set(name, await firstRequestOf(parent, site, name));
  });
  checkFinished(actor, stage);
  return { ...transcript, afterSkills: [transcript.afterSkills, ...unscripted].join("\n") };
}

export const CONTROL_AGENT = "control";

/** The runtime's own words: a session in a project that is empty or, for what subagents are told, has one agent. */
export async function exerciseControl(stage: Stage, withAgent: boolean): Promise<Transcript> {
  if (!withAgent) return exercise(stage, {}, false);
  await stage.site.install([agent(CONTROL_AGENT, { description: randomWord() }, randomWord())]);
  return exercise(stage, { agents: [{ name: CONTROL_AGENT }] }, false);
}
