import type { TextSurface } from "../adapter/boundary.js";
import type { Adapter, Load, Place } from "../adapter/contract.js";
import type { Variant } from "./texts.js";

/** What the layout needs to know of one target. */
export interface LayoutTarget {
  adapter: Adapter;
  texts: Variant[];
  /** Surfaces that must stay out of the files that it reads, because the relay carries them. */
  isolated: readonly TextSurface[];
  /** The sources do not list it. It fits in around the other targets, and changes none of their files. */
  unlisted: boolean;
  /** The places that it may take. Left out, the adapter's. */
  places?: Place[];
  /** Where a path leads, if the project has symbolic links. */
  realPath?(path: string): string;
  /** By a file's real path. */
  loadOf(path: string): Load | undefined;
}

export const placesOf = ({ places, adapter }: LayoutTarget): Place[] => places ?? adapter.layout.places;

/** The adapter's places, and then its spare ones. */
export const allPlacesOf = ({ adapter: { layout } }: LayoutTarget): Place[] => [
  ...layout.places,
  ...(layout.sparePlaces ?? []),
];
