import { memoize } from "../util/collections.js";
import { arrange, type LayoutFault, type TextFiles } from "./arrange.js";
import { type Candidate, type Candidates, firstChoices } from "./candidates.js";
import { type FileGroup, type Remedy, RemedyFinder } from "./remedies.js";

const COST: Record<LayoutFault["kind"], number> = { missing: 1e8, locked: 1e6, leak: 1e4, twice: 100, unscoped: 1 };

/** Each further copy of an imported text counts, and most for the runtime that it was imported from. */
function costOf({ kind, copies, target }: LayoutFault): number {
  const homes = copies.filter(({ placed }) => placed.isHome);
  if (homes.length === 0 || (kind !== "twice" && kind !== "leak")) return COST[kind];
  const isOwner =
    kind === "twice" && homes.some(({ placed }) => placed.text.resource["imported-from"]?.[target.adapter.id]);
  return COST[kind] * (isOwner ? 10 : 1) + COST.twice * (copies.length - homes.length);
}

/** The search stops after this many steps. */
export const MOST_STEPS = 5000;

interface Scored {
  choices: Candidate[];
  cost: number;
}

interface TriedLayout extends Scored {
  files: TextFiles;
  /** Costliest first, each with the files that it depends on. */
  faults: { cost: number; groups: FileGroup[] }[];
}

export interface SearchResult {
  choices: Candidate[];
  /** How many layouts it tried. */
  tries: number;
  /** It reached its limit, so a better layout may exist. */
  gaveUp: boolean;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** Lower cost wins, then the lower total of ranks, then the better place for the first target that differs. */
function beats({ cost, choices }: Scored, best: Scored): boolean {
  const rankGaps = choices.map(({ rank }, index) => rank - (best.choices[index]?.rank ?? 0));
  return ([cost - best.cost, sum(rankGaps), ...rankGaps].find((gap) => gap !== 0) ?? 0) < 0;
}

function layOut(choices: Candidate[], finder: RemedyFinder): TriedLayout {
  const destinations = new Map(choices.map((choice) => [choice.target, choice.destinations]));
  const { files, faults } = arrange([...destinations.keys()], (target) => destinations.get(target) ?? []);
  const filesBehind = finder.filesBehind({ choices, files });
  const costed = faults.map((fault) => ({ cost: costOf(fault), groups: filesBehind(fault) }));
  return { choices, files, cost: sum(costed.map(({ cost }) => cost)), faults: costed.sort((a, b) => b.cost - a.cost) };
}

/** What is left after a remedy. Undefined if a target has no place left, or if all of it has been searched already. */
function narrowed(allowed: Candidates, remedy: Remedy, searched: Remedy[]): Candidates | undefined {
  const left = allowed.map((places) => places.filter((place) => !remedy.includes(place)));
  if (left.some((places) => places.length === 0)) return undefined;
  const open = new Set(left.flat());
  return searched.some((earlier) => !earlier.some((place) => open.has(place))) ? undefined : left;
}

/** The faults, each starting at its first remedy that is still open. */
const withoutDeadEnds = <T extends { remedies: Remedy[] }>(faults: T[], isOpen: (remedy: Remedy) => boolean): T[] =>
  faults.map((fault) => {
    const first = fault.remedies.findIndex(isOpen);
    return { ...fault, remedies: first === -1 ? [] : fault.remedies.slice(first) };
  });

/**
 * Finds the best place for each target, by branch and bound. It starts from everyone's first place, and branches on the
 * remedies of the costliest fault. A fault with no remedy left is certain, and a branch ends once those cost too much.
 */
export function searchPlaces(all: Candidates): SearchResult {
  const finder = new RemedyFinder(all);
  let best: Scored = { choices: [], cost: Number.POSITIVE_INFINITY };
  // Two branches can start with the same layout.
  const tried = new Map<string, TriedLayout>();
  let steps = 0;
  let gaveUp = false;

  function explore(allowed: Candidates, searchedAbove: Remedy[]): void {
    gaveUp ||= ++steps > MOST_STEPS;
    if (gaveUp) return;
    const choices = firstChoices(allowed);
    const key = choices.map(({ rank }) => rank).join();
    const trial = tried.get(key) ?? layOut(choices, finder);
    tried.set(key, trial);
    if (beats(trial, best)) best = trial;
    const searched = [...searchedAbove];
    const remediesFor = finder.remediesIn(trial.files, allowed);
    let faults = trial.faults.map(({ cost, groups }) => ({ cost, remedies: remediesFor(groups) }));
    while (!gaveUp) {
      const isOpen = memoize((remedy: Remedy) => narrowed(allowed, remedy, searched) !== undefined);
      faults = withoutDeadEnds(faults, isOpen);
      const certainCost = sum(faults.map(({ cost, remedies }) => (remedies.length > 0 ? 0 : cost)));
      const remedy = faults.find(({ remedies }) => remedies.length > 0)?.remedies[0];
      const next = remedy && narrowed(allowed, remedy, searched);
      if (!next || !beats({ cost: certainCost, choices }, best)) return;
      if (beats({ cost: certainCost, choices: firstChoices(next) }, best)) explore(next, searched);
      searched.push(remedy);
    }
  }

  explore(all, []);
  return { choices: best.choices, tries: tried.size, gaveUp };
}
