import { hasErrors } from "@xcaf/core/internal";
import { Transaction } from "../commit/transaction.js";
import { readDisk } from "../disk.js";
import { Stop } from "../problems.js";
import { readRecords, recordPaths } from "../records/read.js";
import type { Workspace } from "../sources/open.js";
import { type BuildOptions, prepare } from "./prepare.js";

/**
 * Compiles the workspace's sources into a new checkout of its repository. Outputs that were committed there are
 * xcaf's, so those that the blueprint lacks go. xcaf.sum stays as it is. Returns the real paths that have changed.
 */
export async function applyInCheckout(workspace: Workspace, folder: string, options: BuildOptions): Promise<string[]> {
  const { fs, root } = workspace;
  const { state, sum } = readRecords(readDisk(fs, root), recordPaths(root, root));
  const request = { ...options, force: true, inherited: [state, ...(sum ? [sum] : [])] };
  const transaction = new Transaction(
    workspace,
    folder,
    (reading) => prepare(workspace, reading, request),
    recordPaths(folder, folder),
  );
  const { diagnostics, plan } = (await transaction.run({ backUpAll: false })).result;
  if (hasErrors(diagnostics)) throw new Stop(...diagnostics.filter(({ severity }) => severity === "error"));
  return plan?.steps.map(({ real }) => real) ?? [];
}
