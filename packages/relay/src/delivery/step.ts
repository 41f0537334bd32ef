import type { RelayData } from "../format/data.js";
import type { HeldText, SessionNote, Update } from "../format/note.js";
import type { HookEvent } from "./event.js";
import { isEmpty, updateBetween, updateForSubagent, without } from "./update.js";

/** All that the relay remembers of a session between hooks. */
export interface Session {
  note?: SessionNote;
  /** Kept only for a runtime whose payloads do not say whether they come from a subagent. */
  subagentRunning: boolean;
}

export interface Transition {
  /** The session afterwards. Undefined if it is to be forgotten. */
  session: Session | undefined;
  /** What to send. With a `serial` it is for the main agent, and each hook sends it only once. */
  reply?: Update & { serial?: number };
  /** Serials start again from 1, so the record of which ones were sent has to go. */
  restartsSerials?: boolean;
}

type ParentEvent = Exclude<HookEvent, { role: "spawn" }>;

const UNSEEN_START: SessionNote = { version: 1, loaded: null, unsettled: false, parentHolds: [] };

const currentTexts = ({ texts }: RelayData): HeldText[] =>
  texts.map(({ id, hash, files, always, locked }) => ({ id, hash, files, always, locked }));

function afterLoadingFiles(history: SessionNote | undefined, unsettled: boolean, data: RelayData): SessionNote {
  const loaded = currentTexts(data).filter(({ files }) => files.length > 0);
  const parentHolds = [...without(history?.parentHolds ?? [], loaded), ...loaded];
  return { version: 1, loaded, unsettled, parentHolds, delivery: history?.delivery };
}

/** What the event itself does to the session, before the relay adds anything. */
function afterEvent(note: SessionNote, event: ParentEvent, data: RelayData): SessionNote {
  switch (event.role) {
    case "start":
      if (!event.readsFiles) return UNSEEN_START;
      return afterLoadingFiles(event.keepsHistory ? note : undefined, data.relay.readsAtFirstPrompt === true, data);
    case "compact":
      return { ...note, parentHolds: note.loaded ?? [] };
    case "prompt": {
      if (!note.unsettled) return note;
      // The files are read now, and may have changed since the start.
      const relayedOnly = without(note.parentHolds, note.loaded ?? []);
      return afterLoadingFiles({ ...note, parentHolds: relayedOnly }, false, data);
    }
    case "tool":
      return settled(note);
  }
}

/** A tool call or a spawn shows that the session has read its files. */
const settled = (note: SessionNote): SessionNote => (note.unsettled ? { ...note, unsettled: false } : note);

/** The hooks of one event run side by side. Each computes the same note, whichever reads or writes it first. */
function afterUpdatingParent(note: SessionNote, data: RelayData): SessionNote {
  const current = currentTexts(data);
  const update = updateBetween(note.parentHolds, current);
  if (isEmpty(update)) return note;
  return { ...note, parentHolds: current, delivery: { ...update, serial: (note.delivery?.serial ?? 0) + 1 } };
}

function onSpawn({ note, subagentRunning }: Session, agent: string, data: RelayData): Transition {
  const start = Object.hasOwn(data.subagents, agent) ? data.subagents[agent] : undefined;
  return {
    session: { note: note && settled(note), subagentRunning: subagentRunning || Boolean(data.relay.endsSubagent) },
    reply: updateForSubagent(start ?? data.otherSubagents, note ?? UNSEEN_START, currentTexts(data)),
  };
}

function onParentEvent(session: Session, event: ParentEvent, data: RelayData): Transition {
  const isSubagentsCall = session.subagentRunning && event.role === "tool" && !event.endsSubagent;
  if (isSubagentsCall && data.relay.endsSubagent) return { session };
  const changed = afterEvent(session.note ?? UNSEEN_START, event, data);
  const note = event.reply ? afterUpdatingParent(changed, data) : changed;
  return {
    session: { note, subagentRunning: false },
    reply: event.reply && note.delivery,
    restartsSerials: event.role === "start" && !(event.keepsHistory && event.readsFiles),
  };
}

/** All of the relay's logic. `data` is undefined when it no longer describes the outputs, as after a checkout. */
export function step(session: Session, event: HookEvent, data: RelayData | undefined): Transition {
  if (data) return event.role === "spawn" ? onSpawn(session, event.agent, data) : onParentEvent(session, event, data);
  // If the session is loading files now, the relay cannot know what it will hold.
  const isLoading = event.role === "start" || (event.role === "prompt" && session.note?.unsettled);
  return { session: isLoading ? undefined : session };
}

/**
 * Some runtimes can fire the prompt hook before the start hook has recorded what the session loaded. The parent then
 * seems to lack text that it has, so the prompt hook should wait briefly for that record.
 */
export function mayPrecedeStart({ note }: Session, event: HookEvent, data: RelayData): boolean {
  if (event.role !== "prompt" || !data.relay.startRacesPrompt) return false;
  return !note || !isEmpty(updateBetween(note.parentHolds, currentTexts(data)));
}
