import {
  type ClaimOutput,
  claimsOf,
  hookGroups,
  hookScripts,
  installRelay,
  type Output,
  type Rendering,
  type Resource,
  spotOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookDialect } from "./hooks.js";
import { relay } from "./layout.js";
import { deniedTools, serverConfig } from "./mcp.js";
import { settingsFields } from "./settings.js";

const seed = { $schema: "https://json.schemastore.org/claude-code-settings.json" };

function inSettings(surface: ClaimOutput["surface"], values: Record<string, unknown>, from?: Resource): ClaimOutput {
  const path = (from?.kind !== "mcp" && from?.output) || ".claude/settings.json";
  return { path, format: "json", seed, surface, claims: claimsOf(values), from: from ? [from] : [] };
}

export function settingsOutputs(rendering: Rendering): Output[] {
  const { settings } = rendering.input;
  return settings ? [inSettings("settings", writeFields(settingsFields, spotOf(rendering, settings)), settings)] : [];
}

export function hookOutputs(rendering: Rendering): Output[] {
  const { hooks } = rendering.input;
  if (!hooks) return [];
  const groups = hookGroups(hooks.events ?? {}, hookDialect, spotOf(rendering, hooks, ["events"]));
  return [
    inSettings("hooks", { hooks: groups }, hooks),
    inSettings("hooks", { hooks: hooks.native }, hooks),
    ...hookScripts(hooks, hookDialect),
  ];
}

export function relayOutputs({ input, notes }: Rendering): Output[] {
  const { files, hooks } = installRelay(relay, input, { target: "claude", root: hookDialect.root });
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
  const groups = hooks.map(({ event, matcher, commands }) => [
    event,
    [{ matcher, hooks: commands.map((command) => ({ type: "command", command })) }],
  ]);
  return [...files, inSettings("relay", { hooks: Object.fromEntries(groups) })];
}

export function mcpOutputs(rendering: Rendering): Output[] {
  return rendering.input.mcp.flatMap((server): Output[] => {
    const config = serverConfig(server, server.native, spotOf(rendering, server));
    if (!config) return [];
    const claims = claimsOf({ mcpServers: { [server.name]: config } }, 2);
    return [
      { path: server.output ?? ".mcp.json", format: "json", surface: "mcp", claims, from: [server] },
      inSettings("settings", { permissions: { deny: deniedTools(server.name, server) } }, server),
    ];
  });
}
