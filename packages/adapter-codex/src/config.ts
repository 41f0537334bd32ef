import {
  claimsIn,
  commandHandlers,
  commandPrefix,
  type Fields,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  type Models,
  modelField,
  type Output,
  oneOf,
  type Rendering,
  type Settings,
  type SharedFile,
  sameEvents,
  serverClaims,
  spotOf,
  type ToolNames,
  toolMatcher,
  toolNames,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";

export const models: Models = {
  aliases: { flagship: "gpt-6.3-astra", balanced: "gpt-6.2-sol", fast: "gpt-6-luna" },
  accepts: /^gpt-/,
};

export const effort = oneOf("model_reasoning_effort", ["low", "medium", "high", "xhigh", "max"]);

export const trustFor = ({ input }: Rendering) =>
  input.scope === "project" ? "Codex skips all of .codex/, and says nothing, until you trust the project." : undefined;

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  "effort-level": effort,
  env: { key: "shell_environment_policy", write: (set) => ({ set }), read: (policy) => Object(policy).set },
  permissions: { emulated: "Shell commands in `deny` and `ask` become prefix rules." },
};

export const hookTools: ToolNames = {
  names: toolNames({ Bash: "Bash", apply_patch: "Edit Write MultiEdit", ".*spawn_agent": "Agent Task" }),
  mcp: (server, tool) => `mcp__${server}__${tool}`,
};

export const hookDialect: HookDialect = {
  events: sameEvents(`
    SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest SubagentStart SubagentStop Stop
    PreCompact PostCompact Interrupt`),
  root: "$(git rev-parse --show-toplevel)",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeout", "status-message": "statusMessage" }),
  matcher: toolMatcher(hookTools),
};

function commandRules(settings: Settings, rendering: Rendering): Output[] {
  const rules = translatePermissions(
    settings.permissions ?? {},
    ({ name, pattern }, decision) => {
      const prefix = name === "Bash" ? commandPrefix(pattern) : undefined;
      // An `allow` rule would do more than skip a prompt: it lifts the sandbox for that command.
      if (!prefix || /["'\\\p{Cc}]/u.test(prefix) || decision === "allow") return undefined;
      return `prefix_rule(pattern=${JSON.stringify(prefix.split(/ +/))}, decision="${decision === "deny" ? "forbidden" : "prompt"}")\n`;
    },
    spotOf(rendering, settings, ["permissions"]),
  );
  const file = {
    path: ".codex/rules/xcaf.rules",
    content: rules.join(""),
    from: [settings],
    needs: trustFor(rendering),
  };
  return rules.length > 0 ? [{ ...file, surface: "settings" }] : [];
}

const hooksFile: SharedFile = {
  path: ".codex/hooks.json",
  format: "json",
  needs: "Codex skips a new or changed hook, and says nothing, until you approve it in /hooks.",
};

function relayOutputs(rendering: Rendering): Output[] {
  // No variable names the project's folder, which need not be the top of a repository.
  const { files, hooks } = installRelay(rendering, relay, { target: "codex" });
  const withoutLimit = Object.entries(hooks).map(([event, groups]) => [
    event,
    // Codex would otherwise cut the middle out of a long text.
    groups.map((group) => ({ ...group, hooks: group.hooks.map((hook) => ({ ...hook, additionalContextLimit: 0 })) })),
  ]);
  return [...files, claimsIn(hooksFile, "relay", { hooks: Object.fromEntries(withoutLimit) })];
}

export function configOutputs(rendering: Rendering): Output[] {
  const { settings, hooks } = rendering.input;
  const config: SharedFile = { path: ".codex/config.toml", format: "toml", needs: trustFor(rendering) };
  return [
    ...(settings
      ? [
          claimsIn(config, "settings", writeFields(settingsFields, settings, rendering), settings),
          ...commandRules(settings, rendering),
        ]
      : []),
    ...serverClaims(rendering, mcpDialect, { ...config, key: "mcp_servers" }),
    claimsIn(hooksFile, "hooks", { hooks: hooksOf(rendering, hookDialect) }, hooks),
    ...hookScripts(rendering),
    ...relayOutputs(rendering),
  ];
}
