// `deny` and `ask` rules, as Claude Code enforces them.
import { existsSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { RunnerTool } from "../format/protocol.js";
import { pathIn, textOf } from "../format/values.js";
import { conditionHolds, showsCommand } from "../match/condition.js";
import { parseRule } from "../match/matcher.js";
import { type PatternRoots, patternFinder } from "../match/paths.js";
import type { TranslatedCall } from "../translate/calls.js";

const READING = ["Read", "Grep", "Glob", "LS"];
const EDITING = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const MOST_LINKS = 40;
/** `/**`, `//**`, `~/**` and `./**`. */
const WHOLE_ROOT = /^[~./]*\/\*\*$/;

/** Where a path leads, even if its end does not exist yet. */
export function realPathOf(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path || links > MOST_LINKS) return path;
  const folder = realPathOf(dirname(path), links);
  try {
    return realPathOf(resolve(folder, readlinkSync(path)), links + 1);
  } catch {
    return join(folder, basename(path));
  }
}

/** Returns a function that gives the rule of `tool` which covers a path, or where it leads. */
function ruleFinder(denials: string[], tool: string, roots: PatternRoots): (path: string) => string | undefined {
  const rules = denials
    .map((rule) => ({ rule, ...parseRule(rule) }))
    .filter((each) => each.tool === tool && each.pattern);
  // Claude Code takes `secrets/**` for the folder itself, and so at any depth.
  const patterns = rules.map(({ pattern = "" }) =>
    WHOLE_ROOT.test(pattern) ? pattern : pattern.replace(/\/\*\*$/, ""),
  );
  const find = patternFinder(patterns, roots);
  return (path) => {
    const slash = existsSync(path) && statSync(path).isDirectory() ? "/" : "";
    return rules[find(path + slash) ?? find(realPathOf(path) + slash) ?? -1]?.rule;
  };
}

/** Runtimes put `_` for some characters of a server's or a tool's name. */
const folded = (name: string) => name.replace(/[^\w*]/g, "_");

/** Whether a rule such as `mcp__db`, `mcp__db__*` or `mcp__db__drop` covers a tool. */
const coversMcpTool = (rule: string, name: string) =>
  new RegExp(`^${folded(rule).replace(/\*+/g, ".*")}(?:__|$)`).test(folded(name));

/** Whether a rule covers a call, whatever file the call is about. */
function coversCall(rule: string, { names: [name = ""], input }: TranslatedCall, roots: PatternRoots): boolean {
  const { tool, pattern } = parseRule(rule);
  if (tool.startsWith("mcp__")) return coversMcpTool(tool, name);
  if (!pattern) return tool === name || (tool === "Read" && EDITING.includes(name));
  if (tool !== name || [...READING, ...EDITING].includes(name)) return false;
  if (name === "Bash") return showsCommand(pattern, textOf(input.command) ?? "");
  // `Skill(review:*)` covers each name that starts so.
  const wanted = name === "Skill" ? pattern.replace(/^\//, "").replace(/[: ]\*$/, "*") : pattern;
  return conditionHolds(`${tool}(${wanted})`, name, input, roots);
}

/** Words for the first rule that covers a call. A rule for reading a file also covers changing it. */
function coveringRule(call: TranslatedCall, rules: string[], roots: PatternRoots): string | undefined {
  const ofCall = rules.find((rule) => coversCall(rule, call, roots));
  if (ofCall) return ofCall;
  const [name = ""] = call.names;
  const path = pathIn(call.input);
  const tools = EDITING.includes(name) ? ["Edit", "Read"] : READING.includes(name) ? ["Read"] : [];
  const [rule] = path ? tools.flatMap((tool) => ruleFinder(rules, tool, roots)(path) ?? []) : [];
  return rule && `${rule}, which covers ${path}`;
}

/** Why a call is refused, if it is. */
export function denialOf(call: TranslatedCall, denials: string[], roots: PatternRoots): string | undefined {
  const rule = coveringRule(call, denials, roots);
  return rule && `The project's settings deny ${rule}.`;
}

/** Why a call needs the user's approval, if it does. */
export function questionOf(call: TranslatedCall, asks: string[], roots: PatternRoots): string | undefined {
  const rule = coveringRule(call, asks, roots);
  return rule && `The project's settings ask before ${rule}.`;
}

/** The paths that a line such as `a-b.txt:3:text` or `a-b.txt-2-text` could start with. */
const leadingPaths = (line: string) =>
  [...line.slice(0, 1024).matchAll(/(?<=.)(?:[:-]|$)/g)].map(({ index }) => line.slice(0, index));

/** The paths that a line of a search's result could be about. Undefined if it is about the same as the line before. */
function filesNamedBy(line: string, { heading, isIndented }: NonNullable<RunnerTool["hits"]>): string[] | undefined {
  if (heading) return line.startsWith(heading) ? [line.slice(heading.length).trim()] : undefined;
  return isIndented && !/^\S/.test(line) ? undefined : leadingPaths(line);
}

/** A search's result without its hits in files that may not be read. Undefined if it has none. */
export function withoutDeniedHits(
  result: string,
  calls: TranslatedCall[],
  denials: string[],
  roots: PatternRoots,
  cwd: string,
): string | undefined {
  const hits = calls[0]?.hits;
  if (!hits) return undefined;
  const ruleFor = ruleFinder(denials, "Read", roots);
  const folders = [cwd, ...calls.flatMap(({ input }) => textOf(input.path) ?? [])];
  const isDenied = (path: string) =>
    folders.map((folder) => resolve(folder, path)).some((file) => existsSync(file) && ruleFor(file));

  const lines = result.split("\n");
  // A runtime may search in one of two ways, of which only one prints headings.
  const { heading } = hits;
  const layout = heading && !lines.some((line) => line.startsWith(heading)) ? {} : hits;
  let isHidden = false;
  const kept = lines.filter((line) => {
    isHidden = filesNamedBy(line, layout)?.some(isDenied) ?? isHidden;
    return !isHidden;
  });
  const note = "Hits in files that the project's settings deny are left out.";
  return kept.length < lines.length ? [...kept, note].join("\n") : undefined;
}
