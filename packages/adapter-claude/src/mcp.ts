import { camelCaseOauth, type McpDialect, mcpJson, type Server } from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: {
    ...mcpJson.fields,
    oauth: { key: "oauth", write: camelCaseOauth },
    "disabled-tools": { emulated: "Each becomes a deny rule." },
    cwd: { dropped: "Servers start in the project's folder." },
  },
};

export const deniedTools = (name: string, server: Server): string[] =>
  (server["disabled-tools"] ?? []).map((tool) => `mcp__${name.replace(/[^\w-]/g, "_")}__${tool}`);
