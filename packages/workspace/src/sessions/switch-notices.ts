// What a switch of the whole checkout means for git.
import type { Diagnostic } from "@xcaf/core";
import { canonical, getOwn, unique } from "@xcaf/core/internal";
import { scopeProblems } from "../diagnostics/scopes.js";
import { keptOutOfGit } from "../git/ignore.js";
import { findRepository } from "../git/repository.js";
import { versionOf } from "../plan/claim-records.js";
import type { Ownership, State } from "../records/formats.js";
import type { History } from "../records/history.js";
import type { Workspace } from "../sources/open.js";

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
