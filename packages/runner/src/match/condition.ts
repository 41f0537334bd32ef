// Whether a permission rule, such as a hook's `if`, covers a call.
import { type JsonObject, pathIn, textOf } from "../format/values.js";
import { parseRule } from "./matcher.js";
import { type PatternRoots, patternFinder } from "./paths.js";

const QUOTED = String.raw`\\.|'[^']*'|"(?:\\.|[^"\\])*"`;
const SIMPLE_COMMAND = new RegExp(String.raw`(?:${QUOTED}|[<>]&|&>|[^;&|\n()])+`, "gs");
const REDIRECTION = /\s*(?:\d|&)?[<>]+&?\s*\S+/g;

/** What can stand before the command that is meant: a keyword, an assignment, or a wrapper with its options. */
const LEAD_IN = new RegExp(
  String.raw`^(?:[{!]|if|then|elif|else|while|until|do|\w+=(?:${QUOTED}|[^\s'"\\])*|` +
    String.raw`(?:sudo|timeout|time|nice|nohup|stdbuf|command|builtin|env|xargs)(?:\s+(?:-\S+|\d\S*))*)\s+`,
);

/** A here-document whose delimiter is quoted is plain text, and so is `$(cat ...)` around one. */
const PLAIN_DOCUMENT = /<<-?\s*(['"])(\w+)\1([^\n]*)\n(?:.*?\n)??\s*\2(?=\n|$)/gs;

const ANY_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n(?:.*?\n)??\s*\2(?=\n|$)/gs;

const withoutDocuments = (line: string) => line.replace(PLAIN_DOCUMENT, "$3").replace(/\$\(cat\s*\)/g, "");

/** Whether it has a substitution or a here-document, in which any command could be. */
const isOpaque = (line: string) =>
  /\$\(|`|<</.test(line.replace(new RegExp(QUOTED, "gs"), (text) => (text.startsWith('"') ? text : "")));

function withoutLeadIn(command: string): string {
  const rest = command.replace(LEAD_IN, "");
  return rest === command ? command : withoutLeadIn(rest);
}

/** `*` is any text. At the end, after a space or a colon, it may also be nothing at all. */
function wildcard(pattern: string): RegExp {
  const start = pattern.replace(/[: ]\*$/, "");
  const parts = start.split("*").map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}${start === pattern ? "" : "(?: .*)?"}$`, "s");
}

/** Each command of a line: as written, and without what stands around it, its quotes and its program's folder. */
function commandsIn(line: string): { all: string[]; bare: string[] } {
  const commands = (line.replaceAll("\\\n", "").match(SIMPLE_COMMAND) ?? []).map((command) => command.trim());
  const plain = commands.map((command) => withoutLeadIn(command).replace(REDIRECTION, "").replace(/\s+/g, " "));
  const bare = plain.map((command) => command.replace(/['"\\]/g, ""));
  return { all: [...commands, ...plain, ...bare, ...bare.map((command) => command.replace(/^\/\S*\//, ""))], bare };
}

/** Whether a line is seen to run a command that fits the pattern. The lines of a here-document are its text. */
export function showsCommand(pattern: string, written: string): boolean {
  const wanted = wildcard(pattern);
  return commandsIn(written.replace(ANY_DOCUMENT, "$3")).all.some((command) => wanted.test(command));
}

function mayRunCommand(pattern: string, written: string): boolean {
  const line = withoutDocuments(written);
  const variableMayFit = (command: string) => command.includes("$") && pattern.startsWith(command.split("$")[0] ?? "");
  return isOpaque(line) || showsCommand(pattern, line) || commandsIn(line).bare.some(variableMayFit);
}

/** Where the call does not show whether the rule applies, it does, so that a guard gets to judge. */
export function conditionHolds(rule: string, name: string, input: JsonObject, roots: PatternRoots): boolean {
  const { tool, pattern } = parseRule(rule);
  const isOfServer = tool.startsWith("mcp__") && name.startsWith(`${tool.replace(/__\*$/, "")}__`);
  if (!isOfServer && !wildcard(tool).test(name)) return false;
  if (!pattern) return true;

  const command = textOf(input.command);
  if (name === "Bash" && command) return mayRunCommand(pattern, command);
  const path = pathIn(input);
  if (path) return patternFinder([pattern], roots)(path) !== undefined;
  const host = /^\w+:\/\/(?:[^/@]*@)?([^/:?#]+)/.exec(textOf(input.url) ?? "")?.[1];
  if (host) return wildcard(pattern).test(`domain:${host.toLowerCase()}`);
  const subject = textOf(input.subagent_type) ?? textOf(input.skill);
  return !subject || wildcard(pattern).test(subject);
}
