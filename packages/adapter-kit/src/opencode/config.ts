import type { Output, Placement, RenderInput, Settings } from "@xcaf/core";
import { fileNameOf, folderOf } from "@xcaf/core/internal";
import { type Fields, writeFields } from "../render/fields.js";
import { claimsIn, type SharedFile } from "../render/files.js";
import { serverClaims } from "../render/mcp.js";
import { modelField } from "../render/models.js";
import { type Rendering, spotOf } from "../render/notes.js";
import { DECISIONS } from "../render/permissions.js";
import { checkNative } from "../render/shapes.js";
import { configFileOf, rulesGlobOf } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import type { OpenCodeMember } from "./member.js";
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

function settingsOutput(config: SharedFile, settings: Settings, rendering: Rendering, member: OpenCodeMember): Output {
  const spot = spotOf(rendering, settings);
  checkNative(settingsShape, member.differences?.onWrongSetting ?? `${member.label} will not start.`, spot);
  const { permission, isTranslated } = permissionOf(settings, spot.below("permissions"));
  const values = { ...writeFields(settingsFields, settings, rendering), permission };
  return withPrecedence(claimsIn(config, "settings", values, settings), isTranslated);
}

function instructionsOf(input: RenderInput, member: OpenCodeMember): string[] {
  const { findsRules, instructions } = member.differences ?? {};
  // An imported rule that the runtime found by itself needs no entry that the project did not have.
  const isFoundAnyway = ({ path, resource }: Placement) =>
    findsRules && resource["imported-from"]?.[member.id] && folderOf(path).endsWith("/rules");
  // The list is locked for the session but the files under it are not, so it is there before any blueprint needs it.
  const needsGlob = input.switchable || !input.placements.every(isFoundAnyway);
  return [...(needsGlob ? [rulesGlobOf(member)] : []), ...(instructions?.(input) ?? [])];
}

export function configOutputs(rendering: Rendering, member: OpenCodeMember): Output[] {
  const { scope, folder, settings, mcp } = rendering.input;
  const ofProject = configFileOf(member);
  const config = scope === "global" ? { ...ofProject, path: `${folder}/${fileNameOf(ofProject.path)}` } : ofProject;
  const writeServers = member.differences?.servers ?? serverClaims;
  return [
    claimsIn(config, "settings", { instructions: instructionsOf(rendering.input, member) }),
    ...(settings ? [settingsOutput(config, settings, rendering, member)] : []),
    ...writeServers(rendering, mcpDialect, { ...config, key: "mcp" }),
    ...mcp.map((server) => {
      const denials = (server["disabled-tools"] ?? []).map((tool) => [mcpTool(server.name, tool), "deny"]);
      return withPrecedence(claimsIn(config, "settings", { permission: Object.fromEntries(denials) }, server));
    }),
  ];
}
