import {
  type Agent,
  type Fields,
  listOf,
  type McpServer,
  mapFields,
  type Spot,
  transportOf,
  withEnvSyntax,
} from "@xcaf/adapter-kit";

type Server = NonNullable<Agent["mcp-servers"]>[string];

export const serverFields: Fields<Omit<Server, "targets" | "native" | "output">> = {
  type: { write: () => undefined },
  command: "command",
  args: listOf("args"),
  env: "env",
  url: "url",
  headers: "headers",
  oauth: { key: "oauth", write: oauthOf },
  disabled: { emulated: "A disabled server is left out." },
  "disabled-tools": { emulated: "Each becomes a deny rule." },
  cwd: { dropped: "Servers start in the project's folder." },
  "auth-provider-type": { dropped: "It has no such setting." },
};

function oauthOf(oauth: Record<string, string>) {
  const camelCase = (key: string) => key.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
  const entries = Object.entries(oauth).map(([key, value]) => [camelCase(key), value]);
  return Object.fromEntries(entries.map(([key, value]) => [key, key === "callbackPort" ? Number(value) : value]));
}

export function serverConfig(server: Server | McpServer, native: object, spot: Spot): object | undefined {
  const transport = server.disabled ? undefined : transportOf(server, spot);
  if (!transport) return undefined;
  const type = transport === "stdio" && !server.type ? undefined : transport;
  return withEnvSyntax({ type, ...mapFields(serverFields, server, spot), ...native }, (name) => `\${${name}}`);
}

export const deniedTools = (name: string, server: Server | McpServer): string[] =>
  (server["disabled-tools"] ?? []).map((tool) => `mcp__${name.replace(/[^\w-]/g, "_")}__${tool}`);
