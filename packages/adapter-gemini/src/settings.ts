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
import { SECOND_FILE } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { models } from "./models.js";
import { policyOutputs } from "./policies.js";
import { settingsShape } from "./settings-shape.js";

export const settingsFields: Fields<Settings> = {
  model: {
    key: "model",
    read: (model) => Object(model).name,
    write(model, spot) {
      const name = modelField("name", models).write(model, spot);
      return name && { name };
    },
  },
  permissions: { emulated: "They become rules in a policy file." },
};

export function settingsOutputs(rendering: Rendering): Output[] {
  const { scope, settings, place, switchable, hasCompany } = rendering.input;
  const isProject = scope === "project";
  const needs = isProject
    ? "Gemini CLI skips a project's hooks and MCP servers until you trust the folder."
    : undefined;
  const file: SharedFile = { path: ".gemini/settings.json", format: "jsonc" };
  // Settings are locked for the session, so the name is there before any blueprint needs it.
  const fileName = place.rule === SECOND_FILE || (switchable && hasCompany) ? ["GEMINI.md", SECOND_FILE] : [];
  if (settings) checkNative(settingsShape, "Gemini CLI reports it at each start.", spotOf(rendering, settings));
  const keys = settings ? writeFields(settingsFields, settings, rendering) : {};
  const context = Object(keys.context);
  // One name may be written as text, and has to become a list before others can join it.
  if (fileName.length > 0 && typeof context.fileName === "string")
    keys.context = { ...context, fileName: [context.fileName] };
  return [
    claimsIn(file, "settings", { context: { fileName } }),
    ...(settings ? [claimsIn(file, "settings", keys, settings)] : []),
    ...policyOutputs(rendering, file),
    ...serverClaims(rendering, mcpDialect, { ...file, key: "mcpServers", needs }),
    ...hookOutputs(rendering, { ...file, needs }),
  ];
}
