// A marketplace is a list of plugins, some of which may be folders of the same pack.
import type { FoundFile, LeftAlone } from "../adapter/reader.js";
import type { KeyValues } from "../import/values.js";
import { groupBy, isRecord, unique } from "../util/collections.js";
import { joinPath } from "../util/paths.js";
import { filesWithin, type KnownForm, leaveOut, PackRefusal, pathInside, readManifest } from "./plugin.js";

export interface ListedPlugin {
  name: string;
  /** Its folder. */
  path: string;
  /** Its entry, which may have the keys of a manifest. */
  entry: KeyValues;
}

export interface Marketplace {
  path: string;
  known: KnownForm;
  /** One for each folder of the pack that it lists. */
  plugins: ListedPlugin[];
  leftOut: LeftAlone[];
}

/** The folder that an entry's `source` names, as it is written. Undefined for a source in another place. */
function folderIn(source: unknown, base: unknown): string | undefined {
  const written = isRecord(source) && (source.source ?? "local") === "local" ? source.path : source;
  if (typeof written !== "string" || /^[a-z][\w+]+:|^git@/i.test(written)) return undefined;
  return typeof base === "string" && !/^[./]/.test(written) ? `${base}/${written}` : written;
}

function describeSource(source: unknown): string {
  const { repo, url, package: name, source: kind } = isRecord(source) ? source : ({ url: source } as KeyValues);
  return `${repo ?? url ?? name ?? kind ?? "no source"}`;
}

/** Entries that share a folder cannot be told apart by a path, so they count as one plugin, with all that each lists. */
function joined([first, ...rest]: ListedPlugin[]): ListedPlugin {
  const all = [first, ...rest] as ListedPlugin[];
  if (rest.length === 0) return first as ListedPlugin;
  const keys = unique(all.flatMap(({ entry }) => Object.keys(entry)));
  const entry = Object.fromEntries(keys.map((key) => [key, all.flatMap((each) => each.entry[key] ?? [])]));
  return { name: all.map(({ name }) => name).join(", "), path: joinPath(first?.path ?? ""), entry };
}

function readMarketplace(file: FoundFile, known: KnownForm, files: Map<string, FoundFile>): Marketplace {
  const { path } = file;
  const { plugins: entries, metadata } = readManifest(file);
  if (!Array.isArray(entries)) throw new PackRefusal(path, "it has no list of `plugins`");
  const notes = { leftOut: [] };
  const local = entries.filter(isRecord).flatMap((entry): ListedPlugin[] => {
    const name = `${entry.name ?? ""}`;
    const written = folderIn(entry.source, Object(metadata).pluginRoot);
    if (written === undefined)
      return leaveOut(notes, path, `its plugin "${name}" is not in this pack (${describeSource(entry.source)})`);
    const folder = pathInside(written, path);
    if (filesWithin({ files }, folder).length > 0) return [{ name, path: folder, entry }];
    return leaveOut(notes, path, `its plugin "${name}" is in ${folder}, which is missing`);
  });
  return { path, known, plugins: [...groupBy(local, (plugin) => plugin.path).values()].map(joined), ...notes };
}

/** The marketplace of the most preferred form that the pack has one of. */
export function marketplaceIn(files: Map<string, FoundFile>, forms: KnownForm[]): Marketplace | undefined {
  for (const known of forms) {
    const file = files.get(known.form.marketplace ?? "");
    if (file) return readMarketplace(file, known, files);
  }
  return undefined;
}
