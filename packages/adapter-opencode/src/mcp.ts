import { byTransport, camelCaseOauth, type McpDialect } from "@xcaf/adapter-kit";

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
