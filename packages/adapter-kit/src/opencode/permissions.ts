import type { RenderInput, Settings } from "@xcaf/core";
import type { Spot } from "../render/notes.js";
import { DECISIONS, type PermissionRule, permissionRules } from "../render/permissions.js";
import { namesTool } from "../render/rule-patterns.js";
import { parseTool } from "../render/tools.js";
import { FETCH_BY_URL, isBackedByRunner, type Subject, subjectsOf } from "./permission-patterns.js";
import { mcpTool } from "./tools.js";

type Values = Record<string, unknown>;

interface Entry extends Subject {
  rule: PermissionRule;
}

const isMap = (value: unknown): value is Values => typeof value === "object" && value !== null;
const strengthOf = (decision: unknown) => DECISIONS.indexOf(decision as never);
const idOf = ({ tool, pattern }: Subject) => JSON.stringify([tool, pattern]);

/** A bare decision stands for `*`. */
export const patternsOf = (rule: unknown): Values => (typeof rule === "string" ? { "*": rule } : Object(rule));

/** Any grant to read would lift OpenCode's own prompt for `.env` files, and it reads all others without a rule. */
function onlyLiftsPrompt({ name, pattern = "", decision }: PermissionRule, native: unknown): boolean {
  const hasOtherDefault = isMap(native) && ("*" in native || "read" in native);
  const isInProject = !/^(~|\/)\//.test(pattern);
  return name === "Read" && decision === "allow" && isInProject && !pattern.includes(".env") && !hasOtherDefault;
}

/** Weakest first. Of several entries for one key the strongest stays, in its own place. */
function entriesOf(settings: Settings, spot: Spot): Entry[] {
  const rules = permissionRules(settings.permissions ?? {}, spot);
  const disabled = new Set(
    spot.input.mcp.flatMap(({ name, "disabled-tools": tools = [] }) => tools.map((tool) => mcpTool(name, tool))),
  );
  // A tool's map can stand after `*`, so it must hold nothing weaker.
  const ofAllTools = rules.findLast(({ entry }) => entry === "*");
  const entries = rules
    .filter(({ decision }) => strengthOf(decision) >= strengthOf(ofAllTools?.decision))
    .filter((rule) => !onlyLiftsPrompt(rule, settings.native.permission))
    .flatMap((rule) => subjectsOf(rule, rules, spot.input).map((subject) => ({ ...subject, rule })))
    .filter(({ tool }) => !disabled.has(tool));
  // Two keys for one tool could not be ordered rule by rule.
  const hasUrls = entries.some(({ tool }) => tool === FETCH_BY_URL);
  const byId = new Map<string, Entry>();
  for (const each of entries) {
    const entry = hasUrls && each.tool === "webfetch" ? { ...each, tool: FETCH_BY_URL, pattern: "*" } : each;
    byId.delete(idOf(entry));
    byId.set(idOf(entry), entry);
  }
  return [...byId.values()];
}

/** A tool's map stands where its strongest entry does. */
function mapOf(entries: Entry[]): Map<string, unknown> {
  const byTool = new Map<string, unknown>();
  for (const { tool, pattern, rule } of entries) {
    const patterns = (byTool.get(tool) ?? {}) as Values;
    byTool.delete(tool);
    if (pattern === undefined) byTool.set(tool, rule.decision);
    else byTool.set(tool, Object.assign(patterns, { [pattern]: rule.decision }));
  }
  return byTool;
}

/** Lays `native` over `ours`. Its `*` is a default, so that goes first, and its other keys go between ours. */
function withNative(ours: Values, native: Values): Values {
  const onlyOurs = Object.entries(ours).filter(([key]) => !Object.hasOwn(native, key));
  const theirs = Object.entries(native).flatMap(([key, value]): [string, unknown][] => {
    const base = Object.hasOwn(ours, key) && isMap(ours[key]) ? ours[key] : {};
    return value === null ? [] : [[key, isMap(value) ? withNative(base, value) : value]];
  });
  const defaults = theirs[0]?.[0] === "*" ? theirs.splice(0, 1) : [];
  const grants = onlyOurs.filter(([, value]) => value === "allow");
  const restrictions = onlyOurs.filter(([, value]) => value !== "allow");
  return Object.fromEntries([...defaults, ...grants, ...theirs, ...restrictions]);
}

