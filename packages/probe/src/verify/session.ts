import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Selection } from "@xcaf/core";
import { pathFault } from "@xcaf/core/internal";
import { Stop } from "@xcaf/workspace/internal";
import { probeProblems } from "../diagnostics/problems.js";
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

/** What one session was sent, at each point. */
export interface Transcript {
  first: string;
  /** After the files that scoped texts apply to have been read. */
  afterReads: string;
  afterSkills: string;
  /** Each agent's first request. */
  agents: Map<string, string | undefined>;
}

/** Reads a file for each scoped text, loads each skill and spawns each agent. */
export async function exercise(
  stage: Stage,
  selection: Partial<Selection>,
  waitsForServers: boolean,
): Promise<Transcript> {
  const { agents = [], skills = [], rules = [], contexts = [] } = selection;
  const { site, scripted, lab } = stage;
  const triggers = [
    ...new Set(["xcaf-sample", ...[...rules, ...contexts].flatMap((resource) => triggerOf(resource) || [])]),
  ];
  for (const path of triggers) if (!existsSync(site.at(path))) site.write({ [path]: "-\n" });
  const transcript: Transcript = { first: "", afterReads: "", afterSkills: "", agents: new Map() };
  const { actor } = await stage.run(async (parent) => {
    transcript.first = parent.last.text;
    if (waitsForServers) await sleep(SERVER_START_MS);
    for (const path of triggers) await parent.read(site.at(path));
    transcript.afterReads = parent.last.text;
    for (const { name } of scripted.calls.skill ? skills : []) await parent.skill(name, "");
    transcript.afterSkills = parent.last.text;
    for (const { name } of agents) transcript.agents.set(name, (await parent.spawn(name)).first?.text);
  });
  if (!actor.hasFinished) throw new Stop(probeProblems.RUNTIME_FAILED(undefined, lab.driver.label, stage.trouble));
  return transcript;
}
