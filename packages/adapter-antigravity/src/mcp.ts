import {
  byTransport,
  listOf,
  type McpDialect,
  type Output,
  oauthField,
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
    oauth: oauthField({
      places: { "client-id": "oauth.clientId", "client-secret": "oauth.clientSecret", scopes: "oauth.scopes" },
      rest: "oauth",
    }),
    "auth-provider-type": "authProviderType",
    disabled: "disabled",
    "disabled-tools": listOf("disabledTools"),
  },
  env: (name) => `\${${name}}`,
  // These are passed on, with the warning below.
  variables: { expands: ["braces", "default"] },
  transport(transport, { command, args, cwd, env, url, headers }, spot) {
    if (/\$\{(env\.\w+\}|\w+(:-|\}))/.test(JSON.stringify([command, args, cwd, env, url, headers])))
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
