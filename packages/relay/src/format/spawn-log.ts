import type { RelayData } from "./data.js";

/** One line of a session's spawn log, which `xcaf runs` shows. A stored format. */
export interface SpawnLogEntry {
  version: 1;
  at: string;
  target: string;
  /** The parent's session. */
  sessionId: string;
  agent: string;
  blueprint?: string;
  /** The hash of each text, by its id. Left out for an agent that has a blueprint of its own. */
  texts?: Record<string, string>;
}

export function spawnLogEntry(
  spawn: Pick<SpawnLogEntry, "at" | "target" | "sessionId" | "agent">,
  { blueprint, texts, subagents }: RelayData,
): SpawnLogEntry {
  if (subagents[spawn.agent] === "passed-by") return { version: 1, ...spawn };
  return { version: 1, ...spawn, blueprint, texts: Object.fromEntries(texts.map(({ id, hash }) => [id, hash])) };
}
