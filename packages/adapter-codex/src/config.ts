import {
  claimsIn,
  commandPrefix,
  type Fields,
  modelField,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  serverClaims,
  spotOf,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpDialect } from "./mcp.js";
import { effort, models } from "./models.js";

export const trustFor = ({ input }: Rendering) =>
  input.scope === "project" ? "Codex skips all of .codex/, and says nothing, until you trust the project." : undefined;

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  "effort-level": effort,
  env: { key: "shell_environment_policy", write: (set) => ({ set }), read: (policy) => Object(policy).set },
  permissions: { emulated: "Shell commands in `deny` and `ask` become prefix rules." },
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

export function configOutputs(rendering: Rendering): Output[] {
  const { settings } = rendering.input;
  const config: SharedFile = { path: ".codex/config.toml", format: "toml", needs: trustFor(rendering) };
  return [
    ...(settings
      ? [
          claimsIn(config, "settings", writeFields(settingsFields, settings, rendering), settings),
          ...commandRules(settings, rendering),
        ]
      : []),
    ...serverClaims(rendering, mcpDialect, { ...config, key: "mcp_servers" }),
    ...hookOutputs(rendering),
  ];
}
