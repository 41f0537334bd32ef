import * as z from "zod";
import type { PackConfig } from "../adapter/pack-form.js";
import type { KeyValues } from "../import/values.js";
import { getOwn, isRecord, mapValues, once } from "../util/collections.js";
import { type ConfigEntry, draftsOfEntry, entriesOf } from "./config.js";
import { LAUNCHER } from "./launcher.js";
import { leaveOut, type PackDraft, type PackPlugin } from "./plugin.js";
import {
  keepsData,
  leavesCopy,
  namesOf,
  optionPattern,
  type PluginFolder,
  pathOfFolder,
  replaceFolders,
  withSlashes,
} from "./variables.js";

/** The keys that all runtimes spell alike. The language holds them, so they never go under `native`. */
const commonKeys = once(() => {
  const word = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);
  return z
    .looseObject({
      type: z.string().transform((type) => (/^streamable[-_]?http$/i.test(type) ? "http" : type)),
      command: z.string().min(1),
      args: z.array(word),
      cwd: z.string(),
      env: z.record(z.string(), word),
      url: z.string().min(1),
      headers: z.record(z.string(), word),
    })
    .partial();
});

type PluginServer = z.infer<ReturnType<typeof commonKeys>>;

/** Of the keys that a server's rendering lacks or spells otherwise, those that the language has no field for. */
export const nativeServerKeys = (differences: KeyValues, fields: KeyValues): KeyValues =>
  Object.fromEntries(
    Object.entries(differences).filter(
      ([key, value]) => value !== null && key !== "type" && !(key in commonKeys().shape && key in fields),
    ),
  );

function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (isRecord(value)) return mapValues(value, (item) => mapTexts(item, change)) as T;
  return typeof value === "string" ? (change(value) as T) : value;
}

/** xcaf asks for no option. Each takes its default, or else comes from the environment. */
function withOptions(text: string, plugin: PackPlugin, { name, origin }: ConfigEntry): string {
  const declared = Object(getOwn(plugin.manifest, plugin.form.variables?.options?.key ?? ""));
  return text.replace(optionPattern(plugin.form), (written, key: string) => {
    const fallback: unknown = Object(getOwn(declared, key)).default;
    const variable = key.toUpperCase();
    const instead = fallback === undefined ? `the environment variable ${variable}` : "its default";
    leaveOut(plugin, origin, `nobody is asked for ${written}, so the server "${name}" gets ${instead}`);
    return `${fallback ?? `\${${variable}}`}`;
  });
}

/** The server with paths from the project's folder, which is where runtimes start it. */
function inProject(written: PluginServer, plugin: PackPlugin, withData: () => boolean): PluginServer {
  const { form } = plugin;
  const pathOf = (folder: PluginFolder) => (folder === "project" ? "." : `./${pathOfFolder(plugin, folder)}`);
  const withPaths = (text: string) => replaceFolders(withSlashes(text), form, pathOf);
  const { cwd: movedTo, ...server } = mapTexts(written, withPaths);
  if (!written.command || !server.command) return server;

  const fromRoot = (path: string) => `${pathOf("root")}/${path.replace(/^\.(\/|$)/, "")}`.replace(/\/$/, "");
  const { cwd: writtenCwd = form.startsServersInRoot ? "." : undefined } = written;
  const hasRelativeCwd = form.hasRelativePaths && writtenCwd !== undefined && !/^([$/~]|\w:)/.test(writtenCwd);
  const cwd = hasRelativeCwd ? fromRoot(writtenCwd) : movedTo;
  const command =
    form.hasRelativePaths && /^\.\.?\//.test(written.command) ? fromRoot(written.command) : server.command;

  const isInPlugin = (text = "") => text.includes(pathOf("root")) || text.includes(pathOf("data"));
  if (!isInPlugin(JSON.stringify([server, command, cwd]))) return { ...server, cwd: cwd === "." ? undefined : cwd };

  const folders: PluginFolder[] = withData() ? ["root", "data"] : ["root"];
  const variables = folders.flatMap((folder) => namesOf(form, folder).map((name) => [name, pathOf(folder)]));
  const env = { ...server.env, ...Object.fromEntries(variables) };
  if ((cwd ?? ".") === "." && !withData()) return { ...server, command, env };
  const args = [fromRoot(LAUNCHER), cwd ?? ".", command, ...(server.args ?? [])];
  return { ...server, command: "node", args, env };
}

/** Some readers take `${API_KEY}` for text, since their runtime has another syntax. In a plugin it is a variable. */
const withReferences = (fields: KeyValues) =>
  mapTexts(fields, (text) => text.replace(/(?<!\$)\$\{([A-Z_][A-Z\d_]*)\}/g, "$${env.$1}"));

function readServer(plugin: PackPlugin, part: PackConfig, entry: ConfigEntry, withData: () => boolean): PackDraft[] {
  const { name, value, origin } = entry;
  const leave = (why: string) => leaveOut(plugin, origin, `the server "${name}" ${why}`);
  if (!isRecord(value)) return leave("is not a map");
  const isObeyed = ([key, inner]: [string, unknown]) => inner !== null && !part.ignores?.includes(key);
  const { data, error } = commonKeys().safeParse(Object.fromEntries(Object.entries(value).filter(isObeyed)), {
    jitless: true,
  });
  if (!data) return leave(`has a wrong \`${error.issues[0]?.path.join(".")}\``);
  const server = inProject(
    mapTexts(data, (text) => withOptions(text, plugin, entry)),
    plugin,
    withData,
  );
  if (leavesCopy(Object.values(server).flat().join(" "), plugin)) return leave("names a path outside the pack");
  // TOML has no null.
  const config: unknown = JSON.parse(JSON.stringify(server), (_, inner) =>
    Array.isArray(inner) ? inner.filter((item) => item !== undefined) : (inner ?? undefined),
  );
  const [draft] = draftsOfEntry(plugin, part, name, config).filter(({ kind }) => kind === "mcp");
  if (!draft?.fields.command && !draft?.fields.url) return leave("has neither `command` nor `url`");
  return [{ ...draft, fields: withReferences(draft.fields), origin }];
}

export function readServers(plugin: PackPlugin): PackDraft[] {
  const { servers: part } = plugin.form;
  if (!part) return [];
  const withData = once(() => keepsData(plugin));
  return entriesOf(plugin, part, ["mcpServers", part.under]).flatMap((entry) =>
    readServer(plugin, part, entry, withData),
  );
}
