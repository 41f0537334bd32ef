// Adds to a plan what keeps the personal outputs out of git.
import type { Diagnostic } from "@xcaf/core";
import { getOwn, PERSONAL_FOLDER, personalProblems, unique } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { type ExcludeList, openExcludeList } from "../git/exclude-list.js";
import { trackedFiles } from "../git/history.js";
import type { Plan } from "../plan/plan.js";
import { localStates } from "../records/history.js";
import type { Workspace } from "../sources/open.js";

/** Listed files that xcaf lets go of and leaves on disk, such as an edited one. They may still hold personal text. */
function leftBehind(list: ExcludeList, { next, steps }: Plan, { fs, env }: Workspace, snapshot: Snapshot): string[] {
  const { records, disk, outputRoot } = snapshot;
  const isAccountedFor = (path: string) =>
    getOwn(next.files, path) ??
    [next, ...localStates(records)].find(({ sharedFiles }) => getOwn(sharedFiles, path)) ??
    steps.find(({ real }) => real === path);
  const left = list.paths.filter((path) => disk.inspect(path).kind === "file" && !isAccountedFor(path));
  const tracked = left.length > 0 ? trackedFiles({ fs, env, root: outputRoot }) : [];
  return left.filter((path) => !tracked.includes(path));
}

/** The usual advice is `xcaf import`, which would put the text in the team's sources. */
function withPersonalRemedy(found: Diagnostic, personal: string[]): Diagnostic {
  if (!["FILE_EDITED", "FILE_FOREIGN"].includes(found.code) || !personal.includes(found.file ?? "")) return found;
  const remedy = `It is a personal output. Copy what you want to keep into its source in ${PERSONAL_FOLDER}/, and run again with --force, which backs it up.`;
  return { ...found, remedy };
}

function notices({ steps }: Plan, own: string[], list: ExcludeList | undefined): Diagnostic[] {
  const created = steps.filter(({ action }) => action === "create").map(({ real }) => real);
  const unmarked = list ? [] : created.filter((path) => own.includes(path));
  const hidden = created.filter((path) => list?.ofOtherWorktrees.includes(path) && !own.includes(path));
  return [
    ...(unmarked.length > 0 ? [personalProblems.PERSONAL_WITHOUT_GIT(undefined, unmarked)] : []),
    ...hidden.map((path) => personalProblems.PERSONAL_IN_OTHER_WORKTREE({ file: path }, path)),
  ];
}

export function keepOutOfGit(plan: Plan, workspace: Workspace, snapshot: Snapshot): Plan {
  const list = openExcludeList(workspace.fs, snapshot.outputRoot);
  const { personal: keys = [], files } = plan.next;
  const own = keys.map((key) => getOwn(files, key)?.real ?? key);
  const wanted = list && unique([...own, ...leftBehind(list, plan, workspace, snapshot)]).sort();
  const isStale = list && wanted && !list.isCurrent(wanted) && list.isWritable();
  const earlier = localStates(snapshot.records).flatMap(({ personal = [] }) => personal);
  return {
    ...plan,
    excludes: isStale ? { meanwhile: unique([...list.paths, ...wanted]).sort(), afterwards: wanted } : undefined,
    hasWork: plan.hasWork || Boolean(isStale),
    diagnostics: [
      ...plan.diagnostics.map((found) => withPersonalRemedy(found, [...keys, ...earlier])),
      ...notices(plan, own, list),
    ],
  };
}
