// OpenCode's patterns are plain wildcards: `*` is any text, slashes included, `?` is any character, and a last ` *` may
// be absent. Nothing can be escaped.

import type { RenderInput } from "@xcaf/core";
import { hasIgnoredPath, type PermissionRule } from "../render/permissions.js";
import {
  commandPattern,
  domainOf,
  namesTool,
  pathPattern,
  serverOf,
  skillPattern,
  userLevelFault,
} from "../render/rule-patterns.js";
import { mcpTool, tools } from "./tools.js";

/** A key of `permission` and, for a tool that takes patterns, a key below it. */
export interface Subject {
  tool: string;
  pattern?: string;
}

/** The key `webfetch` takes no patterns. A wildcard that matches it does, and they are compared with the URL. */
export const FETCH_BY_URL = "webfetch*";

const TAKES_PATTERNS = ["read", "edit", "glob", "grep", "bash", "task", "skill"];
const BUILT_IN_AGENTS = new Map([
  ["Explore", "explore"],
  ["general-purpose", "general"],
]);

/** Commands that it runs without a look at the rules, and starts that it replaces with the home folder. */
const NEVER_MATCHED = /^(cd|chdir|pushd|popd|export|declare|local|readonly|typeset|unset)\b(?!-)|^(~|\$HOME)\//;

/** A denial of some commands or paths. The runner checks each call against these, whatever OpenCode's own rules say. */
export const isBackedByRunner = ({ decision, name, pattern }: PermissionRule): boolean =>
  decision === "deny" && pattern !== undefined && ["Bash", "Read", "Edit"].includes(name);

/** For a rule that can only be written wider. That is safe for a restriction, and not for a grant. */
function mayWiden(rule: PermissionRule, why: string): boolean {
  if (rule.decision === "allow") rule.missed(why);
  else rule.widened(why);
  return rule.decision !== "allow";
}

const under = (tool: string, patterns: string[]): Subject[] => patterns.map((pattern) => ({ tool, pattern }));

export function commandSubjects(rule: PermissionRule, pattern: string): Subject[] {
  const { texts, takesArguments, isCompound } = commandPattern(pattern);
  if (isCompound) return rule.missed("It checks each command of a line by itself.") ?? [];
  if (NEVER_MATCHED.test(texts[0])) {
    if (!isBackedByRunner(rule)) rule.missed("It does not compare this command with its rules.");
    return [];
  }
  if (/[*?]/.test(texts.join("")) && !mayWiden(rule, "Every * and ? is a wildcard there.")) return [];
  return under("bash", [takesArguments ? `${texts[0]} *` : texts.join("*").replace(/ \*$/, " **")]);
}

/** A star that may match slashes means the same only at the end, or at the start of a name of any depth. */
const hasInnerStar = (glob: string, isFolder: boolean) =>
  (isFolder ? glob : glob.replace(/\*+$/, "")).replace(/(^|\/)\*\*(\/\*?|$)/g, "").includes("*");

/** Each `**` doubles the patterns, so later ones become a plain star. */
const MOST_DOUBLINGS = 4;

function wildcardsOf(glob: string, isFolder: boolean): string[] {
  const [first = "", ...rest] = glob.replace(/\[[^\]]+\]/g, "?").split(/(?<=^|\/)\*\*\//);
  let paths = [first];
  for (const [index, part] of rest.entries()) {
    const isOneStar = part.startsWith("*") || index >= MOST_DOUBLINGS;
    paths = paths.flatMap((start) => (isOneStar ? [`${start}*${part}`] : [start + part, `${start}*/${part}`]));
  }
  const withContents = (path: string) => (isFolder ? [`${path}/*`] : path.endsWith("*") ? [path] : [path, `${path}/*`]);
  return paths.flatMap(withContents).map((path) => path.replace(/\*+/g, "*").replace(/\\(.)/g, "$1"));
}

