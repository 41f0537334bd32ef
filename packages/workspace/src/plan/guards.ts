import { folderOf, outputPathFault, unique } from "@xcaf/core/internal";
import type { Found } from "../disk.js";
import { workspaceProblems } from "../problems.js";
import type { Draft, Situation } from "./types.js";

/** Reports a path that links take where xcaf must not write, or that holds something other than a file. */
export function isOffLimits(path: string, found: Found, draft: Draft): boolean {
  const isOutside = found.kind === "outside" || outputPathFault(found.real);
  if (isOutside) draft.diagnostics.push(workspaceProblems.LEADS_OUTSIDE({ file: path }, path, found.real));
  else if (found.kind === "special")
    draft.diagnostics.push(workspaceProblems.PATH_BLOCKED({ file: path }, path, "it is not a plain file"));
  return Boolean(isOutside) || found.kind === "special";
}

/** A file cannot take a folder's place, or the reverse, unless all that stands there is being deleted anyway. */
export function clearTheWay({ disk }: Situation, draft: Draft): void {
  for (const { action, path, real } of draft.steps.values()) {
    const { kind, blocker } = disk.inspect(real);
    if (action !== "create" || (kind !== "folder" && !blocker)) continue;
    const obstacles = (blocker ? [blocker] : disk.filesBelow(real)).map((file) => draft.steps.get(file));
    if (obstacles.length > 0 && obstacles.every((step) => step?.action === "delete")) {
      for (const step of obstacles) if (step) step.early = true;
    } else {
      const why = blocker ? `${blocker} is not a folder` : "a folder stands in its place";
      draft.diagnostics.push(workspaceProblems.PATH_BLOCKED({ file: path }, path, why));
    }
  }
}

/** Notes which folders the plan vacates, and which empty ones it moves into: those are the user's, and stay. */
export function trackFolders({ disk }: Situation, draft: Draft): void {
  const entered = new Set<string>();
  for (const { action, real } of draft.steps.values()) {
    if (action === "delete") draft.vacated.add(folderOf(real));
    if (action === "create") for (let folder = folderOf(real); folder; folder = folderOf(folder)) entered.add(folder);
  }
  const found = [...entered].filter((folder) => disk.isEmptyFolder(folder) && !draft.vacated.has(folder));
  draft.next.foundEmpty = unique([...draft.next.foundEmpty, ...found]).sort();
}
