import { type Boundary, type Observer, type Surface, seenBy } from "../adapter/boundary.js";

/**
 * When a change to a surface takes effect in a running session. `subagent`: for the next one that is spawned.
 * `delayed`: the same, once the runtime's file watcher has fired. `turn`: from the next user turn.
 */
export type Reach = "subagent" | "delayed" | "turn" | "restart" | "unknown";

export function reachOf(boundary: Boundary, surface: Surface): Reach {
  const sees = (observer: Observer) => seenBy(boundary, surface, observer);
  const takes = (observer: Observer) => !["old", "unknown"].includes(sees(observer));
  if (takes("subagent")) return sees("subagent") === "delayed" ? "delayed" : "subagent";
  // What the parent has at once, and a subagent never, is not a matter of turns.
  if (takes("next-turn") && !takes("next-request")) return "turn";
  return sees("subagent") === "old" ? "restart" : "unknown";
}
