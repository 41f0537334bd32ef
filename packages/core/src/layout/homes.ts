// Files that were imported stay where they are, and as they are. Every target fits in around them.
import type { Place } from "../adapter/contract.js";
import { importedPaths } from "../selection/imported.js";
import { groupBy } from "../util/collections.js";
import { folderOf } from "../util/paths.js";
import { destinationsOf, fileIn, realPathOf } from "./destinations.js";
import { allPlacesOf, type LayoutTarget } from "./target.js";
import type { FileForText, Variant } from "./texts.js";

/**
 * The files that a text was imported from for this target. One that no longer fits it, as after a new name or `path`,
 * is passed over.
 */
function ownHomes(target: LayoutTarget, text: Variant): FileForText[] {
  const { resource } = text;
  const paths = importedPaths(resource, [target.adapter.id]);
  const usual = paths.length > 0 ? allPlacesOf(target).map((place) => fileIn(place, text)) : [];
  return paths.flatMap((path) => {
    const known = usual.find((file) => file.path === path);
    if (known || resource.kind !== "context" || resource.output) return known ?? [];
    const file = fileIn(target.adapter.layout.places[0], text, path);
    const real = realPathOf(target, file);
    const isRead = target.loadOf(real) || target.texts.some(({ referring }) => referring?.imports.includes(real));
    return (isRead || resource.path) && folderOf(path) === (resource.path ?? "") ? file : [];
  });
}

/** The target, with the homes of the texts that were imported from it. */
export const withOwnHomes = (target: LayoutTarget): LayoutTarget => ({
  ...target,
  texts: target.texts.map((text) =>
    text.resource["imported-from"] ? { ...text, homes: ownHomes(target, text) } : text,
  ),
});

/** Each imported file, by its real path, with the keys of its texts. */
export function importedFiles(targets: LayoutTarget[]): Map<string, string[]> {
  const uses = targets.flatMap((target) =>
    target.texts
      .filter(({ homes }) => homes)
      .flatMap(({ key, homes = [] }) => homes.map((home) => ({ key, path: realPathOf(target, home) }))),
  );
  return new Map([...groupBy(uses, ({ path }) => path)].map(([path, group]) => [path, group.map(({ key }) => key)]));
}

/** Another target's imported file that holds the text as this target needs it, in a place that this one could take. */
function sharedHome(target: LayoutTarget, text: Variant, imported: Map<string, string[]>): FileForText[] {
  const fits = (file: FileForText) => {
    const path = realPathOf(target, file);
    const isWhole = !text.referring?.keepsImportsIn(path) || target.loadOf(path)?.imports;
    return imported.get(path)?.includes(text.key) && isWhole;
  };
  return allPlacesOf(target)
    .map((place) => fileIn(place, text))
    .filter(fits)
    .slice(0, 1);
}

/** The target, relying on the imported files that suit it, and with only the places that add nothing to any of them. */
export function fitAround(target: LayoutTarget, imported: Map<string, string[]>): LayoutTarget {
  if (imported.size === 0) return target;
  const texts = target.texts.map((text) =>
    text.homes?.length === 0 ? { ...text, homes: sharedHome(target, text, imported) } : text,
  );
  const fitted = { ...target, texts };
  const intrudes = (place: Place) =>
    destinationsOf(fitted, place).some(({ text, path, isHome }) => text.homes && !isHome && imported.has(path));
  const places = allPlacesOf(target).filter((place) => !intrudes(place));
  return { ...fitted, places: places.length > 0 ? places : allPlacesOf(target) };
}
