import { type McpDialect, mcpJson, oauthField, type Server } from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: {
    ...mcpJson.fields,
    oauth: oauthField({
      places: { "client-id": "oauth.clientId", "callback-port": "oauth.callbackPort", scopes: "oauth.scopes" },
      // It skips a server whose scopes are a list.
      joinsScopes: true,
      rest: "oauth",
    }),
    "disabled-tools": { emulated: "Each becomes a deny rule." },
    cwd: { dropped: "Servers start in the project's folder." },
  },
  variables: { expands: ["braces", "default"], isShared: true },
};

export const deniedTools = (name: string, server: Server): string[] =>
  (server["disabled-tools"] ?? []).map((tool) => `mcp__${name.replace(/[^\w-]/g, "_")}__${tool}`);
