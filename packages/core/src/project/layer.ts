import type { SourceFile } from "../manifest/source-file.js";
import type { Pack } from "../packs/pack.js";
import { sortBy } from "../util/collections.js";
import { folderOf } from "../util/paths.js";
import { type Definition, isMemoryFile, type Override, type ParsedFile, parseFile } from "./parse-file.js";

/** The sources of one folder or file. Plain data. */
export interface Layer {
  /** `base`: of something that the project extends. */
  role: "pack" | "base" | "own" | "personal";
  pack?: Pack;
  /** Goes before each path in messages. */
  prefix: string;
  manifests: ParsedFile[];
  /** Everything that is not a manifest: assets, variables and pass-through files. */
  files: SourceFile[];
}

export const definitionsOf = ({ manifests }: Layer): Definition[] => manifests.flatMap((file) => file.definitions);

/** The manifests that speak for a whole layer. */
export const headsOf = (layer: Layer): Definition[] =>
  definitionsOf(layer).filter(({ kind }) => kind === "project" || kind === "global");

export type PackLayer = Layer & { pack: Pack };

export const packLayersOf = (layers: Layer[]): PackLayer[] =>
  layers.filter((layer): layer is PackLayer => !!layer.pack);

/** The pack that a source file belongs to, if any. One pack's folder may lie inside another's. */
export function packOfSource(layers: Layer[], path: string): Pack | undefined {
  const holders = packLayersOf(layers).filter(({ prefix }) => path.startsWith(prefix));
  return holders.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.pack;
}

export const ownLayerOf = (layers: Layer[]): Layer => layers.find(({ role }) => role === "own") as Layer;

export const overridesOf = ({ manifests }: Layer): Override[] => manifests.flatMap((file) => file.overrides);

/** A skill may ship .xcaf files as examples, and a pass-through file may have any name. */
function isManifest(path: string, paths: Set<string>): boolean {
  if (!path.endsWith(".xcaf") || /^xcaf\/(provider|extras)\//.test(path)) return false;
  if (path.startsWith("xcaf/") && folderOf(path).includes("/.")) return false;
  const [, folder, kind, name] = /^(xcaf\/(skill|workflow)s\/([^/]+))\/[^/]+\//.exec(path) ?? [];
  return (
    !folder || ![`${folder}/${kind}.xcaf`, `${folder}/${name}.xcaf`, `${folder}.xcaf`].some((own) => paths.has(own))
  );
}

export function parseLayer(files: SourceFile[], prefix: string, role: Layer["role"]): Layer {
  const layer: Layer = { role, prefix, manifests: [], files: [] };
  const paths = new Set(files.map(({ path }) => path));
  // Sorted depth first, so that `a/b` comes before `a-b`.
  for (const file of sortBy(files, ({ path }) => path.replaceAll("/", "\0"))) {
    if (isMemoryFile(file.path) || isManifest(file.path, paths)) layer.manifests.push(parseFile(file, prefix));
    else layer.files.push(file);
  }
  return layer;
}
