import type { Start } from "../format/data.js";
import type { HeldText, SessionNote, Update } from "../format/note.js";

const ALWAYS_ON = ["context", "rule"];

/** The relay is responsible for always-on texts, and for scoped ones that the runtime locks. */
export const isRelayable = ({ surface, locked, text }: { surface: string; locked: boolean; text: string }): boolean =>
  text !== "" && surface !== "on-demand-rule" && (locked || ALWAYS_ON.includes(surface));

/** A marker or `xcaf use` carries every text but those that the model asks for by name. */
export const isCarried = ({ surface, text }: { surface: string; text: string }): boolean =>
  text !== "" && surface !== "on-demand-rule";

/** A scoped text that the runtime reads anew for itself. */
export const isScopedOnDisk = (text: { surface: string; locked: boolean; text: string; files: string[] }): boolean =>
  isCarried(text) && !isRelayable(text) && text.files.length > 0;

export function without(texts: HeldText[], others: HeldText[]): HeldText[] {
  const known = new Set(others.map(({ id, hash }) => id + hash));
  return texts.filter(({ id, hash }) => !known.has(id + hash));
}

/** What takes an agent from the texts that it has to the current ones. */
export const updateBetween = (held: HeldText[], current: HeldText[]): Update => ({
  missing: without(current, held).map(({ id }) => id),
  withdrawn: without(held, current),
});

export const isEmpty = ({ missing, withdrawn }: Update): boolean => missing.length + withdrawn.length === 0;

/** The runtime itself gives a new subagent the current copy of this text. */
const isReloaded = ({ locked, files }: HeldText) => !locked && files.length > 0;

const withoutReloaded = (texts: HeldText[]) => texts.filter((text) => !isReloaded(text));

/** What counts beside the applied blueprint's relayable texts. */
export interface Narrowing {
  /** The scoped texts that the runtime reads for itself. */
  scoped?: HeldText[];
  /** The texts of a blueprint that was chosen in place of the applied one. */
  wanted?: HeldText[];
  /** The texts in the agent's own definition. */
  own?: HeldText[];
}

type Note = Pick<SessionNote, "loaded" | "parentHolds" | "parentIgnores">;

/** The texts that the runtime itself gives a new subagent, at its start or once it opens a matching file. */
function givenByRuntime(start: Start, note: Note, applied: HeldText[], scoped: HeldText[]): HeldText[] {
  const loaded = note.loaded ?? [];
  const onDisk = [...applied.filter(isReloaded), ...scoped];
  switch (start) {
    case "session":
      return [...withoutReloaded(loaded), ...onDisk];
    case "parent": {
      const disregarded = [...without(loaded, note.parentHolds), ...(note.parentIgnores ?? [])];
      return [...withoutReloaded(note.parentHolds), ...without(onDisk, disregarded)];
    }
    default:
      return [...loaded.filter(({ always }) => !always), ...scoped];
  }
}

/**
 * What the relay sends a new subagent. This is the only place that decides it: the script delivers the answer, and
 * `explain`, `compose` and `verify` predict with it.
 */
export function updateForSubagent(
  start: Start | "passed-by",
  note: Note,
  applied: HeldText[],
  { scoped = [], wanted = [...applied, ...scoped], own = [] }: Narrowing = {},
): Update {
  if (start === "passed-by") return { missing: [], withdrawn: [] };
  const given = givenByRuntime(start, note, applied, scoped);
  return updateBetween([...given, ...without(own, given)], wanted);
}
