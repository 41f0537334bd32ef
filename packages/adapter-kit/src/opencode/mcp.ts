import { byTransport, type McpDialect } from "../render/mcp.js";
import { oauthField } from "../render/oauth.js";

const oauth = oauthField({
  places: {
    "client-id": "oauth.clientId",
    "client-secret": "oauth.clientSecret",
    "callback-port": "oauth.callbackPort",
    "redirect-uri": "oauth.redirectUri",
    scopes: "oauth.scope",
  },
  joinsScopes: true,
});

// One known key of the wrong shape stops OpenCode from loading the project.
export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: byTransport,
    args: byTransport,
    cwd: byTransport,
    env: byTransport,
    url: byTransport,
    headers: byTransport,
    oauth: { ...byTransport, read: oauth.read },
    disabled: { key: "enabled", write: (disabled) => !disabled, read: (enabled) => !enabled },
    "disabled-tools": { emulated: "Each becomes a deny rule." },
  },
  env: (name) => `{env:${name}}`,
  variables: {
    expands: ["config"],
    // A variable that nobody sets leaves nothing. Files are put in afterwards, so this cannot hide one.
    escape: (text) => (text.startsWith("{env:") ? `{{env:XCAF_UNSET}${text.slice(1)}` : undefined),
  },
  transport(transport, server, spot) {
    const { command, args = [], cwd, env, url, headers, oauth: options = {} } = server;
    const namesFile = JSON.stringify([command, args, cwd, env, url, headers]).includes("{file:");
    if (namesFile && server.dialect === "claude")
      return spot.drop("the server", "It would read {file:…} as a file, and not start without that file.");
    return transport === "stdio"
      ? { type: "local", command: [command, ...args], cwd, environment: env }
      : { type: "remote", url, headers, ...oauth.write(options, spot.below("oauth")) };
  },
};
