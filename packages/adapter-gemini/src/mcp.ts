import { byTransport, LEFT_OUT, listOf, type McpDialect, oauthField } from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: oauthField({
      places: {
        "client-id": "oauth.clientId",
        "client-secret": "oauth.clientSecret",
        "redirect-uri": "oauth.redirectUri",
        scopes: "oauth.scopes",
      },
      rest: "oauth",
    }),
    "auth-provider-type": "authProviderType",
    disabled: LEFT_OUT,
    "disabled-tools": listOf("excludeTools"),
  },
  env: (name) => `\${${name}}`,
  variables: {
    expands: ["braces", "default", "bare"],
    // The default of a variable that nobody sets gives a dollar sign. `env` and `headers` are then expanded once more.
    escape: (text, key) => `\${XCAF_UNSET:-${key === "env" || key === "headers" ? "\\$" : "$"}}${text.slice(1)}`,
  },
  transport: (transport, { url, disabled }) =>
    disabled ? undefined : { stdio: {}, http: { httpUrl: url }, sse: { url } }[transport],
};
