// Parts for `headless.activity`, which turns a runtime's events into messages, calls, failures and denials.
import type { Activity, ToolUse } from "@xcaf/core";

/** The keys under which runtimes' tools take what they act on. The first that a call has is its subject. */
const SUBJECT_KEYS = `command pattern file_path filePath notebook_path path dir_path url query skill subagent_type
  agent_type agent_name name prompt`.split(/\s+/);

/** A call's path, command or the like. Of a patch, the first file. */
export function subjectOf(input: unknown): string | undefined {
  const values = typeof input === "string" ? [input] : Object.values(Object(input));
  const patch = values.find((value) => typeof value === "string" && value.startsWith("*** Begin Patch"));
  const named = SUBJECT_KEYS.map((key) => Object(input)[key]).find((value) => typeof value === "string");
  return named ?? /^\*\*\* \w+ File: (.+)/m.exec(`${patch}`)?.[1];
}

export const commandFailure = (use: ToolUse, exitCode: number, output = ""): Activity => ({
  kind: "failure",
  ...use,
  text: `Exit code ${exitCode}\n${output}`,
});

/** The rule, and the path that it covers, if `text` holds the words with which xcaf's runner enforces a deny rule. */
export function runnerDenialIn(text: string): { rule: string; path?: string } | undefined {
  const [, rule, path] = /^The project's settings deny (.+?)(?:, which covers (.+?))?\.?$/.exec(text) ?? [];
  return rule ? { rule, path } : undefined;
}

/** These run other commands, or are the shell's own, so a grant by their name is not enough. */
const WRAPPERS =
  `bash sh zsh env sudo time timeout nice nohup stdbuf xargs find watch eval exec command source . cd export
  if for while until case`.split(/\s+/);
const HAS_SUBCOMMANDS = ["git", "gh"];
const QUOTED = /'[^'\n]*'|"[^"$`\\\n]*"/g;

function prefixOf(command: string): string | undefined {
  const [program = "", subcommand = ""] = command.trim().split(/\s+/);
  if (!/^[\w./-]+$/.test(program) || WRAPPERS.includes(program)) return undefined;
  if (!HAS_SUBCOMMANDS.includes(program)) return program;
  return /^[a-z][\w-]*$/.test(subcommand) ? `${program} ${subcommand}` : undefined;
}

/**
 * The grants that let a call through: its tool or, for a chain of plain commands, one for each program. Runtimes differ
 * on redirections, expansions and the like, so a command that has any needs all of `Bash`.
 */
export function grantsFor({ tool, subject = "" }: ToolUse): string[] {
  if (tool !== "Bash") return [tool];
  const commands = subject.replace(QUOTED, "''").split(/&&|\|\||[;|]/);
  const prefixes = commands.map((command) => (/[$`<>(){}&*?~\\"\n]/.test(command) ? undefined : prefixOf(command)));
  return prefixes.every(Boolean) ? [...new Set(prefixes)].map((prefix) => `Bash(${prefix}:*)`) : [tool];
}
