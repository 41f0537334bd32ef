import {
  claimsIn,
  type Fields,
  type Models,
  modelField,
  type Output,
  oneOf,
  type Rendering,
  type Settings,
  serverClaims,
  writeFields,
} from "@xcaf/adapter-kit";
import { mcpDialect } from "./mcp.js";

// Pi serves many providers, so a tier has no model until a `model-tier-<name>` variable gives it one.
const models: Models = { aliases: {}, accepts: /^[^/\s]+\/\S+$/ };

export const settingsFields: Fields<Settings> = {
  model: {
    write(model, spot) {
      const id = modelField("model", models).write(model, spot);
      // With no provider of its own, Pi looks the model up with the user's.
      if (!id?.includes("/")) return id && { defaultModel: id };
      const [defaultProvider, ...rest] = id.split("/");
      return { defaultProvider, defaultModel: rest.join("/") };
    },
    read: (_, { defaultProvider, defaultModel }) =>
      defaultProvider && defaultModel && `${defaultProvider}/${defaultModel}`,
  },
  "effort-level": oneOf("defaultThinkingLevel", ["off", "minimal", "low", "medium", "high", "xhigh", "max"]),
  // Pi has no rules of its own. The runner enforces them.
  permissions: { write: () => undefined },
};

export function configOutputs(rendering: Rendering): Output[] {
  const { folder, settings } = rendering.input;
  const file = (name: string) => ({ path: `${folder}/${name}.json`, format: "json" }) as const;
  return [
    ...(settings
      ? [claimsIn(file("settings"), "settings", writeFields(settingsFields, settings, rendering), settings)]
      : []),
    ...serverClaims(rendering, mcpDialect, { ...file("mcp"), key: "mcpServers" }),
  ];
}
