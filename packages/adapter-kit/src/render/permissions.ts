import type { Settings } from "@xcaf/core";
import type { Spot } from "./notes.js";
import { parseTool, type Tool } from "./tools.js";

type Permissions = NonNullable<Settings["permissions"]>;

/** Weakest first: where rules overlap, the later decision wins. */
export const DECISIONS = ["allow", "ask", "deny"] as const;

/** One entry of `allow`, `ask` or `deny`, with the ways to say what became of it. Each note names the entry. */
export interface PermissionRule extends Tool {
  decision: (typeof DECISIONS)[number];
  /** The runtime will not act on it, or not always. */
  missed(why?: string): undefined;
  /** It is written, and covers more than it does in Claude Code. */
  widened(why: string): undefined;
}

const RESTRICTIVE_MODES = ["plan", "dontAsk"];

/** Claude Code takes a path after these, and never looks at it. */
const IGNORE_THEIR_PATH = ["Write", "MultiEdit", "NotebookEdit"];

function noteOtherKeys(permissions: Permissions, spot: Spot): void {
  const why = "It has no such setting.";
  const { "additional-directories": folders, "default-mode": mode } = permissions;
  if (folders?.length) spot.below("additional-directories").drop(folders, why);
  if (mode && RESTRICTIVE_MODES.includes(mode)) spot.below("default-mode").unenforced(why);
  else if (mode && mode !== "default") spot.below("default-mode").drop(mode, why);
  if (permissions["disable-bypass-permissions-mode"]) spot.below("disable-bypass-permissions-mode").unenforced(why);
}

function ruleOf(entry: string, decision: PermissionRule["decision"], spot: Spot): PermissionRule {
  return {
    ...parseTool(entry),
    decision,
    missed(why) {
      if (decision === "allow") return spot.drop(entry, why ?? "It has no rule for that.");
      return spot.unenforced(why ? `${entry}: ${why}` : `It has no rule for ${entry}.`);
    },
    widened: (why) => spot.warn(`${entry}: ${why}`),
  };
}

function rulesAsWritten(permissions: Permissions, spot: Spot): PermissionRule[] {
  noteOtherKeys(permissions, spot);
  return DECISIONS.flatMap((decision) =>
    (permissions[decision] ?? []).map((entry, index) => ruleOf(entry, decision, spot.below(decision, index))),
  );
}

/** Each entry of `allow`, `ask` and `deny`, in that order. One that `translate` has nothing for gets a note. */
export function translatePermissions<T>(
  permissions: Permissions,
  translate: (tool: Tool, decision: "allow" | "ask" | "deny") => T | undefined,
  spot: Spot,
): T[] {
  return rulesAsWritten(permissions, spot).flatMap(({ decision, missed, widened: _widened, ...tool }) => {
    const translated = translate(tool, decision);
    if (translated === undefined) missed();
    return translated === undefined ? [] : [translated];
  });
}

/** A rule such as `Write(docs/**)`, which means something in Claude Code only when it is written with `Edit`. */
export const hasIgnoredPath = ({ name, pattern }: Tool): boolean =>
  IGNORE_THEIR_PATH.includes(name) && pattern !== undefined && pattern !== "*";

/**
 * The rules that an adapter has to write or report, weakest first. `Tool(*)` is given as the whole tool. A rule that
 * says nothing new is left out: one that a stronger list repeats, or a `Write(path)` beside its `Edit(path)`.
 */
export function permissionRules(permissions: Permissions, spot: Spot): PermissionRule[] {
  const lists = DECISIONS.map((decision) => new Set(permissions[decision]));
  const isListed = (entry: string, fromStrength: number) => lists.slice(fromStrength).some((list) => list.has(entry));
  return rulesAsWritten(permissions, spot)
    .filter((rule) => {
      const strength = DECISIONS.indexOf(rule.decision);
      const hasTwin = hasIgnoredPath(rule) && isListed(`Edit(${rule.pattern})`, strength);
      return !hasTwin && !isListed(rule.entry, strength + 1);
    })
    .map((rule) => (rule.pattern === "*" ? { ...rule, pattern: undefined } : rule));
}
