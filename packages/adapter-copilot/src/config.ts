import {
  claimsIn,
  commandHandlers,
  type Fields,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  type McpDialect,
  type Models,
  mcpJson,
  modelField,
  type Output,
  oneOf,
  type Rendering,
  type Settings,
  type SharedFile,
  sameEvents,
  serverClaims,
  withoutGroups,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";

// A model is sent as written, so another runtime's short name must not get through.
export const models: Models = {
  aliases: { flagship: "claude-opus-4.8", balanced: "claude-sonnet-4.6", fast: "claude-haiku-4.5" },
  accepts: /^(claude|gpt|gemini|grok|kimi|mai)-/,
};

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  "effort-level": oneOf("effortLevel", ["low", "medium", "high", "xhigh"]),
  "disable-all-hooks": "disableAllHooks",
  attribution: "includeCoAuthoredBy",
  permissions: { dropped: "A project cannot allow or deny tools; only flags such as --deny-tool can." },
};

export const mcpDialect: McpDialect = mcpJson;

// Under these spellings Copilot sends the payload and the tool names that the language's hooks expect.
export const hookDialect: HookDialect = {
  events: {
    ...sameEvents(
      "SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest SubagentStart SubagentStop Stop",
    ),
    PostToolUseFailure: "postToolUseFailure",
    PreCompact: "preCompact",
    Notification: "notification",
  },
  root: "$COPILOT_PROJECT_DIR",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeoutSec" }),
};

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, folder, settings, hooks } = rendering.input;
  const isGlobal = scope === "global";
  const needs = isGlobal
    ? undefined
    : "Copilot skips a project's hooks and MCP servers, and says nothing, until you trust the folder.";
  const hooksFile = (name: string): SharedFile => ({
    path: `${folder}/hooks/${name}.json`,
    format: "json",
    seed: { version: 1 },
    needs,
  });
  const settingsFile: SharedFile = {
    path: isGlobal ? ".copilot/settings.json" : ".github/copilot/settings.json",
    format: "jsonc",
  };
  const installed = installRelay(rendering, relay, { target: "copilot", root: hookDialect.root });
  return [
    ...(settings
      ? [claimsIn(settingsFile, "settings", writeFields(settingsFields, settings, rendering), settings)]
      : []),
    // Not .github/mcp.json, which Copilot ignores once .mcp.json exists.
    ...serverClaims(rendering, mcpDialect, {
      path: isGlobal ? ".copilot/mcp-config.json" : ".mcp.json",
      format: "json",
      key: "mcpServers",
      needs,
    }),
    claimsIn(hooksFile("xcaf"), "hooks", { hooks: hooksOf(rendering, hookDialect, withoutGroups) }, hooks),
    claimsIn(hooksFile("xcaf-relay"), "relay", { hooks: withoutGroups(installed.hooks) }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
