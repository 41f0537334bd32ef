import {
  byTransport,
  camelCaseOauth,
  claimsIn,
  type Fields,
  type McpDialect,
  type Models,
  modelField,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  type Spot,
  serverClaims,
  type Tool,
  type ToolNames,
  toolNames,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { RULES_GLOB } from "./layout.js";

// OpenCode serves many providers, so a tier has no model until a `model-tier-<name>` variable gives it one.
export const models: Models = { aliases: {}, accepts: /^[^/\s]+\/\S+$/ };

const mcpTool = (server: string, tool: string) => `${server.replace(/[^\w-]/g, "_")}_${tool}`;

export const tools: ToolNames = {
  names: toolNames({
    read: "Read",
    edit: "Edit Write MultiEdit NotebookEdit",
    glob: "Glob",
    grep: "Grep",
    bash: "Bash",
    task: "Agent Task",
    skill: "Skill",
    webfetch: "WebFetch",
    websearch: "WebSearch",
    todowrite: "TodoWrite",
    question: "AskUserQuestion",
    lsp: "LSP",
  }),
  mcp: mcpTool,
};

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

// One known key of the wrong shape stops OpenCode from loading the project.
export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: byTransport,
    args: byTransport,
    env: byTransport,
    url: byTransport,
    headers: byTransport,
    oauth: byTransport,
    disabled: { key: "enabled", write: (disabled) => !disabled, read: (enabled) => !enabled },
    "disabled-tools": { emulated: "Each becomes a deny rule." },
  },
  env: (name) => `{env:${name}}`,
  transport: (transport, { command, args = [], env, url, headers, oauth }) =>
    transport === "stdio"
      ? { type: "local", command: [command, ...args], environment: env }
      : { type: "remote", url, headers, oauth: oauth && camelCaseOauth(oauth) },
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
