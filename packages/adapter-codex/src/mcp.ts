import { byTransport, envNamesIn, listOf, type McpDialect, oauthField, type Spot } from "@xcaf/adapter-kit";

const NO_EXPANSION = "It expands no variables. It can only pass one on whole, under its own name or as a header.";

/** The variable's name, if `value` is `prefix` and one reference. */
const soleReference = (value: string, prefix = "") =>
  envNamesIn(value).find((name) => value === `${prefix}\${env.${name}}`);

const orNone = <T>(entries: [string, T][]) => (entries.length > 0 ? Object.fromEntries(entries) : undefined);
const literalsOf = (values: Record<string, string>) =>
  Object.entries(values).filter(([, value]) => envNamesIn(value).length === 0);

function environment(env: Record<string, string>, spot: Spot) {
  const references = Object.entries(env).filter(([, value]) => envNamesIn(value).length > 0);
  const forwarded = references.flatMap(([name, value]) =>
    soleReference(value) === name ? name : (spot.drop(value, NO_EXPANSION) ?? []),
  );
  return { env: orNone(literalsOf(env)), env_vars: forwarded.length > 0 ? forwarded : undefined };
}

function headers(all: Record<string, string>, spot: Spot) {
  const references = Object.entries(all).filter(([, value]) => envNamesIn(value).length > 0);
  const bearer = references.find(([name, value]) => /^authorization$/i.test(name) && soleReference(value, "Bearer "));
  const whole = references.flatMap((header): [string, string][] => {
    const variable = header === bearer ? undefined : (soleReference(header[1]) ?? spot.drop(header[1], NO_EXPANSION));
    return variable ? [[header[0], variable]] : [];
  });
  return {
    bearer_token_env_var: envNamesIn(bearer)[0],
    http_headers: orNone(literalsOf(all)),
    env_http_headers: orNone(whole),
  };
}

/** Codex does not start a server with any other character in its name. */
export const serverName = (name: string): string => name.replace(/[^\w:@/.-]/gu, "_");

const oauth = oauthField({
  places: {
    "client-id": "oauth.client_id",
    "client-secret": "oauth.client_secret",
    "callback-port": "oauth.callback_port",
    "redirect-uri": "oauth.callback_url",
    scopes: "scopes",
  },
});

function signIn(options: Record<string, string>, spot: Spot) {
  for (const [key, value] of Object.entries(options)) if (envNamesIn(value).length > 0) spot.drop(key, NO_EXPANSION);
  return oauth.write(Object.fromEntries(literalsOf(options)), spot);
}

// Codex refuses a server that has keys of both transports.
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
    "disabled-tools": listOf("disabled_tools"),
  },
  env: (name) => `\${${name}}`,
  variables: { expands: [] },
  nameOf({ name, dialect }, spot) {
    const accepted = serverName(name);
    const isTaken = () => spot.input.mcp.some((other) => other.name !== name && serverName(other.name) === accepted);
    if (accepted === name || !(isTaken() || dialect === "codex")) return accepted;
    spot.below("name").warn("It does not start a server of that name. Use letters, digits, - and _.");
    return name;
  },
  transport(transport, { command, args, cwd, env = {}, url, headers: all = {}, oauth: options = {} }, spot) {
    if (transport === "sse") return spot.drop("the server", "It has no SSE transport.");
    if (envNamesIn([command, args, cwd, url]).length > 0) return spot.drop("the server", NO_EXPANSION);
    if (transport === "http")
      return { url, ...headers(all, spot.below("headers")), ...signIn(options, spot.below("oauth")) };
    return { command, args, cwd, ...environment(env, spot.below("env")) };
  },
};
