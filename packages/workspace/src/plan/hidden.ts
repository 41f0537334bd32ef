import type { Adapter, Diagnostic } from "@xcaf/core";
import { fileNameOf, folderOf, getOwn, hidingFile, joinPath, loadMatcherOf, unique } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { Disk } from "../disk/disk.js";
import type { Plan } from "./plan.js";

/**
 * Some runtimes read one file only if another is absent. This warns where an output and a user's file hide each other.
 */
export function hiddenFiles({ id, label = id, layout }: Adapter, { next, steps }: Plan, disk: Disk): Diagnostic[] {
  const fallbacks = layout.loads.filter(({ unless }) => unless).flatMap(({ path }) => [path].flat().map(fileNameOf));
  if (fallbacks.length === 0) return [];
  const loadOf = loadMatcherOf(layout);
  const changed = new Map(steps.map((step) => [step.path, step]));
  const isUsers = (path: string) => {
    const { kind, real } = disk.inspect(path);
    return kind === "file" && !getOwn(next.files, path) && !getOwn(next.files, real) && !changed.has(path);
  };
  const warning = (hidden: string, hider: string | undefined) =>
    hider ? [workspaceProblems.FILE_HIDDEN({ file: hidden }, label, hidden, hider)] : [];

  const mine = Object.keys(next.files).filter((path) => next.files[path]?.targets.includes(id));
  const created = steps.filter(({ action }) => action === "create");
  const beside = unique(created.flatMap(({ path }) => fallbacks.map((name) => joinPath(folderOf(path), name))));
  // A new file that imports the hidden one with `@name` still brings its text in.
  const newlyHides = (hidden: string) => (path: string) => {
    const { action, after = "" } = changed.get(path) ?? {};
    // A personal file holds the text of the one that it hides.
    if (next.personal?.includes(path)) return false;
    return action === "create" && !Buffer.from(after).includes(`@${fileNameOf(hidden)}`);
  };
  return [
    ...mine.flatMap((path) => warning(path, hidingFile(path, loadOf(path), isUsers))),
    ...beside
      .filter((path) => loadOf(path) && isUsers(path) && !hidingFile(path, loadOf(path), isUsers))
      .flatMap((path) => warning(path, hidingFile(path, loadOf(path), newlyHides(path)))),
  ];
}
