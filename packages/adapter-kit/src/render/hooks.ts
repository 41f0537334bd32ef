import type { FileOutput, HookEvents, HookHandler, RenderInput } from "@xcaf/core";
import { getOwn, mapValues } from "@xcaf/core/internal";
import { type Fields, mapFields } from "./fields.js";
import { assetFiles } from "./files.js";
import { type Rendering, type Spot, spotOf } from "./notes.js";
import { type Tool, type ToolNames, translateTools } from "./tools.js";

export interface HookDialect {
  /** The runtime's name for each of the language's events that it has. */
  events: Record<string, string>;
  /** How a hook's shell names the project's folder, such as `$ACME_PROJECT_DIR`. */
  root: string;
  /** The runtime replaces a bare `root` with the folder in quotes of its own, which is wrong inside other quotes. */
  pastesRoot?: boolean;
  /** Gets a handler whose `command` already has the runtime's paths. Returns undefined to leave it out. */
  handler(handler: HookHandler, spot: Spot): Record<string, unknown> | undefined;
  /** A handler's keys, for import. */
  fields?: Fields<HookHandler>;
  /** Translates the tool names in a matcher. Returns undefined to leave the group out. */
  matcher?(matcher: string, event: string, spot: Spot): string | undefined;
}

export interface HookGroup {
  matcher?: string;
  hooks: Record<string, unknown>[];
}

const PROJECT_DIR = /\$(?:\{(?:XCAF|CLAUDE)_PROJECT_DIR\}|(?:XCAF|CLAUDE)_PROJECT_DIR\b)/g;
// A folder of the same name in the user's home is not the project's.
const HOOKS_FOLDER = /(?<!(?:~|HOME\}?"?)\/)\.(?:xcaf|claude)\/hooks\//g;

const IN_PROJECT = new RegExp(`(?:${PROJECT_DIR.source}("?)/|\\./)?${HOOKS_FOLDER.source}`, "g");

function localize(command: string, { root, pastesRoot }: HookDialect, { scope, folder }: RenderInput): string {
  const braced = /^\$\w+$/.test(root) ? `\${${root.slice(1)}}` : root;
  const placed =
    scope === "global"
      ? command.replace(IN_PROJECT, (_, quote = "") => `$HOME${quote}/${folder}/hooks/`)
      : command.replace(HOOKS_FOLDER, () => `${folder}/hooks/`);
  const isQuoted = (offset: number) => placed.slice(0, offset).split(/(?<!\\)"/).length % 2 === 0;
  return placed.replace(PROJECT_DIR, (written, offset: number) =>
    written.endsWith("}") || (pastesRoot && isQuoted(offset)) ? braced : root,
  );
}

/** Matcher groups by the runtime's event names. Events that it lacks are dropped with a note. */
export function hookGroups(events: HookEvents, dialect: HookDialect, spot: Spot): Record<string, HookGroup[]> {
  const byEvent: Record<string, HookGroup[]> = {};
  for (const [event, groups] of Object.entries(events)) {
    const name = getOwn(dialect.events, event);
    for (const [index, group] of groups.entries()) {
      if (!group.hooks?.length) continue;
      const here = spot.below(event, index);
      if (!name) {
        spot.drop(event, "It has no such event.");
        break;
      }
      const matcher =
        group.matcher && dialect.matcher ? dialect.matcher(group.matcher, event, here.below("matcher")) : group.matcher;
      if (group.matcher && matcher === undefined) continue;
      const hooks = group.hooks.flatMap((handler, position) => {
        const command = handler.command && localize(handler.command, dialect, spot.input);
        const type = handler.type ?? (handler.url ? "http" : handler.prompt ? "prompt" : "command");
        const written = dialect.handler({ ...handler, type, command }, here.below("hooks", position));
        return written ? [written] : [];
      });
      if (hooks.length > 0) byEvent[name] = [...(byEvent[name] ?? []), { matcher, hooks }];
    }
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

/** A dialect's `matcher` that translates each tool of `Edit|Write`. A group whose tools are all unknown is left out. */
export const toolMatcher =
  (tools: ToolNames): NonNullable<HookDialect["matcher"]> =>
  (matcher, event, spot) => {
    if (!/^(Pre|Post)ToolUse|^Permission/.test(event)) return matcher;
    if (matcher === "*" || matcher === ".*") return ".*";
    const names = matcher
      .replace(/^\^?\(?|\)?\$?$/g, "")
      .split("|")
      .map((name) => name.trim());
    const translate = ({ name, mcp }: Tool) =>
      mcp ? tools.mcp?.(mcp.server, mcp.tool ?? ".*") : getOwn(tools.names, name);
    return translateTools(names, translate, spot).join("|") || undefined;
  };
