import { unique } from "../util/collections.js";
import type { Selection } from "./types.js";

/** The events at which a hook can refuse what an agent is about to do. */
const GUARD_EVENTS = ["PreToolUse", "PermissionRequest", "BeforeTool"];

/** What a selection's settings and hooks forbid. A hook's command is not named: it may hold a secret. */
export function restrictionsOf({ settings, hooks }: Selection): string[] {
  const { permissions = {}, sandbox = {} } = settings ?? {};
  const lists = {
    deny: permissions.deny,
    ask: permissions.ask,
    "sandbox deny-read": sandbox.filesystem?.["deny-read"],
    "sandbox deny-write": sandbox.filesystem?.["deny-write"],
  };
  const switches = {
    "the sandbox": sandbox.enabled,
    "plan mode": permissions["default-mode"] === "plan",
    "disable-bypass-permissions-mode": permissions["disable-bypass-permissions-mode"],
    "disable-skill-shell-execution": settings?.["disable-skill-shell-execution"],
  };
  const events = settings?.["disable-all-hooks"] ? {} : (hooks?.events ?? {});
  return unique([
    ...Object.entries(lists).flatMap(([list, entries = []]) => entries.map((entry) => `${list} ${entry}`)),
    ...Object.entries(switches).flatMap(([name, isOn]) => (isOn ? [name] : [])),
    ...GUARD_EVENTS.flatMap((event) =>
      (events[event] ?? []).map(({ matcher }) => `the ${event} hook on ${matcher || "every tool"} in "${hooks?.name}"`),
    ),
  ]);
}
