import type { RelayText } from "./data.js";

/** A text that an agent has been given. The hash stands for its words. */
export type HeldText = Omit<RelayText, "text">;

/** What an agent has to be told: the ids of the texts that it lacks, and the texts that no longer apply. */
export interface Update {
  missing: string[];
  withdrawn: HeldText[];
}

/** What one session has been given so far. A stored format: a session can outlive an upgrade of xcaf. */
export interface SessionNote {
  /** The first release left this out. */
  version?: 1;
  /** What the session read from files. Null if it started before the relay was there to see it. */
  loaded: HeldText[] | null;
  /** It has started, but will read its files only when the first prompt arrives. */
  unsettled: boolean;
  /** What the main agent has, from files or from the relay. */
  parentHolds: HeldText[];
  /** The scoped texts on disk that the main agent has been told to disregard. */
  parentIgnores?: HeldText[];
  /** The main agent's latest update. It is numbered so that each hook sends its piece of it only once. */
  delivery?: Update & { serial: number };
}
