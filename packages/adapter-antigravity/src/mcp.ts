import {
  byTransport,
  camelCaseOauth,
  envNamesIn,
  listOf,
  type McpDialect,
  type Output,
  type Rendering,
  serverClaims,
} from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: byTransport,
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: { key: "oauth", write: camelCaseOauth },
    "auth-provider-type": "authProviderType",
    disabled: "disabled",
    "disabled-tools": listOf("disabledTools"),
  },
  env: (name) => `\${${name}}`,
  transport(transport, { command, args, env, url, headers }, spot) {
    if (envNamesIn([command, args, env, url, headers]).length > 0)
      spot.warn("Whether it expands environment variables is not documented.");
    return transport === "stdio" ? { command } : { serverUrl: url };
  },
};

export const mcpOutputs = (rendering: Rendering): Output[] =>
  serverClaims(rendering, mcpDialect, {
    path: `${rendering.input.folder}/mcp_config.json`,
    format: "jsonc",
    key: "mcpServers",
  });
