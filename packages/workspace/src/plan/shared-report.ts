import type { SharedFormat } from "@xcaf/core";
import { canonical, unique, uniqueBy } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { PathInfo } from "../disk/disk.js";
import type { ClaimRecord } from "../records/formats.js";
import { versionOf } from "./claim-records.js";
import type { EditedClaims } from "./claims.js";
import type { Drift, PlanInput, WorkingPlan } from "./types.js";

interface EditedFile {
  path: string;
  format: SharedFormat;
  targets: string[];
  found: PathInfo;
  finalText: string | undefined;
}

function driftOf({ clashes, missing }: EditedClaims, { bytes }: PathInfo): Drift["kind"] | undefined {
  if (clashes.some(({ edited }) => edited)) return "edited";
  if (missing.length > 0) return bytes ? "edited" : "missing";
  return undefined;
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ""));
    return true;
  } catch {
    return false;
  }
}

const keysOf = (claims: ClaimRecord[]) => unique(claims.map(({ key }) => `"${key.join(".")}"`)).join(", ");

/** Adds the drift and the diagnostics of one shared file's edit to the plan. */
export function reportClaims(file: EditedFile, edit: EditedClaims, input: PlanInput, plan: WorkingPlan): void {
  const { path, format, targets, found, finalText } = file;
  const { force, cleaning, inherited } = input;
  const at = { file: path };
  const drift = driftOf(edit, found);
  if (drift) plan.drift.push({ kind: drift, path, targets });

  for (const { key, edited } of force ? [] : uniqueBy(edit.clashes, (clash) => canonical(clash.key))) {
    const what = `"${key.join(".")}" in ${path}`;
    if (cleaning) plan.diagnostics.push(workspaceProblems.FILE_KEPT(at, what, "it was edited after xcaf wrote it"));
    else plan.diagnostics.push(workspaceProblems[edited ? "FILE_EDITED" : "FILE_FOREIGN"](at, what));
  }
  if (edit.outlasting.length > 0) {
    const why = "you had written it there before a source had it, and it was never imported";
    plan.diagnostics.push(workspaceProblems.FILE_KEPT(at, `A value of ${keysOf(edit.outlasting)} in ${path}`, why));
  }

  // After a mere switch, the baseline still has the values that a clean puts back.
  const inBaseline = new Set(inherited[0]?.sharedFiles[found.real]?.claims.map(versionOf));
  const outOfDate = edit.restored.filter((claim) => !inBaseline.has(versionOf(claim)));
  if (outOfDate.length > 0)
    plan.diagnostics.push(workspaceProblems.ORIGINAL_RESTORED(at, `${keysOf(outOfDate)} in ${path}`));

  const needsStrictJson = ["json", "json-escaped"].includes(format) && edit.records.length > 0;
  if (needsStrictJson && finalText && !isStrictJson(finalText))
    plan.diagnostics.push(workspaceProblems.SHARED_FILE_NOT_STRICT(at, path));
}
