import type { Place } from "../adapter/contract.js";
import { groupBy, uniqueBy } from "../collections.js";
import { type Arrangement, arrange, type Fault, type Party, type Variant } from "./arrange.js";
import { type Text, withScope } from "./texts.js";

const COST: Record<Fault["kind"], number> = { missing: 1e8, locked: 1e6, leak: 1e4, twice: 100, unscoped: 1 };
const MOST_TRIES = 5000;

/** Gives equal keys to the texts that read the same for several targets. */
export function variantMarker(): (text: Text) => Variant {
  const wordings = new Map<string, string[]>();
  return (text) => {
    const known = wordings.get(text.id) ?? [];
    wordings.set(text.id, known);
    const wording = withScope(text.resource);
    if (!known.includes(wording)) known.push(wording);
    return { ...text, key: `${text.id} ${known.indexOf(wording)}` };
  };
}

/** Texts that every target treats alike fare alike in any layout, so the search needs only one of each sort. */
function withSamples(parties: Party[]): Party[] {
  const uses = parties.flatMap(({ texts }, party) => texts.map((text) => ({ party, text })));
  const sortOf = ({ party, text: { id, key, surface, resource } }: (typeof uses)[number]) => {
    const folder = resource.kind === "context" ? resource.path : resource.name.includes("/");
    return [party, key.slice(id.length), surface, folder, resource.output].join("\0");
  };
  const samples = uniqueBy(
    groupBy(uses, ({ text }) => text.id),
    ([, group]) => group.map(sortOf).join("\n"),
  );
  const ids = new Set(samples.map(([id]) => id));
  return parties.map((party) => ({ ...party, texts: party.texts.filter(({ id }) => ids.has(id)) }));
}

/** Every choice of one place for each target whose ranks add up to `total`. */
function* choicesOfRank(options: Place[][], total: number): Generator<Place[]> {
  const [first, ...rest] = options;
  if (!first) {
    if (total === 0) yield [];
    return;
  }
  for (const [rank, place] of first.slice(0, total + 1).entries()) {
    for (const others of choicesOfRank(rest, total - rank)) yield [place, ...others];
  }
}

function* choicesBestFirst(options: Place[][]): Generator<Place[]> {
  const worst = options.reduce((sum, places) => sum + places.length - 1, 0);
  for (let total = 0; total <= worst; total++) yield* choicesOfRank(options, total);
}

/** The layout with the fewest faults and, among those, the best-ranked places. `parties` are in id order. */
export function chooseLayout(parties: Party[]): Arrangement {
  const samples = withSamples(parties);
  let best = { places: [] as Place[], cost: Number.POSITIVE_INFINITY };
  let tries = 0;
  for (const places of choicesBestFirst(parties.map(({ adapter }) => adapter.layout.places))) {
    const cost = arrange(samples, places).faults.reduce((sum, { kind }) => sum + COST[kind], 0);
    if (cost < best.cost) best = { places, cost };
    if (cost === 0 || ++tries === MOST_TRIES) break;
  }
  return arrange(parties, best.places);
}
