import { byTransport, camelCaseOauth, LEFT_OUT, listOf, type McpDialect } from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: { key: "oauth", write: camelCaseOauth },
    disabled: LEFT_OUT,
    "disabled-tools": listOf("excludeTools"),
  },
  env: (name) => `\${${name}}`,
  transport: (transport, { url, disabled }) =>
    disabled ? undefined : { stdio: {}, http: { httpUrl: url }, sse: { url } }[transport],
};
