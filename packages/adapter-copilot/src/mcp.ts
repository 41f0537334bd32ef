import { type McpDialect, mcpJson, type Output, type Rendering, serverClaims } from "@xcaf/adapter-kit";
import { trustFor } from "./trust.js";

export const mcpDialect: McpDialect = mcpJson;

// Not .github/mcp.json, which Copilot ignores once .mcp.json exists.
export const mcpOutputs = (rendering: Rendering): Output[] =>
  serverClaims(rendering, mcpDialect, {
    path: rendering.input.scope === "global" ? ".copilot/mcp-config.json" : ".mcp.json",
    format: "json",
    key: "mcpServers",
    needs: trustFor(rendering),
  });
