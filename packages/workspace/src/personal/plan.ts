// Adds to a plan what keeps the personal sources and their outputs out of git.
import type { Diagnostic } from "@xcaf/core";
import { getOwn, PERSONAL_FOLDER, personalProblems, unique } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { type ExcludeList, openExcludeList } from "../git/exclude-list.js";
import { trackedFiles } from "../git/history.js";
import type { Plan, RecordWrite } from "../plan/plan.js";
import { localStates } from "../records/history.js";
import type { Workspace } from "../sources/open.js";

const IGNORE_FILE = `${PERSONAL_FOLDER}/.gitignore`;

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
  const { fs, root, personal: folder } = workspace;
  const { records, disk, outputRoot } = snapshot;
  const list = openExcludeList(fs, outputRoot);
  const { personal: keys = [], files } = plan.next;
  const own = keys.map((key) => getOwn(files, key)?.real ?? key);
  const hasFolder = folder !== undefined && outputRoot === root;
  const ignoreFile = hasFolder && disk.inspect(IGNORE_FILE);
  const writes: RecordWrite[] =
    ignoreFile && !ignoreFile.bytes ? [{ path: IGNORE_FILE, real: ignoreFile.real, text: "*\n" }] : [];
  // A link to the folder, or a .gitignore with the user's own rules, would still show in git.
  const isShown =
    ignoreFile && (ignoreFile.real !== IGNORE_FILE || (ignoreFile.bytes && `${ignoreFile.bytes}`.trim() !== "*"));

  const wanted =
    list &&
    unique([...own, ...leftBehind(list, plan, workspace, snapshot), ...(isShown ? [PERSONAL_FOLDER] : [])]).sort();
  const isStale = list && wanted && !list.isCurrent(wanted) && list.isWritable();
  const earlier = localStates(records).flatMap(({ personal = [] }) => personal);
  return {
    ...plan,
    relayWrites: [...plan.relayWrites, ...writes],
    excludes: isStale ? { meanwhile: unique([...list.paths, ...wanted]).sort(), afterwards: wanted } : undefined,
    hasWork: plan.hasWork || writes.length > 0 || Boolean(isStale),
    diagnostics: [
      ...plan.diagnostics.map((found) => withPersonalRemedy(found, [...keys, ...earlier])),
      ...notices(plan, own, list),
    ],
  };
}
