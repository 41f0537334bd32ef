import type { Start } from "../build/ledger.js";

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
  /** Left out, the event only keeps the session's note. */
  reply?: {
    /** The dotted path that takes the text. The text goes before any that is already there. */
    textAt: string;
    /** Fixed values, by dotted path. */
    set?: Record<string, unknown>;
    /** Values taken from the payload: the reply's path, then the payload's. */
    copy?: Record<string, string>;
  };
}

/** How a runtime's hooks carry text. All of it is data, which one script interprets for every runtime. */
export interface Relay {
  /** Where the script is written. */
  script: string;
  /** By the runtime's own event names. */
  events: Record<string, RelayEvent>;
  /** All hold only when this runtime fired the hook, and not another that reads the same file. */
  firedHere: PayloadTest[];
  sessionField: string;
  agentField: string;
  /** Holds when a `prompt` or `tool` event comes from a subagent. */
  inSubagent?: PayloadTest;
  /** For a runtime whose payloads do not say that: holds for the `tool` event that ends a subagent's run. */
  endsSubagent?: PayloadTest;
  /** The session reads its files at the first prompt after a `start` event, and not before that event. */
  readsAtFirstPrompt?: boolean;
  /** The `start` event runs alongside the first `prompt` event, and not before it. */
  startRacesPrompt?: boolean;
  /** Left out, every `start` event reads the files anew. */
  readsFiles?: PayloadTest;
  /** It rests on documentation alone. Users are told so, and `isolated` keeps the runtime's files. */
  unverified?: boolean;
  /** Holds when a `start` event keeps the conversation so far, as a resume does. */
  keepsHistory?: PayloadTest;
  /** Where one hook can carry only so much. */
  cap?: { chars: number; hooks: number };
}

/** What the relay script reads, from `.xcaffold/relay/<target>.json`. */
export interface RelayData {
  version: 1;
  blueprint?: string;
  relay: Relay;
  /** `files` is empty for a text that only the relay delivers. */
  texts: { id: string; hash: string; text: string; files: string[]; always: boolean; locked: boolean }[];
  subagents: Record<string, Start | "passed-by">;
  otherSubagents: Start;
  /** The data is out of date unless each file has this hash, or for null, is absent. */
  witnesses: Record<string, string | null>;
  /** The target's `instructions` digest in xcaf.sum, which a checkout can change without changing any output. */
  baseline?: string;
}
