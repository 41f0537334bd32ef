import { parseStored } from "./parse.js";
import type { Relay } from "./relay.js";

// This is a stored format. An adapter brings its own copy of the script, which may be older or newer than the xcaf
// that writes the data. So keys are only ever added, and a reader has to do without the newer ones.

/**
 * The instructions that a kind of subagent starts with. `session`: those that its session loaded. `parent`: all that
 * its parent holds.
 */
export type Start = "session" | "nothing" | "parent";

/** What the relay script reads, from `.xcaffold/relay/<target>.json`. */
export interface RelayData {
  version: 1;
  blueprint?: string;
  relay: Relay;
  /**
   * `files` are those that the runtime loads the text from, and none if only the relay delivers it. `always`: it is
   * loaded at the start, whatever files are opened. `locked`: a running session does not see its files change.
   */
  texts: { id: string; hash: string; text: string; files: string[]; always: boolean; locked: boolean }[];
  /** By agent name. `passed-by` is an agent with a blueprint of its own, which the relay sends nothing. */
  subagents: Record<string, Start | "passed-by">;
  otherSubagents: Start;
  /** The data is out of date unless each of these files has this hash or, for null, is absent. */
  witnesses: Record<string, string | null>;
  /** A digest of the baseline's text. In `isolated` mode, it is the only sign that git has changed that text. */
  baseline?: string;
}

export type RelayText = RelayData["texts"][number];

/** The data with the keys that later releases added. */
export interface FullRelayData extends RelayData {
  texts: (RelayText & { surface: string })[];
  /** The file that exists while an apply is writing. */
  journal: string;
  /** The JSON file and the key that hold the current `baseline`. Null for outputs that have no baseline. */
  baselineAt: { file: string; key: string[] } | null;
  /** A witness also holds if its file has this hash without marked blocks, which other tools change at any time. */
  bareWitnesses: Record<string, string>;
  /** The texts of which those are the hashes. To compare one is quicker than to hash it. */
  bareTexts: Record<string, string>;
  /** The scoped texts that the runtime reads anew for itself. They matter only where another blueprint is chosen. */
  scopedTexts: Omit<RelayText, "text">[];
  /** For each `passed-by` agent, in case a marker overrules it: its blueprint, and what else it starts with. */
  ownBlueprints: Record<string, { blueprint: string; start: Start }>;
}

/** Fills in the keys that the first release did not write, with what was fixed in that release. */
function upgrade(data: RelayData, target: string): FullRelayData {
  return {
    journal: ".xcaffold/journal.json",
    baselineAt: { file: "xcaf.sum", key: ["targets", target, "instructions"] },
    bareWitnesses: {},
    bareTexts: {},
    scopedTexts: [],
    ownBlueprints: {},
    ...data,
    texts: data.texts.map((text) => ({ surface: text.id.startsWith("rule") ? "rule" : "context", ...text })),
  };
}

/** Undefined for a file that is missing, damaged or of another version. The relay then sends nothing. */
export function parseRelayData(json: string | undefined, target: string): FullRelayData | undefined {
  const data = parseStored<RelayData>(json);
  return Array.isArray(data?.texts) ? upgrade(data, target) : undefined;
}
