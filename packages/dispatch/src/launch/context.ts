import type { Driver } from "@xcaf/process/internal";
import type { Brief } from "../brief/brief.js";
import { invalidRequest } from "../diagnostics/problems.js";
import { isActive, type Run } from "../runs/format.js";
import type { RunStore } from "../runs/store.js";
import type { ChildOptions } from "./options.js";
import type { Part } from "./slice.js";

/** What a child starts with of an earlier run. */
export type StartingContext =
  | { kind: "fresh" }
  /** A copy of that run's session. */
  | { kind: "fork"; from: Run }
  /** Some `parts` of that run's record. `whyNoFork` is set where this stands in for a fork. */
  | { kind: "partial"; from: Run; parts?: Part[]; whyNoFork?: string };

function whyNoForkOf(from: Run, { label, headless, adapter }: Driver, { worktree }: ChildOptions): string | undefined {
  if (!headless.can.fork) return `${label} has none`;
  if (from.target !== adapter.id || !from.sessionId) return `${from.id} left no ${label} session`;
  if (headless.staysInFolder && (worktree || from.worktree)) return `${label} cannot take a session to another folder`;
  return undefined;
}

/** Stops the command if what was asked for makes no sense. */
export function classifyContext(brief: Brief, store: RunStore, driver: Driver, options: ChildOptions): StartingContext {
  const asked = options.context ?? brief.context ?? (options.from ? "partial" : "fresh");
  if (asked === "fresh" && options.from)
    throw invalidRequest("A fresh child has nothing of an earlier run.", "Leave --from out, or use --context partial.");
  if (asked === "fresh") return { kind: "fresh" };
  if (!options.from)
    throw invalidRequest(`A ${asked} context needs an earlier run.`, "Name it with --from, or use --context fresh.");
  const from = store.find(options.from);
  if (isActive(from)) throw invalidRequest(`The run ${from.id} has not ended.`, `Run \`xcaf runs wait ${from.id}\`.`);
  if (asked === "partial") return { kind: "partial", from, parts: options.include };
  const whyNoFork = whyNoForkOf(from, driver, options);
  if (!whyNoFork) return { kind: "fork", from };
  return { kind: "partial", from, parts: options.include ?? ["prompt", "message", "files"], whyNoFork };
}
