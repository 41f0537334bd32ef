import type { FileOutput, HookEvents, HookHandler, Hooks } from "@xcaf/core";
import { own } from "@xcaf/core/internal";
import { assetFiles } from "./files.js";
import type { Spot } from "./notes.js";

export interface HookDialect<Handler = Record<string, unknown>> {
  /** The runtime's name for each of the language's events that it has. */
  events: Record<string, string>;
  /** How a hook's shell names the project's folder, such as `$ACME_PROJECT_DIR`. */
  root: string;
  /** Where hook scripts go. */
  folder: string;
  /** Gets a handler whose `command` already uses `root` and `folder`. Returns undefined to leave it out. */
  handler(handler: HookHandler, spot: Spot): Handler | undefined;
  /** Translates the tool names in a matcher. Returns undefined to leave the group out. */
  matcher?(matcher: string, event: string, spot: Spot): string | undefined;
}

export interface HookGroup<Handler = Record<string, unknown>> {
  matcher?: string;
  hooks: Handler[];
}

const PROJECT_DIR = /\$(?:\{(?:XCAF|CLAUDE)_PROJECT_DIR\}|(?:XCAF|CLAUDE)_PROJECT_DIR\b)/g;
// A folder of the same name in the user's home is not the project's.
const HOOKS_FOLDER = /(?<!(?:~|HOME\}?"?)\/)\.(?:xcaf|claude)\/hooks\//g;

function localize(command: string, { root, folder }: HookDialect<unknown>): string {
  const braced = /^\$\w+$/.test(root) ? `\${${root.slice(1)}}` : root;
  return command
    .replace(PROJECT_DIR, (written) => (written.endsWith("}") ? braced : root))
    .replace(HOOKS_FOLDER, () => `${folder}/`);
}

/** Matcher groups by the runtime's event names. Events that it lacks are dropped with a note. */
export function hookGroups<Handler>(
  events: HookEvents,
  dialect: HookDialect<Handler>,
  spot: Spot,
): Record<string, HookGroup<Handler>[]> {
  const byEvent: Record<string, HookGroup<Handler>[]> = {};
  for (const [event, groups] of Object.entries(events)) {
    const name = own(dialect.events, event);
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
        const command = handler.command && localize(handler.command, dialect);
        const type = handler.type ?? (handler.url ? "http" : handler.prompt ? "prompt" : "command");
        return dialect.handler({ ...handler, type, command }, here.below("hooks", position)) ?? [];
      });
      if (hooks.length > 0) byEvent[name] = [...(byEvent[name] ?? []), { matcher, hooks }];
    }
  }
  return byEvent;
}

export const hookScripts = (hooks: Hooks | undefined, { folder }: Pick<HookDialect, "folder">): FileOutput[] =>
  hooks ? assetFiles(hooks, "hooks", (path) => `${folder}/${path}`) : [];
