import type { Observer, Surface } from "@xcaf/core";
import { isSupported, SURFACES } from "@xcaf/core/internal";
import type { Lab } from "../lab/lab.js";
import { Stage } from "../lab/stage.js";
import { changeBetweenTurns, changeMidTurn, type Watched } from "./change-sessions.js";
import { type Finding, judgeOn } from "./finding.js";
import type { Look, SeenVersions } from "./versions.js";

/** What an adapter has to support for a surface to get a canary. */
const FEATURES: Partial<Record<Surface, string>> = {
  "nested-context": "context",
  "scoped-rule": "rule",
  settings: "settings.permissions",
};

function verdict(look: Look | undefined, surface: Surface) {
  const seen = look?.seen[surface] ?? [];
  if (seen.length === 0) return undefined;
  return seen.includes(look?.current ?? -1) ? (seen.includes(0) ? "both" : "new") : "old";
}

/** A locked surface never changes in a session. One that a file watcher reloads does, after a delay. */
function seenOverTime({ prompt, settled }: Watched, surface: Surface) {
  const inTheEnd = verdict(settled, surface);
  const isLate = prompt?.seen[surface] && !prompt.seen[surface].includes(prompt.current);
  return inTheEnd && inTheEnd !== "old" && isLate ? "delayed" : inTheEnd;
}

const isOnly = (seen: SeenVersions | undefined, surface: Surface, version?: number) =>
  `${seen?.[surface]}` === `${version}`;

/** Fills the matrix: who sees a change to each surface. */
export async function measureChanges(lab: Lab, agent: string, patienceMs: number): Promise<Finding[]> {
  const { adapter } = lab.driver;
  lab.progress("a change in mid-turn, a resume and a fresh session");
  const stage = await Stage.open(lab);
  const record = await changeMidTurn(stage, agent, patienceMs);
  lab.progress("a change between two turns");
  const talk = await Stage.open(lab);
  const nextTurn = await changeBetweenTurns(talk, patienceMs);

  const judge = judgeOn(stage);
  const controlsFor = (surface: Surface, before: SeenVersions | undefined) => ({
    "The session did not begin with the first version alone": isOnly(before, surface, 0),
    "A fresh session was not sent the last version alone":
      record.fresh && isOnly(record.fresh.seen, surface, record.fresh.current),
  });
  const cell = (surface: Surface, observer: Observer, watched: Watched) =>
    judge(`surfaces.${surface}.${observer}`, seenOverTime(watched, surface), controlsFor(surface, record.before));
  const cellsOf = (surface: Surface): Finding[] => {
    // A subagent is not always told of the other agents, so that surface's cell is about spawning one.
    const bySubagent = surface === "agent" ? { settled: record.subagent.settled } : record.subagent;
    const ofSubagent = lab.hasSubagents ? [cell(surface, "subagent", bySubagent)] : [];
    if (surface === "memory") return ofSubagent;
    const id = `surfaces.${surface}.next-turn`;
    const inTalk = judgeOn(talk)(id, verdict(nextTurn.settled, surface), controlsFor(surface, nextTurn.before));
    return [
      cell(surface, "next-request", record.parent),
      ...(stage.scripted.conversation ? [inTalk] : []),
      ...ofSubagent,
      ...(stage.scripted.forks ? [cell(surface, "fork", record.fork)] : []),
      cell(surface, "resume", record.resume),
    ];
  };
  const surfaces = SURFACES.filter(
    (surface) => surface !== "on-demand-rule" && isSupported(adapter, FEATURES[surface] ?? surface),
  );
  const cells = surfaces.flatMap(cellsOf);

  const delays = Object.values(record.delaysMs);
  const delay = Math.ceil(Math.max(...delays) / 1000) * 1000;
  const { before, after } = record.editedPrompt;
  const agentControls = controlsFor("agent", record.before);
  const ofAgents = [
    judge("traits.deleted-agent-still-runs", record.deletedAgentRuns, agentControls),
    judge("traits.edited-prompt-reaches-subagent", after?.length ? after.includes(1) : undefined, {
      "The agent was not sent its first prompt": `${before}` === "0",
    }),
  ];
  return [
    ...cells,
    ...(delays.length > 0 ? [judge("limits.watcher-delay-ms", delay, {}, "The longest that was seen.")] : []),
    ...(lab.hasSubagents ? ofAgents : []),
  ];
}
