// What differs for a hook that a runtime calls directly, though its script may have been written for another.
import { isToolEvent, matcherTakes } from "@xcaf/runner/internal";
import { isGuard, isOpaque, type ListedHook, mentions, RUNNER_DIALECT, weakened } from "./hook-list.js";
import type { HookDialect } from "./hooks.js";

/** One way in which a runtime does not treat a hook as Claude Code does. */
export interface HookDifference {
  /** The language's events that it concerns. Left out, all. */
  events?: string[];
  /** Left out, any tool. */
  tools?: string[];
  /** It matters only to a hook whose command or script has this in it. */
  mentions?: RegExp;
  /** A sentence. */
  why: string;
}

function concerns(hook: ListedHook, { events, tools, mentions: pattern }: HookDifference): boolean {
  if (events && !events.includes(hook.event)) return false;
  if (tools && !(isToolEvent(hook.event) && tools.some((tool) => matcherTakes(hook.matcher, tool)))) return false;
  // Of a guard that xcaf cannot read, it assumes the worst, unless the difference is one of its command.
  return !pattern || mentions(hook, pattern) || (events !== undefined && isGuard(hook) && isOpaque(hook));
}

/** `written` is the hook's dialect. With none, its script is taken to follow the language, and so Claude Code. */
export function checkDialect(hook: ListedHook, written: string | undefined, dialect: HookDialect): undefined {
  const { target, differences = [], usesRunner } = dialect;
  if (written !== undefined && written !== RUNNER_DIALECT) {
    if (target === undefined || written === target) return;
    return weakened(hook, `is written for ${written}, and gets other input here. Its answers may be ignored.`);
  }
  const reasons = differences.filter((difference) => concerns(hook, difference)).map(({ why }) => why);
  const remedy = usesRunner ? ` Set \`dialect: ${RUNNER_DIALECT}\` or \`dialect: ${target}\` on its block.` : "";
  if (reasons.length > 0) weakened(hook, `may not act as in Claude Code. ${reasons.join(" ")}${remedy}`);
}
