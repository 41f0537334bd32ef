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

/** True unless a subagent spawned right after a change is known to see it. */
export const isLocked = (boundary: Boundary, surface: Surface): boolean =>
  seenBy(boundary, surface, "subagent") !== "new";
