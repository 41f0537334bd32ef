// Its rules look like Claude Code's, but many mean something else: see each function.
import {
  commandPattern,
  domainOf,
  hasIgnoredPath,
  isPermission,
  languageNames,
  namesTool,
  type PermissionRule,
  parseTool,
  pathPattern,
  type RenderInput,
  type Settings,
  skillPattern,
  userLevelFault,
} from "@xcaf/adapter-kit";
import { mcpNameOf, OWN_TOOLS, tools } from "./tools.js";

const ROOTS = { project: "/", home: "~/", disk: "//" };
const SPELLED_OTHERWISE: Record<string, string> = {
  LS: "ListFiles",
  LSP: "Lsp",
  ScheduleWakeup: "LoopWakeup",
  Task: "Agent",
};

/** `MultiEdit` is not among them, since its `edit` would cover far more. */
const WHOLE_TOOLS = Object.values(OWN_TOOLS)
  .flatMap((names) => names.split(" "))
  .filter((name) => name !== "MultiEdit");

/** It compares a pattern with one command at a time, without its quotes, and takes one with no `*` for a prefix. */
function commands(rule: PermissionRule, pattern: string): string[] {
  const { decision } = rule;
  const { texts, takesArguments, isCompound } = commandPattern(pattern);
  const isExact = texts.length === 1 && !takesArguments;
  if (isCompound) return rule.missed("It checks the commands of a line one by one.") ?? [];
  const canMatch = !texts.some((text) => /["'\\*$]/.test(text));
  // The runner enforces each denial just as it is written.
  if (decision === "deny") return canMatch && texts.length === 1 && takesArguments ? [`Bash(${pattern})`] : [];
  if (!canMatch) return rule.missed("It cannot match quotes, a star or a variable.") ?? [];
  if (isExact && decision === "allow") return rule.missed("It would allow any further arguments too.") ?? [];
  if (isExact) rule.widened("It asks with further arguments too.");
  return [`Bash(${pattern})`];
}

/** Its patterns are plain globs from one folder: a name does not match at any depth, nor a folder what is in it. */
function paths(rule: PermissionRule, pattern: string, input: RenderInput): string[] {
  const { name, decision } = rule;
  const isReadOrEdit = name === "Read" || name === "Edit";
  if (!isReadOrEdit) return rule.missed(hasIgnoredPath(rule) ? `Write Edit(${pattern}).` : undefined) ?? [];
  const fault = userLevelFault(rule, input);
  if (fault) return rule.missed(fault) ?? [];
  const listed = input.settings?.permissions?.[decision] ?? [];
  const hasException = listed.some((entry) => entry.startsWith(`${name}(!`));
  // It has no exceptions, and the runner does.
  if (hasException && decision === "deny") return [];
  if (hasException && decision === "allow") return rule.missed("It has no exceptions to a rule.") ?? [];
  if (pattern.startsWith("!")) return rule.widened("It has no exceptions, so it asks for these paths too.") ?? [];
  const { root, glob, isFolder } = pathPattern(rule);
  const path = ROOTS[root] + glob.replace(/[(){}]/g, "[$&]");
  const inside = `${path.replace(/\/(\*\*)?$/, "")}/**`;
  if (isFolder && decision === "allow") return [`${name}(${inside})`];
  // Its `folder/**` would also cover a file that has the folder's name.
  if (isFolder) return [`${name}(${inside}/*)`];
  return [...new Set([path, inside])].map((each) => `${name}(${each})`);
}

/** A host always stands for its subdomains too. */
function hosts(rule: PermissionRule, pattern: string): string[] {
  const domain = domainOf(pattern);
  if (!domain) return rule.missed() ?? [];
  if (domain === "*") return ["WebFetch"];
  const host = domain.replace(/^\*\./, "");
  const isAddress = /^[\d.]+$/.test(host);
  if (!isAddress) rule.widened(`It covers both ${host} and its subdomains.`);
  return [`WebFetch(domain:${host})`];
}

function serverTools(rule: PermissionRule, input: RenderInput): string[] {
  const { name, pattern, decision } = rule;
  const isEveryServer = /^mcp__\*(__\*)?$/.test(name);
  if (isEveryServer && decision !== "allow") return ["mcp__*"];
  // It takes a wildcard only at the end.
  return pattern || isEveryServer || /\*./.test(name) ? (rule.missed() ?? []) : [mcpNameOf(rule, input)];
}

function wholeTools(rule: PermissionRule, { settings }: RenderInput): string[] {
  const { name, decision } = rule;
  if (decision === "allow" && name.includes("*")) return [];
  if (name === "Edit" && !settings?.permissions?.[decision]?.includes("Write")) rule.widened("It covers Write too.");
  const names = WHOLE_TOOLS.filter((tool) => namesTool(name, tool)).map((tool) => SPELLED_OTHERWISE[tool] ?? tool);
  // An override for this target may use Qwen Code's own names.
  if (!rule.known && !name.includes("*")) return [name];
  return [...new Set(names), ...(name === "*" ? ["mcp__*"] : [])];
}

function entriesOf(rule: PermissionRule, input: RenderInput): string[] {
  const { name, pattern, mcp } = rule;
  if (mcp) return serverTools(rule, input);
  if (!pattern) return wholeTools(rule, input);
  switch (name) {
    case "Bash":
      return commands(rule, pattern);
    case "WebFetch":
      return hosts(rule, pattern);
    case "Agent":
    case "Task":
      return pattern.includes(":") ? (rule.missed() ?? []) : [`Agent(${pattern})`];
    case "Skill": {
      // A colon, or a wildcard, needs the form that names the parameter.
      const { name: skill, isPrefix } = skillPattern(pattern);
      return [isPrefix || skill.includes(":") ? `Skill(skill:${skill}${isPrefix ? "*" : ""})` : `Skill(${skill})`];
    }
    default:
      return WHOLE_TOOLS.includes(name) || hasIgnoredPath(rule) ? paths(rule, pattern, input) : [];
  }
}

/** A headless session has no shell and no tool that writes, unless a grant calls it by its own name. */
function withOwnNames(grant: string): string[] {
  const { name, pattern } = parseTool(grant);
  const own = { Bash: ["run_shell_command"], Write: ["write_file"], Edit: pattern ? ["edit", "write_file"] : ["edit"] };
  const names = Object.hasOwn(own, name) ? own[name as keyof typeof own] : [name];
  return names.map((each) => (pattern ? `${each}(${pattern})` : each));
}

/** Returns a function that gives Qwen Code's entries for a rule. It notes each one that will mean something else. */
export const entriesFor = (input: RenderInput) => (rule: PermissionRule) =>
  entriesOf(rule, input).flatMap((entry) => (rule.decision === "allow" ? withOwnNames(entry) : entry));

const OWN_ALIASES: Record<string, string> = {
  Shell: "Bash",
  ShellTool: "Bash",
  ReadFile: "Read",
  WriteFile: "Write",
  ...Object.fromEntries(
    Object.entries(SPELLED_OTHERWISE).flatMap(([ours, its]) => (its === "Agent" ? [] : [[its, ours]])),
  ),
};

function languageRule(entry: string): string {
  const { name: written, pattern } = parseTool(entry);
  const name =
    languageNames([written], tools)[0] ?? (Object.hasOwn(OWN_ALIASES, written) ? OWN_ALIASES[written] : written);
  // A rule spells each odd character of a server's name as `_`.
  if (!pattern) return `${name}`.replace(/[^\w*-]/g, "_");
  if (name === "Bash") return `Bash(${pattern.replace(/^([^*]+?)( \*)?$/, "$1:*")})`;
  if (name === "WebFetch") return `WebFetch(domain:${pattern.replace(/^domain:/, "")})`;
  if (name === "Skill") return `Skill(${pattern.replace(/^skill:/, "").replace(/\*$/, ":*")})`;
  if (name !== "Read" && name !== "Edit") return `${name}(${pattern})`;
  const fromRoot = /^~?\//.test(pattern) ? pattern : `/${pattern.replace(/^\.\//, "")}`;
  return `${name}(${fromRoot.replace(/\/\*\*\/\*$/, "/**").replace(/^\/\*\*\/(?=[^/]+$)/, "")})`;
}

/** For import: Qwen Code's rules in the language, without those that `entriesFor` writes along with another. */
export function languageRules(entries: unknown): string[] | undefined {
  if (!Array.isArray(entries)) return undefined;
  const own = new Set(entries.filter((entry) => typeof entry === "string"));
  const isImplied = (entry: string) =>
    [entry.replace(/\/\*\*\)$/, ")"), entry.replace(/^write_file\(/, "edit(")].some(
      (wider) => wider !== entry && own.has(wider),
    );
  return [...new Set([...own].filter((entry) => !isImplied(entry)).map(languageRule))].filter(isPermission);
}

/** A list of rules under `native`, as import leaves one. Undefined if there is none. */
export function nativeList({ native }: Settings, decision: string): unknown[] | undefined {
  const list = Object(native.permissions)[decision];
  return Array.isArray(list) ? list : undefined;
}

/** Whether `native` has this rule in Qwen Code's own words, so that it needs neither a translation nor the runner. */
export const isUnderNative = (settings: Settings, decision: string, entry: string): boolean =>
  languageRules(nativeList(settings, decision))?.includes(entry) ?? false;
