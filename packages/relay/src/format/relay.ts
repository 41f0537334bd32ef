// These types are part of the adapter contract, and @xcaf/core exports them.

/** A test of a hook's JSON payload. `field` is a dotted path; with nothing else, it must be set. */
export interface PayloadTest {
  field: string;
  absent?: boolean;
  oneOf?: string[];
  /** Equal to this environment variable. */
  equalsEnv?: string;
}

/** The shape of a hook's JSON answer. */
export interface RelayReply {
  /** The dotted path that takes the text. The text goes before any that is already there. */
  textAt: string;
  /** Fixed values, by dotted path. */
  set?: Record<string, unknown>;
  /** Values taken from the payload: the reply's path, then the payload's. */
  copy?: Record<string, string>;
}

/** Where an event shows the marker with which a spawn asks for a blueprint. Each field is a dotted path. */
export interface MarkerSource {
  /** The payload's field with the subagent's prompt, whose first line may be `[blueprint: NAME]`. */
  prompt?: string;
  /** A regular expression for what the runtime itself puts in front of that prompt. */
  preamble?: string;
  /** For a prompt that hooks cannot read: the field with the task's name, which may end in `__bp_NAME`. */
  taskName?: string;
}

/** How a command in the agent's shell learns which session it is in. */
export interface RelayShell {
  /** A variable that the runtime sets there. */
  variable: string;
  /** The variable that holds the session's id, if one does. It may be the same one. */
  sessionVariable?: string;
  /** With no such variable: one process runs one session at a time, so the command looks among its parent processes. */
  byProcess?: boolean;
  /** Other runtimes' `variable`s that it sets too, as a fork may. They then show no session of those runtimes. */
  alsoSets?: string[];
}

/** What an event tells of a subagent, for the record that `xcaf runs` shows. Each field is a dotted path. */
export interface SubagentFields {
  /** For an event that is no spawn: tests that all pass when it is about a subagent. */
  when?: PayloadTest[];
  /** For an event that is no spawn: the subagent's id, as its start had it in the relay's `subagentField`. */
  subagent?: string;
  /**
   * For a spawn that is served at its tool call, where the subagent has no id yet: the values by which a later event
   * knows that call. That event lists the same ones. `otherwise` stands in for one that the call may leave out.
   */
  call?: (string | { field: string; otherwise: string })[];
  /** The id of the agent that spawned it. */
  parent?: string;
  /** Its prompt. An event with a `marker` needs none. */
  task?: string;
  /** The event is the subagent's end. */
  ends?: boolean;
  /** With `ends`: its final message. */
  message?: string;
}

export interface RelayEvent {
  /**
   * `start`: the session loads its files. `prompt`: a user turn begins. `tool`: the parent's tool call has ended.
   * `spawn`: a subagent is about to start. `compact`: the parent's history is dropped, and no file is read anew.
   * `call`: the tool that spawns is about to be called, for a runtime whose `spawn` event does not show the prompt.
   * `request`: the parent's system prompt is being built, as it is for every request.
   * `end`: a subagent has ended. The event only serves its `record`.
   */
  role: "start" | "prompt" | "tool" | "spawn" | "compact" | "call" | "request" | "end";
  matcher?: string;
  /** How to answer with text. Left out, the event sends nothing, and only updates the session's note. */
  reply?: RelayReply;
  /** For `spawn` and `call`. With it, a `prompt` event inside a subagent counts as that subagent's `spawn`. */
  marker?: MarkerSource;
  /** How to refuse the spawn, with the reason as the text. Left out, the subagent is told to stop and report. */
  refusal?: RelayReply;
  /**
   * For a `call` whose input no hook can change: the dotted path of the call's id, with which the subagent's id ends.
   * The call is then only checked and noted, and its marker is served at the `spawn` event.
   */
  callId?: string;
  /** With the relay's `placeholder`: how this event, inside a subagent, gives it the text that its start could not. */
  lateReply?: RelayReply;
  /** Tests that all pass for a copy of the main agent, where the agent's name does not show that. */
  isFork?: PayloadTest[];
  /** The field that names a file of JSON lines. Its first line is then part of the payload, as `transcript`. */
  transcriptField?: string;
  /** The dotted path of the agent's name, where it is not at the relay's `agentField`. */
  agentField?: string;
  /** Left out, a spawn is on record with only its start, its blueprint and the task that `marker` shows. */
  record?: SubagentFields;
}

export const RELAY_ROLES: readonly RelayEvent["role"][] = [
  "start",
  "prompt",
  "tool",
  "spawn",
  "compact",
  "call",
  "request",
  "end",
];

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
  /** The dotted path of the subagent's own id in that payload. With it, a resumed subagent gets no text twice. */
  subagentField?: string;
  /**
   * For a runtime that puts a `spawn` event's reply only in place of `text` in an agent's definition, a file in
   * `folder` with a line `name: <agent>`. Any other subagent gets it with its first event that has a `lateReply`.
   */
  placeholder?: { text: string; folder: string };
  /** The dotted path of its parent's id, where `sessionField` is then the subagent's own. */
  parentField?: string;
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
  /** Passes for a `start` event that follows a compaction, and counts as a `compact` event. */
  followsCompaction?: PayloadTest;
  /** Passes for a `start` event whose new session takes the place of its process's last one, and keeps its blueprint. */
  replacesSession?: PayloadTest;
  /** The variable that holds the runtime's process id, in hooks and in the agent's shell. */
  processVariable?: string;
  /** Left out, `xcaf use` reaches a session only with `--session`, or as the checkout's default. */
  shell?: RelayShell;
  /** For a runtime that cuts a `tool` event's text at this length. The rest follows with the next events. */
  toolReplyChars?: number;
  /**
   * For a runtime that limits a hook's reply: the characters that one hook can carry, and the most hooks to install.
   */
  cap?: { chars: number; hooks: number };
}

export const markerSourcesOf = (relay: Relay | undefined): MarkerSource[] =>
  Object.values(relay?.events ?? {}).flatMap(({ marker }) => marker ?? []);
