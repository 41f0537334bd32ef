import {
  claimsIn,
  claudeFamily,
  type Fields,
  type HookDialect,
  type HookHandler,
  hookScripts,
  hooksOf,
  installRelay,
  installRunner,
  mapFields,
  type Output,
  type Rendering,
  runnerClaims,
  sameEvents,
  spotOf,
  toolMatcher,
} from "@xcaf/adapter-kit";
import { settingsFile } from "./layout.js";
import { isUnderNative } from "./permissions.js";
import { relay } from "./relay.js";
import { protocol } from "./runner.js";
import { tools } from "./tools.js";

/** It takes a command's timeout of 1000 or more for milliseconds. */
const timeoutOf = (seconds: number) => (seconds >= 1000 ? seconds * 1000 : seconds);

const { if: _, ...sharedFields } = claudeFamily.handlerFields;
const fields: Fields<HookHandler> = {
  ...sharedFields,
  timeout: {
    key: "timeout",
    write: (seconds) => (seconds > 0 ? seconds : undefined),
    read: (value, { type }) => (type === "command" && Number(value) >= 1000 ? Math.ceil(Number(value) / 1000) : value),
  },
};

const translateMatcher = toolMatcher(tools);

export const hookDialect: HookDialect = {
  target: "qwen",
  events: sameEvents(`
    SessionStart SessionEnd UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse PostToolUseFailure PostToolBatch
    PermissionRequest PermissionDenied SubagentStart SubagentStop Stop StopFailure PreCompact PostCompact Notification
    MessageDisplay InstructionsLoaded`),
  root: "$QWEN_PROJECT_DIR",
  fields,
  handler(handler, spot) {
    const { type = "", timeout } = handler;
    if (!["command", "http", "prompt"].includes(type)) return spot.drop(type, "It has no such kind of hook.");
    return mapFields(
      fields,
      type === "command" && timeout ? { ...handler, timeout: timeoutOf(timeout) } : handler,
      spot,
    );
  },
  matcher(matcher, event, spot) {
    const translated = translateMatcher(matcher, event, spot);
    // A matcher is also tried as a regular expression, so these would be found in `notebook_edit` and `list_agents`.
    const isOfTools = /Tool|Permission/.test(event);
    return isOfTools ? translated?.replace(/(?<=^|\|)(edit|agent)(?=\||$)/g, "^$1$") : translated;
  },
  usesRunner: true,
  differences: [
    { events: ["PreToolUse", "PostToolUse"], mentions: /tool_name/, why: "Its tools have other names." },
    { events: ["PreToolUse"], mentions: /updatedInput/, why: "A changed input is ignored." },
    {
      events: ["PostToolUse"],
      mentions: /exit\W{1,4}2\b|decision\W{1,6}block/,
      why: "A block does not reach the model.",
    },
  ],
  nativeShape: {
    lists: () => "groups",
    commandKeys: ["command"],
    needsType: true,
    otherEvents: ["SessionDelete", "TodoCreated", "TodoCompleted"],
  },
};

/** It adds a hash to the name of each tool of a server such as "my.db". */
function checkServerNames(rendering: Rendering): void {
  const { hooks, mcp } = rendering.input;
  const written = JSON.stringify(hooks?.events ?? {});
  for (const { name } of mcp) {
    const spelled = name.replace(/[^\w-]/g, "_");
    if (hooks && spelled !== name && written.includes(`mcp__${spelled}__`))
      spotOf(rendering, hooks).unenforced(`A hook that names a tool of the server "${name}" in full does not fire.`);
  }
}

function withoutNativeDenials(rendering: Rendering): Rendering {
  const { settings } = rendering.input;
  if (!settings?.permissions?.deny) return rendering;
  const deny = settings.permissions.deny.filter((entry) => !isUnderNative(settings, "deny", entry));
  const permissions = { ...settings.permissions, deny };
  return { ...rendering, input: { ...rendering.input, settings: { ...settings, permissions } } };
}

export function hookOutputs(rendering: Rendering): Output[] {
  checkServerNames(rendering);
  const options = { config: settingsFile.path, hasPathRules: true, missesPaths: true, missesCommands: true };
  const runner = installRunner(withoutNativeDenials(rendering), protocol, options);
  const { files, hooks } = installRelay(rendering, relay, { target: "qwen", root: hookDialect.root });
  return [
    runnerClaims(settingsFile, runner, ({ command, timeout }) => ({
      hooks: [{ type: "command", command, timeout: timeout && timeoutOf(timeout) }],
    })),
    claimsIn(settingsFile, "hooks", { hooks: hooksOf(rendering, hookDialect) }, rendering.input.hooks),
    claimsIn(settingsFile, "relay", { hooks }),
    ...[...runner.files, ...hookScripts(rendering), ...files],
  ];
}
