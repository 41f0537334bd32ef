import { setTimeout as sleep } from "node:timers/promises";
import type { Surface } from "@xcaf/core";
import { SURFACES } from "@xcaf/core/internal";
import type { Actor } from "../lab/model.js";
import type { Stage } from "../lab/stage.js";
import { type Look, type SeenVersions, Versions } from "./versions.js";

const POLL_MS = 500;
const SERVER_START_POLLS = 10;

/** `settled` is once any watcher has had its time, and `prompt` is right after a change. */
export interface Watched {
  prompt?: Look;
  settled?: Look;
}

export interface ChangeRecord {
  before?: SeenVersions;
  fresh?: Look;
  parent: Watched;
  subagent: Watched;
  fork: Watched;
  resume: Watched;
  /** How long each surface took to arrive, where it did so late. */
  delaysMs: Partial<Record<Surface, number>>;
  editedPrompt: { before?: number[]; after?: number[] };
}

/** An MCP server can miss a session's first request. */
async function firstLook(versions: Versions, actor: Actor): Promise<Look> {
  const { current } = versions;
  for (let poll = 0; poll < SERVER_START_POLLS && !versions.listed(actor).mcp?.includes(current); poll++) {
    await sleep(POLL_MS);
    await actor.shell(`echo ${poll}`);
  }
  return versions.look(actor);
}

async function lookAs(versions: Versions, parent: Actor, agent: string | undefined, reads = true): Promise<Look> {
  let look: Look = { current: versions.current, seen: {} };
  await parent.spawn(agent, async (child) => {
    look = await versions.look(child, reads);
  });
  return look;
}

/** For the parent, an agent has changed once it can spawn it. Until then, it has the old set. */
async function withSpawns(look: Look, versions: Versions, parent: Actor): Promise<Look> {
  const ran = await versions.spawnable(parent, [versions.current, 0]);
  return { ...look, seen: { ...look.seen, agent: ran.length > 0 ? ran : [0] } };
}

const has = ({ seen, current }: Look, surface: Surface) => seen[surface]?.includes(current);

/** Looks at once, then again and again until `isOver`, and notes how long each late surface took. */
async function watch(
  look: (isFirst: boolean) => Promise<Look>,
  isOver: (last: Look, elapsedMs: number) => boolean,
  { delaysMs }: ChangeRecord,
) {
  const start = Date.now();
  const prompt = await look(true);
  for (let last = prompt; !isOver(last, Date.now() - start); ) {
    await sleep(POLL_MS);
    const earlier = last;
    last = await look(false);
    for (const surface of SURFACES.filter((each) => has(last, each) && !has(earlier, each))) {
      delaysMs[surface] = Math.max(delaysMs[surface] ?? 0, Date.now() - start);
    }
  }
  return prompt;
}

/**
 * One turn in which every file changes, then a resumed and a fresh session. `agent` is a subagent that starts with its
 * session's instructions.
 */
export async function changeMidTurn(stage: Stage, agent: string, patienceMs: number) {
  const versions = new Versions(stage);
  const record: ChangeRecord = { parent: {}, subagent: {}, fork: {}, resume: {}, delaysMs: {}, editedPrompt: {} };
  const observers = [
    ...(stage.lab.hasSubagents ? [["subagent", agent] as const] : []),
    ...(stage.scripted.forks ? [["fork", undefined] as const] : []),
  ];
  let deletedAgentRuns: boolean | undefined;
  await versions.advance();
  const { sessionId } = await stage.run(async (parent) => {
    const { seen } = await firstLook(versions, parent);
    const edited = await versions.edited(parent);
    record.before = { ...seen, memory: edited.memory, agent: await versions.spawnable(parent, [0, 1]) };
    await versions.advance();
    await parent.shell("echo changed");
    // Reading a file can make a runtime load config, which would be mistaken for a file watcher.
    const prompt = await watch(
      () => versions.look(parent, false),
      (_, elapsedMs) => elapsedMs > patienceMs,
      record,
    );
    record.parent = { prompt, settled: await versions.look(parent) };
    for (const [observer, type] of observers) record[observer].settled = await lookAs(versions, parent, type);
    const { prompt: editedPrompt, memory } = await versions.edited(parent);
    const ran = await versions.spawnable(parent, [1, 0]);
    Object.assign(record.subagent.settled?.seen ?? {}, { memory, agent: ran.includes(1) ? ran : [0] });
    record.editedPrompt = { before: edited.prompt, after: editedPrompt };
    deletedAgentRuns = ran.includes(0);

    // Each gets a change of its own, so that no watcher has had a head start.
    for (const [observer, type] of observers) {
      await versions.advance();
      const { settled } = record[observer];
      const isAwaited = (last: Look) => (surface: Surface) =>
        settled && has(settled, surface) && last.seen[surface] && !has(last, surface);
      record[observer].prompt = await watch(
        (isFirst) => lookAs(versions, parent, type, isFirst),
        (last, elapsedMs) => elapsedMs > 2 * patienceMs || !SURFACES.some(isAwaited(last)),
        record,
      );
    }
  });

  if (sessionId) {
    const look = async (parent: Actor) => {
      record.resume.settled = await withSpawns(await firstLook(versions, parent), versions, parent);
    };
    await stage.run(look, { resume: sessionId });
  }
  await stage.run(async (parent) => {
    const { current, seen } = await firstLook(versions, parent);
    const { memory } = await versions.edited(parent);
    record.fresh = { current, seen: { ...seen, memory, agent: await versions.spawnable(parent, [current, 0]) } };
  });
  return { ...record, deletedAgentRuns };
}

/** Two turns of one process, with a change during the first. */
export async function changeBetweenTurns(
  stage: Stage,
  patienceMs: number,
): Promise<{ before?: SeenVersions; settled?: Look }> {
  const versions = new Versions(stage);
  const record: { before?: SeenVersions; settled?: Look } = {};
  await versions.advance();
  await stage.converse(async (turn) => {
    await turn(async (parent) => {
      record.before = { ...(await firstLook(versions, parent)).seen, agent: await versions.spawnable(parent, [0, 1]) };
      await versions.advance();
      await sleep(patienceMs);
    });
    await turn(async (parent) => {
      record.settled = await withSpawns(await versions.look(parent), versions, parent);
    });
  });
  return record;
}
