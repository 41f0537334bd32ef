import type { FullRelayData, RelayData, RelayText } from "../format/data.js";
import type { HeldText, SessionNote, Update } from "../format/note.js";
import { type HookEvent, isSpawn, type ParentEvent, type SpawnEvent } from "./event.js";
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

type Data = RelayData & Partial<Pick<FullRelayData, "scopedTexts" | "ownBlueprints">>;

/** The texts of a blueprint that counts in place of the applied one. */
export interface Wanted {
  texts: RelayText[];
  /** Only where a marker overrules an agent's own blueprint: the texts of that one. */
  own?: RelayText[];
}

const UNSEEN_START: SessionNote = { version: 1, loaded: null, unsettled: false, parentHolds: [] };

const asHeld = (texts: HeldText[] = []): HeldText[] =>
  texts.map(({ id, hash, files, always, locked }) => ({ id, hash, files, always, locked }));

const currentTexts = ({ texts }: RelayData): HeldText[] => asHeld(texts);

function afterLoadingFiles(history: SessionNote | undefined, unsettled: boolean, data: RelayData): SessionNote {
  const loaded = currentTexts(data).filter(({ files }) => files.length > 0);
  const parentHolds = [...without(history?.parentHolds ?? [], loaded), ...loaded];
  const { parentIgnores, delivery } = history ?? {};
  return { version: 1, loaded, unsettled, parentHolds, parentIgnores, delivery };
}

/** The note of a session that is known to have loaded the files as `data` describes them. */
export const noteOfLoaded = (data: RelayData): SessionNote => afterLoadingFiles(undefined, false, data);

/** What the event itself does to the session, before the relay adds anything. */
function afterEvent(note: SessionNote, event: ParentEvent, data: RelayData): SessionNote {
  switch (event.role) {
    case "start":
      if (!event.readsFiles) return UNSEEN_START;
      return afterLoadingFiles(event.keepsHistory ? note : undefined, data.relay.readsAtFirstPrompt === true, data);
    case "compact":
      return { ...note, parentHolds: note.loaded ?? [], parentIgnores: undefined };
    case "prompt": {
      if (!note.unsettled) return note;
      // The files are read now, and may have changed since the start.
      const relayedOnly = without(note.parentHolds, note.loaded ?? []);
      return afterLoadingFiles({ ...note, parentHolds: relayedOnly }, false, data);
    }
    case "tool":
    case "request":
      return settled(note);
  }
}

/** A tool call or a spawn shows that the session has read its files. */
const settled = (note: SessionNote): SessionNote => (note.unsettled ? { ...note, unsettled: false } : note);

/**
 * Where every text is read anew for a subagent, a switch of the checkout is left to the runtime. It gives a fork the new
 * files too, so text that the parent had been sent would be there twice.
 */
const isLeftToRuntime = ({ parentHolds, delivery }: SessionNote, applied: HeldText[]) =>
  !delivery && [...parentHolds, ...applied].every(({ locked, files }) => !locked && files.length > 0);

/** The hooks of one event run side by side. Each computes the same note, whichever reads or writes it first. */
function afterUpdatingParent(note: SessionNote, data: Data, chosen: Wanted | undefined): SessionNote {
  const [applied, scoped] = [currentTexts(data), asHeld(data.scopedTexts)];
  if (!chosen && isLeftToRuntime(note, applied)) return note;
  const wanted = chosen ? asHeld(chosen.texts) : [...applied, ...scoped];
  const held = [...note.parentHolds, ...without(scoped, [...note.parentHolds, ...(note.parentIgnores ?? [])])];
  const update = updateBetween(held, wanted);
  if (isEmpty(update)) return note;
  return {
    ...note,
    parentHolds: without(wanted, scoped),
    parentIgnores: without(scoped, wanted),
    delivery: { ...update, serial: (note.delivery?.serial ?? 0) + 1 },
  };
}

const entryOf = <T>(map: Record<string, T> = {}, key: string) => (Object.hasOwn(map, key) ? map[key] : undefined);

export const ownBlueprintOf = (data: Data, agent: string) => entryOf(data.ownBlueprints, agent);

export const startOf = (data: Data, agent: string) => entryOf(data.subagents, agent) ?? data.otherSubagents;

function onSpawn(
  { note, subagentRunning }: Session,
  { agent, isFork }: SpawnEvent,
  data: Data,
  chosen?: Wanted,
): Transition {
  const ofAgent = chosen?.own ? (ownBlueprintOf(data, agent)?.start ?? "nothing") : startOf(data, agent);
  const start = isFork && ofAgent !== "passed-by" ? "parent" : ofAgent;
  const narrowing = {
    scoped: asHeld(data.scopedTexts),
    wanted: chosen && asHeld(chosen.texts),
    own: asHeld(chosen?.own),
  };
  return {
    session: { note: note && settled(note), subagentRunning: subagentRunning || Boolean(data.relay.endsSubagent) },
    reply: updateForSubagent(start, note ?? UNSEEN_START, currentTexts(data), narrowing),
  };
}

/** Nothing that was sent stays in the history, so each request is told all that differs from the files as loaded. */
function onRequest(session: Session, data: Data, chosen?: Wanted): Transition {
  const narrowing = { scoped: asHeld(data.scopedTexts), wanted: chosen && asHeld(chosen.texts) };
  const reply = updateForSubagent("session", session.note ?? UNSEEN_START, currentTexts(data), narrowing);
  return { session, reply };
}

function onParentEvent(session: Session, event: ParentEvent, data: Data, chosen?: Wanted): Transition {
  if (event.role === "request") return onRequest(session, data, chosen);
  const isSubagentsCall = session.subagentRunning && event.role === "tool" && !event.endsSubagent;
  if (isSubagentsCall && data.relay.endsSubagent) return { session };
  const changed = afterEvent(session.note ?? UNSEEN_START, event, data);
  const note = event.reply ? afterUpdatingParent(changed, data, chosen) : changed;
  return {
    session: { note, subagentRunning: false },
    reply: event.reply && note.delivery,
    restartsSerials: event.role === "start" && !(event.keepsHistory && event.readsFiles),
  };
}

/** What an event does to a session. `data` is undefined when it no longer describes the outputs, as after a checkout. */
export function step(session: Session, event: HookEvent, data: Data | undefined, chosen?: Wanted): Transition {
  if (data) return isSpawn(event) ? onSpawn(session, event, data, chosen) : onParentEvent(session, event, data, chosen);
  // If the session is loading files now, the relay cannot know what it will hold.
  const isLoading = event.role === "start" || (event.role === "prompt" && session.note?.unsettled);
  return { session: isLoading ? undefined : session };
}

/**
 * Some runtimes can fire the prompt hook before the start hook has recorded what the session loaded. The parent then
 * seems to lack text that it has, so the prompt hook should wait briefly for that record.
 */
export function mayPrecedeStart({ note }: Session, event: HookEvent, data: RelayData, chosen?: Wanted): boolean {
  if (event.role !== "prompt" || !data.relay.startRacesPrompt) return false;
  return !note || !isEmpty(updateBetween(note.parentHolds, asHeld((chosen ?? data).texts)));
}
