// Adds to a plan what keeps the personal outputs out of git.
import type { Diagnostic } from "@xcaf/core";
import { getOwn, PERSONAL_FOLDER, personalProblems, unique } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { bufferOf } from "../disk/content.js";
import { type ExcludeList, openExcludeList } from "../git/exclude-list.js";
import { trackedFiles } from "../git/history.js";
import type { Plan } from "../plan/plan.js";
import { localStates } from "../records/history.js";
import type { Workspace } from "../sources/open.js";

/**
 * Listed files that xcaf made, and now lets go of and leaves on disk: an edited one, or settings that the runtime has
 * added to. They may still hold personal text.
 */
function leftBehind(list: ExcludeList, { next, steps }: Plan, { fs, env }: Workspace, snapshot: Snapshot): string[] {
  const { records, disk, outputRoot } = snapshot;
  function isLeft(path: string): boolean {
    if (disk.inspect(path).kind !== "file" || getOwn(next.files, path) || getOwn(next.sharedFiles, path)) return false;
    const step = steps.find(({ real }) => real === path);
    const [shared] = localStates(records).flatMap(({ sharedFiles }) => getOwn(sharedFiles, path) ?? []);
    return shared ? Boolean(shared.created) && step?.action !== "delete" : !step;
  }
  const left = list.paths.filter(isLeft);
  const tracked = left.length > 0 ? trackedFiles({ fs, env, root: outputRoot }) : [];
  return left.filter((path) => !tracked.includes(path));
}

/** git overwrites an ignored file when a commit brings one of that name, so a user's own is copied before it is listed. */
function usersFiles({ steps }: Plan, newlyListed: string[]): NonNullable<Plan["backUps"]> {
  return steps.flatMap(({ real, before }) =>
    before && newlyListed.includes(real) ? [{ real, bytes: bufferOf(before) }] : [],
  );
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
  const left = list ? leftBehind(list, plan, workspace, snapshot) : [];
  const wanted = list && unique([...own, ...left]).sort();
  const isStale = list && wanted && !list.isCurrent(wanted) && list.isWritable();
  const earlier = localStates(snapshot.records).flatMap(({ personal = [] }) => personal);
  const newlyListed = isStale ? own.filter((path) => !list.paths.includes(path)) : [];
  return {
    ...plan,
    backUps: [...(plan.backUps ?? []), ...usersFiles(plan, newlyListed)],
    excludes: isStale ? { meanwhile: unique([...list.paths, ...wanted]).sort(), afterwards: wanted } : undefined,
    hasWork: plan.hasWork || Boolean(isStale),
    diagnostics: [
      ...plan.diagnostics.map((found) => withPersonalRemedy(found, [...keys, ...earlier])),
      ...notices(plan, own, list),
      ...left.map((path) => personalProblems.PERSONAL_LEFT_BEHIND({ file: path }, path)),
    ],
  };
}
