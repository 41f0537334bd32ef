// Whether a switch of the whole checkout reaches the session whose shell asks for it.
import type { Adapter, Diagnostic } from "@xcaf/core";
import { locksTexts } from "@xcaf/core/internal";
import type { PlannedApply } from "../build/plan-apply.js";
import type { TargetSummary } from "../build/summary.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { type Caller, currentSession, type SessionRuntime, sessionRuntimeOf } from "./current.js";
import { chosenIn } from "./records.js";

/** How a switch's text gets to running sessions. It is the same whichever session asks. */
export interface TextDelivery {
  blueprint?: string;
  /** The switch ends the checkout's default choice. */
  endsDefault: boolean;
  /** `by` is left out where no running session has text to get. */
  runtimes: (SessionRuntime & { by?: "relay" | "files" })[];
}

const TEXT_SURFACES = /context|rule/;

function deliveredBy(adapter: Adapter, target: TargetSummary | undefined): "relay" | "files" | undefined {
  if (!target?.wasApplied) return undefined;
  const { changes } = target.report;
  // An apply that changes nothing may be the second try of one that did not arrive.
  if (changes.length === 0) return target.relay && locksTexts(adapter) ? "relay" : "files";
  if (!changes.some(({ surface }) => TEXT_SURFACES.test(surface))) return undefined;
  return changes.some(({ byRelay }) => byRelay) ? "relay" : "files";
}

export function textDeliveryOf(
  { blueprint, adapters = [], targets }: PlannedApply,
  endsDefault: boolean,
): TextDelivery {
  const targetOf = (adapter: Adapter) => targets.find(({ id }) => id === adapter.id);
  const runtimes = adapters.map((each) => ({ ...sessionRuntimeOf(each), by: deliveredBy(each, targetOf(each)) }));
  return { blueprint, endsDefault, runtimes };
}

/** Why the blueprint's text will not reach the session that runs this command, if it will not. */
export function textNotArriving(caller: Caller, { blueprint, endsDefault, runtimes }: TextDelivery): Diagnostic[] {
  const session = currentSession(caller, runtimes);
  if (!session?.adapter.by) return [];
  if (session.fault)
    return session.fault.code === "RELAY_NOT_RUN" && session.adapter.by === "relay" ? [session.fault] : [];
  const chosen = chosenIn(caller, session.record, "subagents");
  const outranks = chosen && chosen.blueprint !== blueprint && !(chosen.by === "default" && endsDefault);
  return outranks ? [scopeProblems.SESSION_HAS_CHOSEN(undefined, chosen.blueprint)] : [];
}
