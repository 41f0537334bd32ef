import type { Place } from "../adapter/contract.js";
import { uniqueBy } from "../util/collections.js";
import { type Arrangement, arrange } from "./arrange.js";
import { candidatesOf } from "./candidates.js";
import { destinationsOf } from "./destinations.js";
import { searchPlaces } from "./search.js";
import { type LayoutTarget, placesOf } from "./target.js";
import type { Variant } from "./texts.js";

export interface ChosenLayout extends Arrangement {
  /** By target id. */
  places: Map<string, Place>;
  /** The search stopped at its limit, so a better layout may exist. */
  gaveUp: boolean;
}

/** Equal for two texts that one target treats alike. */
function sortOf({ id, key, surface, resource, homes, referring }: Variant): string {
  const folder = resource.kind === "context" ? resource.path : resource.name.includes("/");
  const usual = `${key.slice(id.length)}\0${surface}\0${folder ?? ""}\0${resource.output ?? ""}`;
  const runtimes = Object.keys(resource["imported-from"] ?? {});
  if (runtimes.length === 0 && !referring) return usual;
  const imported = [runtimes, homes?.map(({ path, single }) => single || path)];
  // A context with references can make two files differ by its own paths. Rules are many, and are sorted coarsely.
  const ofRule = [!!referring, referring?.imports, referring?.keepsImportsIn(homes?.[0]?.path ?? "")];
  return [usual, imported, referring && resource.kind === "context" ? id : ofRule].join("\0");
}

/** Texts that every target treats alike fare alike in any layout, so the search needs only one of each sort. */
function withSampleTexts(targets: LayoutTarget[]): LayoutTarget[] {
  const sorts = new Map<string, string>();
  for (const [target, { texts }] of targets.entries()) {
    for (const text of texts) sorts.set(text.id, `${sorts.get(text.id) ?? ""}${target}\0${sortOf(text)}\n`);
  }
  const ids = new Set(uniqueBy(sorts.keys(), (id) => sorts.get(id) ?? ""));
  return targets.map((target) => ({ ...target, texts: target.texts.filter(({ id }) => ids.has(id)) }));
}

/**
 * The layout with the fewest faults and, among those, the best-ranked places. `targets` are in id order. Any that is in
 * `settled` keeps the place that it has there.
 */
export function chooseLayout(targets: LayoutTarget[], settled?: ChosenLayout): ChosenLayout {
  const candidates = withSampleTexts(targets).map((target) => {
    const place = settled?.places.get(target.adapter.id);
    return candidatesOf(target).filter(({ rank }) => !place || placesOf(target)[rank] === place);
  });
  const { choices, gaveUp } = searchPlaces(candidates);
  const places = new Map(choices.map(({ target, rank }) => [target.adapter.id, placesOf(target)[rank] as Place]));
  const arrangement = arrange(targets, (target) => destinationsOf(target, places.get(target.adapter.id) as Place));
  return { ...arrangement, places, gaveUp: gaveUp || settled?.gaveUp === true };
}
