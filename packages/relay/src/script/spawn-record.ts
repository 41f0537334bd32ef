// What goes in the spawn log. None of it changes what an agent is sent.
import { type SpawnEvent, textAt } from "../delivery/event.js";
import { ownBlueprintOf, startOf } from "../delivery/step.js";
import { subagentFactsIn, tellsOfSubagent } from "../delivery/subagent-facts.js";
import type { FullRelayData, RelayText } from "../format/data.js";
import type { Relay, RelayEvent } from "../format/relay.js";
import type { Chosen } from "../format/session.js";
import type { SpawnLogEntry, SubagentFacts } from "../format/spawn-log.js";
import { ignoreOwnFolder } from "./checkout.js";
import type { Hook } from "./hook.js";
import { sessionAbove } from "./pending-spawns.js";
import { openSession } from "./session-store.js";
import { attempt, sha256 } from "./system.js";

const keyOf = (text: string | undefined) => text && sha256(text).slice(0, 16);

const hashed = (facts: SubagentFacts): SubagentFacts => ({
  ...facts,
  subagent: keyOf(facts.subagent),
  call: keyOf(facts.call),
  spawnedBy: keyOf(facts.spawnedBy),
});

const hashesOf = (texts: RelayText[]) => Object.fromEntries(texts.map(({ id, hash }) => [id, hash]));

/** What a subagent was given: the applied blueprint, or a `chosen` one. `text` is the relay's reply. */
interface Given {
  data: FullRelayData;
  chosen?: Chosen & { texts: RelayText[] };
  text?: string;
}

function blueprintOf(agent: string, { data, chosen }: Given): Partial<SpawnLogEntry> {
  if (chosen)
    return { blueprint: chosen.blueprint, chosenBy: chosen.by, texts: hashesOf(chosen.texts), scope: chosen.by };
  if (startOf(data, agent) === "passed-by")
    return { scope: "agent", ownBlueprint: ownBlueprintOf(data, agent)?.blueprint };
  return { blueprint: data.blueprint, texts: hashesOf(data.texts), scope: "applied" };
}

/** The line for a subagent's start. With nothing `given`, the relay cannot tell which blueprint it holds. */
export function startEntry(hook: Hook, { agent, subagentId }: SpawnEvent, given?: Given): SpawnLogEntry {
  const { target, sessionId, payload, declared } = hook;
  const at = new Date().toISOString();
  const facts = attempt(() => subagentFactsIn(payload, declared, given?.text));
  return {
    version: 1,
    at,
    target,
    sessionId,
    agent,
    ...(given && blueprintOf(agent, given)),
    id: `s${sha256(`${sessionId} ${subagentId} ${at} ${process.pid}`).slice(0, 8)}`,
    ...hashed({ ...facts, subagent: subagentId }),
  };
}

/** Logs what an event that is no spawn tells of a subagent, such as its end. */
export function logUpdate(relay: Relay, root: string, target: string, declared: RelayEvent, payload: unknown): void {
  const { record } = declared;
  if (!record || !tellsOfSubagent(relay, record, payload, process.env)) return;
  const facts = hashed(subagentFactsIn(payload, declared));
  const parentId = textAt(payload, relay.parentField);
  const sessionId = parentId ? sessionAbove(root, target, parentId) : textAt(payload, relay.sessionField);
  if (!sessionId || !(facts.subagent || facts.call)) return;
  ignoreOwnFolder(root);
  const endedAt = record.ends ? new Date().toISOString() : undefined;
  openSession(root, target, sessionId).logSpawn({ version: 1, ...facts, endedAt });
}
