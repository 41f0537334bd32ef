// What an adapter says of its runtime's hooks. A field of a payload is named by its path, such as `toolCall.name`.

/**
 * - `block`, `ask`, `allow`: a decision, with its reason as `$text`.
 * - `context`: text for the model. `notice`: text for the user. `stop`: ends the turn.
 * - `update`: a tool's new input, as `$input`. `result`: text in place of a tool's result.
 * - `pass`: there is nothing to say. Left out, nothing is printed.
 */
export type ReplyKind = "block" | "ask" | "allow" | "context" | "notice" | "stop" | "update" | "result" | "pass";

/** For each key of Claude Code's payload, where the runtime has it. Of several paths, the first that is set counts. */
export type FieldPaths = Record<string, string | string[]>;

export interface RunnerEvent {
  /** Claude Code's name for the event. */
  event: string;
  /** The runtime's. */
  on: string;
  /** It is this event only if the payload has the field `when`, and lacks the field `unless`. */
  when?: string;
  unless?: string;
  /** Tools whose names start with this are left to another of the runtime's events. */
  skipsTools?: string;
  fields?: FieldPaths;
  /** By key, Claude Code's word for each of the runtime's, such as `{ source: { new: "startup" } }`. `""` is none. */
  words?: Record<string, Record<string, string>>;
  /** The JSON for each kind of answer that the runtime obeys. Several are merged into one reply. */
  replies?: Partial<Record<ReplyKind, object>>;
  /** A sentence to warn with, for each hook that gives that answer or, under `always`, for all. */
  caveats?: Partial<Record<ReplyKind | "always", string>>;
  /** Where the variable is set, the runtime runs this event's hooks in Claude Code's `file`, and runs them right. */
  runsOriginals?: { file: string; ifVariable: string };
}

export interface RunnerTool {
  /** Claude Code's tool. Of several, a hook is told the first that its matcher takes. */
  name: string | string[];
  /** The keys of its input that Claude Code calls otherwise. */
  input?: FieldPaths;
  /** This key of its input lists several calls. */
  each?: string;
  /** Its input may be a patch, which starts with `*** Begin Patch`. */
  takesPatch?: boolean;
  /** For a search. By default each line of its result starts with a path. */
  hits?: {
    /** A file's hits follow a line that has this and then its path. */
    heading?: string;
    /** A file's hits are indented, below a line that starts with its path. */
    isIndented?: boolean;
  };
}

export interface RunnerProtocol {
  events: RunnerEvent[];
  /** For all events. A key that the runtime shares with Claude Code needs no entry. */
  fields?: FieldPaths;
  /** By the runtime's name. Any other tool keeps its name and its input. */
  tools: Record<string, RunnerTool>;
  /** How it names an MCP tool: `<prefix><server><separator><tool>`. With no separator, the server is not named. */
  mcp?: { prefix: string; separator?: string }[];
  /** The environment variable that holds the project's folder. */
  projectVariable?: string;
  /** It has no tool for reading text, so its agents use the shell. */
  readsByShell?: boolean;
}
