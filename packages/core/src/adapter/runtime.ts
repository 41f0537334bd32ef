import type { ActivityReader } from "./activity.js";
import type { Overlay, OverlayRequest } from "./overlay.js";
import type { TranscriptReader } from "./transcript.js";

/** One headless run. */
export interface RunRequest {
  prompt: string;
  /** The working folder, absolute. */
  folder: string;
  /** An empty folder outside the project, for files that the runtime is told to read or write. */
  scratch: string;
  /** A JSON or TOML file, by its path from `folder`. Empty if there is none. */
  config(path: string): Record<string, unknown>;
  /** Only where the runtime `can` start as one. */
  agent?: string;
  /** A session to go on with or, with `fork`, to copy. */
  resume?: string;
  fork?: boolean;
  /** Trust the folder's config for this run, and store that nowhere. */
  trust?: boolean;
  /** Tools that need no approval in this run, in the language's names: `Write`, `Bash(make:*)`. */
  grant?: string[];
  /** Its only tools, in the language's names. */
  tools?: string[];
  maxTurns?: number;
}

/** How to start the runtime. No shell is involved. */
export interface Launch {
  args: string[];
  stdin?: string;
  env?: Record<string, string>;
}

export interface Usage {
  /** All of them, cached or not. */
  inputTokens?: number;
  /** The part of `inputTokens` that was read from a cache. */
  cachedTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

export interface RunOutcome {
  sessionId?: string;
  /** The agent's last message. */
  message?: string;
  /** Set if the runtime says that the run failed, whatever its exit code. */
  error?: string;
  /** Its exit code only says that a call was refused. The run is then judged by its denials, and has not failed. */
  exitsForDenial?: boolean;
  usage?: Usage;
}

export interface TrustFacts {
  /** The working folder, absolute. */
  folder: string;
  /** The root of the repository's main checkout, which differs from `folder`'s in a worktree. */
  repository: string;
  isWorktree: boolean;
  /** The run is to be launched with `trust`. */
  trust: boolean;
  env: Record<string, string | undefined>;
  /** A JSON or TOML file of the user's, by its absolute path or one from the home folder. Empty if there is none. */
  userConfig(path: string): Record<string, unknown>;
  /** The text of each file of the runtime's that will be in `folder`, by path. */
  files: Record<string, string>;
}

export interface Headless {
  /** Which parts of a request it acts on, beside `resume` and `trust`. */
  can: { agent?: boolean; fork?: boolean; grant?: boolean; tools?: boolean; maxTurns?: boolean };
  /** It cannot go on with a session in a headless run. */
  cannotResume?: boolean;
  /** Writing tools that the model is not offered until they are granted, so that no denial shows their lack. */
  hiddenUntilGranted?: string[];
  /** A session belongs to the folder that it started in, and cannot be forked into another. */
  staysInFolder?: boolean;
  /** What the runtime would refuse, or drop in silence, for want of trust. */
  untrusted?(place: TrustFacts): string | undefined;
  /** Whether a session that failed before its first event only lost a race with another. If so, it is started again. */
  clashed?(stderr: string): boolean;
  /** The parts of `usage` that a resumed or forked session reports with its earlier runs included. */
  cumulative?: (keyof Usage)[];
  launch(request: RunRequest): Launch;
  /** `events` are the lines of stdout that are JSON. `read` gives a file in `scratch`. */
  outcome(events: unknown[], read: (name: string) => string | undefined): RunOutcome;
  /** A new reader for one session's events. Left out, logs show the lines as they are, and no denial is seen. */
  activity?(session: Pick<RunRequest, "folder" | "grant" | "config">): ActivityReader;
}

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** The tools that a request offers, each with the JSON Schema of its input. */
export type Offered = Record<string, { properties?: Record<string, unknown> }>;

/** What the scripted model answers to make the runtime act. */
export interface Calls {
  shell(command: string): ToolCall;
  /** `path` is absolute. */
  read(path: string): ToolCall;
  /** Left out, the skill's file is read. */
  skill?(name: string): ToolCall;
  /**
   * `label` is a new lower-case word. With no `agent`, a fork, which is asked for only if `forks` is set. It is never
   * called for a runtime with no subagents, whose boundary has a `limits.depth` of 0. There, give any call that it refuses.
   */
  spawn(request: { agent?: string; prompt: string; label: string }, offered: Offered): ToolCall;
  /**
   * For a runtime that names each configured server to the model, started or not, and offers its tools only on demand:
   * a call whose result names the tools of these servers.
   */
  listServerTools?(servers: string[]): ToolCall;
  /** For a spawn that returns at once: whether its result says that a subagent has started. */
  hasStarted?(result: string): boolean;
  /** Whether a spawn's result says that too many subagents are running. It is then asked for again. */
  isAtCapacity?(result: string): boolean;
  /** For a subagent that has to end with a call. */
  finish?(message: string, offered: Offered): ToolCall | undefined;
}

/** JSON lines on a process's stdin and stdout. */
export interface Channel {
  send(message: object): void;
  receive(): Promise<unknown>;
}

/** Where a scripted run takes place. All of it is thrown away afterwards. */
export interface Bench {
  /** The scripted model, as `http://127.0.0.1:<port>`. */
  url: string;
  home: string;
  project: string;
  /** The project's agent files, by path. */
  agents: Record<string, string>;
}

/** How to point the runtime at a scripted model, with no account. */
export interface Scripted {
  protocol: "anthropic-messages" | "openai-responses" | "openai-chat" | "google-genai";
  /** Trusts the project and approves every call. `files` go in the home folder, and `args` end a headless launch. */
  prepare(bench: Bench): { env: Record<string, string>; files?: Record<string, string>; args?: string[] };
  calls: Calls;
  /** A subagent can be a copy of its parent. */
  forks?: boolean;
  builtInAgents?: string[];
  /** Several turns in one process. `open` returns a function that takes one turn. */
  conversation?: { args: string[]; open(channel: Channel, folder: string): Promise<(text: string) => Promise<void>> };
  /** From the home folder: notes that the runtime keeps on a project, and loads by itself. */
  memoryFile?(project: string): string;
  /** By config file, the top-level keys that decide which text is loaded, and that run nothing. */
  textSettings?: Record<string, string[]>;
}

/** How a runtime is run. All of it is pure: the callers own the processes and the disk. */
export interface Runtime {
  /** The command's name. It prints its version with `--version`. */
  bin: string;
  headless: Headless;
  scripted?: Scripted;
  /** For `start` and `dispatch --overlay`: how one session gets a blueprint from a folder of its own. */
  overlay?(request: OverlayRequest): Overlay;
  /** Left out, no context can be cut from one of its own sessions. */
  transcript?: TranscriptReader;
}
