import { type McpDialect, mcpJson, type Output, oauthField, type Rendering, serverClaims } from "@xcaf/adapter-kit";
import { trustFor } from "./trust.js";

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: {
    ...mcpJson.fields,
    cwd: "cwd",
    oauth: oauthField({
      places: { "client-id": "auth.CLIENT_ID", "client-secret": "auth.CLIENT_SECRET", scopes: "auth.scopes" },
    }),
  },
  // The editor documents the first two, and its SDK expands the others.
  variables: { expands: ["prefixed", "editor", "braces", "default"] },
  env: (name) => `\${env:${name}}`,
  // It tells the transport from the other keys.
  transport: (type, server) => (server.disabled ? undefined : server.type ? { type } : {}),
};

export const mcpOutputs = (rendering: Rendering): Output[] =>
  serverClaims(rendering, mcpDialect, {
    path: ".cursor/mcp.json",
    format: "jsonc",
    key: "mcpServers",
    needs: trustFor(rendering),
  });
