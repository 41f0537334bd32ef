// What the patterns of permission rules mean, as measured on Claude Code. See docs/permissions.md.
import type { RenderInput } from "@xcaf/core";
import type { PermissionRule } from "./permissions.js";

/** The command that a pattern such as `git push:*` or `git push *` starts with, if that is all it says. */
export function commandPrefix(pattern: string | undefined): string | undefined {
  const prefix = pattern?.replace(/[: ]\*$/, "").trim();
  return prefix && !prefix.includes("*") ? prefix : undefined;
}

export interface CommandPattern {
  /** The literal texts. Any text may stand between two of them. */
  texts: [string, ...string[]];
  /** A space and any arguments may follow. */
  takesArguments: boolean;
  /** It spans a pipeline or a list of commands, as `curl * | sh` does. */
  isCompound: boolean;
}

const QUOTED_OR_ESCAPED = /"[^"]*"|'[^']*'|\\./g;

/** The pattern of a `Bash` rule. */
export function commandPattern(pattern: string): CommandPattern {
  const written = pattern.trim().replace(/\\([()])/g, "$1");
  const isCompound = /&&|[|;\n]/.test(written.replace(QUOTED_OR_ESCAPED, ""));
  // Before `:*`, a star is only a star.
  if (written.endsWith(":*")) return { texts: [written.slice(0, -2).trim()], takesArguments: true, isCompound };
  const [first = "", ...rest] = written.split(/(?<!\\)\*+/).map((text) => text.replaceAll("\\*", "*"));
  const isPrefix = rest.length === 1 && rest[0] === "" && first.endsWith(" ");
  return { texts: isPrefix ? [first.trim()] : [first, ...rest], takesArguments: isPrefix, isCompound };
}

export interface PathPattern {
  root: "project" | "home" | "disk";
  /** A glob from the root, in which `*` stays within one name. The rule also covers all that lies inside a match. */
  glob: string;
  /** It covers only what lies inside a match. */
  isFolder: boolean;
}

const ROOTS = [
  ["//", "disk"],
  ["~/", "home"],
  ["/", "project"],
] as const;

/** The pattern of a `Read` or `Edit` rule, which is read as in a .gitignore file. */
export function pathPattern({ pattern = "**", decision }: PermissionRule): PathPattern {
  const [mark, root] = ROOTS.find(([start]) => pattern.startsWith(start)) ?? ["", "project"];
  const path = pattern.slice(mark.length).replace(/^\.\//, "");
  const glob = path.replace(/\/(\*\*(\/\*)?)?$/, "");
  const isFolder = glob !== path;
  // Unlike git, Claude Code lets `secrets/**` restrict a folder of that name at any depth.
  const isOneName = !(decision === "allow" ? path.replace(/\/$/, "") : glob).includes("/");
  const isAtAnyDepth = mark === "" && isOneName && glob !== "**";
  return { root, glob: isAtAnyDepth ? `**/${glob}` : glob, isFolder };
}

/** Why a path rule cannot mean the same elsewhere, if it is at the user level and starts with one slash. */
export const userLevelFault = ({ pattern = "" }: PermissionRule, { scope }: RenderInput): string | undefined =>
  scope === "global" && /^\/(?!\/)/.test(pattern)
    ? "At the user level, Claude Code takes a leading / for its own folder, and not for the project."
    : undefined;

/** A server's name as a rule or a hook's matcher has to spell it. */
export const spelledInRules = (server: string): string => server.replace(/[^\w-]/g, "_");

const spellingsByServers = new WeakMap<RenderInput["mcp"], Map<string, string>>();

/** Each server's name by its spellings. A name as it is comes before a respelled one, and else the first server wins. */
function spellingsOf(servers: RenderInput["mcp"]): Map<string, string> {
  const names = servers.map(({ name }) => name);
  const respelled = names.map((name) => [spelledInRules(name), name] as const).reverse();
  return new Map([...respelled, ...names.map((name) => [name, name] as const)]);
}

/** The name of the server that an MCP rule is about: `mcp__my_db` is about "my.db". */
export function serverOf(spelled: string, { mcp }: RenderInput): string {
  if (!spellingsByServers.has(mcp)) spellingsByServers.set(mcp, spellingsOf(mcp));
  return spellingsByServers.get(mcp)?.get(spelled) ?? spelled;
}

/** Whether the name in a rule, which may have wildcards as in `Web*`, covers a tool. */
export function namesTool(name: string, toolName: string): boolean {
  const [first = "", ...rest] = name.split("*");
  const last = rest.pop();
  if (last === undefined) return name === toolName;
  let offset = first.length;
  for (const text of rest) {
    const found = toolName.indexOf(text, offset);
    if (found === -1) return false;
    offset = found + text.length;
  }
  return toolName.startsWith(first) && toolName.slice(offset).endsWith(last);
}

/** The skill of a `Skill` rule. `Skill(review:*)` and `Skill(review *)` cover every name that starts so. */
export function skillPattern(pattern: string): { name: string; isPrefix: boolean } {
  const name = pattern.replace(/^\//, "").replace(/[: ]\*$/, "");
  return { name, isPrefix: /[: ]\*$/.test(pattern) };
}

/** The host of `WebFetch(domain:host)`. It may start with `*.`, or be `*`. */
export const domainOf = (pattern: string): string | undefined =>
  /^domain:(\*|(?:\*\.)?[\w.-]+)$/.exec(pattern)?.[1]?.toLowerCase();
