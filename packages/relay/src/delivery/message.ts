import type { RelayData } from "../format/data.js";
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

/** What hook number `hook` of `hooks` sends. Hooks finish in any order, so the pieces are numbered. */
export function pieceOf(update: Update, data: RelayData, hook: number, hooks: number): string | undefined {
  const missing = new Set(update.missing);
  const sections = [
    ...(update.withdrawn.length > 0 ? [withdrawal(update.withdrawn)] : []),
    ...data.texts.filter(({ id }) => missing.has(id)).map(({ id, text }) => `## ${id}\n\n${text}`),
  ];
  if (sections.length === 0) return undefined;
  const pieces = split(sections.join("\n\n"), (data.relay.cap?.chars ?? Number.POSITIVE_INFINITY) - HEADING_ROOM);
  const piece = pieces[hook - 1];
  if (piece === undefined) return undefined;
  const blueprint = data.blueprint ? ` (blueprint ${data.blueprint.slice(0, 80)})` : "";
  const part = pieces.length > 1 ? `, part ${hook} of ${pieces.length}` : "";
  const isCut = hook === hooks && pieces.length > hooks;
  const cut = isCut ? `\n\n[Cut: the remaining parts did not fit. The whole text is in ${RELAY_FOLDER}/.]` : "";
  return `Current project instructions${blueprint}${part}. Follow them over any earlier ones.\n\n${piece}${cut}`;
}
