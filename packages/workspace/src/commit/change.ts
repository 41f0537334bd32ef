import type { Diagnostic } from "@xcaf/core";
import { hasErrors } from "@xcaf/core/internal";
import { diagnosticsOf } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { type HomeFolders, homeFoldersOf } from "../home/folders.js";
import { withRealPaths } from "../home/mounts.js";
import type { Plan } from "../plan/plan.js";
import type { Change } from "../plan/types.js";
import { type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";
import { asReported } from "../warnings/reported.js";
import type { CommitOptions } from "./commit.js";
import { outputRootOf, type Planned, type Snapshot, Transaction } from "./transaction.js";

export interface ChangeOptions extends WorkspaceOptions {
  /** Takes the project's place as the root of all output. From `cwd`. */
  outputDir?: string;
  dryRun?: boolean;
  /** Replace or remove what xcaf did not write, after backing it up. */
  force?: boolean;
  /** Back up every file that changes. */
  backup?: boolean;
  /** Asked before anything is written, if any output would change. */
  confirm?(changes: Change[]): Promise<boolean>;
}

export interface ChangeResult {
  ok: boolean;
  /** The state that the outputs are in. After `partly-changed`, a plain apply finishes the job. */
  files: "unchanged" | "changed" | "partly-changed";
  declined: boolean;
  /** What was done or, in a dry run or after "no", what would be. */
  changes: Change[];
  /** The folder that holds the backup, if one was made. */
  backup?: string;
  diagnostics: Diagnostic[];
}

export const changesOf = (plan: Plan | undefined): Change[] =>
  (plan?.steps ?? []).map(({ action, path, targets, sources, before, after, forced }) => ({
    action,
    path,
    targets,
    sources,
    before,
    after,
    forced,
  }));

export function failedChange(error: unknown, { touched, backup }: CommitOptions["progress"]): ChangeResult {
  const files = touched ? "partly-changed" : "unchanged";
  return { ok: false, files, declined: false, changes: [], backup, diagnostics: diagnosticsOf(error) };
}

/** Runs a command that changes outputs. It reports every expected failure in its result, and throws for none. */
export async function runChange<T extends Planned>(
  options: ChangeOptions & OpenOptions,
  planner: (workspace: Workspace, snapshot: Snapshot) => Promise<T>,
): Promise<{ summary: ChangeResult; planned?: T }> {
  let transaction: Transaction<T> | undefined;
  let folders: HomeFolders | undefined;
  const shown = <Value>(value: Value) => withRealPaths(value, folders);
  try {
    const workspace = await openWorkspace({ ...options, willWrite: !options.dryRun });
    folders = await homeFoldersOf(workspace);
    transaction = new Transaction(workspace, outputRootOf(workspace, options.outputDir), (snapshot) =>
      planner(workspace, snapshot),
    );
    const { confirm, backup = false } = options;
    const {
      result: planned,
      committed,
      declined = false,
    } = options.dryRun
      ? { ...(await transaction.preview()), committed: false, declined: false }
      : await transaction.run({
          backUpAll: backup,
          confirm: confirm && (({ plan }) => confirm(shown(changesOf(plan)))),
        });
    const { plan } = planned;
    const diagnostics = asReported(shown(planned.diagnostics), workspace);
    const ok = !hasErrors(diagnostics);
    const files = committed && plan?.steps.length ? "changed" : "unchanged";
    const changes = ok || options.dryRun ? shown(changesOf(plan)) : [];
    return { planned, summary: { ok, files, declined, changes, backup: transaction.progress.backup, diagnostics } };
  } catch (error) {
    const failed = failedChange(error, transaction?.progress ?? {});
    return { summary: { ...failed, diagnostics: shown(failed.diagnostics) } };
  }
}
