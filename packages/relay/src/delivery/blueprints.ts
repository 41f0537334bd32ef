import type { BlueprintTexts } from "../format/blueprint-texts.js";
import type { FullRelayData, RelayText } from "../format/data.js";
import { inTaskSpelling, type Marker } from "../format/marker.js";

/** A blueprint's texts, or why they cannot be sent. */
export type Lookup = { blueprint: string; texts: RelayText[] } | { fault: string };

const MOST_NAMED = 30;

export const NOT_READY =
  "xcaf has not prepared the blueprints for this checkout as it is now. Run `xcaf use`, with no name, to prepare them.";

/** A text that is also in the applied blueprint keeps its files. The others reach an agent by the relay alone. */
function textsAt(positions: number[], stored: BlueprintTexts, data: FullRelayData): RelayText[] {
  const applied = new Map([...data.texts, ...data.scopedTexts].map((text) => [text.id + text.hash, text]));
  return positions
    .flatMap((position) => stored.texts[position] ?? [])
    .map((text) => ({ files: [], always: true, locked: true, ...applied.get(text.id + text.hash), ...text }));
}

export function lookUp(marker: Marker, stored: BlueprintTexts | undefined, data: FullRelayData | undefined): Lookup {
  if ("unreadable" in marker) {
    const form = marker.inTaskName
      ? "End the task's name with __bp_NAME, or leave that part out."
      : "Make [blueprint: NAME] the first line of the prompt, or leave it out.";
    return { fault: `${JSON.stringify(marker.unreadable)} looks like a blueprint marker, but is not one. ${form}` };
  }
  if (!stored || !data) return { fault: NOT_READY };
  const spell = marker.inTaskName ? inTaskSpelling : (name: string) => name;
  const [found, rival] = stored.blueprints.filter(({ name }) => spell(name) === marker.name);
  if (!found) {
    const names = stored.blueprints.slice(0, MOST_NAMED).map(({ name }) => spell(name));
    const refresh = "If it is new, run `xcaf use`, with no name, first.";
    return { fault: `There is no blueprint "${marker.name}". There are: ${names.join(", ")}. ${refresh}` };
  }
  if (rival) return { fault: `"${found.name}" and "${rival.name}" are spelled alike in a task's name. Rename one.` };
  if (found.fault) return { fault: `The blueprint "${found.name}" has an error: ${found.fault}` };
  return { blueprint: found.name, texts: textsAt(found.texts, stored, data) };
}

/** The data as it holds for a session that was told not to load some files. */
export function withoutFiles(data: FullRelayData, hidden: string[]): FullRelayData {
  const narrowed = <T extends { files: string[] }>(text: T): T => ({
    ...text,
    files: text.files.filter((path) => !hidden.includes(path)),
  });
  const scopedTexts = data.scopedTexts.map(narrowed).filter(({ files }) => files.length > 0);
  return { ...data, texts: data.texts.map(narrowed), scopedTexts };
}
