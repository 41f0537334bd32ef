import {
  claimsIn,
  type Fields,
  modelField,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  type Spot,
  serverClaims,
  type Tool,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { RULES_GLOB } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { models } from "./models.js";
import { mcpTool, tools } from "./tools.js";

const TAKES_PATTERNS = ["read", "edit", "glob", "grep", "bash", "task", "skill"];

function ruleFor({ name, pattern, mcp }: Tool, decision: string) {
  const key = mcp ? mcpTool(mcp.server, mcp.tool ?? "*") : tools.names[name]?.[0];
  if (!key || (pattern && !TAKES_PATTERNS.includes(key))) return undefined;
  return { key, decision, pattern: pattern?.replace(/:\*$/, " *").replace(/^\.\//, "") ?? "*" };
}

/** The last rule that matches wins, so denials come last. */
function permission(permissions: NonNullable<Settings["permissions"]>, spot: Spot) {
  const rules = translatePermissions(permissions, ruleFor, spot);
  const patternsOf = (tool: string) =>
    Object.fromEntries(rules.filter(({ key }) => key === tool).map(({ pattern, decision }) => [pattern, decision]));
  return Object.fromEntries(
    rules.map(({ key, decision }) => [key, TAKES_PATTERNS.includes(key) ? patternsOf(key) : decision]),
  );
}

export const settingsFields: Fields<Settings> = {
  model: modelField("model", models),
  permissions: { key: "permission", write: permission, read: () => undefined },
};

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, folder, settings, mcp, placements, switchable } = rendering.input;
  // OpenCode adds `$schema` to a file that lacks it.
  const config: SharedFile = {
    path: scope === "global" ? `${folder}/opencode.json` : "opencode.json",
    format: "jsonc",
    seed: { $schema: "https://opencode.ai/config.json" },
  };
  // The list is locked for the session but the files under it are not, so it is there before any blueprint needs it.
  const instructions = switchable || placements.length > 0 ? [RULES_GLOB] : [];
  return [
    claimsIn(config, "settings", { instructions }),
    ...(settings ? [claimsIn(config, "settings", writeFields(settingsFields, settings, rendering), settings)] : []),
    ...serverClaims(rendering, mcpDialect, { ...config, key: "mcp" }),
    ...mcp.map((server) => {
      const denials = (server["disabled-tools"] ?? []).map((tool) => [mcpTool(server.name, tool), "deny"]);
      return claimsIn(config, "settings", { permission: Object.fromEntries(denials) }, server);
    }),
  ];
}
