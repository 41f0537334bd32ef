// Where the list of outputs does not have the effect that the user expects.
import type { Adapter, Diagnostic } from "@xcaf/core";
import { foldersOf, globMatcher, labelOf, unique } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { gitignoreProblems } from "../diagnostics/gitignore.js";
import { trackedFiles } from "../git/history.js";
import { EVERY_FILE, gitignoreTest } from "../git/ignore.js";
import type { Plan } from "../plan/plan.js";
import type { Workspace } from "../sources/open.js";
import { GITIGNORE, recordedPaths } from "./plan.js";

export const countOfOutputs = ({ length }: unknown[]): string => `${length} output${length === 1 ? "" : "s"}`;

const asShellWord = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command that untracks `outputs` and nothing else. It names a folder where git tracks no other file in it. */
function untrackCommand(outputs: string[], tracked: Set<string>): string {
  const leaving = new Set(outputs);
  const foldersInUse = new Set([...tracked].filter((path) => !leaving.has(path)).flatMap(foldersOf));
  const named = unique(outputs.map((path) => foldersOf(path).findLast((folder) => !foldersInUse.has(folder)) ?? path));
  return `git --literal-pathspecs rm -r --cached -- ${named.map(asShellWord).join(" ")}`;
}

function skippedBy(adapter: Adapter, ignored: string[]): Diagnostic[] {
  const { skipsIgnored } = adapter.layout;
  if (!skipsIgnored) return [];
  const isSkipped = globMatcher(skipsIgnored.paths);
  const example = ignored.find((path) => isSkipped(path));
  if (!example) return [];
  const skipped = gitignoreProblems.IGNORED_OUTPUT_SKIPPED(
    { file: GITIGNORE },
    labelOf(adapter),
    skipsIgnored.how,
    example,
  );
  return [{ ...skipped, target: adapter.id }];
}

export function listNotices(
  plan: Plan,
  listed: string[],
  adapters: Adapter[],
  workspace: Workspace,
  { disk, records }: Snapshot,
): Diagnostic[] {
  // The list may not be on disk yet, so one rule for every file stands in for it. The user's `!` lines outrank both.
  const staysIgnored = gitignoreTest(workspace.fs, workspace.root, [EVERY_FILE]);
  const ignored = listed.filter((path) => staysIgnored(path));
  const tracked = new Set(trackedFiles(workspace));
  const written = recordedPaths([plan.next]);
  const outputs = new Set([...written, ...recordedPaths([records.sum]), ...plan.steps.map(({ real }) => real)]);
  const stillTracked = ignored.filter((path) => tracked.has(path) && written.has(path));
  const usersOwn = ignored.filter(
    (path) =>
      !outputs.has(path) &&
      !tracked.has(path) &&
      !plan.unexplained.includes(path) &&
      disk.inspect(path).kind === "file",
  );
  const command = untrackCommand(stillTracked, tracked);
  return [
    ...(stillTracked.length > 0
      ? [gitignoreProblems.OUTPUTS_TRACKED({ file: GITIGNORE }, countOfOutputs(stillTracked), command)]
      : []),
    ...usersOwn.map((path) => gitignoreProblems.OWN_FILE_IGNORED({ file: path }, path)),
    ...adapters.flatMap((adapter) => skippedBy(adapter, ignored)),
  ];
}
