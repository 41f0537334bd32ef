// What a key's value asks of a runtime, and so what is lost where the runtime lacks that key.
import type { HookEvents } from "../model/hooks.js";
import type { KeyPath, ManifestFields } from "../model/kinds.js";
import { getOwn, isRecord } from "../util/collections.js";

export interface Demand {
  /** A runtime that ignores it allows more than the manifest does. */
  restricts: boolean;
  /** Where it is written, below the key. */
  below?: KeyPath;
  /** What it asks for. A restriction says so, since it would otherwise read the same after it has changed. */
  words?: string;
}

type SettingsKeys = Required<ManifestFields<"settings">>;

/** Whether there is nothing in a value but empty lists and maps. */
export const isBlank = (value: unknown): boolean =>
  typeof value === "object" ? Object.values(value ?? {}).every(isBlank) : value === undefined || value === "";

const plain = (asks: boolean): Demand[] => (asks ? [{ restricts: false }] : []);
const restriction = (asks: boolean, words?: string): Demand[] => (asks ? [{ restricts: true, words }] : []);

const whenOn = (isOn: boolean) => plain(isOn);
const whenOff = (isOn: boolean) => plain(!isOn);
const restrictionWhenOn = (isOn: boolean) => restriction(isOn);
const denials = (entries: string[]) => restriction(entries.length > 0, entries.join(", "));
const unlessInherited = (model: string) => plain(model !== "inherit");
const unlessEveryTool = (tools: string[]) => plain(tools.length > 0 && !tools.includes("*"));

/** These spare the user questions, so a runtime without them is stricter. A mode that is not known may restrict. */
const LOOSER_MODES = ["acceptEdits", "auto", "bypassPermissions"];

function ofMode(mode: string): Demand[] {
  return mode === "default" ? [] : [{ restricts: !LOOSER_MODES.includes(mode), words: mode }];
}

function ofPermissions(permissions: SettingsKeys["permissions"]): Demand[] {
  const { allow = [], "additional-directories": folders = [], "default-mode": mode = "default" } = permissions;
  const rules = (["deny", "ask"] as const).flatMap((list) =>
    (permissions[list] ?? []).map((entry, index) => ({
      restricts: true,
      below: [list, index],
      words: `${list} ${entry}`,
    })),
  );
  const part = (key: string, demands: Demand[]) =>
    demands.map(({ restricts, words }) => ({ restricts, below: [key], words: words ? `${key} ${words}` : key }));
  return [
    ...rules,
    ...part("default-mode", ofMode(mode)),
    ...part("disable-bypass-permissions-mode", restriction(!isBlank(permissions["disable-bypass-permissions-mode"]))),
    ...part("allow", plain(allow.length > 0)),
    ...part("additional-directories", plain(folders.length > 0)),
  ];
}

/** With `enabled` left out, the user's own settings may turn the sandbox on, and these limits then count. */
const ofSandbox = (sandbox: SettingsKeys["sandbox"]) => restriction(sandbox.enabled !== false && !isBlank(sandbox));

/** The events at which a hook can stop a tool. */
const GUARD_EVENTS = ["PreToolUse", "PermissionRequest"];

export const hasGuards = (events: HookEvents = {}): boolean => GUARD_EVENTS.some((event) => !isBlank(events[event]));

const ofHooks = (events: HookEvents): Demand[] => (isBlank(events) ? [] : [{ restricts: hasGuards(events) }]);

const BY_FEATURE: Record<string, (value: never) => Demand[]> = {
  "agent.tools": (tools: string[]) => restriction(!tools.includes("*"), tools.join(", ") || "none"),
  "agent.disallowed-tools": denials,
  "agent.readonly": restrictionWhenOn,
  "agent.permission-mode": ofMode,
  "agent.disable-model-invocation": restrictionWhenOn,
  "agent.hooks": ofHooks,
  "agent.user-invocable": whenOff,
  "agent.background": whenOn,
  "agent.model": unlessInherited,
  "agent.max-turns": (turns: number) => plain(turns > 0),
  "skill.allowed-tools": unlessEveryTool,
  "skill.disable-model-invocation": whenOn,
  "skill.user-invocable": whenOff,
  "command.allowed-tools": unlessEveryTool,
  "command.disable-model-invocation": whenOn,
  "command.model": unlessInherited,
  "mcp.disabled": whenOn,
  "mcp.disabled-tools": denials,
  "settings.permissions": ofPermissions,
  "settings.sandbox": ofSandbox,
  "settings.disable-skill-shell-execution": restrictionWhenOn,
  "settings.disable-all-hooks": whenOn,
  "settings.skip-dangerous-mode-permission-prompt": whenOn,
  "settings.enabled-plugins": (plugins: SettingsKeys["enabled-plugins"]) =>
    plain(Object.values(plugins).includes(true)),
};

/** Empty for a value that asks for nothing, such as `tools: ["*"]` or `background: false`. */
export function demandsOf(feature: string, value: unknown): Demand[] {
  if (value === undefined || value === "") return [];
  const ofFeature = getOwn(BY_FEATURE, feature);
  // An empty map below a key can mean something, as a server under `mcp-servers` or a `native` key does.
  return ofFeature
    ? ofFeature(value as never)
    : plain(isRecord(value) ? Object.keys(value).length > 0 : !isBlank(value));
}
