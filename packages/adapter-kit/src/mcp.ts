import type { McpServer } from "@xcaf/core";
import { isRecord, mapValues } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";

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

export type Transport = "stdio" | "http" | "sse";

/** How a server is reached. One that cannot be reached at all is dropped with a note. */
export function transportOf(server: Pick<McpServer, "type" | "command" | "url">, spot: Spot): Transport | undefined {
  const { type, command, url } = server;
  if (url && (!command || (type && type !== "stdio" && type !== "local"))) return type === "sse" ? "sse" : "http";
  return command ? "stdio" : spot.drop("the server", "It needs `command` or `url`.");
}
