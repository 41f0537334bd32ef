import type { Place } from "../adapter/contract.js";
import { groupBy, uniqueBy } from "../util/collections.js";
import { type Arrangement, arrange, destinationsOf, type LayoutTarget } from "./arrange.js";
import { candidatesOf } from "./candidates.js";
import { searchPlaces } from "./search.js";

export interface ChosenLayout extends Arrangement {
  /** By target id. */
  places: Map<string, Place>;
  /** The search stopped at its limit, so a better layout may exist. */
  gaveUp: boolean;
}

/** Texts that every target treats alike fare alike in any layout, so the search needs only one of each sort. */
function withSampleTexts(targets: LayoutTarget[]): LayoutTarget[] {
  const uses = targets.flatMap(({ texts }, target) => texts.map((text) => ({ target, text })));
  const sortOf = ({ target, text: { id, key, surface, resource } }: (typeof uses)[number]) => {
    const folder = resource.kind === "context" ? resource.path : resource.name.includes("/");
    return [target, key.slice(id.length), surface, folder, resource.output].join("\0");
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
    const { id, layout } = target.adapter;
    const place = settled?.places.get(id);
    return candidatesOf(target).filter(({ rank }) => !place || layout.places[rank] === place);
  });
  const { choices, gaveUp } = searchPlaces(candidates);
  const places = new Map(
    choices.map(({ target: { adapter }, rank }) => [adapter.id, adapter.layout.places[rank] as Place]),
  );
  const arrangement = arrange(targets, (target) => destinationsOf(target, places.get(target.adapter.id) as Place));
  return { ...arrangement, places, gaveUp: gaveUp || settled?.gaveUp === true };
}