/** A path outside the project reaches `read` and `edit` as `../../path`, so only its end can be matched. */
function outsidePaths(rule: PermissionRule, fileTools: string[]): Subject[] {
  const { root, glob, isFolder } = pathPattern(rule);
  if (rule.decision === "allow") return rule.missed("It cannot open an outside folder to one tool alone.") ?? [];
  if (rule.name === "Read" && rule.decision === "deny" && isFolder && !/[*?[]/.test(glob))
    return under("external_directory", [`${root === "home" ? "~" : ""}/${glob}/*`]);
  const why = `It has only paths that are relative to the project, so it matches any that ends in ${glob}.`;
  // The folders that a path shares with the project are not in the relative path. Few projects lie in a hidden one.
  const alwaysMatches = root === "home" && (glob.startsWith(".") || !glob.includes("/"));
  // The runner stops what a denial misses.
  if (alwaysMatches || rule.decision === "deny") rule.widened(why);
  else rule.missed(why);
  return fileTools.flatMap((tool) => under(tool, wildcardsOf(`**/${glob}`, isFolder)));
}

function paths(rule: PermissionRule, pattern: string, input: RenderInput): Subject[] {
  if (pattern.startsWith("!")) return rule.widened("It has no exceptions, so the other rules cover this too.") ?? [];
  if (hasIgnoredPath(rule) && !mayWiden(rule, `Claude Code ignores this rule. Write Edit(${pattern}).`)) return [];
  const fault = userLevelFault(rule, input);
  if (fault && !mayWiden(rule, fault)) return [];
  // What may not be read may not be changed either.
  const fileTools = rule.name !== "Read" ? ["edit"] : rule.decision === "deny" ? ["read", "edit"] : ["read"];
  const { root, glob, isFolder } = pathPattern(rule);
  if (root !== "project" && !(root === "disk" && glob.startsWith("**"))) return outsidePaths(rule, fileTools);
  if (hasInnerStar(glob, isFolder) && !mayWiden(rule, "Its * also matches a slash.")) return [];
  if (/\[.+\]/.test(glob) && !mayWiden(rule, "It has no [sets], so any character matches.")) return [];
  return fileTools.flatMap((tool) => under(tool, wildcardsOf(glob, isFolder)));
}

function urls(rule: PermissionRule, pattern: string): Subject[] {
  const domain = domainOf(pattern);
  if (!domain) return rule.missed() ?? [];
  if (domain === "*") return under(FETCH_BY_URL, ["*"]);
  if (domain.includes("*") && !mayWiden(rule, "Its * also matches the rest of a URL.")) return [];
  // As a grant, `host:*` would take `host:password@other.example`.
  const ends = rule.decision === "allow" ? ["", "/*"] : ["", "/*", ":*", "#*"];
  const patterns = ["http", "https"].flatMap((scheme) => ends.map((end) => `${scheme}://${domain}${end}`));
  return under(FETCH_BY_URL, patterns);
}

const coveredByServers = new WeakMap<RenderInput["mcp"], Map<string, string>>();

/** For a key such as `db_*`, the first server with a longer name, such as "db_admin", whose tools it matches too. */
function coveredServers({ mcp }: RenderInput): Map<string, string> {
  const known = coveredByServers.get(mcp);
  if (known) return known;
  const covered = new Map<string, string>();
  for (const { name } of mcp.toReversed()) {
    const spelled = mcpTool(name, "").slice(0, -1);
    for (const { index } of spelled.matchAll(/_/g)) covered.set(mcpTool(spelled.slice(0, index), "*"), name);
  }
  coveredByServers.set(mcp, covered);
  return covered;
}

function serverTools(
  rule: PermissionRule,
  { server, tool = "*" }: { server: string; tool?: string },
  input: RenderInput,
) {
  if (server.includes("*")) {
    const names = input.mcp.map(({ name }) => name);
    rule.missed("Its MCP tools have no common prefix, so only the project's own servers are covered.");
    const covered = rule.decision === "allow" ? [] : names.filter((name) => namesTool(server, name));
    return covered.map((name) => ({ tool: mcpTool(name, tool) }));
  }
  const key = mcpTool(serverOf(server, input), tool);
  const other = tool === "*" && coveredServers(input).get(key);
  return other && !mayWiden(rule, `${key} also matches the tools of the server "${other}".`) ? [] : [{ tool: key }];
}

const whole = (tool: string): Subject => ({ tool, pattern: TAKES_PATTERNS.includes(tool) ? "*" : undefined });

/** Not `NotebookEdit` and `MultiEdit`: it has no such tools, and `edit` would cover far more. */
const WHOLE_TOOLS = Object.keys(tools.names).filter((name) => !/.Edit$/.test(name));

function wholeTools(rule: PermissionRule, all: PermissionRule[]): Subject[] {
  if (rule.name === "*") return rule.decision === "allow" ? [] : [{ tool: "*" }];
  const names = WHOLE_TOOLS.filter((name) => namesTool(rule.name, name));
  const isCovered = (name: string) =>
    all.some((other) => !other.pattern && other.decision === rule.decision && namesTool(other.name, name));
  const isHalf = names.some((name) => name === "Edit" || name === "Write") && !["Edit", "Write"].every(isCovered);
  if (isHalf) rule.widened("It has one permission for both Edit and Write.");
  const alsoEdit = names.includes("Read") && rule.decision === "deny" ? ["edit"] : [];
  return [...names.flatMap((name) => tools.names[name] ?? []), ...alsoEdit].map(whole);
}

/** What a rule is about, in OpenCode's terms. `all` are the rules beside it. */
export function subjectsOf(rule: PermissionRule, all: PermissionRule[], input: RenderInput): Subject[] {
  const { name, pattern, mcp } = rule;
  if (mcp) return pattern ? (rule.missed() ?? []) : serverTools(rule, mcp, input);
  if (!pattern) return wholeTools(rule, all);
  switch (Object.hasOwn(tools.names, name) && tools.names[name]?.[0]) {
    case false:
      return [];
    case "bash":
      return commandSubjects(rule, pattern);
    case "read":
    case "edit":
      return paths(rule, pattern, input);
    case "webfetch":
      return urls(rule, pattern);
    case "skill": {
      const skill = skillPattern(pattern);
      if (skill.name.includes("*") && !mayWiden(rule, "Claude Code has no wildcard there.")) return [];
      return under("skill", [skill.isPrefix ? `${skill.name}*` : skill.name]);
    }
    case "task":
      if (pattern.includes(":")) return rule.missed() ?? [];
      if (pattern.includes("*") && !mayWiden(rule, "Claude Code has no wildcard there.")) return [];
      return under("task", [BUILT_IN_AGENTS.get(pattern) ?? pattern]);
    default:
      return rule.missed() ?? [];
  }
}
