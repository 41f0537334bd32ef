import { type ClaimOutput, claimsOf, type McpServer } from "@xcaf/core";
import { isRecord, mapValues } from "@xcaf/core/internal";
import { type Fields, listOf, mapFields, withNative } from "./fields.js";
import type { SharedFile } from "./files.js";
import { type Rendering, type Spot, spotOf } from "./notes.js";
import { camelCase } from "./oauth.js";
import { type VariableSyntax, withVariablesFor } from "./server-variables.js";

const ENV_REFERENCE = /\$?\$\{env\.([A-Za-z_]\w*)\}/g;

/** Rewrites each `${env.NAME}`, at any depth, in the runtime's own syntax. The variable is never read. */
export function withEnvSyntax<T>(value: T, syntax: (name: string) => string): T {
  if (Array.isArray(value)) return value.map((item) => withEnvSyntax(item, syntax)) as T;
  if (isRecord(value)) return mapValues(value, (item) => withEnvSyntax(item, syntax)) as T;
  if (typeof value !== "string") return value;
  return value.replace(ENV_REFERENCE, (token, name: string) =>
    token.startsWith("$$") ? token.slice(1) : syntax(name),
  ) as T;
}

/** The names of the environment variables that a value refers to. */
export function envNamesIn(value: unknown): string[] {
  const names: string[] = [];
  withEnvSyntax(value, (name) => `${names.push(name)}`);
  return names;
}

export type Transport = "stdio" | "http" | "sse";

/** A server's keys, in a manifest of its own or inside an agent. */
export type Server = Omit<
  McpServer,
  "kind" | "name" | "body" | "assets" | "origin" | "native" | "provider" | "output" | "quiet"
>;

export interface McpDialect {
  fields: Fields<Server>;
  /** The runtime's way to refer to an environment variable. */
  env(name: string): string;
  /** Keys that depend on how the server is reached. Returns undefined to leave the server out. */
  transport(transport: Transport, server: Server, spot: Spot): object | undefined;
  /** The other forms of variable that it expands. Left out, they are written as they are, with no note. */
  variables?: VariableSyntax;
  /** The name of a server's entry, for a runtime that refuses some. */
  nameOf?(server: McpServer, spot: Spot): string;
}

function transportOf({ type, command, url }: Server): Transport | undefined {
  if (url && (!command || (type && type !== "stdio" && type !== "local"))) return type === "sse" ? "sse" : "http";
  return command ? "stdio" : undefined;
}

/** One server's entry. Undefined if it is left out. */
export function serverConfig(server: Server, native: object, dialect: McpDialect, spot: Spot): object | undefined {
  const translated = dialect.variables ? withVariablesFor(server, native, dialect.variables, spot) : server;
  // `mapFields` knows a server with a manifest of its own by its being the spot's resource.
  const isResource = (server as object) === spot.resource;
  return entryOf(translated, native, dialect, isResource ? { ...spot, resource: translated as McpServer } : spot);
}

function entryOf(server: Server, native: object, dialect: McpDialect, spot: Spot): object | undefined {
  const transport = transportOf(server);
  if (!transport && Object.keys(native).length === 0) return spot.drop("the server", "It needs `command` or `url`.");
  const keys = transport ? dialect.transport(transport, server, spot) : {};
  return (
    keys && withEnvSyntax(withNative({ ...keys, ...mapFields(dialect.fields, server, spot) }, native), dialect.env)
  );
}

/** A claim on each server's entry, under `key` of a shared file. */
export function serverClaims(
  rendering: Rendering,
  dialect: McpDialect,
  file: SharedFile & { key: string },
): ClaimOutput[] {
  const { key, path, ...rest } = file;
  return rendering.input.mcp.map((server) => {
    const spot = spotOf(rendering, server);
    const config = serverConfig(server, server.native, dialect, spot);
    const claims = config ? claimsOf({ [key]: { [dialect.nameOf?.(server, spot) ?? server.name]: config } }, 2) : [];
    return { ...rest, path: server.output ?? path, surface: "mcp", claims, from: [server] };
  });
}

/** A key that `transport` writes. */
export const byTransport = { write: () => undefined };

export const LEFT_OUT = { emulated: "A disabled server is left out." };

/** `client-id` becomes `clientId`. A port is a number and `scopes` a list. */
export const camelCaseOauth = (oauth: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(oauth).map(([key, value]) => [
      camelCase(key),
      /port$/i.test(key) ? Number(value) : key === "scopes" ? value.split(/[ ,]+/) : value,
    ]),
  );

/** The `mcpServers` map of `.mcp.json`, which several runtimes read, and on whose entries they have to agree. */
export const mcpJson: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    env: "env",
    url: "url",
    headers: "headers",
    disabled: LEFT_OUT,
  },
  env: (name) => `\${${name}}`,
  transport: (type, server) => (server.disabled ? undefined : type === "stdio" && !server.type ? {} : { type }),
};
