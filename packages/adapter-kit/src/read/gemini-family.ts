// Reader parts for Gemini CLI and the runtimes that were forked from it.
import type { Draft } from "@xcaf/core";
import { readFields } from "../render/fields.js";
import type { McpDialect } from "../render/mcp.js";
import { servers } from "./config.js";
import { contexts } from "./files.js";
import { namedBy, namedContexts, pathsIn } from "./named.js";
import type { ReaderPart, Reading } from "./reading.js";

/** `pattern` matches a TOML file with a `prompt`, and its first group is the command's name. */
const tomlCommands =
  (pattern: RegExp, table: object): ReaderPart =>
  (reading) =>
    reading.matching(pattern).flatMap(({ path, name }): Draft[] => {
      const keys = reading.config(path);
      if (typeof keys?.prompt !== "string") return [];
      return [{ kind: "command", name, fields: readFields(table, keys), body: keys.prompt.trim(), path }];
    });

// `url` is for SSE here, and `httpUrl` for HTTP.
const settingsServers = (settings: string, dialect: McpDialect): ReaderPart =>
  servers(settings, "mcpServers", dialect, {
    more: ({ url, type }) => (url && type !== "http" ? { type: "sse" } : {}),
  });

/** The instruction files that `context.fileName` adds to the `usual` ones: a part, and the reader's `named`. */
function addedContexts(settings: string, usual: string[]) {
  const namesIn = (reading: Reading) =>
    pathsIn(Object(reading.config(settings)?.context).fileName).filter((name) => !usual.includes(name));
  const part: ReaderPart = (reading) => [
    ...namesIn(reading).flatMap((name) => contexts(name)(reading)),
    ...namedContexts(() => namesIn(reading).filter((name) => name.includes("/")))(reading),
  ];
  const named = namedBy((reading) => namesIn(reading).map((name) => (name.includes("/") ? name : `**/${name}`)));
  return { part, named };
}

export const geminiFamily = { tomlCommands, servers: settingsServers, addedContexts };
