import type { FoundFile, LeftAlone } from "../adapter/reader.js";
import type { TargetReader } from "../import/gather.js";
import type { PackSources } from "../model/pack.js";
import { canonical, sortBy, uniqueBy } from "../util/collections.js";
import { isAtOrBelow, relativePath, resolvePath } from "../util/paths.js";
import { bestWithoutManifest, knownForms, manifestIn } from "./choose-form.js";
import { type ListedPlugin, type Marketplace, marketplaceIn } from "./marketplace.js";
import { type KnownForm, type PackPlugin, PackRefusal, readManifest } from "./plugin.js";
import { readPlugin } from "./read-plugin.js";

/** What a pack's files turned out to be. */
export interface PackContent extends Pick<PackSources, "files" | "madeFrom" | "copies"> {
  /** For people, such as "a Claude Code plugin". */
  form: string;
  /** The file that decided the form. */
  manifest?: string;
  description?: string;
  /** What the pack has and xcaf does not take, each with the reason. */
  leftOut: LeftAlone[];
  /** Those of `leftOut` that the plugin was meant to give, unlike the files of another form or another plugin. */
  lost: LeftAlone[];
}

export type PackReading =
  | ({ kind: "read" } & PackContent)
  /** A marketplace with several plugins. `path` is each one's folder. */
  | { kind: "ambiguous"; plugins: { name: string; path: string; description?: string }[] }
  /** A manifest is broken, or names a path that leaves the pack. */
  | { kind: "refused"; path: string; why: string }
  | { kind: "empty"; leftOut: LeftAlone[] };

/** Whether a pack with these paths is xcaf sources. Only its sources then have to be read, and no reader is needed. */
export const isXcafPack = (paths: string[]): boolean =>
  paths.some((path) => /^(xcaf\/.+|[^/.][^/]*)\.xcaf$/.test(path));

const textOrNone = (value: unknown) => (typeof value === "string" ? value : undefined);

const filesFrom = (folder: string, files: FoundFile[]) =>
  new Map(
    files
      .filter(({ path }) => path !== folder && isAtOrBelow(path, folder))
      .map(({ path, content, executable }) => ({
        path: folder ? path.slice(folder.length + 1) : path,
        content,
        executable,
      }))
      .map((file) => [file.path, file]),
  );

/** The pack's root, or the folder of a marketplace's plugin, with the form to read it in. */
function openPlugin(
  name: string,
  files: Map<string, FoundFile>,
  forms: KnownForm[],
  listing?: { marketplace: Marketplace; listed: ListedPlugin },
): PackPlugin | undefined {
  const marked = forms.find(({ form }) => manifestIn(files, form));
  const known = marked ?? listing?.marketplace.known ?? bestWithoutManifest(files, forms);
  if (!known) return undefined;
  const file = manifestIn(files, known.form);
  const entry = known === listing?.marketplace.known ? listing.listed.entry : {};
  const manifestPath = file?.path ?? (listing ? relativePath(listing.listed.path, listing.marketplace.path) : "");
  return { ...known, name, files, manifest: { ...entry, ...(file && readManifest(file)) }, manifestPath, leftOut: [] };
}

function readFolder(
  name: string,
  files: FoundFile[],
  forms: KnownForm[],
  marketplace?: Marketplace,
  listed?: ListedPlugin,
) {
  const folder = listed?.path ?? "";
  const inPack = (path: string) => resolvePath(folder, path) + (path.endsWith("/") ? "/" : "");
  try {
    const plugin = openPlugin(name, filesFrom(folder, files), forms, marketplace && listed && { marketplace, listed });
    if (!plugin) return { kind: "empty", leftOut: [] } satisfies PackReading;
    const { label, sources, copies, unused } = readPlugin(plugin, forms);
    const others = (marketplace?.plugins ?? []).filter((other) => other !== listed);
    const fromPackRoot = ({ path, why }: LeftAlone) => ({ path: inPack(path), why });
    const lost = uniqueBy(plugin.leftOut.map(fromPackRoot), canonical);
    const notes = [
      ...lost,
      ...unused.map(fromPackRoot),
      ...(marketplace?.leftOut ?? []),
      ...others.map((other) => ({
        path: other.path,
        why: `it is another plugin, "${other.name}", which \`path\` selects`,
      })),
    ];
    const leftOut = uniqueBy(notes, canonical);
    if (sources.length === 0) return { kind: "empty", leftOut } satisfies PackReading;
    return {
      kind: "read",
      form: folder ? `${label}, from the marketplace's ${folder}` : label,
      manifest: plugin.manifestPath ? inPack(plugin.manifestPath) : undefined,
      description: textOrNone(plugin.manifest.description),
      files: sortBy(sources, ({ path }) => path).map(({ origin: _, ...file }) => file),
      madeFrom: Object.fromEntries(sources.map(({ path, origin }) => [path, inPack(origin)])),
      copies,
      leftOut,
      lost,
    } satisfies PackReading;
  } catch (error) {
    throw error instanceof PackRefusal ? new PackRefusal(inPack(error.path), error.why) : error;
  }
}

function readForeign(name: string, files: FoundFile[], forms: KnownForm[]): PackReading {
  const atRoot = filesFrom("", files);
  const marketplace = marketplaceIn(atRoot, forms);
  const plugins = marketplace?.plugins ?? [];
  // No `path` could select a plugin at the root, so that one is never a matter of choice.
  const listedRoot = plugins.find(({ path }) => path === "");
  if (listedRoot || forms.some(({ form }) => manifestIn(atRoot, form)))
    return readFolder(name, files, forms, marketplace, listedRoot);
  if (plugins.length <= 1) return readFolder(name, files, forms, marketplace, plugins[0]);
  return {
    kind: "ambiguous",
    plugins: plugins.map(({ name, path, entry }) => ({ name, path, description: textOrNone(entry.description) })),
  };
}

/** Turns a pack of any form into xcaf sources. The readers' `packForms` are the forms that it knows. */
export function readPack(name: string, files: FoundFile[], readers: TargetReader[]): PackReading {
  if (isXcafPack(files.map(({ path }) => path)))
    return { kind: "read", form: "xcaf sources", files, leftOut: [], lost: [] };
  try {
    return readForeign(
      name,
      sortBy(files, ({ path }) => path),
      knownForms(readers),
    );
  } catch (error) {
    if (error instanceof PackRefusal) return { kind: "refused", path: error.path, why: error.why };
    throw error;
  }
}
