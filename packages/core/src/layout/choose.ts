import type { Place } from "../adapter/contract.js";
import { groupBy, uniqueBy } from "../util/collections.js";
import { type Arrangement, arrange } from "./arrange.js";
import { candidatesOf } from "./candidates.js";
import { destinationsOf } from "./destinations.js";
import { searchPlaces } from "./search.js";
import { type LayoutTarget, placesOf } from "./target.js";

export interface ChosenLayout extends Arrangement {
  /** By target id. */
  places: Map<string, Place>;
  /** The search stopped at its limit, so a better layout may exist. */
  gaveUp: boolean;
}

/** Texts that every target treats alike fare alike in any layout, so the search needs only one of each sort. */
function withSampleTexts(targets: LayoutTarget[]): LayoutTarget[] {
  const uses = targets.flatMap(({ texts }, target) => texts.map((text) => ({ target, text })));
  const sortOf = ({ target, text: { id, key, surface, resource, homes = [], referring } }: (typeof uses)[number]) => {
    const folder = resource.kind === "context" ? resource.path : resource.name.includes("/");
    const imported = [Object.keys(resource["imported-from"] ?? {}), homes.map(({ path, single }) => single || path)];
    // A context with references can make two files differ by its own paths. Rules are many, and are sorted coarsely.
    const ofRule = [!!referring, referring?.imports, referring?.keepsImportsIn(homes[0]?.path ?? "")];
    const references = referring && resource.kind === "context" ? id : ofRule;
    return [target, key.slice(id.length), surface, folder, resource.output, imported, references].join("\0");
  };
  const samples = uniqueBy(
    groupBy(uses, ({ text }) => text.id),
    ([, group]) => group.map(sortOf).join("\n"),
  );
  const ids = new Set(samples.map(([id]) => id));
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
