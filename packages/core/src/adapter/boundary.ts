import type * as z from "zod";
import type { boundarySchema } from "./boundary-schema.js";
import type { OBSERVERS, SURFACES, TEXT_SURFACES } from "./boundary-terms.js";

export type TextSurface = (typeof TEXT_SURFACES)[number];
export type Surface = (typeof SURFACES)[number];
export type Observer = (typeof OBSERVERS)[number];

/** What a runtime locks for a session, as `boundary.json` stores it. A cell that is left out is unknown. */
export type Boundary = z.infer<ReturnType<typeof boundarySchema>>;

export const seenBy = (boundary: Boundary, surface: Surface, observer: Observer) =>
  boundary.surfaces[surface]?.[observer]?.sees ?? "unknown";

/** A runtime with no subagents says so with a `limits.depth` of 0. */
export const hasSubagents = (boundary: Boundary): boolean => boundary.limits?.depth?.value !== 0;

/** Whom a switch is meant for: the next subagent or, where there are none, the main agent's next request. */
export const switchObserver = (boundary: Boundary): Observer => (hasSubagents(boundary) ? "subagent" : "next-request");

/** True unless that observer is known to see a change, right away or once a file watcher has fired. */
export const isLocked = (boundary: Boundary, surface: Surface): boolean =>
  !["new", "delayed"].includes(seenBy(boundary, surface, switchObserver(boundary)));
