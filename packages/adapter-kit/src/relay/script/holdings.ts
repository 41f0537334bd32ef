import type { RelayData } from "@xcaf/core";

/** A text that an agent holds, without the text itself. */
export type Held = Omit<RelayData["texts"][number], "text">;

/** What to tell an agent: the ids of the texts that it lacks, and the texts that no longer apply. */
export interface News {
  missing: string[];
  withdrawn: Held[];
}

/** What a session has been given so far. */
export interface SessionNote {
  /** What it read from files. Null if the relay was not there to see it. */
  loaded: Held[] | null;
  /** It has started, but reads its files only when the first prompt arrives. */
  unsettled: boolean;
  parentHolds: Held[];
  /** The parent's latest news, numbered so that each hook sends its piece once. */
  delivery?: News & { serial: number };
}

const heldOf = (data: RelayData): Held[] => data.texts.map(({ text: _text, ...held }) => held);
const inFiles = (data: RelayData) => heldOf(data).filter(({ files }) => files.length > 0);

function without(texts: Held[], others: Held[]): Held[] {
  const known = new Set(others.map(({ id, hash }) => id + hash));
  return texts.filter(({ id, hash }) => !known.has(id + hash));
}

/** An agent that reads files at all gets the current copy of those that are not locked. */
function newsFor(holds: Held[], readsFiles: boolean, data: RelayData): News {
  const isReloaded = ({ locked, files }: Held) => readsFiles && !locked && files.length > 0;
  return {
    missing: without(heldOf(data), holds)
      .filter((text) => !isReloaded(text))
      .map(({ id }) => id),
    withdrawn: without(holds, heldOf(data)).filter((text) => !isReloaded(text)),
  };
}

export function newsForSubagent(agent: string, note: SessionNote | undefined, data: RelayData): News {
  const start = Object.hasOwn(data.subagents, agent) ? data.subagents[agent] : data.otherSubagents;
  const loaded = note?.loaded ?? [];
  if (start === "passed-by") return { missing: [], withdrawn: [] };
  if (start === "parent") return newsFor(note?.parentHolds ?? [], true, data);
  if (start === "session") return newsFor(loaded, true, data);
  // Scoped texts arrive when a file is touched, even in an agent that starts with no instructions.
  return newsFor(
    loaded.filter(({ always }) => !always),
    false,
    data,
  );
}

export const unknownSession: SessionNote = { loaded: null, unsettled: false, parentHolds: [] };

export function afterStart(history: SessionNote | undefined, data: RelayData): SessionNote {
  const loaded = inFiles(data);
  const parentHolds = [...without(history?.parentHolds ?? [], loaded), ...loaded];
  return { loaded, unsettled: data.relay.readsAtFirstPrompt === true, parentHolds, delivery: history?.delivery };
}

export function afterFirstPrompt(note: SessionNote, data: RelayData): SessionNote {
  const parentHolds = without(note.parentHolds, note.loaded ?? []);
  return { ...afterStart({ ...note, parentHolds }, data), unsettled: false };
}

/** Every hook of one event computes the same note, whichever of them reads or writes it first. */
export function afterTellingParent(note: SessionNote, data: RelayData): SessionNote {
  const news = newsFor(note.parentHolds, false, data);
  if (news.missing.length === 0 && news.withdrawn.length === 0) return note;
  return { ...note, parentHolds: heldOf(data), delivery: { ...news, serial: (note.delivery?.serial ?? 0) + 1 } };
}
