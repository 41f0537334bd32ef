import {
  checkNative,
  claimsIn,
  type Fields,
  modelField,
  type Output,
  oneOf,
  type Rendering,
  type Settings,
  type SharedFile,
  shapes,
  spotOf,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookOutputs } from "./hooks.js";
import { mcpOutputs } from "./mcp.js";
import { sessionModels } from "./models.js";
import { permissionKeys } from "./permissions.js";

export const settingsFields: Fields<Settings> = {
  model: modelField("model", sessionModels),
  "effort-level": oneOf("effortLevel", ["low", "medium", "high", "xhigh"]),
  "disable-all-hooks": "disableAllHooks",
  attribution: "includeCoAuthoredBy",
  permissions: {
    write: permissionKeys,
    emulated: "A hook enforces denials of files, and denied servers are switched off. A project can set no other rule.",
  },
};

const settingsShape = shapes.keys({
  "model effortLevel": shapes.text,
  "disableAllHooks includeCoAuthoredBy": shapes.flag,
  "disabledMcpServers disabledSkills deniedUrls": shapes.texts,
});

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, settings } = rendering.input;
  const isGlobal = scope === "global";
  const settingsFile: SharedFile = {
    path: isGlobal ? ".copilot/settings.json" : ".github/copilot/settings.json",
    format: "jsonc",
  };
  if (settings) checkNative(settingsShape, "Copilot will not use it.", spotOf(rendering, settings));
  return [
    ...(settings
      ? [claimsIn(settingsFile, "settings", writeFields(settingsFields, settings, rendering), settings)]
      : []),
    ...mcpOutputs(rendering),
    ...hookOutputs(rendering),
  ];
}
