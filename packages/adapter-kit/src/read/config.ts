import { getOwn, isRecord, mapValues } from "@xcaf/core/internal";
import { readFields } from "../render/fields.js";
import type { McpDialect } from "../render/mcp.js";
import { OWN_DIALECT } from "../render/placeholders.js";
import { hasDisputedText, runsScript } from "../render/server-variables.js";
import type { ReaderPart, Values } from "./reading.js";

/** All of a file's keys but those that other drafts take. */
export const settings =
  (path: string, table: object, ...taken: string[]): ReaderPart =>
  (reading) => {
    const rest = Object.entries(reading.config(path) ?? {}).filter(
      ([key]) => key !== "$schema" && !taken.includes(key),
    );
    const value = Object.fromEntries(rest);
    return rest.length > 0
      ? [{ kind: "settings", name: "default", fields: readFields(table, value), path, part: { key: [], value } }]
      : [];
  };

/** The first group of `pattern` is a variable's name. */
function withReferences(value: unknown, pattern: RegExp): unknown {
  if (Array.isArray(value)) return value.map((item) => withReferences(item, pattern));
  if (isRecord(value)) return mapValues(value, (item) => withReferences(item, pattern));
  return typeof value === "string" ? value.replace(pattern, "$${env.$1}") : value;
}

const patternOf = (syntax: McpDialect["env"]) =>
  new RegExp(syntax("\0").replace(/[${}]/g, "\\$&").replace("\0", "([A-Za-z_]\\w*)"), "g");

/** Only what is clearly meant as a variable: a password with a `$` in it has to stay whole, to be found as a secret. */
const BARE_VARIABLE = /(?<![^\s=:/@,])\$([A-Z_][A-Z\d_]+)\b/g;

/** A server's keys with references for its variables, and with a `dialect` if text that looks like one is plain. */
function inLanguage(keys: Values, { env, variables }: McpDialect): Values {
  const server = withReferences(keys, patternOf(env)) as Values;
  if (!variables) return server;
  const { expands, isShared } = variables;
  // The runtimes that share an entry have to write it alike, and a script's variables work wherever it runs.
  if (expands.includes("bare") && !isShared) {
    const script = runsScript(server) ? { args: server.args } : {};
    return { ...(withReferences(server, BARE_VARIABLE) as Values), ...script };
  }
  const forms = ["bare", "config"] as const;
  const hasOwnVariables = hasDisputedText(
    server,
    forms.filter((form) => expands.includes(form)),
  );
  return !hasOwnVariables && hasDisputedText(server, [...forms]) ? { ...server, dialect: OWN_DIALECT } : server;
}

/** The ways that runtimes say how a server is reached. */
function transportIn(config: Values): Values {
  const [command, ...args] = [config.command].flat();
  return {
    type: config.type === "sse" || config.type === "stdio" ? config.type : undefined,
    command,
    args: args.length > 0 ? args : config.args,
    cwd: config.cwd,
    env: config.env ?? config.environment,
    url: config.url ?? config.httpUrl ?? config.serverUrl,
    headers: config.headers ?? config.http_headers,
  };
}

interface ServerOptions {
  shared?: boolean;
  /** Keys that only this runtime's way of writing a server gives. */
  more?(config: Values): Values;
}

export const servers =
  (path: string, key: string, dialect: McpDialect, { shared, more }: ServerOptions = {}): ReaderPart =>
  (reading) =>
    Object.entries(reading.config(path)?.[key] ?? {}).flatMap(([name, value]) => {
      if (!isRecord(value)) return [];
      const isWritten = ([field, inner]: [string, unknown]) =>
        inner !== undefined &&
        !Object.hasOwn(getOwn<object>({ ...dialect.fields } as never, field) ?? { dropped: true }, "dropped");
      const plain = Object.fromEntries(
        Object.entries({ ...transportIn(value), ...readFields(dialect.fields, value) }).filter(isWritten),
      );
      const fields = { ...inLanguage(plain, dialect), ...more?.(value) };
      return [{ kind: "mcp", name, fields, path, part: { key: [key, name], value }, shared }];
    });
