import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { HOOK_EVENTS, type HookEvents, type HookHandler } from "../model/hooks.js";
import type { Manifest, ResourceKind } from "../model/kinds.js";

function eventsOf(resource: Manifest<ResourceKind>): [key: string, events: HookEvents] {
  if (resource.kind === "hooks") return ["events", resource.events ?? {}];
  return ["hooks", resource.kind === "agent" || resource.kind === "settings" ? (resource.hooks ?? {}) : {}];
}

/** The source files that a command runs where they are, such as `xcaf/hooks/lint/run.sh`. */
const scriptsIn = ({ command = "" }: HookHandler): string[] =>
  [...command.matchAll(/(?:^|[\s"'/])(xcaf\/hooks\/[^\s"';|&)]+)/g)].map(([, path = ""]) => path);

export const scriptsOf = (resource: Manifest<ResourceKind>): string[] =>
  Object.values(eventsOf(resource)[1]).flatMap((groups) =>
    groups.flatMap(({ hooks = [] }) => hooks.flatMap(scriptsIn)),
  );

export function* checkHooks(resource: Manifest<ResourceKind>, files: ReadonlySet<string>): Generator<Diagnostic> {
  const [key, events] = eventsOf(resource);
  for (const [event, groups] of Object.entries(events)) {
    if (!HOOK_EVENTS.includes(event)) {
      const at = resource.origin.at([key, event]);
      yield manifestProblems.VALUE_INVALID(at, event, "is not a hook event", suggest(event, HOOK_EVENTS));
    }
    for (const [groupIndex, { hooks = [] }] of groups.entries()) {
      for (const [index, handler] of hooks.entries()) {
        const at = (field: string) => resource.origin.at([key, event, groupIndex, "hooks", index, field]);
        if (handler.url && !/^https:\/\//i.test(handler.url)) {
          yield manifestProblems.VALUE_INVALID(at("url"), "url", "must use https", "Start it with https://.");
        }
        for (const script of scriptsIn(handler).filter((path) => !files.has(path) && !/[$*]/.test(path))) {
          yield projectProblems.ASSET_MISSING(at("command"), script);
        }
      }
    }
  }
}
