// The part of `use` that depends on the session. It works on plain data, so that a cached `use` needs no compiler.
import type { Diagnostic } from "@xcaf/core";
import { uniqueBy } from "@xcaf/core/internal";
import { type Choice, capacityOf, type SessionRecord, standingChoice } from "@xcaf/relay/internal";
import { Stop } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import type { Host } from "../disk/host.js";
import { underLock, writeRecordFile } from "../records/write.js";
import { type AcceptedWarnings, withRemediesAndMarks } from "../warnings/reported.js";
import type { SessionRuntime } from "./current.js";
import { type Checkout, choicePathOf, chosenIn, readChoice, type SessionSummary, summaryOf } from "./records.js";

/** What the wanted blueprint would be for one target. */
export interface BlueprintCheck {
  errors: Diagnostic[];
  /** Set if it has something that only `start` can give. */
  needsStart?: Diagnostic;
  /** The size of the texts that the relay would have to send. */
  chars: number;
  warnings: Diagnostic[];
}

export interface AppliedRuntime {
  runtime: SessionRuntime;
  /** Why its relay cannot serve a choice, if it cannot. */
  fault?: Diagnostic;
  check?: BlueprintCheck;
  /** Set if it has no subagents. It is the fault of a choice that is only for them. */
  noSubagents?: Diagnostic;
}

/** All that `use` needs to know of the sources and the outputs. */
export interface PreparedChoices {
  root: string;
  applied: AppliedRuntime[];
  /** Every runtime that the project can name. They are looked at only outside a session of the applied ones. */
  known?: SessionRuntime[];
  blueprints: { name: string; description?: string }[];
  accepted: AcceptedWarnings;
}

export interface Wish {
  blueprint?: string;
  subagents?: boolean;
  reset?: boolean;
}

export interface UseResult {
  ok: boolean;
  /** Left out outside any session, where the choice is the default for this checkout's sessions. */
  session?: SessionSummary;
  /** What the next unmarked subagent gets. Left out, it is the applied blueprint. */
  blueprint?: string;
  /** The same for the main agent. */
  parentBlueprint?: string;
  /** The targets whose sessions it reaches. */
  targets: string[];
  /** False if none of those has subagents, so that only `parentBlueprint` counts. */
  hasSubagents?: false;
  /** All that can be chosen. */
  blueprints: { name: string; description?: string }[];
  diagnostics: Diagnostic[];
}

/** The targets that a choice would reach. It stops if there is none. */
function reachedTargets(applied: AppliedRuntime[], { subagents }: Wish, session?: SessionRecord) {
  const concerned = applied
    .filter(({ runtime }) => !session || runtime.id === session.target)
    .map((each) => (subagents ? { ...each, fault: each.fault ?? each.noSubagents } : each));
  // A fault of the project is the same for each target.
  const faults = uniqueBy(
    concerned.flatMap(({ fault }) => fault ?? []),
    ({ message }) => message,
  );
  const reached = concerned.filter(({ fault }) => !fault);
  if (concerned.length === 0)
    throw new Stop(
      scopeProblems.RELAY_NOT_INSTALLED(undefined, session?.target ?? "any runtime", "nothing has been applied"),
    );
  if (reached.length === 0) throw new Stop(...faults);
  return { reached, warnings: faults.map((fault): Diagnostic => ({ ...fault, severity: "warning" })) };
}

/** Stops if the blueprint has errors, and otherwise says what of it will not arrive. */
function warningsFor({ runtime, check }: AppliedRuntime, blueprint: string, session?: SessionRecord): Diagnostic[] {
  if (!check) return [];
  if (check.errors.length > 0) throw new Stop(...check.errors);
  const { id, relay } = runtime;
  const isCut =
    session && relay?.cap && check.chars > capacityOf({ ...relay, cap: { ...relay.cap, hooks: session.hooks } });
  const cut = isCut ? scopeProblems.PARENT_TEXT_CUT(undefined, blueprint) : [];
  return [check.needsStart ?? [], cut, check.warnings].flat().map((warning) => ({ ...warning, target: id }));
}

function choiceOf(checkout: Checkout, { blueprint, subagents }: Wish, session?: SessionRecord): Choice | undefined {
  if (!blueprint) return undefined;
  const earlier = standingChoice({ own: readChoice(checkout, session), launch: session?.launch });
  const parent = subagents ? earlier?.parent : blueprint;
  return { version: 1, at: new Date().toISOString(), blueprint, parent };
}

/** Stores the choice of `session` or, with none, the checkout's default. */
export async function choose(
  host: Host,
  choices: PreparedChoices,
  wish: Wish,
  session?: SessionRecord,
): Promise<UseResult> {
  const checkout = { ...host, root: choices.root };
  const { blueprint, reset } = wish;
  const { reached, warnings } = reachedTargets(choices.applied, wish, session);
  if (blueprint) warnings.push(...reached.flatMap((target) => warningsFor(target, blueprint, session)));
  if (blueprint || reset) {
    await underLock(checkout, () => {
      const choice = choiceOf(checkout, wish, session);
      writeRecordFile(checkout, choicePathOf(session), choice && `${JSON.stringify(choice)}\n`);
    });
  }
  return {
    ok: true,
    session: session && summaryOf(checkout, session),
    blueprint: chosenIn(checkout, session, "subagents")?.blueprint,
    parentBlueprint: chosenIn(checkout, session, "parent")?.blueprint,
    targets: reached.map(({ runtime }) => runtime.id),
    ...(reached.every(({ noSubagents }) => noSubagents) && { hasSubagents: false }),
    blueprints: choices.blueprints,
    diagnostics: withRemediesAndMarks(warnings, choices.accepted),
  };
}
