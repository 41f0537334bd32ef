import type { Place } from "../adapter/contract.js";
import { memoize } from "../util/collections.js";
import { folderOf } from "../util/paths.js";
import { hidingFile } from "./loads.js";
import type { LayoutTarget } from "./target.js";
import type { FileForText, Text, Variant } from "./texts.js";

/** Where one place puts one text. `path` is the real one, and `name` the one by which the target knows the file. */
export interface Destination extends FileForText {
  text: Variant;
  name: string;
  /** The text was imported from this file. */
  isHome: boolean;
}

const FALLBACKS = { "nested-context": "context", "scoped-rule": "rule", "on-demand-rule": "rule" } as const;

/** A path such as `rules/{name}.md`. Every second one of its pieces is the name of a slot. */
const templateOf = memoize((template) => ({
  pieces: template.split(/\{(name|slug|dir)\}/),
  isPerText: /\{(name|slug)\}/.test(template),
  start: template.split("{")[0] ?? "",
}));

/** The file that a place gives a text or, with `output`, how that file would hold it. */
export function fileIn(place: Place, { resource, surface }: Text, output = resource.output): FileForText {
  const dir = resource.kind === "context" ? (resource.path ?? "") : "";
  // A file in the folder that it is about needs nothing else to scope it.
  const isInItsFolder = dir !== "" && folderOf(output ?? "") === dir;
  const as =
    surface === "context" || surface === "rule" || place[surface] || isInItsFolder ? surface : FALLBACKS[surface];
  const { pieces, isPerText, start } = templateOf(place[as] ?? "");
  const { name } = resource;
  const slots = { dir, name, slug: name.replaceAll("/", "-") };
  const path =
    output ?? pieces.map((piece, index) => (index % 2 ? slots[piece as keyof typeof slots] : piece)).join("");
  // A context whose `output` takes it out of the rules folder is plain text, so it needs no header from the adapter.
  const single = isPerText && (resource.kind === "rule" || path.startsWith(start));
  return { path, as, single };
}

/** Links count only for a file that joins texts. One with a single text has each runtime's own header. */
export const realPathOf = ({ realPath }: LayoutTarget, { path, single }: FileForText): string =>
  (!single && realPath?.(path)) || path;

/** A text goes to the files that it was imported from, and to the place only if the target would not load it there. */
export function destinationsOf(target: LayoutTarget, place: Place): Destination[] {
  const { isolated, loadOf } = target;
  const texts = target.texts.filter(({ surface }) => !isolated.includes(surface));
  const at = (text: Variant, file: FileForText, isHome = false): Destination => ({
    as: file.as,
    single: file.single,
    text,
    path: realPathOf(target, file),
    name: file.path,
    isHome,
  });
  const inPlace = (text: Variant) => at(text, fileIn(place, text));
  if (!texts.some(({ homes }) => homes?.length)) return texts.map(inPlace);

  const first = texts.map((text) =>
    text.homes?.length ? text.homes.map((home) => at(text, home, true)) : [inPlace(text)],
  );
  const written = new Set(first.flat().map(({ path }) => path));
  const imported = new Set(texts.flatMap(({ referring }) => referring?.imports ?? []));
  const isHidden = ({ path, isHome }: Destination) =>
    isHome && !imported.has(path) && hidingFile(path, loadOf(path), (other) => written.has(other));
  return first.flatMap((own) => (own[0] && own.every(isHidden) ? [...own, inPlace(own[0].text)] : own));
}
