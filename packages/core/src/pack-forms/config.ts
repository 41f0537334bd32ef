// A plugin's hooks and servers: JSON in files of their own, or in the manifest.
import { stringify as stringifyToml } from "smol-toml";
import type { PackConfig } from "../adapter/pack-form.js";
import type { Draft } from "../adapter/reader.js";
import { decode, readConfig } from "../import/meaning.js";
import type { KeyValues } from "../import/values.js";
import { bytesOf } from "../manifest/source-file.js";
import { getOwn, isRecord } from "../util/collections.js";
import { causeOf, leaveOut, type PackPlugin, placesOf } from "./plugin.js";

/** An event with its hooks, or a server. `origin` is the plugin's file that has it. */
export interface ConfigEntry {
  name: string;
  value: unknown;
  origin: string;
}

function configIn(plugin: PackPlugin, path: string): KeyValues[] {
  const file = plugin.files.get(path);
  try {
    return file ? [readConfig(path, decode(file.content))] : [];
  } catch (error) {
    return leaveOut(plugin, path, causeOf(error));
  }
}

/** Plugins write the map by itself, or under one of `wrappers`. */
export function entriesOf(plugin: PackPlugin, part: PackConfig, wrappers: string[]): ConfigEntry[] {
  const { paths, inline } = placesOf(plugin, part);
  const configs = [
    ...paths.flatMap((origin) => configIn(plugin, origin).map((config) => ({ config, origin }))),
    ...inline.map((config) => ({ config, origin: plugin.manifestPath })),
  ];
  return configs.flatMap(({ config, origin }) => {
    const map = wrappers.map((key) => getOwn(config, key)).find(isRecord) ?? config;
    return Object.entries(map).flatMap(([name, value]) => (name === "$schema" ? [] : [{ name, value, origin }]));
  });
}

/** What the reader makes of one entry, when it finds that in its runtime's own file. */
export function draftsOfEntry(
  { reader }: PackPlugin,
  { to, under }: PackConfig,
  name: string,
  value: unknown,
): Draft[] {
  const config = { [under]: { [name]: value } };
  const text = to.endsWith(".toml") ? stringifyToml(config) : JSON.stringify(config);
  return reader.read([{ path: to, content: bytesOf(text) }]).drafts;
}
