// With `extends: global`, the outputs depend on sources that each teammate keeps for themselves.
import type { Diagnostic } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import { git } from "../git/repository.js";
import type { Plan } from "../plan/plan.js";
import type { Step } from "../plan/types.js";
import type { Records } from "../records/read.js";
import { GLOBAL_PREFIX, type Workspace } from "../sources/open.js";
import { wordsLost } from "../text/words.js";

/** Whether xcaf.sum has a version of an output that this machine did not write. */
function isTeammates(path: string, { sum, state }: Records): boolean {
  const committed = getOwn(sum?.files, path);
  if (committed) return getOwn(state.files, path)?.rendered !== committed.rendered;
  const own = new Set(getOwn(state.sharedFiles, path)?.claims.map(({ hash }) => hash));
  return getOwn(sum?.sharedFiles, path)?.claims.some(({ hash }) => !own.has(hash)) ?? false;
}

const losesText = ({ before = Buffer.of(), after = Buffer.of() }: Step) =>
  wordsLost(`${bufferOf(before)}`, `${bufferOf(after)}`) > 0;

function hasCommittedSources(workspace: Workspace): boolean {
  const manifests = workspace.sources.map(({ path }) => path).filter((path) => !path.startsWith("xcaf/"));
  return git(workspace, workspace.root, ["status", "--porcelain", "--", "xcaf", ...manifests])?.length === 0;
}

/**
 * Refuses a baseline that takes text out of a teammate's outputs though the project's sources are as committed. The
 * text then came from global sources that this user lacks.
 */
export function checkGlobalBase(workspace: Workspace, { records }: Snapshot, { steps }: Plan): Diagnostic[] {
  const { layers, manifest } = workspace.project;
  if (!layers.some(({ prefix }) => prefix === GLOBAL_PREFIX)) return [];
  const shrinking = steps.filter((step) => isTeammates(step.path, records) && losesText(step)).map(({ path }) => path);
  if (shrinking.length === 0 || !hasCommittedSources(workspace)) return [];
  return [workspaceProblems.BASE_DIFFERS(manifest.origin?.at(["extends"]), shrinking)];
}
