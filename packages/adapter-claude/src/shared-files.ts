import {
  claimsIn,
  hookScripts,
  hooksOf,
  installRelay,
  type Output,
  type Rendering,
  type SharedFile,
  serverClaims,
} from "@xcaf/adapter-kit";
import { hookDialect } from "./hooks.js";
import { relay } from "./layout.js";
import { deniedTools, mcpDialect } from "./mcp.js";
import { settingsClaims } from "./settings.js";

const settingsFile: SharedFile = {
  path: ".claude/settings.json",
  format: "json",
  seed: { $schema: "https://json.schemastore.org/claude-code-settings.json" },
};

export function settingsOutputs(rendering: Rendering): Output[] {
  const { settings } = rendering.input;
  return settings ? [settingsClaims(settingsFile, settings, rendering)] : [];
}

export const hookOutputs = (rendering: Rendering): Output[] => [
  claimsIn(settingsFile, "hooks", { hooks: hooksOf(rendering, hookDialect) }, rendering.input.hooks),
  ...hookScripts(rendering),
];

export function relayOutputs(rendering: Rendering): Output[] {
  const { input, notes } = rendering;
  if (input.relay && input.settings?.["disable-all-hooks"]) {
    notes.push({
      code: "RELAY_DISABLED",
      severity: "warning",
      message: "With all hooks disabled, the relay cannot send a blueprint's text to Claude Code's agents.",
      remedy: "Remove `disable-all-hooks`, or use `switching: files`.",
      resource: input.settings,
      key: ["disable-all-hooks"],
    });
  }
  const { files, hooks } = installRelay(rendering, relay, { target: "claude", root: hookDialect.root });
  return [...files, claimsIn(settingsFile, "relay", { hooks })];
}

export function mcpOutputs(rendering: Rendering): Output[] {
  const { mcp, scope } = rendering.input;
  const path = scope === "global" ? ".claude.json" : ".mcp.json";
  return [
    ...serverClaims(rendering, mcpDialect, { path, format: "json", key: "mcpServers" }),
    ...mcp.map((server) =>
      claimsIn(settingsFile, "settings", { permissions: { deny: deniedTools(server.name, server) } }, server),
    ),
  ];
}
