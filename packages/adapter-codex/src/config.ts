import {
  checkNative,
  claimsIn,
  type Fields,
  modelField,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  serverClaims,
  spotOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpDialect } from "./mcp.js";
import { effort, models } from "./models.js";
import { type Denials, denialsOf, withDenials } from "./permissions.js";
import { settingsShape } from "./settings-shape.js";

export const trustFor = ({ input }: Rendering) =>
  input.scope === "project" ? "Codex skips all of .codex/, and says nothing, until you trust the project." : undefined;

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  "effort-level": effort,
  env: { key: "shell_environment_policy", write: (set) => ({ set }), read: (policy) => Object(policy).set },
  permissions: {
    emulated:
      "Commands become prefix rules, which miss a line with a redirection or a variable. MCP tools are disabled, and a hook guards files.",
  },
};

function settingsOutputs(config: SharedFile, settings: Settings, denials: Denials, rendering: Rendering): Output[] {
  checkNative(settingsShape, "Codex will not start.", spotOf(rendering, settings));
  const values = { ...denials.config, ...writeFields(settingsFields, settings, rendering) };
  const rulesFile: Output = {
    path: ".codex/rules/xcaf.rules",
    content: denials.prefixRules.join(""),
    surface: "settings",
    from: [settings],
    needs: trustFor(rendering),
  };
  return [claimsIn(config, "settings", values, settings), ...(denials.prefixRules.length > 0 ? [rulesFile] : [])];
}

export function configOutputs(rendering: Rendering): Output[] {
  const { settings } = rendering.input;
  const config: SharedFile = { path: ".codex/config.toml", format: "toml", needs: trustFor(rendering) };
  const denials = denialsOf(rendering);
  const servers = serverClaims(rendering, mcpDialect, { ...config, key: "mcp_servers" });
  return [
    ...(settings ? settingsOutputs(config, settings, denials, rendering) : []),
    ...servers.map((server) => withDenials(server, denials)),
    ...hookOutputs(rendering),
  ];
}
