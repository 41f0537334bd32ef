// Checks the hooks that are passed to a runtime verbatim.
import { isRecord } from "@xcaf/core/internal";
import type { HookDialect } from "./hooks.js";
import type { Spot } from "./notes.js";

/** What a runtime's own hook entries look like. */
export interface NativeHookShape {
  /** Whether an event lists groups, each with its `hooks`, or the handlers themselves. */
  lists(event: string): "groups" | "handlers" | "either";
  /** A handler that runs a command needs one of these keys. */
  commandKeys: string[];
  needsType?: boolean;
  /** Its events that the language has no name for. */
  otherEvents?: string[];
  /** One fault makes it ignore the whole file. */
  voidsFile?: boolean;
}

/** Events that are often taken for another runtime's. Any other name may be that of a newer event. */
const WELL_KNOWN = /^(?:(?:pre|post)ToolUse|(?:before|after)Tool|userPromptSubmit|stop|session(?:Start|End))$/i;

function isRegex(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

function handlerFault(handler: unknown, { commandKeys, needsType }: NativeHookShape): string | undefined {
  if (!isRecord(handler)) return "a hook is not a map";
  const { type = "command", timeout, timeoutSec } = handler;
  if (needsType && handler.type === undefined) return "a hook has no `type`";
  if (type === "command" && !commandKeys.some((key) => typeof handler[key] === "string" && handler[key]))
    return `a hook has no \`${commandKeys[0]}\``;
  const isPositive = (value: unknown) => value === undefined || (typeof value === "number" && value > 0);
  return isPositive(timeout) && isPositive(timeoutSec) ? undefined : "a timeout is not a number above 0";
}

function entryFault(entry: unknown, event: string, shape: NativeHookShape): string | undefined {
  if (!isRecord(entry)) return "an entry is not a map";
  const matcher = entry.matcher ?? "";
  if (typeof matcher !== "string" || !(matcher === "*" || isRegex(matcher)))
    return "a matcher is not a regular expression";
  const lists = shape.lists(event);
  if (entry.hooks === undefined && lists !== "groups") return handlerFault(entry, shape);
  if (lists === "handlers") return "an entry has `hooks`, where it takes the hook itself";
  if (!Array.isArray(entry.hooks)) return "an entry has no list of `hooks`";
  return entry.hooks.map((handler) => handlerFault(handler, shape)).find(Boolean);
}

/** `spot` is the block's `native`. */
export function checkNativeHooks({ events, nativeShape: shape, target = "" }: HookDialect, spot: Spot): void {
  if (!shape) return;
  const known = [...Object.values(events), ...(shape.otherEvents ?? [])];
  for (const [event, entries] of Object.entries(spot.resource.native)) {
    const faults = [entries ?? []].flat().map((entry) => entryFault(entry, event, shape));
    const isUnknown = !known.includes(event) && WELL_KNOWN.test(event);
    const fault = isUnknown ? "it has no such event" : known.includes(event) && faults.find(Boolean);
    if (!fault) continue;
    const isGuard = shape.voidsFile || /^(pre|before|permission)/i.test(event);
    const cost = shape.voidsFile ? "It may ignore the whole file, with every other hook." : "It will skip that.";
    spot.below(target, event)[isGuard ? "unenforced" : "warn"](`Under \`native\`, ${fault}. ${cost}`);
  }
}
