import { planApply } from "../build/plan-apply.js";
import { Transaction } from "../commit/transaction.js";
import { stopOnErrors } from "../diagnostics/problems.js";
import { OWN_FOLDER_PATHS } from "../records/paths.js";
import { readProjectRecords } from "../records/read.js";
import type { BuildOptions } from "../request/request.js";
import type { Workspace } from "../sources/open.js";

/**
 * Compiles the workspace's sources into a new checkout of its repository. Outputs that were committed there are
 * xcaf's, so those that the blueprint lacks go. xcaf.sum stays as it is. Returns the real paths that have changed.
 */
export async function applyInCheckout(workspace: Workspace, folder: string, options: BuildOptions): Promise<string[]> {
  const { state, sum } = readProjectRecords(workspace);
  const request = { ...options, force: true, inherited: [state, ...(sum ? [sum] : [])] };
  const transaction = new Transaction(
    workspace,
    folder,
    (snapshot) => planApply(workspace, snapshot, request),
    OWN_FOLDER_PATHS,
  );
  const { diagnostics, plan } = (await transaction.run({ backUpAll: false })).result;
  stopOnErrors(diagnostics);
  return plan?.steps.map(({ real }) => real) ?? [];
}
