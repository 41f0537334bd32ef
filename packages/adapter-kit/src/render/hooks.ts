import type { FileOutput, HookEvents, HookHandler } from "@xcaf/core";
import { getOwn, mapValues } from "@xcaf/core/internal";
import { type Fields, mapFields } from "./fields.js";
import { assetFiles } from "./files.js";
import { localize } from "./hook-commands.js";
import {
  changed,
  dialectOf,
  isGuard,
  type ListedHook,
  leftOut,
  listGroup,
  RUNNER_DIALECT,
  typeOf,
  weakened,
} from "./hook-list.js";
import { alternativesOf } from "./hook-matchers.js";
import { checkDialect, type HookDifference } from "./hook-mismatches.js";
import { checkNativeHooks, type NativeHookShape } from "./native-hooks.js";
import { type Rendering, type Spot, spotOf } from "./notes.js";

export { toolMatcher } from "./hook-matchers.js";

export interface HookDialect {
  /** The adapter's id. With it, a hook that is written for another runtime gets a warning. */
  target?: string;
  /** The runtime's name for each of the language's events that it has. */
  events: Record<string, string>;
  /** How a hook's shell names the project's folder, such as `$ACME_PROJECT_DIR`. */
  root: string;
  /** The same for the user's own hooks, if it differs. */
  globalRoot?: string;
  /** Where the scripts go, if not in `<folder>/hooks`. */
  scripts?: string;
  /** The runtime replaces a bare `root` with the folder in quotes of its own, which is wrong inside other quotes. */
  pastesRoot?: boolean;
  /** Gets a handler whose `command` already has the runtime's paths. Returns undefined to leave it out. */
  handler(handler: HookHandler, spot: Spot): Record<string, unknown> | undefined;
  /** A handler's keys, for import. */
  fields?: Fields<HookHandler>;
  /** Translates the tool names in a matcher. Returns undefined to leave the group out. */
  matcher?(matcher: string, event: string, spot: Spot): string | undefined;
  /** Events whose matcher it compares exactly, so that `a|b` needs a group for each. */
  exactMatchers?: string[];
  /** The adapter calls `installRunner`, which takes the hooks whose dialect is `claude`. */
  usesRunner?: boolean;
  differences?: HookDifference[];
  nativeShape?: NativeHookShape;
}

export interface HookGroup {
  matcher?: string;
  hooks: Record<string, unknown>[];
}

function writeHandler(hook: ListedHook, dialect: HookDialect, spot: Spot): Record<string, unknown> | undefined {
  const { handler } = hook;
  const losesCondition = handler.if && dialect.fields && !dialect.fields.if;
  const command = handler.command && localize(handler.command, dialect, spot.input);
  const written = dialect.handler(
    { ...handler, type: typeOf(handler), command, ...(losesCondition && { if: undefined }) },
    spot,
  );
  if (written && losesCondition) {
    const remedy = dialect.usesRunner ? ` With \`dialect: ${RUNNER_DIALECT}\` on its block, the \`if\` holds.` : "";
    changed(hook, `runs for every call, and not only for ${handler.if}, since it has no \`if\`.${remedy}`);
  }
  return written;
}

/** Empty if the group is left out. */
function writeMatchers(event: string, matcher: string | undefined, dialect: HookDialect, spot: Spot) {
  if (!matcher) return [matcher];
  if (dialect.exactMatchers?.includes(event)) return alternativesOf(matcher).map((one) => (one === ".*" ? "*" : one));
  const translated = dialect.matcher ? dialect.matcher(matcher, event, spot.below("matcher")) : matcher;
  return translated === undefined ? [] : [translated];
}

function writeGroup(event: string, group: HookEvents[string][number], dialect: HookDialect, spot: Spot): HookGroup[] {
  const listed = listGroup(event, group, spot);
  const writtenFor = dialectOf(group, spot.resource);
  // A block that was imported from this runtime keeps even an empty matcher.
  const isOwn = writtenFor !== undefined && writtenFor === dialect.target;
  const matchers = writeMatchers(event, isOwn ? group.matcher : group.matcher || undefined, dialect, spot);
  const hooks = listed.flatMap((hook, position) => {
    if (matchers.length === 0) return (isGuard(hook) && weakened(hook, "is left out, with its matcher.")) || [];
    const written = writeHandler(hook, dialect, spot.below("hooks", position));
    if (written) checkDialect(hook, writtenFor, dialect);
    else if (isGuard(hook)) weakened(hook, "is left out.");
    return written ? [written] : [];
  });
  return hooks.length > 0 ? matchers.map((matcher) => ({ matcher, hooks })) : [];
}

/** Matcher groups by the runtime's event names. Events that it lacks are dropped with a note. */
export function hookGroups(events: HookEvents, dialect: HookDialect, spot: Spot): Record<string, HookGroup[]> {
  const byEvent: Record<string, HookGroup[]> = {};
  for (const [event, groups] of Object.entries(events)) {
    const name = getOwn(dialect.events, event);
    const own = [...groups.entries()].filter(
      ([, group]) => group.hooks?.length && !(dialect.usesRunner && dialectOf(group, spot.resource) === RUNNER_DIALECT),
    );
    if (!name) {
      const hooks = own.flatMap(([index, group]) => listGroup(event, group, spot.below(event, index)));
      for (const hook of hooks.filter(isGuard)) leftOut(hook, "It has no such event.");
      if (!hooks.every(isGuard)) spot.drop(event, "It has no such event.");
      continue;
    }
    const written = own.flatMap(([index, group]) => writeGroup(event, group, dialect, spot.below(event, index)));
    if (written.length > 0) byEvent[name] = [...(byEvent[name] ?? []), ...written];
  }
  return byEvent;
}

/** The same, for a runtime that has no groups: each handler carries its matcher. */
export const withoutGroups = (byEvent: Record<string, HookGroup[]>) =>
  mapValues(byEvent, (groups) =>
    groups.flatMap(({ matcher, hooks }) => hooks.map((handler) => ({ ...handler, matcher }))),
  );

/** The hooks block's events in a dialect, with its `native` events after them. */
export function hooksOf(
  rendering: Rendering,
  dialect: HookDialect,
  shape: (byEvent: Record<string, HookGroup[]>) => Record<string, unknown[]> = (byEvent) => byEvent,
): Record<string, unknown> {
  const { hooks } = rendering.input;
  if (!hooks) return {};
  const written = shape(hookGroups(hooks.events ?? {}, dialect, spotOf(rendering, hooks, ["events"])));
  checkNativeHooks(dialect, spotOf(rendering, hooks, ["native"]));
  const native = mapValues(hooks.native, (entries, event) => [...(getOwn(written, event) ?? []), entries].flat());
  return { ...written, ...native };
}

export const hookScripts = ({ input: { hooks, folder } }: Rendering): FileOutput[] =>
  hooks ? assetFiles(hooks, "hooks", (path) => `${folder}/hooks/${path}`) : [];

/** Events that a runtime calls by the language's own names. */
export const sameEvents = (names: string): Record<string, string> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, name]),
  );

/** A dialect's `handler` and `fields`, for a runtime that only runs commands. */
export const commandHandlers = (fields: Fields<HookHandler>): Pick<HookDialect, "handler" | "fields"> => ({
  fields,
  handler(handler, spot) {
    if (handler.type !== "command" || !handler.command) return spot.drop(handler.type, "Its hooks only run commands.");
    return mapFields(
      { type: { write: () => undefined }, ...fields },
      { ...handler, timeout: handler.timeout || undefined },
      spot,
    );
  },
});
