import { type Destination, destinationsOf } from "./destinations.js";
import { type LayoutTarget, placesOf } from "./target.js";

/** One of a target's places, with where it would put the target's texts. */
export interface Candidate {
  target: LayoutTarget;
  /** Its index in the target's places. Lower is better. */
  rank: number;
  destinations: Destination[];
}

/** For each target, the places that it may still take, best first. The layout that this stands for takes each first. */
export type Candidates = Candidate[][];

export const candidatesOf = (target: LayoutTarget): Candidate[] =>
  placesOf(target).map((place, rank) => ({ target, rank, destinations: destinationsOf(target, place) }));

export const firstChoices = (candidates: Candidates): Candidate[] => candidates.flatMap((places) => places.slice(0, 1));
