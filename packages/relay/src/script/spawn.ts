import { lookUp } from "../delivery/blueprints.js";
import { type SpawnEvent, textAt } from "../delivery/event.js";
import { appliedSource, pieceOf, refusalFor, stopOrderFor } from "../delivery/message.js";
import { noteOfLoaded, ownBlueprintOf, startOf, step, type Wanted } from "../delivery/step.js";
import type { RelayReply } from "../format/relay.js";
import type { Chosen } from "../format/session.js";
import { choiceOf, type Hook, sessionOf, textsOf } from "./hook.js";
import { type NotedCall, noteCall, takeCall } from "./noted-calls.js";
import { announceServed, deferToStart, noteStart } from "./pending-spawns.js";
import { textForPlaceholder } from "./placeholder.js";
import { startEntry } from "./spawn-record.js";

export interface Answer {
  text?: string;
  shape?: RelayReply;
}

/** A blueprint that counts in place of the applied one, with its texts. */
type Narrower = Wanted & Chosen;

const STILL_PENDING = "An unmarked spawn has yet to start, and could be taken for this one. Ask for this one again.";

function refuse({ refusal, reply }: SpawnEvent, fault: string, { slot }: Hook): Answer {
  if (slot.hook > 1) return {};
  return refusal ? { text: refusalFor(fault), shape: refusal } : { text: stopOrderFor(fault), shape: reply };
}

/** The narrowest scope wins: the marker, the agent's own blueprint, the session. Undefined for the applied blueprint. */
function narrowerBlueprint(hook: Hook, { marker, agent }: SpawnEvent): Narrower | { fault: string } | undefined {
  const { data, isCurrent } = hook;
  const hasOwn = data && startOf(data, agent) === "passed-by";
  if (marker) {
    const found = lookUp(marker, hook.blueprintTexts(), isCurrent ? data : undefined);
    if ("fault" in found) return found;
    const own = hasOwn ? textsOf(hook, ownBlueprintOf(data, agent)?.blueprint ?? "") : undefined;
    return { ...found, by: "marker", own: own && ("texts" in own ? own.texts : []) };
  }
  const chosen = hasOwn ? undefined : choiceOf(hook, "subagents");
  const found = chosen && textsOf(hook, chosen.blueprint);
  // A session's choice that cannot be served blocks nothing. The parent is told of it.
  return found && "texts" in found ? { ...found, by: chosen.by } : undefined;
}

/** For a call that cannot carry text. It can still be refused, which the subagent's start cannot. */
function checkAndNote(hook: Hook, event: SpawnEvent): Answer {
  const chosen = event.marker && narrowerBlueprint(hook, event);
  if (chosen && "fault" in chosen) return refuse(event, chosen.fault, hook);
  const id = textAt(hook.payload, hook.declared.callId);
  const { task, spawnedBy } = startEntry(hook, event);
  if (id) noteCall(hook, { id, marker: event.marker, facts: { task, spawnedBy } });
  return {};
}

/** `call` is the tool call that asked for this subagent, if that was only noted. */
function serve(hook: Hook, event: SpawnEvent, call?: NotedCall): Answer {
  const { store, slot, data, isCurrent } = hook;
  const { isRepeat = false, served = undefined } = event.subagentId
    ? noteStart(hook, event.subagentId, event.agent)
    : {};
  // A call may leave the agent to the runtime, which names it only at the start.
  if (served && slot.hook === 1) store.logSpawn({ ...served, agent: served.agent || event.agent });
  // A resumed subagent has its text already. Its task's name stays the same, so only a prompt can bring a new marker.
  const hasPromptMarker = event.marker && !event.marker.inTaskName;
  if (served || (isRepeat && !hasPromptMarker && !call)) return {};

  const chosen = narrowerBlueprint(hook, event);
  const startsHere = event.role === "spawn" && slot.hook === 1;
  if (chosen && "fault" in chosen) {
    if (startsHere && !event.refusal) store.logSpawn({ ...startEntry(hook, event), ...call?.facts });
    return refuse(event, chosen.fault, hook);
  }
  // After a `git pull`, a session's blueprint is still served as it was last compiled.
  if (!data || !(isCurrent || chosen)) {
    if (startsHere) store.logSpawn({ ...startEntry(hook, event), ...call?.facts });
    return {};
  }
  const before = sessionOf(hook);
  // With outdated data and no note, assume that the session loaded the files that the data describes.
  const assumed = isCurrent ? before : { ...before, note: before.note ?? noteOfLoaded(data) };
  const { session = before, reply } = step(assumed, event, data, chosen);
  // A prompt takes any length, so a call needs no pieces.
  const room = event.role === "call" ? { hook: 1, hooks: 1 } : slot;
  const text = reply && pieceOf(reply, chosen ?? appliedSource(data), room);
  const entry = { ...startEntry(hook, event, { data, chosen, text }), ...call?.facts };

  if (event.role === "call") {
    if (!event.marker && deferToStart(hook)) return {};
    if (!announceServed(hook, entry)) return refuse(event, STILL_PENDING, hook);
  } else if (startsHere) store.logSpawn(entry);
  store.save(assumed, session);
  return { text, shape: event.reply };
}

/** Answers the event at which a subagent starts, or the tool call that asks for one. */
export function answerSpawn(hook: Hook, event: SpawnEvent): Answer {
  if (hook.declared.callId) return checkAndNote(hook, event);
  const { agent, subagentId } = event;
  if (!subagentId) return serve(hook, event);
  const call = takeCall(hook, subagentId);
  const answer = serve(hook, { ...event, marker: call?.marker ?? event.marker }, call);
  if (!hook.relay.placeholder) return answer;
  const text = textForPlaceholder(hook, { agent, subagentId, isNew: call !== undefined }, answer.text);
  return { text, shape: event.reply };
}
