import { folderOf, outputPathFault, unique } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { PathInfo } from "../disk/disk.js";
import type { PlanInput, WorkingPlan } from "./types.js";

/** Reports a path that links take where xcaf must not write, or that holds something other than a file. */
export function isOffLimits(path: string, found: PathInfo, plan: WorkingPlan): boolean {
  const isOutside = found.kind === "outside" || outputPathFault(found.real);
  if (isOutside) plan.diagnostics.push(workspaceProblems.LEADS_OUTSIDE({ file: path }, path, found.real));
  else if (found.why) plan.diagnostics.push(workspaceProblems.PATH_BLOCKED({ file: path }, path, found.why));
  return Boolean(isOutside) || found.kind === "special";
}

/**
 * A file can take a folder's place, or the reverse, only if the plan deletes all that is there. Those deletions go
 * first.
 */
export function clearTheWay({ disk }: PlanInput, plan: WorkingPlan): void {
  for (const { action, path, real } of plan.steps.values()) {
    const { kind, blocker } = disk.inspect(real);
    if (action !== "create" || (kind !== "folder" && !blocker)) continue;
    const obstacles = (blocker ? [blocker] : disk.filesBelow(real)).map((file) => plan.steps.get(file));
    if (obstacles.length > 0 && obstacles.every((step) => step?.action === "delete")) {
      for (const step of obstacles) if (step) step.beforeWrites = true;
    } else {
      const why = blocker ? `${blocker} is not a folder` : "a folder stands in its place";
      plan.diagnostics.push(workspaceProblems.PATH_BLOCKED({ file: path }, path, why));
    }
  }
}

/**
 * Notes the folders that the plan may leave empty, and the empty ones that it writes into. The user made those, so they
 * stay.
 */
export function trackFolders({ disk }: PlanInput, plan: WorkingPlan): void {
  const entered = new Set<string>();
  for (const { action, real } of plan.steps.values()) {
    if (action === "delete") plan.emptiedFolders.add(folderOf(real));
    if (action === "create") for (let folder = folderOf(real); folder; folder = folderOf(folder)) entered.add(folder);
  }
  const found = [...entered].filter((folder) => disk.isEmptyFolder(folder) && !plan.emptiedFolders.has(folder));
  plan.next.foundEmpty = unique([...plan.next.foundEmpty, ...found]).sort();
}
