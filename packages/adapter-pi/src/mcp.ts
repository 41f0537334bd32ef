import { byTransport, listOf, type McpDialect, oauthField, type Server, type Spot } from "@xcaf/adapter-kit";

// In `env`, `headers` and a client's secret, Pi runs a value that starts with `!`, and takes `$$` and `$!` for escapes.
const ALWAYS_PLAIN = /^!|\$\$+(?!\$|\{env\.)|\$(?=!)/g;
const PLAIN_WITH_DIALECT = new RegExp(`${ALWAYS_PLAIN.source}|\\$(?=[A-Za-z_])`, "g");

const escaped = (value: string, { dialect }: Server) =>
  value.replace(dialect === "claude" ? PLAIN_WITH_DIALECT : ALWAYS_PLAIN, (marks) => marks.replace(/./g, "$$$&"));

const eachEscaped = (values: Record<string, string> | undefined, server: Server) =>
  values && Object.fromEntries(Object.entries(values).map(([name, value]) => [name, escaped(value, server)]));

const oauth = oauthField({
  places: {
    "client-id": "oauth.clientId",
    "client-secret": "oauth.clientSecret",
    "callback-port": "oauth.callbackPort",
    "redirect-uri": "oauth.callbackUrl",
    "auth-server-metadata-url": "oauth.authServerMetadataUrl",
    scopes: "oauth.scope",
  },
  joinsScopes: true,
});

function oauthOf(server: Server, spot: Spot) {
  const options = Object.entries(server.oauth ?? {}).map(([name, value]) => [
    name,
    /secret/i.test(name) ? escaped(value, server) : value,
  ]);
  return oauth.write(Object.fromEntries(options), spot.below("oauth"));
}

const VARIABLE = /(?<!\$)\$\{(?:env\.)?([A-Za-z_]\w*)\}/g;

/** A shell's script, or the server itself, may expand a variable in `args` that the server's environment has. */
function checkVariables(server: Server, spot: Spot): void {
  const isScript = server.args?.some((flag) => /^-l?c$/.test(flag));
  for (const key of ["command", "args", "cwd", "url"] as const) {
    const names = [...`${server[key]}`.matchAll(VARIABLE)].map(([, name = ""]) => name);
    const lost = names.filter((name) => key !== "args" || !(isScript || Object.hasOwn(server.env ?? {}, name)));
    if (lost.length > 0 && !server.disabled && !(key in spot.resource.native))
      spot.below(key).warn(`It expands variables only in \`env\` and \`headers\`, so not ${lost.join(", ")}.`);
  }
}

const hiddenIn = (exposure: unknown) => {
  const hidden = Object.entries(Object(exposure)).flatMap(([tool, how]) => (how === "hidden" ? [tool] : []));
  return hidden.length > 0 ? hidden : undefined;
};

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: byTransport,
    url: "url",
    headers: byTransport,
    oauth: { ...byTransport, read: oauth.read },
    disabled: { key: "enabled", write: (disabled) => !disabled, read: (enabled) => !enabled },
    "disabled-tools": {
      key: "toolExposure",
      write: (tools) => (tools.length > 0 ? Object.fromEntries(tools.map((tool) => [tool, "hidden"])) : undefined),
      read: hiddenIn,
    },
  },
  env: (name) => `\${${name}}`,
  // `escaped` sees the whole value, which it needs for a run of dollar signs.
  variables: { expands: ["braces", "bare"], escape: (text) => text },
  nameOf: ({ name }) => name.replace(/[^\w-]/g, "_"),
  transport(transport, server, spot) {
    if (transport === "sse") return spot.drop("the server", "It has no SSE transport.");
    checkVariables(server, spot);
    return {
      type: server.type && transport,
      env: eachEscaped(server.env, server),
      headers: eachEscaped(server.headers, server),
      ...oauthOf(server, spot),
    };
  },
};
