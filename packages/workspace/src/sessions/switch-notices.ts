// What a switch of the whole checkout means for git, and for the session whose shell asks for it.
import type { Diagnostic } from "@xcaf/core";
import { canonical, getOwn, locksTexts, unique } from "@xcaf/core/internal";
import type { PlannedApply } from "../build/plan-apply.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { keptOutOfGit } from "../git/ignore.js";
import { findRepository } from "../git/repository.js";
import { versionOf } from "../plan/claim-records.js";
import type { Ownership, State } from "../records/formats.js";
import type { History } from "../records/history.js";
import type { Workspace } from "../sources/open.js";
import { currentSession } from "./current.js";
import { chosenIn } from "./records.js";

/** The blueprint that is applied in place of the baseline, if one is. */
export const switchedBlueprint = ({ targets }: State): string | undefined =>
  Object.values(targets).find(({ blueprint }) => blueprint)?.blueprint;

/** The outputs that differ from the baseline's for the switched targets, and that `git add` would pick up. */
function switchedFiles(workspace: Workspace, root: string, state: State, sum: History["sum"]): string[] {
  if (!findRepository(workspace.fs, root)) return [];
  const isSwitched = ({ targets }: { targets: string[] }) => targets.some((id) => getOwn(state.targets, id)?.blueprint);
  const contentOf = (record: Ownership | undefined, path: string) => {
    const file = getOwn(record?.files, path);
    const claims = getOwn(record?.sharedFiles, path)?.claims.filter(isSwitched) ?? [];
    return canonical([file && isSwitched(file) ? file.rendered : "", claims.map(versionOf).sort()]);
  };
  const paths = unique([state, sum].flatMap((record) => Object.keys({ ...record?.files, ...record?.sharedFiles })));
  const differing = paths.filter((path) => contentOf(state, path) !== contentOf(sum, path));
  const isIgnored = keptOutOfGit(workspace, root);
  return differing.filter((path) => !isIgnored(path) && !state.personal?.includes(path));
}

/** Warns where git would take a switch for someone's work. */
export function checkoutSwitched(workspace: Workspace, root: string, state: State, sum: History["sum"]): Diagnostic[] {
  const blueprint = root === workspace.root ? switchedBlueprint(state) : undefined;
  const count = blueprint ? switchedFiles(workspace, root, state, sum).length : 0;
  return blueprint && count > 0 ? [scopeProblems.CHECKOUT_SWITCHED(undefined, blueprint, count)] : [];
}

const TEXT_SURFACES = /context|rule/;

/** Why the blueprint's text will not reach the session that runs this command, if it will not. */
export function textNotArriving(
  workspace: Workspace,
  root: string,
  planned: PlannedApply,
  endsDefault: boolean,
): Diagnostic[] {
  const checkout = { ...workspace, root };
  const session = currentSession(checkout, planned.adapters ?? []);
  const target = planned.targets.find(({ id }) => id === session?.adapter.id);
  if (!session || !target?.wasApplied) return [];
  // An apply that changes nothing may be the second try of one that did not arrive.
  const { changes } = target.report;
  if (changes.length > 0 && !changes.some(({ surface }) => TEXT_SURFACES.test(surface))) return [];
  const isByRelay =
    changes.length > 0 ? changes.some(({ byRelay }) => byRelay) : target.relay && locksTexts(session.adapter);
  if (session.fault) return session.fault.code === "RELAY_NOT_RUN" && isByRelay ? [session.fault] : [];
  const chosen = chosenIn(checkout, session.record, "subagents");
  const outranks = chosen && chosen.blueprint !== planned.blueprint && !(chosen.by === "default" && endsDefault);
  return outranks ? [scopeProblems.SESSION_HAS_CHOSEN(undefined, chosen.blueprint)] : [];
}
