import { buildProblems } from "../diagnostics/build.js";
import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { HOOK_EVENTS, type HookEvents, type HookHandler } from "../model/hooks.js";
import { describe, type Manifest, type ResourceKind } from "../model/kinds.js";
import { isFor } from "../project/targets.js";
import { getOwn, unique } from "../util/collections.js";

/** A runtime's own name for an event at which a hook can refuse a call. */
const NATIVE_GUARD = /^(preToolUse|permissionRequest|before(Tool|Shell|MCP|Read)(Execution|File)?)$/i;

function eventsOf(resource: Manifest<ResourceKind>): [key: string, events: HookEvents] {
  if (resource.kind === "hooks") return ["events", resource.events ?? {}];
  return ["hooks", resource.kind === "agent" || resource.kind === "settings" ? (resource.hooks ?? {}) : {}];
}

/** The source files that a command runs where they are, such as `xcaf/hooks/lint/run.sh`. */
const scriptsIn = ({ command = "" }: HookHandler): string[] =>
  [...command.matchAll(/(?:^|[\s"'/])(xcaf(?:\.local)?\/hooks\/[^\s"';|&)]+)/g)].map(([, path = ""]) => path);

export const scriptsOf = (resource: Manifest<ResourceKind>): string[] =>
  Object.values(eventsOf(resource)[1]).flatMap((groups) =>
    groups.flatMap(({ hooks = [] }) => hooks.flatMap(scriptsIn)),
  );

/** Import keeps a hook that the language cannot hold under `native`, where no other target gets it. */
function* checkNativeGuards(block: Manifest<"hooks">, targetNames: string[]): Generator<Diagnostic> {
  const { dialect, native = {}, origin } = block;
  const [target = ""] = targetNames;
  const groups = Object.values<HookEvents[string]>(block.events ?? {}).flat();
  const dialects = unique([dialect, ...groups.map((group) => group.dialect)]).flatMap((name) => name ?? []);
  if (!target || !isFor(block, targetNames) || targetNames.some((name) => dialects.includes(name))) return;
  for (const owner of dialects) {
    for (const event of Object.keys(getOwn(native, owner) ?? {}).filter((name) => NATIVE_GUARD.test(name))) {
      const what = `the ${event} hooks under \`native.${owner}\` of the ${describe(block)}`;
      const why = `Only ${owner} gets them. Move them to \`events\`, without the keys that the language lacks.`;
      yield { ...buildProblems.RESTRICTION_UNENFORCED(origin.at(["native", owner, event]), what, target, why), target };
    }
  }
}

export function* checkHooks(
  resource: Manifest<ResourceKind>,
  files: ReadonlySet<string>,
  targetNames: string[],
): Generator<Diagnostic> {
  if (resource.kind === "hooks" && resource.native) yield* checkNativeGuards(resource, targetNames);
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
