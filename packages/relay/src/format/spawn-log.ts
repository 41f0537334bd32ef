import type { Chosen } from "./session.js";

/** One line of a session's spawn log, which `xcaf runs` shows. A stored format. */
export interface SpawnLogEntry {
  version: 1;
  at: string;
  target: string;
  /** The parent's session. */
  sessionId: string;
  agent: string;
  blueprint?: string;
  /** What asked for that blueprint. Left out, it is the applied one. */
  chosenBy?: Chosen["by"];
  /** The hash of each text, by its id. Left out for an agent that has a blueprint of its own. */
  texts?: Record<string, string>;
}
