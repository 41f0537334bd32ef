import type { RunnerProtocol } from "./protocol.js";

const NAME = "xcaf-runner";

// These are from a runtime's folder. They lie outside `hooks/`, where a runtime may take any JSON file for its own.
export const RUNNER_SCRIPT = `${NAME}/run.cjs`;
export const RUNNER_DATA = `${NAME}/hooks.json`;

/** Whether a path or a hook's entry is the runner's. */
export const mentionsRunner = (text: string): boolean => text.includes(NAME);

/** At these events a hook that cannot run refuses the call. */
export const isGuardEvent = (event: string): boolean => event === "PreToolUse" || event === "PermissionRequest";

export const isToolEvent = (event: string): boolean => /^(Pre|Post)ToolUse|^Permission/.test(event);

/** Claude Code's. */
export const DEFAULT_TIMEOUT_SECONDS = 600;

export interface RunnerHook {
  event: string;
  /** What messages call it. They never quote the command, which may hold a secret. */
  label: string;
  matcher?: string;
  if?: string;
  command: string;
  /** The command as Claude Code's settings have it, if the runtime may run that in its place. */
  original?: string;
  /** The generated scripts that the command names, from the output root. */
  scripts?: string[];
  /** It is there to refuse something, so if it cannot run, that is refused. */
  isGuard?: boolean;
  shell?: string;
  /** In seconds. */
  timeout?: number;
  async?: boolean;
}

/** A stored format. It is written with the script that reads it. */
export interface RunnerData {
  version: 1;
  /** The output root, from the folder of this file. */
  root: string;
  /** The output root is the home folder, and the project is wherever the session is. */
  isGlobal?: boolean;
  hooks: RunnerHook[];
  /** Rules such as `Read(.env)`. */
  denials: string[];
  /** Rules for the calls that need the user's approval. */
  asks?: string[];
  /** The servers and tools that the project names, as `mcp__<server>` and `mcp__<server>__<tool>`. */
  mcpNames: string[];
  protocol: RunnerProtocol;
}

/** How long all the hooks of one event may take. */
export const secondsFor = (hooks: RunnerHook[]): number =>
  Math.max(DEFAULT_TIMEOUT_SECONDS, ...hooks.map(({ timeout = 0 }) => timeout));
