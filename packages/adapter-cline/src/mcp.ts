import {
  type Adapter,
  byTransport,
  envNamesIn,
  listOf,
  type McpDialect,
  type Output,
  type Rendering,
  serverClaims,
  supportsOf,
} from "@xcaf/adapter-kit";
import { MCP_PLUGIN, SERVERS_FILE, SERVERS_PLUGIN } from "./mcp-plugin.js";

export const USER_SERVERS = ".cline/data/settings/cline_mcp_settings.json";

/** For a project's servers, whose variables the plugin fills in. */
export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: "url",
    headers: "headers",
    disabled: "disabled",
  },
  env: (name) => `\${${name}}`,
  variables: { expands: ["braces", "default"] },
  // With no type, Cline takes a URL for SSE.
  transport: (type) => (type === "stdio" ? {} : { type: type === "http" ? "streamableHttp" : type }),
};

/** For the user's own, which Cline reads itself. */
export const userMcpDialect: McpDialect = {
  ...mcpDialect,
  variables: { expands: [] },
  transport(type, server, spot) {
    const { command, args, cwd, env, url, headers } = server;
    const names = envNamesIn([command, args, cwd, env, url, headers]);
    if (names.length === 0) return mcpDialect.transport(type, server, spot);
    return spot.drop("the server", `It fills in no variables in the user's servers, and this one needs ${names[0]}.`);
  },
};

export const mcpSupport: Adapter["supports"] = {
  ...supportsOf({ mcp: mcpDialect.fields }),
  mcp: { level: "emulated", why: "A plugin connects a project's servers. Each has 3.5 seconds to start." },
};

export function mcpOutputs(rendering: Rendering): Output[] {
  const { scope, folder } = rendering.input;
  const file = { format: "json", key: "mcpServers" } as const;
  if (scope === "global") return serverClaims(rendering, userMcpDialect, { ...file, path: USER_SERVERS });
  const entries = serverClaims(rendering, mcpDialect, { ...file, path: `${folder}/${SERVERS_FILE}` });
  if (entries.every(({ claims }) => claims.length === 0)) return [];
  return [...entries, { path: `${folder}/${SERVERS_PLUGIN}`, content: MCP_PLUGIN, surface: "mcp", from: [] }];
}
