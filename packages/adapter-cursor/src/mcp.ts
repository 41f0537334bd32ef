import { type McpDialect, mcpJson, type Output, type Rendering, serverClaims } from "@xcaf/adapter-kit";
import { trustFor } from "./trust.js";

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: { ...mcpJson.fields, cwd: "cwd" },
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