/** What `native` puts in the place of an entry, if anything. Null if it only takes the entry away. */
function replacementOf({ tool, pattern }: Subject, native: unknown): unknown {
  const ofTool = isMap(native) ? native[tool] : native;
  return isMap(ofTool) ? ofTool[pattern ?? "*"] : ofTool;
}

/** The `permission` maps that agents have under `native`. They are read after the project's. */
function agentMaps({ agents }: RenderInput, native: Values): [agent: string, permission: Values][] {
  const all = [...agents.map(({ name, native: own }) => [name, own]), ...Object.entries(Object(native.agent))];
  return (all as [string, Values | null][]).map(([name, keys]) => {
    const switchedOn = Object.entries(Object(keys?.tools)).filter(([, isOn]) => isOn === true);
    const older = switchedOn.map(([tool]) => [/^(write|patch)$/.test(tool) ? "edit" : tool, "allow"]);
    const own = typeof keys?.permission === "string" ? { "*": keys.permission } : Object(keys?.permission);
    return [name, { ...Object.fromEntries(older), ...own }];
  });
}

/** Whether two wildcards may match one text, as far as their literal starts tell. */
function mayOverlap(...wildcards: [string, string]): boolean {
  const [a = "", b = ""] = wildcards.map((wildcard) => wildcard.replace(/ ?[*?].*/s, ""));
  return a.startsWith(b) || b.startsWith(a);
}

function outranks(permission: Values, { tool, pattern = "*", rule }: Entry): boolean {
  const isAboutTool = (key: string) => namesTool(key, tool) || namesTool(tool, key);
  const rules = Object.entries(permission)
    .filter(([key]) => isAboutTool(key))
    .flatMap(([, value]) => Object.entries(isMap(value) ? value : { "*": value }));
  const lastCovering = rules.findLastIndex(([key]) => key === pattern || key === "*");
  const deciding = rules.slice(Math.max(0, lastCovering));
  return deciding.some(
    ([key, decision]) => mayOverlap(key, pattern) && strengthOf(decision) < strengthOf(rule.decision),
  );
}

function noteOverruled(entries: Entry[], { native }: Settings, input: RenderInput): void {
  const agents = agentMaps(input, native).filter(([, permission]) => Object.keys(permission).length > 0);
  const reasons = new Map<PermissionRule, string>();
  for (const entry of entries.filter(({ rule }) => rule.decision !== "allow")) {
    const replacement = replacementOf(entry, native.permission);
    const [agent] = agents.find(([, permission]) => outranks(permission, entry)) ?? [];
    if (replacement !== undefined && strengthOf(replacement) < strengthOf(entry.rule.decision))
      reasons.set(entry.rule, "`permission` under `native` replaces it.");
    else if (agent) reasons.set(entry.rule, `The agent "${agent}" has rules of its own under \`native\` that undo it.`);
  }
  for (const [rule, why] of reasons) {
    if (isBackedByRunner(rule)) rule.widened(`${why} xcaf's runner still denies it.`);
    else rule.missed(why);
  }
}

/** The value of `permission`, in which the last rule that matches wins. `isTranslated` tells our keys from `native`'s. */
export function permissionOf(settings: Settings, spot: Spot) {
  const entries = entriesOf(settings, spot);
  noteOverruled(entries, settings, spot.input);
  const native = settings.native.permission === undefined ? {} : settings.native.permission;
  const kept = new Set(entries.filter((entry) => replacementOf(entry, native) === undefined).map(idOf));
  return {
    permission: isMap(native) ? withNative(Object.fromEntries(mapOf(entries)), native) : (native ?? undefined),
    isTranslated: ([key, tool = "", pattern]: string[]) => key === "permission" && kept.has(idOf({ tool, pattern })),
  };
}

/** What an agent's own grant of a server's tool may say, so that it does not outrank the project's restrictions. */
export function decisionOn(tool: string, { settings, mcp }: RenderInput): string {
  const isDisabled = mcp.some(({ name, "disabled-tools": tools = [] }) =>
    tools.some((one) => mcpTool(name, one) === tool),
  );
  const isAmong = (entries: string[] = []) =>
    entries.map(parseTool).some((rule) => {
      const { server = "", tool: named = "*" } = rule.mcp ?? {};
      return namesTool(rule.mcp ? `${server}_${named}` : rule.name, tool);
    });
  if (isDisabled || isAmong(settings?.permissions?.deny)) return "deny";
  return isAmong(settings?.permissions?.ask) ? "ask" : "allow";
}
