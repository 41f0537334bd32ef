// What `gitignore: true` adds to an apply, and to its check.
import type { Adapter, Diagnostic } from "@xcaf/core";
import { getOwn, teamOf } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { gitignoreProblems } from "../diagnostics/gitignore.js";
import { keptOutOfGit } from "../git/ignore.js";
import { countOfOutputs, listNotices } from "../gitignore/notices.js";
import { withOutputList } from "../gitignore/plan.js";
import type { Plan } from "../plan/plan.js";
import type { Step } from "../plan/types.js";
import { listedTargets } from "../request/targets.js";
import type { Workspace } from "../sources/open.js";
import { pathsToIgnore } from "./paths-to-ignore.js";

const wantsList = ({ project }: Workspace) => teamOf(project).manifest.gitignore === true;

/** Only the project's own folder has a list. */
export const isOwnFolder = ({ scope, root }: Workspace, { outputRoot }: Snapshot): boolean =>
  scope === "project" && outputRoot === root;

/** `plan`, with the list as the sources want it. */
export async function withGitignore(
  plan: Plan,
  adapters: Adapter[],
  workspace: Workspace,
  snapshot: Snapshot,
  { isStandalone }: { isStandalone?: boolean },
): Promise<Plan> {
  if (!isOwnFolder(workspace, snapshot)) return plan;
  const targets = adapters.map(({ id }) => id);
  // After an eject the outputs are all that there is, so they belong in git.
  if (isStandalone || !wantsList(workspace)) return withOutputList(plan, [], targets, snapshot);
  const paths = await pathsToIgnore(workspace, snapshot.records);
  const notices =
    paths.length + listedTargets(workspace).length > 0
      ? listNotices(plan, paths, adapters, workspace, snapshot)
      : [gitignoreProblems.GITIGNORE_NO_TARGETS(workspace.project.manifest.origin?.at(["gitignore"]))];
  return withOutputList({ ...plan, diagnostics: [...plan.diagnostics, ...notices] }, paths, targets, snapshot);
}

/** The plan as `--check` judges it. No clone comes with the ignored outputs, and xcaf.sum stands for them until an apply. */
export function withoutUnwritten(
  plan: Plan,
  workspace: Workspace,
  snapshot: Snapshot,
): { plan: Plan; notices: Diagnostic[] } {
  if (!wantsList(workspace) || !isOwnFolder(workspace, snapshot)) return { plan, notices: [] };
  const isIgnored = keptOutOfGit(workspace, workspace.root);
  const isAppliedHere = (target: string) => getOwn(snapshot.records.state.targets, target) !== undefined;
  const isUnwritten = ({ action, real, targets }: Step) =>
    action === "create" && !targets.some(isAppliedHere) && isIgnored(real);
  const unwritten = plan.steps.filter(isUnwritten);
  return {
    plan: { ...plan, steps: plan.steps.filter((step) => !isUnwritten(step)) },
    notices:
      unwritten.length > 0 ? [gitignoreProblems.IGNORED_OUTPUTS_UNWRITTEN(undefined, countOfOutputs(unwritten))] : [],
  };
}
