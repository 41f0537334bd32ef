import type { Relay } from "../format/relay.js";

/** A piece ends at a line or a word and has a heading, so a hook is never quite full. */
const USABLE_SHARE = 0.85;
const CHARS_AROUND_EACH_TEXT = 12;
const CHARS_FOR_WITHDRAWALS = 2000;

/** The length of the longest message that these texts could make. */
export const messageChars = (texts: { id: string; text: string }[]): number =>
  texts.reduce((sum, { id, text }) => sum + id.length + text.length + CHARS_AROUND_EACH_TEXT, CHARS_FOR_WITHDRAWALS);

/** The length of the longest message that the runtime's hooks can carry. */
export const capacityOf = ({ cap }: Relay): number =>
  cap?.chars && cap.hooks ? Math.floor(cap.chars * cap.hooks * USABLE_SHARE) : Number.POSITIVE_INFINITY;

/** Enough hooks for the largest blueprint, and a quarter more for one that is written in mid-session. */
export function hookCount({ cap }: Relay, largestMessageChars: () => number): number {
  if (!cap) return 1;
  const needed = Math.ceil(largestMessageChars() / (cap.chars * USABLE_SHARE));
  return Math.min(cap.hooks, needed + Math.ceil(needed / 4));
}
