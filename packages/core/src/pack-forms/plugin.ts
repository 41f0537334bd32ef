import type { PackForm, PackPart } from "../adapter/pack-form.js";
import type { Draft, FoundFile, LeftAlone } from "../adapter/reader.js";
import type { TargetReader } from "../import/gather.js";
import { decode, readConfig } from "../import/meaning.js";
import type { KeyValues } from "../import/values.js";
import { getOwn, groupBy, isRecord, oncePer, unique } from "../util/collections.js";
import { foldersOf, pathFault, resolvePath } from "../util/paths.js";

/** A form, with the runtime whose reader reads it. */
export interface KnownForm extends TargetReader {
  form: PackForm;
}

/** A folder of a pack, and the form in which it is read. Its paths start at that folder. */
export interface PackPlugin extends KnownForm {
  /** The pack's name. */
  name: string;
  files: Map<string, FoundFile>;
  manifest: KeyValues;
  /** The file that `manifest` is from. */
  manifestPath: string;
  /** Grows as the plugin is read. */
  leftOut: LeftAlone[];
}

/** A resource as the reader found it. Its `path` is the one that the reader was given. */
export interface PackDraft extends Draft {
  /** The plugin's file that it is from. */
  origin: string;
  /** What the reader was given, if the resource is a whole file. */
  file?: FoundFile;
}

/** Thrown for a fault that spoils the whole pack. */
export class PackRefusal extends Error {
  constructor(
    readonly path: string,
    readonly why: string,
  ) {
    super(why);
  }
}

export function leaveOut({ leftOut }: Pick<PackPlugin, "leftOut">, path: string, why: string): never[] {
  leftOut.push({ path, why });
  return [];
}

export const causeOf = (error: unknown): string =>
  error instanceof TypeError ? "it is not UTF-8 text" : ((error as Error).message.split("\n")[0] ?? "");

/** A file's text. One that has none is left out. */
export function textIn(plugin: PackPlugin, { path, content }: FoundFile): string | undefined {
  try {
    return decode(content);
  } catch (error) {
    return void leaveOut(plugin, path, causeOf(error));
  }
}

export function readManifest({ path, content }: FoundFile): KeyValues {
  try {
    return readConfig(path, decode(content));
  } catch (error) {
    throw new PackRefusal(path, causeOf(error));
  }
}

/** A folder's README is about the resources there, and is none itself. */
export const isReadme = (path: string): boolean => /(^|\/)readme\.\w+$/i.test(path);

const filesByPlace = oncePer((files: PackPlugin["files"]) =>
  groupBy(
    [...files.values()].flatMap((file) => [file.path, ...foldersOf(file.path), ""].map((place) => ({ place, file }))),
    ({ place }) => place,
  ),
);

/** The file at a path, or all that lie below it. They are indexed, since a manifest may name each of its skills. */
export const filesWithin = ({ files }: Pick<PackPlugin, "files">, folder: string): FoundFile[] =>
  filesByPlace(files)
    .get(folder)
    ?.map(({ file }) => file) ?? [];

/** A path that the manifest at `manifestPath` names, made plain. */
export function pathInside(written: string, manifestPath: string): string {
  const slashed = written.replaceAll("\\", "/");
  const path = resolvePath("", slashed);
  if (slashed.startsWith("/") || pathFault(path))
    throw new PackRefusal(manifestPath, `it names ${JSON.stringify(written)}, which is outside the pack`);
  return path;
}

/** Where a plugin has one part: its paths, and the values that the manifest holds itself. */
export function placesOf(plugin: PackPlugin, { from, key, adds }: PackPart): { paths: string[]; inline: KeyValues[] } {
  const { manifest, manifestPath, form } = plugin;
  const listed = key === undefined ? undefined : (getOwn(manifest, key) ?? undefined);
  const entries = [listed ?? []].flat();
  const withoutRoot = (path: string) =>
    (form.variables?.root ?? []).reduce((rest, name) => rest.replace(`\${${name}}`, "."), path);
  const named = entries.flatMap((entry) => {
    if (isRecord(entry)) return [];
    if (typeof entry !== "string") return leaveOut(plugin, manifestPath, `an entry of its \`${key}\` is not a path`);
    const path = pathInside(withoutRoot(entry), manifestPath);
    return filesWithin(plugin, path).length > 0
      ? path
      : leaveOut(plugin, path, "the manifest names it, and it is missing");
  });
  const usual = from !== undefined && (adds || listed === undefined) ? [from] : [];
  return { paths: unique([...usual, ...named]), inline: entries.filter(isRecord) };
}

/** The same, for a part that only files can hold. */
export function pathsOfPart(plugin: PackPlugin, part: PackPart): string[] {
  const { paths, inline } = placesOf(plugin, part);
  if (inline.length > 0) leaveOut(plugin, plugin.manifestPath, `only the paths in its \`${part.key}\` are read`);
  return paths;
}
