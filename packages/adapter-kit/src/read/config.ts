import type { Draft } from "@xcaf/core";
import { getOwn, isRecord, mapValues } from "@xcaf/core/internal";
import { mentionsRelay } from "@xcaf/relay/internal";
import { readFields } from "../render/fields.js";
import type { HookDialect } from "../render/hooks.js";
import type { McpDialect } from "../render/mcp.js";
import { languageNames, type ToolNames } from "../render/tools.js";
import type { Reading, Values } from "./reading.js";

type Part = (reading: Reading) => Draft[];

/** All of a file's keys but those that other drafts take. */
export const settings =
  (path: string, table: object, ...taken: string[]): Part =>
  (reading) => {
    const rest = Object.entries(reading.config(path) ?? {}).filter(
      ([key]) => key !== "$schema" && !taken.includes(key),
    );
    const value = Object.fromEntries(rest);
    return rest.length > 0
      ? [{ kind: "settings", name: "default", fields: readFields(table, value), path, part: { key: [], value } }]
      : [];
  };

function withReferences(value: unknown, syntax: McpDialect["env"]): unknown {
  if (Array.isArray(value)) return value.map((item) => withReferences(item, syntax));
  if (isRecord(value)) return mapValues(value, (item) => withReferences(item, syntax));
  const pattern = new RegExp(syntax("\0").replace(/[${}]/g, "\\$&").replace("\0", "([A-Za-z_]\\w*)"), "g");
  return typeof value === "string" ? value.replace(pattern, "$${env.$1}") : value;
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
  (path: string, key: string, dialect: McpDialect, { shared, more }: ServerOptions = {}): Part =>
  (reading) =>
    Object.entries(reading.config(path)?.[key] ?? {}).flatMap(([name, value]) => {
      if (!isRecord(value)) return [];
      const isWritten = ([field, inner]: [string, unknown]) =>
        inner !== undefined &&
        !Object.hasOwn(getOwn<object>({ ...dialect.fields } as never, field) ?? { dropped: true }, "dropped");
      const plain = Object.fromEntries(
        Object.entries({ ...transportIn(value), ...readFields(dialect.fields, value) }).filter(isWritten),
      );
      const fields = { ...(withReferences(plain, dialect.env) as Values), ...more?.(value) };
      return [{ kind: "mcp", name, fields, path, part: { key: [key, name], value }, shared }];
    });

interface HookOptions {
  /** The runtime's folder, whose `hooks/` holds the scripts. */
  folder: string;
  /** The key that holds the events. */
  key?: string;
  tools?: ToolNames;
}

function groupOf(entry: Values, dialect: HookDialect, { folder, tools }: HookOptions): Values {
  const portable = (command: string) =>
    command
      .replaceAll(`${folder}/hooks/`, ".xcaf/hooks/")
      .replaceAll(dialect.root, () => "$XCAF_PROJECT_DIR")
      .replaceAll(`\${${dialect.root.slice(1)}}`, () => "${XCAF_PROJECT_DIR}");
  const handlers = (Array.isArray(entry.hooks) ? entry.hooks : [entry]).filter(isRecord).map((handler) => {
    const { type, command, ...rest } = readFields(dialect.fields ?? {}, handler);
    return {
      type: type === "command" ? undefined : type,
      command: typeof command === "string" ? portable(command) : command,
      ...rest,
    };
  });
  const { matcher } = entry;
  const names = tools && typeof matcher === "string" ? languageNames(matcher.split("|"), tools) : [];
  return { matcher: names.length > 0 ? names.join("|") : matcher, hooks: handlers };
}

/** A draft for each entry of a hooks file, but for the relay's. Each carries the scripts. */
export const hooks =
  (path: string, dialect: HookDialect, options: HookOptions): Part =>
  (reading) => {
    const { folder, key = "hooks" } = options;
    const scripts = `${folder}/hooks/`;
    const assets = reading.files
      .filter((file) => file.path.startsWith(scripts) && file.path !== path && !mentionsRelay(file.path))
      .map((file) => ({ ...file, as: file.path.slice(scripts.length) }));
    const entries = Object.entries(reading.config(path)?.[key] ?? {}).flatMap(([event, list]) =>
      (Array.isArray(list) ? list : [])
        .filter((value) => !mentionsRelay(JSON.stringify(value)))
        .map((value) => ({ event, value })),
    );
    return entries.map(({ event, value }): Draft => {
      const name = Object.keys(dialect.events).findLast((each) => dialect.events[each] === event);
      const fields = name && isRecord(value) ? { events: { [name]: [groupOf(value, dialect, options)] } } : {};
      return { kind: "hooks", name: "default", fields, path, part: { key: [key, event], value }, assets };
    });
  };
