// These types are part of the adapter contract, and @xcaf/core exports them.

/** A test of a hook's JSON payload. `field` is a dotted path; with nothing else, it must be set. */
export interface PayloadTest {
  field: string;
  absent?: boolean;
  oneOf?: string[];
  /** Equal to this environment variable. */
  equalsEnv?: string;
}

export interface RelayEvent {
  /**
   * `start`: the session loads its files. `prompt`: a user turn begins. `tool`: the parent's tool call has ended.
   * `spawn`: a subagent is about to start. `compact`: the parent's history is dropped, and no file is read anew.
   */
  role: "start" | "prompt" | "tool" | "spawn" | "compact";
  matcher?: string;
  /** How to answer with text. Left out, the event sends nothing, and only updates the session's note. */
  reply?: {
    /** The dotted path that takes the text. The text goes before any that is already there. */
    textAt: string;
    /** Fixed values, by dotted path. */
    set?: Record<string, unknown>;
    /** Values taken from the payload: the reply's path, then the payload's. */
    copy?: Record<string, string>;
  };
}

export const RELAY_ROLES: readonly RelayEvent["role"][] = ["start", "prompt", "tool", "spawn", "compact"];

/** How a runtime's hooks carry text. All of it is data, which one script interprets for every runtime. */
export interface Relay {
  /** Where the script is written. */
  script: string;
  /** By the runtime's own event names. */
  events: Record<string, RelayEvent>;
  /** Tests that all pass only when this runtime fired the hook. Other runtimes may read the same hooks file. */
  firedHere: PayloadTest[];
  /** The dotted path of the session's id in a payload. */
  sessionField: string;
  /** The dotted path of the agent's name in a `spawn` payload. */
  agentField: string;
  /** Passes when a `prompt` or `tool` event comes from a subagent. */
  inSubagent?: PayloadTest;
  /** For a runtime with no `inSubagent` test: passes for the `tool` event that ends a subagent's run. */
  endsSubagent?: PayloadTest;
  /** The session reads its files at the first prompt after a `start` event, and not before that event. */
  readsAtFirstPrompt?: boolean;
  /** The `start` event runs alongside the first `prompt` event, and not before it. */
  startRacesPrompt?: boolean;
  /** Passes for a `start` event that reloads the instruction files. Left out, every one does. */
  readsFiles?: PayloadTest;
  /** It rests on documentation alone. Users are told so, and `isolated` keeps the runtime's files. */
  unverified?: boolean;
  /** Passes when a `start` event keeps the conversation so far, as a resume does. */
  keepsHistory?: PayloadTest;
  /**
   * For a runtime that limits a hook's reply: the characters that one hook can carry, and the most hooks to install.
   */
  cap?: { chars: number; hooks: number };
}
