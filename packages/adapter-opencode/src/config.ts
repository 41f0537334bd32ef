import {
  checkNative,
  claimsIn,
  DECISIONS,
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
import { CONFIG_SEED, RULES_GLOB } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { models } from "./models.js";
import { permissionOf } from "./permissions.js";
import { settingsShape } from "./settings-shape.js";
import { mcpTool } from "./tools.js";

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  // `permissionOf` writes them, since their order among the keys of `native` matters.
  permissions: { write: () => undefined },
};

/** Has xcaf keep the chosen claims in their order of strength, among whatever else the file holds. */
function withPrecedence(output: ReturnType<typeof claimsIn>, isChosen = (_key: string[]) => true): Output {
  const claims = output.claims.map((claim) => (isChosen(claim.key) ? { ...claim, precedence: DECISIONS } : claim));
  return { ...output, claims };
}

function settingsOutput(config: SharedFile, settings: Settings, rendering: Rendering): Output {
  const spot = spotOf(rendering, settings);
  checkNative(settingsShape, "OpenCode will not start.", spot);
  const { permission, isTranslated } = permissionOf(settings, spot.below("permissions"));
  const values = { ...writeFields(settingsFields, settings, rendering), permission };
  return withPrecedence(claimsIn(config, "settings", values, settings), isTranslated);
}

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, folder, settings, mcp, placements, switchable } = rendering.input;
  const config: SharedFile = {
    path: scope === "global" ? `${folder}/opencode.json` : "opencode.json",
    format: "jsonc",
    seed: CONFIG_SEED,
  };
  // The list is locked for the session but the files under it are not, so it is there before any blueprint needs it.
  const instructions = switchable || placements.length > 0 ? [RULES_GLOB] : [];
  return [
    claimsIn(config, "settings", { instructions }),
    ...(settings ? [settingsOutput(config, settings, rendering)] : []),
    ...serverClaims(rendering, mcpDialect, { ...config, key: "mcp" }),
    ...mcp.map((server) => {
      const denials = (server["disabled-tools"] ?? []).map((tool) => [mcpTool(server.name, tool), "deny"]);
      return withPrecedence(claimsIn(config, "settings", { permission: Object.fromEntries(denials) }, server));
    }),
  ];
}
