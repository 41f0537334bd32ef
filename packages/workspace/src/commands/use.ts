import type { Diagnostic } from "@xcaf/core";
import { sortBy } from "@xcaf/core/internal";
import { type Choice, capacityOf, messageChars, type SessionRecord, standingChoice } from "@xcaf/relay/internal";
import { loadAdapters } from "../build/adapters.js";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { diagnosticsOf, Stop, stopOnErrors } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { readDisk } from "../disk/disk.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { additionsOf, namesOfAdditions } from "../overlay/difference.js";
import { writeRecordFile } from "../records/boundary.js";
import { currentSession } from "../sessions/current.js";
import {
  choicePathOf,
  chosenIn,
  namedSession,
  readChoice,
  type SessionSummary,
  summaryOf,
} from "../sessions/records.js";
import { refreshRelay, underLock, whyNoScopes } from "../sessions/refresh.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { asReported } from "../warnings/reported.js";

export interface UseOptions extends Omit<WorkspaceOptions, "global"> {
  /** With neither this nor `reset`, nothing is chosen: the blueprints are only prepared and reported. */
  blueprint?: string;
  /** Leave the main agent as it is. */
  subagents?: boolean;
  /** A session's id, or the start of it. Left out, the session whose shell this is, or else the checkout's default. */
  session?: string;
  /** End the choice. */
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
  /** All that can be chosen. */
  blueprints: { name: string; description?: string }[];
  diagnostics: Diagnostic[];
}

/** The session that the command is about, or undefined outside any. It stops for one that the relay does not reach. */
async function sessionFor(workspace: Workspace, applied: CompiledTarget[], options: UseOptions, pid?: number) {
  if (options.session) return namedSession(workspace, options.session);
  const caller = { ...workspace, pid };
  const current =
    currentSession(
      caller,
      applied.map(({ adapter }) => adapter),
    ) ?? currentSession(caller, await loadAdapters(workspace, [...workspace.catalog.names.values()]));
  if (!current?.fault) return current?.record;
  const compiled = await compileApplied(workspace, current.adapter.id, {
    ...options,
    blueprint: undefined,
    orBaseline: true,
  });
  throw new Stop(whyNoScopes(compiled, workspace) ?? current.fault);
}

/** The targets that a choice would reach. It stops if there is none. */
function reachedTargets(workspace: Workspace, applied: CompiledTarget[], session?: SessionRecord) {
  const concerned = applied.filter(({ adapter }) => !session || adapter.id === session.target);
  const checked = concerned.map((compiled) => ({ compiled, fault: whyNoScopes(compiled, workspace) }));
  const faults = checked.flatMap(({ fault }) => fault ?? []);
  const reached = checked.filter(({ fault }) => !fault).map(({ compiled }) => compiled);
  if (concerned.length === 0)
    throw new Stop(
      scopeProblems.RELAY_NOT_INSTALLED(undefined, session?.target ?? "any runtime", "nothing has been applied"),
    );
  if (reached.length === 0) throw new Stop(...faults);
  return { reached, warnings: faults.map((fault): Diagnostic => ({ ...fault, severity: "warning" })) };
}

/** Stops if the blueprint has errors, and otherwise says what of it will not arrive. */
async function checkBlueprint(
  workspace: Workspace,
  applied: CompiledTarget,
  options: UseOptions & { blueprint: string },
  session?: SessionRecord,
) {
  const { blueprint } = options;
  const { id, relay } = applied.adapter;
  const wanted = await compileApplied(workspace, id, { ...options, isForSession: true });
  const others = namesOfAdditions(
    additionsOf(wanted, applied, readDisk(workspace.fs, workspace.root)),
    wanted,
    applied.selection,
  );
  const inFiles = new Set(applied.ledger.texts.flatMap((text) => (text.files.length > 0 ? text.id : [])));
  const chars = messageChars(wanted.ledger.texts.filter((text) => !inFiles.has(text.id)));
  const isCut = session && relay?.cap && chars > capacityOf({ ...relay, cap: { ...relay.cap, hooks: session.hooks } });
  const warnings = [
    ...(others.length > 0 ? [scopeProblems.NEEDS_START(undefined, blueprint, id, others)] : []),
    ...(isCut ? [scopeProblems.PARENT_TEXT_CUT(undefined, blueprint)] : []),
    ...wanted.build.diagnostics.filter(({ code }) => ["RELAY_UNVERIFIED", "POLICY_VIOLATED"].includes(code)),
  ];
  return warnings.map((warning) => ({ ...warning, target: id }));
}

function choiceOf(
  workspace: Workspace,
  { blueprint, subagents }: UseOptions,
  session?: SessionRecord,
): Choice | undefined {
  if (!blueprint) return undefined;
  const earlier = standingChoice({ own: readChoice(workspace, session), launch: session?.launch });
  const parent = subagents ? earlier?.parent : blueprint;
  return { version: 1, at: new Date().toISOString(), blueprint, parent };
}

/** `use`, on behalf of the process `pid`. */
export async function useFrom(options: UseOptions, pid?: number): Promise<UseResult> {
  try {
    const workspace = await openWorkspace(options);
    stopOnErrors(workspace.project.diagnostics);
    const applied = await refreshRelay(workspace, options);
    const session = await sessionFor(workspace, applied, options, pid);
    const { reached, warnings } = reachedTargets(workspace, applied, session);
    const blueprint = options.reset ? undefined : options.blueprint;
    if (blueprint)
      for (const target of reached)
        warnings.push(...(await checkBlueprint(workspace, target, { ...options, blueprint }, session)));
    if (blueprint || options.reset) {
      await underLock(workspace, () => {
        const choice = choiceOf(workspace, { ...options, blueprint }, session);
        writeRecordFile(workspace, choicePathOf(session), choice && `${JSON.stringify(choice)}\n`);
      });
    }
    const all = sortBy(workspace.project.blueprints.values(), ({ name }) => name);
    return {
      ok: true,
      session: session && summaryOf(workspace, session),
      blueprint: chosenIn(workspace, session, "subagents")?.blueprint,
      parentBlueprint: chosenIn(workspace, session, "parent")?.blueprint,
      targets: reached.map(({ adapter }) => adapter.id),
      blueprints: all.map(({ name, description }) => ({ name, description })),
      diagnostics: asReported(warnings, workspace),
    };
  } catch (error) {
    return { ok: false, targets: [], blueprints: [], diagnostics: diagnosticsOf(error) };
  }
}

/** Gives one session a blueprint's contexts and rules from now on. It writes only in `.xcaffold/`. */
export const use = (options: UseOptions = {}): Promise<UseResult> => useFrom(options);
