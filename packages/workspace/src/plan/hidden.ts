import type { Adapter, Diagnostic } from "@xcaf/core";
import { fileNameOf, folderOf, hiderOf, joinPath, own, readerOf, unique } from "@xcaf/core/internal";
import type { Disk } from "../disk.js";
import { workspaceProblems } from "../problems.js";
import type { Plan } from "./plan.js";

/** Where a runtime reads one file only in another's absence, an output and a file of the user's can hide each other. */
export function hiddenFiles({ id, label = id, layout }: Adapter, { next, steps }: Plan, disk: Disk): Diagnostic[] {
  const fallbacks = layout.loads.filter(({ unless }) => unless).flatMap(({ path }) => [path].flat().map(fileNameOf));
  if (fallbacks.length === 0) return [];
  const loadOf = readerOf(layout);
  const changed = new Map(steps.map((step) => [step.path, step]));
  const isUsers = (path: string) => {
    const { kind, real } = disk.inspect(path);
    return kind === "file" && !own(next.files, path) && !own(next.files, real) && !changed.has(path);
  };
  const warning = (hidden: string, hider: string | undefined) =>
    hider ? [workspaceProblems.FILE_HIDDEN({ file: hidden }, label, hidden, hider)] : [];

  const mine = Object.keys(next.files).filter((path) => next.files[path]?.targets.includes(id));
  const created = steps.filter(({ action }) => action === "create");
  const beside = unique(created.flatMap(({ path }) => fallbacks.map((name) => joinPath(folderOf(path), name))));
  /** A file that imports the other hides nothing. */
  const newlyHides = (hidden: string) => (path: string) => {
    const { action, after = "" } = changed.get(path) ?? {};
    return action === "create" && !Buffer.from(after).includes(`@${fileNameOf(hidden)}`);
  };
  return [
    ...mine.flatMap((path) => warning(path, hiderOf(path, loadOf(path), isUsers))),
    ...beside
      .filter((path) => loadOf(path) && isUsers(path) && !hiderOf(path, loadOf(path), isUsers))
      .flatMap((path) => warning(path, hiderOf(path, loadOf(path), newlyHides(path)))),
  ];
}
