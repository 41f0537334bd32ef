// A hook's `if`, which is one permission rule.
import { type JsonObject, textOf } from "../format/values.js";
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

function runsCommand(pattern: string, written: string): boolean {
  const line = withoutDocuments(written);
  if (isOpaque(line)) return true;
  const commands = (line.replaceAll("\\\n", "").match(SIMPLE_COMMAND) ?? []).map((command) => command.trim());
  const plain = commands.map((command) => withoutLeadIn(command).replace(REDIRECTION, "").replace(/\s+/g, " "));
  const unquoted = plain.map((command) => command.replace(/['"\\]/g, ""));
  const wanted = wildcard(pattern);
  const variableMayFit = (command: string) => command.includes("$") && pattern.startsWith(command.split("$")[0] ?? "");
  return [...commands, ...plain, ...unquoted].some((command) => wanted.test(command)) || unquoted.some(variableMayFit);
}

/** Where the call does not show whether the rule applies, it does, so that a guard gets to judge. */
export function conditionHolds(rule: string, name: string, input: JsonObject, roots: PatternRoots): boolean {
  const { tool, pattern } = parseRule(rule);
  const isOfServer = tool.startsWith("mcp__") && name.startsWith(`${tool.replace(/__\*$/, "")}__`);
  if (!isOfServer && !wildcard(tool).test(name)) return false;
  if (!pattern) return true;

  const command = textOf(input.command);
  if (name === "Bash" && command) return runsCommand(pattern, command);
  const path = textOf(input.file_path) ?? textOf(input.notebook_path) ?? textOf(input.path);
  if (path) return patternFinder([pattern], roots)(path) !== undefined;
  const host = /^\w+:\/\/(?:[^/@]*@)?([^/:?#]+)/.exec(textOf(input.url) ?? "")?.[1];
  if (host) return wildcard(pattern).test(`domain:${host.toLowerCase()}`);
  const subject = textOf(input.subagent_type) ?? textOf(input.skill);
  return !subject || wildcard(pattern).test(subject);
}
