import {
  claimsIn,
  type Fields,
  modelField,
  type Output,
  oneOf,
  type Rendering,
  type Settings,
  type SharedFile,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpOutputs } from "./mcp.js";
import { models } from "./models.js";

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  "effort-level": oneOf("effortLevel", ["low", "medium", "high", "xhigh"]),
  "disable-all-hooks": "disableAllHooks",
  attribution: "includeCoAuthoredBy",
  permissions: { dropped: "A project cannot allow or deny tools; only flags such as --deny-tool can." },
};

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, settings } = rendering.input;
  const isGlobal = scope === "global";
  const settingsFile: SharedFile = {
    path: isGlobal ? ".copilot/settings.json" : ".github/copilot/settings.json",
    format: "jsonc",
  };
  return [
    ...(settings
      ? [claimsIn(settingsFile, "settings", writeFields(settingsFields, settings, rendering), settings)]
      : []),
    ...mcpOutputs(rendering),
    ...hookOutputs(rendering),
  ];
}
