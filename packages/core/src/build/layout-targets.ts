// Tells the layout of the project's links, imported files and references.
import { fileIn } from "../layout/destinations.js";
import { fitAround, importedFiles, withOwnHomes } from "../layout/homes.js";
import { linksAmong, throughLinks } from "../layout/links.js";
import { allPlacesOf, type LayoutTarget } from "../layout/target.js";
import type { Referring, Variant } from "../layout/texts.js";
import type { References } from "../references/references.js";
import type { TextPlace, Wording } from "../references/reword.js";
import type { Context, Rule } from "../selection/types.js";
import { memoize, once } from "../util/collections.js";

/** A context or rule as it reads in the file at a real path. */
export type WordingIn = (resource: Context | Rule, path: string) => Wording;

/** The files that a target could put its texts in. */
const possibleFiles = (target: LayoutTarget) =>
  new Set(
    allPlacesOf(target)
      .flatMap((place) => target.texts.map((text) => fileIn(place, text).path))
      .map((path) => target.realPath?.(path) ?? path),
  );

/** Returns a function that says what a file's readers make of `@path`. The first group that has a reader decides. */
function placeFinder(groups: LayoutTarget[][]): (path: string) => TextPlace {
  const withFiles = groups.map((targets) =>
    targets.map((target) => ({ target, files: once(() => possibleFiles(target)) })),
  );
  return memoize((path) => {
    const readersAmong = (group: (typeof withFiles)[number]) =>
      group.flatMap(({ target, files }) => {
        const load = target.loadOf(path);
        return (load && !load.unless && !load.fromInside) || files().has(path) ? [load?.imports] : [];
      });
    const readers = withFiles.map(readersAmong).find(({ length }) => length > 0) ?? [];
    const ofExpanding = readers.some((imports) => imports?.plainOnly) ? "plain" : "all";
    const expands = readers.every(Boolean) ? ofExpanding : "none";
    return {
      path,
      expands,
      hasExpandingReader: readers.some(Boolean),
      hasGreedyReader: readers.some((imports) => imports?.greedy),
    };
  });
}

function referringOf({ resource }: Variant, references: References, placeAt: (path: string) => TextPlace): Referring {
  const imports = references.of(resource).filter(({ kind }) => kind === "import");
  return {
    imports: imports.flatMap(({ leadsTo, to }) => (leadsTo === "instructions" ? to : [])),
    wordingIn: (path) => references.wordingIn(resource, placeAt(path)).text,
    keepsImportsIn: (path) =>
      imports.some(({ leadsTo }) => leadsTo === "file") &&
      (references.isAsImported(resource, path) || placeAt(path).expands !== "none"),
    copiesImportsIn: (path) => references.wordingIn(resource, placeAt(path)).changes.some(({ inlined }) => inlined),
  };
}

/** The targets as the layout needs them, in the same order. No listed one depends on an unlisted one. */
export function prepareLayout<T extends LayoutTarget>(
  targets: T[],
  references: References,
): { targets: T[]; wordingIn: WordingIn } {
  const listedAmong = (all: LayoutTarget[]) => all.filter(({ unlisted }) => !unlisted);
  const linksOfListed = linksAmong(listedAmong(targets), references.realPath);
  const allLinks = targets.some(({ unlisted }) => unlisted) ? linksAmong(targets, references.realPath) : linksOfListed;
  const linked = targets.map((target) => throughLinks(target, target.unlisted ? allLinks : linksOfListed));

  const placeAt = placeFinder([listedAmong(linked), linked]);
  const withReferences = (text: Variant) =>
    references.varies(text.resource) ? { ...text, referring: referringOf(text, references, placeAt) } : text;
  const homed = linked.map((target) => withOwnHomes({ ...target, texts: target.texts.map(withReferences) }));
  const [importedByListed, imported] = [importedFiles(listedAmong(homed)), importedFiles(homed)];
  return {
    targets: homed.map((target) => fitAround(target, target.unlisted ? imported : importedByListed) as T),
    wordingIn: (resource, path) =>
      references.varies(resource)
        ? references.wordingIn(resource, placeAt(path))
        : { text: resource.body, changes: [] },
  };
}
