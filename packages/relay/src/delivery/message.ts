import type { FullRelayData, RelayText } from "../format/data.js";
import type { HeldText, Update } from "../format/note.js";
import { RELAY_FOLDER } from "../format/paths.js";

/** The characters kept free in each piece for its heading, and the most used to name withdrawn texts. */
const HEADING_ROOM = 400;
const WITHDRAWN_ROOM = 1500;

function withdrawal(withdrawn: HeldText[]): string {
  const names = withdrawn.map(({ id, files }) => (files.length > 0 ? `${id} (${files.join(", ")})` : id));
  let room = WITHDRAWN_ROOM;
  const shown = names.filter((name) => {
    room -= name.length + 2;
    return room >= 0;
  });
  const rest =
    shown.length < names.length ? `, and ${names.length - shown.length} more of the earlier blueprint's` : "";
  return `Withdrawn, so disregard the copy that you already have: ${shown.join("; ")}${rest}.`;
}

/** Cuts at the end of a line, or else of a word, near the limit. */
function split(message: string, size: number): string[] {
  const pieces: string[] = [];
  let rest = message;
  while (rest.length > size) {
    const breaks = ["\n", " "].map((mark) => rest.lastIndexOf(mark, size - 1) + 1);
    const splitsPair = (rest.codePointAt(size - 1) ?? 0) > 0xffff;
    const end = breaks.find((at) => at > size * 0.9) ?? (splitsPair ? size - 1 : size);
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...pieces, rest];
}

/** The blueprint that an agent is to hold. */
export interface Source {
  blueprint?: string;
  texts: RelayText[];
}

export const appliedSource = ({ blueprint, texts, scopedTexts }: FullRelayData): Source => ({
  blueprint,
  // A scoped text on disk is missing only for an agent that was once told to disregard it.
  texts: [...texts, ...scopedTexts.map((text) => ({ ...text, text: `This applies again: ${text.files.join(", ")}` }))],
});

/** This is hook number `hook` of `hooks`, and each carries `chars`. */
export interface Slot {
  hook: number;
  hooks: number;
  chars?: number;
}

export const refusalFor = (fault: string): string => `xcaf refused this spawn. ${fault}`;

/** For a runtime that cannot refuse a spawn. */
export const stopOrderFor = (fault: string): string =>
  `Stop, and do none of your task: xcaf could not give you its blueprint. Report this as your whole answer: ${fault}`;

export const choiceNoticeFor = (blueprint: string, fault: string): string =>
  `This session chose the blueprint "${blueprint}", but xcaf cannot give its current text. ${fault}`;

/** The message, in pieces of at most `chars`. They may arrive in any order, so they are numbered. */
export function piecesOf(update: Update, source: Source, chars = Number.POSITIVE_INFINITY): string[] {
  const missing = new Set(update.missing);
  const sections = [
    ...(update.withdrawn.length > 0 ? [withdrawal(update.withdrawn)] : []),
    ...source.texts.filter(({ id }) => missing.has(id)).map(({ id, text }) => `## ${id}\n\n${text}`),
  ];
  if (sections.length === 0) return [];
  const pieces = split(sections.join("\n\n"), chars - HEADING_ROOM);
  const blueprint = source.blueprint ? ` (blueprint ${source.blueprint.slice(0, 80)})` : "";
  return pieces.map((piece, index) => {
    const part = pieces.length > 1 ? `, part ${index + 1} of ${pieces.length}` : "";
    return `Current project instructions${blueprint}${part}. Follow them over any earlier ones.\n\n${piece}`;
  });
}

/** What one hook sends. */
export function pieceOf(update: Update, source: Source, { hook, hooks, chars }: Slot): string | undefined {
  const pieces = piecesOf(update, source, chars);
  const piece = pieces[hook - 1];
  const isCut = hook === hooks && pieces.length > hooks;
  return isCut ? `${piece}\n\n[Cut: the remaining parts did not fit. The whole text is in ${RELAY_FOLDER}/.]` : piece;
}

export const MORE_TO_COME = "[Before you go on, run any shell command, such as `echo`: its result has the next part.]";
