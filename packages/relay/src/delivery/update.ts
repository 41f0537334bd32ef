import type { Start } from "../format/data.js";
import type { HeldText, SessionNote, Update } from "../format/note.js";

const ALWAYS_ON = ["context", "rule"];

/** The relay is responsible for always-on texts, and for scoped ones that the runtime locks. */
export const isRelayable = ({ surface, locked, text }: { surface: string; locked: boolean; text: string }): boolean =>
  text !== "" && surface !== "on-demand-rule" && (locked || ALWAYS_ON.includes(surface));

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

/**
 * What the relay sends a new subagent. This is the only place that decides it: the script delivers the answer, and
 * `explain`, `compose` and `verify` predict with it.
 */
export function updateForSubagent(
  start: Start | "passed-by",
  { loaded, parentHolds }: Pick<SessionNote, "loaded" | "parentHolds">,
  current: HeldText[],
): Update {
  switch (start) {
    case "passed-by":
      return { missing: [], withdrawn: [] };
    case "parent":
    case "session": {
      const { missing, withdrawn } = updateBetween(start === "parent" ? parentHolds : (loaded ?? []), current);
      const unloaded = new Set(withoutReloaded(current).map(({ id }) => id));
      return { missing: missing.filter((id) => unloaded.has(id)), withdrawn: withoutReloaded(withdrawn) };
    }
    default: {
      // Even an agent that starts with no instructions gets a scoped text, once it opens a matching file.
      const scoped = (loaded ?? []).filter(({ always }) => !always);
      return updateBetween(scoped, current);
    }
  }
}
