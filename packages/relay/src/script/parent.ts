import { NOT_READY } from "../delivery/blueprints.js";
import type { ParentEvent } from "../delivery/event.js";
import { appliedSource, choiceNoticeFor, MORE_TO_COME, pieceOf, piecesOf } from "../delivery/message.js";
import { mayPrecedeStart, step } from "../delivery/step.js";
import { launchIn } from "../format/session.js";
import { choiceOf, type Hook, sessionOf, textsOf } from "./hook.js";
import { dropOldTickets } from "./pending-spawns.js";
import { allRecords, openSession, removeOldSessions } from "./session-store.js";
import { runtimePid, sha256, waitUntil } from "./system.js";

const START_PATIENCE_MS = 600;

function pidOf({ relay }: Hook): number | undefined {
  if (relay.processVariable) return Number(process.env[relay.processVariable]) || undefined;
  return relay.shell?.byProcess ? runtimePid() : undefined;
}

/** A command such as `/clear` gives the session a new id. To its user it is the same session, so it keeps its choice. */
function inheritChoice(hook: Hook): void {
  const { root, target, sessionId, store } = hook;
  const pid = pidOf(hook);
  const [previous] = allRecords(root)
    .filter((record) => pid && record.pid === pid && record.target === target && record.id !== sessionId)
    .sort((a, b) => Date.parse(b.seenAt) - Date.parse(a.seenAt));
  const choice = previous && openSession(root, target, previous.id).readChoice();
  if (choice) store.saveChoice(choice);
}

/** Notes that the relay runs in this session, which is how `xcaf use` knows that its choice will arrive. */
function recordSession(hook: Hook, event: ParentEvent): void {
  const { root, target, sessionId, slot, store } = hook;
  const earlier = store.readRecord();
  if (earlier && event.role === "tool") return;
  const now = new Date().toISOString();
  const record = {
    version: 1,
    target,
    id: sessionId,
    startedAt: event.role === "start" ? now : (earlier?.startedAt ?? now),
    seenAt: now,
    pid: pidOf(hook),
    hooks: event.reply ? slot.hooks : (earlier?.hooks ?? 1),
    launch: launchIn(process.env, target) ?? earlier?.launch,
  } as const;
  store.saveRecord(record);
  if (!earlier) removeOldSessions(root);
}

/** Says, once for each cause, that the session's blueprint is not arriving as it should. */
function noticeOf(hook: Hook, event: ParentEvent): string | undefined {
  const { store, slot, data, isCurrent } = hook;
  const chosen = slot.hook === 1 && event.reply ? choiceOf(hook, "subagents") : undefined;
  if (!chosen) return undefined;
  const found = isCurrent ? textsOf(hook, chosen.blueprint) : { fault: NOT_READY };
  if (!("fault" in found)) return undefined;
  const notice = choiceNoticeFor(chosen.blueprint, found.fault);
  const cause = sha256(notice + JSON.stringify(data?.witnesses)).slice(0, 16);
  return event.role === "request" || store.markSent(1, cause) ? notice : undefined;
}

/** A `tool` event carries one piece, and any other event all that are left. */
function nextPieces({ store }: Hook, { role }: ParentEvent, added: string[]): string | undefined {
  const due = [...store.readUnsent(), ...added];
  if (due.length === 0) return undefined;
  const later = role === "tool" ? due.splice(1) : [];
  store.saveUnsent(later);
  return [...due, ...(later.length > 0 ? [MORE_TO_COME] : [])].join("\n\n");
}

function updateOf(hook: Hook, event: ParentEvent): string | undefined {
  const { store, slot } = hook;
  const data = hook.isCurrent ? hook.data : undefined;
  const name = choiceOf(hook, "parent")?.blueprint;
  const found = name === undefined ? undefined : textsOf(hook, name);
  const chosen = found && "texts" in found ? found : undefined;
  if (data) waitUntil(() => !mayPrecedeStart(sessionOf(hook), event, data, chosen), START_PATIENCE_MS);

  const before = sessionOf(hook);
  const { session, reply, restartsSerials } = step(before, event, data, chosen);
  if (!session) store.forgetTexts();
  if (!session && (event.role !== "start" || event.readsFiles)) store.saveLoadTime();
  if (!session || !data) return undefined;
  // Cleared first, since a prompt hook may send, and mark, as soon as it sees the note.
  if (restartsSerials) store.clearSent(slot.hook);
  store.save(before, session);
  const isDue = reply && (reply.serial === undefined || store.markSent(slot.hook, reply.serial));
  const source = chosen ?? appliedSource(data);
  const { toolReplyChars } = hook.relay;
  if (!toolReplyChars) return isDue ? pieceOf(reply, source, slot) : undefined;
  if (restartsSerials || event.role === "compact") store.saveUnsent([]);
  return reply && nextPieces(hook, event, isDue ? piecesOf(reply, source, toolReplyChars) : []);
}

/** The text for an event of the main agent. */
export function answerParent(hook: Hook, event: ParentEvent): string | undefined {
  if (event.role === "start" && event.replacesSession) inheritChoice(hook);
  // What is done once for each event is left to its first hook.
  if (hook.slot.hook === 1) recordSession(hook, event);
  if (hook.slot.hook === 1 && event.role === "prompt") dropOldTickets(hook);
  return updateOf(hook, event) ?? noticeOf(hook, event);
}
