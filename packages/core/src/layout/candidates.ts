import { type Destination, destinationsOf, type LayoutTarget } from "./arrange.js";

/** One of a target's places, with where it would put the target's texts. */
export interface Candidate {
  target: LayoutTarget;
  /** Its index in the adapter's `places`. Lower is better. */
  rank: number;
  destinations: Destination[];
}

/** For each target, the places that it may still take, best first. The layout that this stands for takes each first. */
export type Candidates = Candidate[][];

export const candidatesOf = (target: LayoutTarget): Candidate[] =>
  target.adapter.layout.places.map((place, rank) => ({ target, rank, destinations: destinationsOf(target, place) }));

export const firstChoices = (candidates: Candidates): Candidate[] => candidates.flatMap((places) => places.slice(0, 1));
