// What a session is like under each scope, for `explain`.
import type { Boundary, Ledger } from "@xcaf/core";
import { asMeasured, getOwn } from "@xcaf/core/internal";
import { isCarried } from "@xcaf/relay/internal";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { Stop } from "../diagnostics/problems.js";
import { planOverlay } from "../overlay/plan.js";
import { savedBoundary } from "../records/boundary.js";
import { currentSession } from "../sessions/current.js";
import { chosenIn, namedSession } from "../sessions/records.js";
import { whyNoScopes } from "../sessions/refresh.js";
import type { OpenOptions, Workspace } from "../sources/open.js";

/** A marker, `xcaf use`, `xcaf start`, or `xcaf apply`. */
export type ExplainScope = "spawn" | "session" | "start" | "checkout";

interface Question extends OpenOptions {
  agent: string;
  blueprint?: string;
  scope?: ExplainScope;
  session?: string;
  startedUnder?: string;
}

export interface ScopeView {
  scope: ExplainScope;
  blueprint?: string;
  /** The build that the session's agents and skills come from. */
  compiled: CompiledTarget;
  boundary: Boundary;
  /** The files that the session reads: now, and at its start. */
  ledger: Ledger;
  atStart: Ledger;
  /** The texts that count in place of those in the files and, where a marker overrules it, the agent's own. */
  chosen?: { texts: Ledger["texts"]; own?: Ledger["texts"] };
}

/** What is asked about. With no blueprint named, that is whatever the session has. */
async function subjectOf(
  workspace: Workspace,
  target: string,
  question: Question,
): Promise<Pick<ScopeView, "blueprint" | "scope">> {
  const { blueprint, scope } = question;
  if (blueprint || scope === "checkout") return { blueprint, scope: scope ?? "checkout" };
  const applied = await compileApplied(workspace, target, question);
  const session = question.session
    ? namedSession(workspace, question.session)
    : currentSession(workspace, [applied.adapter])?.record;
  const chosen = whyNoScopes(applied, workspace) ? undefined : chosenIn(workspace, session, "subagents");
  if (!chosen) return { blueprint: scope && applied.build.blueprint, scope: scope ?? "checkout" };
  return { blueprint: chosen.blueprint, scope: scope ?? (chosen.by === "start" ? "start" : "session") };
}

const withoutFiles = (ledger: Ledger, hidden: string[]): Ledger => ({
  ...ledger,
  texts: ledger.texts.map((text) => ({ ...text, files: text.files.filter((path) => !hidden.includes(path)) })),
});

export async function viewOf(workspace: Workspace, target: string, question: Question): Promise<ScopeView> {
  const { blueprint, scope } = await subjectOf(workspace, target, question);
  const compile = (name: string | undefined) => compileApplied(workspace, target, { ...question, blueprint: name });
  const compileForSession = (name: string | undefined) =>
    compileApplied(workspace, target, { ...question, blueprint: name, isForSession: true });
  const wanted = await (scope === "checkout" ? compile : compileForSession)(blueprint);
  const inFiles = scope === "checkout" ? wanted : await compile(undefined);
  const earlier = question.startedUnder ? await compile(question.startedUnder) : inFiles;
  const boundary = savedBoundary(workspace, target) ?? wanted.adapter.boundary;
  const measured = ({ ledger, adapter }: CompiledTarget) => asMeasured(ledger, adapter.boundary, boundary);
  const view = {
    scope,
    blueprint: wanted.build.blueprint,
    compiled: inFiles,
    boundary,
    ledger: measured(inFiles),
    atStart: measured(earlier),
  };
  if (scope === "checkout") return view;

  const fault = whyNoScopes(inFiles, workspace);
  if (fault) throw new Stop(fault);
  const textsOf = ({ ledger }: CompiledTarget) => ledger.texts.filter(isCarried);
  const ownBlueprint = getOwn((scope === "start" ? wanted : inFiles).ledger.subagents, question.agent)?.blueprint;
  const own = scope === "spawn" && ownBlueprint ? textsOf(await compileForSession(ownBlueprint)) : undefined;
  const chosen = { texts: textsOf(wanted), own };
  if (scope !== "start" || !view.blueprint) return { ...view, chosen };

  const { hidden } = (await planOverlay(workspace, target, { ...question, blueprint: view.blueprint, args: [] }))
    .launch;
  const ledger = { ...withoutFiles(view.ledger, hidden), subagents: measured(wanted).subagents };
  return { ...view, compiled: wanted, ledger, atStart: withoutFiles(view.atStart, hidden), chosen };
}
