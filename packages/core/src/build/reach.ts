import { type Boundary, type Observer, type Surface, seenBy, switchObserver } from "../adapter/boundary.js";

/**
 * When a change to a surface takes effect in a running session. `subagent`: for the next one that is spawned or,
 * on a runtime that has none, for the next request. `delayed`: the same, once the runtime's file watcher has fired.
 * `turn`: from the next user turn.
 */
export type Reach = "subagent" | "delayed" | "turn" | "restart" | "unknown";

export function reachOf(boundary: Boundary, surface: Surface): Reach {
  const sees = (observer: Observer) => seenBy(boundary, surface, observer);
  const takes = (observer: Observer) => ["new", "both", "delayed"].includes(sees(observer));
  const next = switchObserver(boundary);
  if (takes(next)) return sees(next) === "delayed" ? "delayed" : "subagent";
  // If the parent sees the change at once while a subagent does not, a new turn will not help the subagent.
  if (takes("next-turn") && !takes("next-request")) return "turn";
  return sees(next) === "old" ? "restart" : "unknown";
}
