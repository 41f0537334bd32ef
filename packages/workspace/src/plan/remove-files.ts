import { fileNameOf, folderOf, getOwn, joinPath } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import { originalPath } from "../records/read.js";
import type { FileRecords } from "./file-records.js";
import { classifyObsolete, isExpected, type ObsoleteState } from "./file-state.js";
import { setAside } from "./originals.js";
import { ofOthers, ofTargets, type PlanInput, type Step, type WorkingPlan } from "./types.js";

/** A recorded file that the build no longer has. */
interface Obsolete {
  path: string;
  record: FileRecord;
  found: PathInfo;
  /** False for a file that only xcaf.sum lists, and that this machine has since switched away from. */
  expected: boolean;
}

const keep = (path: string, why: string, plan: WorkingPlan) =>
  plan.diagnostics.push(workspaceProblems.FILE_KEPT({ file: path }, path, why));

/** A delete never follows a link. The link goes instead, so that the runtime stops loading the text. */
function planUnlink(
  { path, record, found }: Obsolete,
  to: string,
  { disk, cleaning }: PlanInput,
  plan: WorkingPlan,
): void {
  const { real } = found;
  if (plan.steps.get(real)?.action === "delete" || (cleaning && (record.adopted || getOwn(plan.next.originals, real))))
    return;
  keep(real, `xcaf wrote it through the link ${path}, and never deletes through one`, plan);
  if (cleaning) return;
  const link = joinPath(disk.inspect(folderOf(path)).real, fileNameOf(path));
  plan.next.links[path] = { ...record, to, real };
  plan.steps.set(link, { action: "delete", path, real: link, link: to, targets: record.targets, sources: [] });
}

function planDelete(
  { path, record, found }: Obsolete,
  state: ObsoleteState,
  { force, cleaning }: PlanInput,
  plan: WorkingPlan,
): void {
  const { real, bytes: before } = found;
  const { targets } = record;
  const remove = (extra?: Partial<Step>) =>
    plan.steps.set(real, { action: "delete", path, real, targets, sources: [], before, ...extra });
  switch (state.kind) {
    case "ours":
      remove();
      break;
    case "adopted":
      if (!cleaning) remove({ keepAt: setAside(real, state.record, plan) });
      break;
    case "edited":
      if (!record.editable) plan.drift.push({ kind: "edited", path, targets });
      if (record.editable && !cleaning) break;
      if (force) remove({ forced: true });
      else if (cleaning) keep(path, "it was edited after xcaf wrote it", plan);
      else
        plan.diagnostics.push(
          workspaceProblems.FILE_EDITED({ file: path }, `${path}, which is due to be removed,`, []),
        );
      break;
    case "foreign":
      break;
  }
}

/**
 * Plans the removal of recorded files that the build no longer has. `reached` holds the real paths that it does have.
 */
export function planRemovals(
  input: PlanInput,
  records: FileRecords,
  reached: Map<string, PathInfo>,
  plan: WorkingPlan,
): void {
  const wanted = new Set(
    input.build.files.filter(({ targets }) => ofTargets(targets, input).length > 0).map(({ path }) => path),
  );
  const byFoldedName = new Map([...reached].map(([real, found]) => [real.toLowerCase(), found]));
  const obsolete: Obsolete[] = [];
  for (const [path, all] of records.byPath) {
    const mine = all.find(({ record }) => ofTargets(record.targets, input).length > 0);
    if (!mine || wanted.has(path)) continue;
    const others = ofOthers(all[0].record.targets, input);
    if (others.length > 0 && isExpected(path, input, records)) {
      if (getOwn(plan.next.files, path)) plan.next.files[path] = { ...all[0].record, targets: others };
      continue;
    }
    delete plan.next.files[path];
    const found = input.disk.inspect(path);
    // On a case-insensitive disk, an output that was renamed only in case is still the same file.
    const isStillWanted =
      reached.has(found.real) || (found.inode && byFoldedName.get(found.real.toLowerCase())?.inode === found.inode);
    if (!isStillWanted) obsolete.push({ path, record: mine.record, found, expected: isExpected(path, input, records) });
  }

  // Links come last, once it is known whether the file behind each is going too.
  for (const each of obsolete.sort((a, b) => Number(!!a.found.link) - Number(!!b.found.link))) {
    const { path, record, found, expected } = each;
    if (found.kind === "missing" || found.kind === "blocked") {
      if (expected) plan.emptiedFolders.add(folderOf(found.real));
    } else if (found.kind !== "file" || found.real !== (record.real ?? path)) {
      if (expected) keep(path, "a link or a folder has taken its place", plan);
    } else if (found.link) planUnlink(each, found.link, input, plan);
    else planDelete(each, classifyObsolete(path, found, input, records), input, plan);
  }
}

/** Puts back the files and links that were set aside, wherever nothing else now stands. */
export function planRestorations(input: PlanInput, records: FileRecords, plan: WorkingPlan): void {
  const { disk } = input;
  const isFree = (real: string) => {
    const found = disk.inspect(real);
    if (found.kind === "missing" || plan.steps.get(real)?.action === "delete") return true;
    const behindLink = records.describing(real, found);
    return behindLink && !behindLink.adopted && ofOthers(behindLink.targets, input).length === 0;
  };
  for (const [real, { targets, adopted, executable }] of Object.entries(plan.next.originals)) {
    if (ofOthers(targets, input).length > 0) continue;
    const keptAt = originalPath(real, adopted);
    const after = disk.inspect(keptAt).bytes;
    const { bytes: before, mode = executable ? 0o777 : undefined, real: actual } = disk.inspect(real);
    delete plan.next.originals[real];
    if (!after) continue;
    if (actual === real && isFree(real)) {
      const { forced } = plan.steps.get(real) ?? {};
      plan.steps.set(real, {
        action: before ? "update" : "create",
        path: real,
        real,
        targets,
        sources: [],
        before,
        after,
        mode,
        forced,
      });
    } else if (!before?.equals(after)) {
      keep(keptAt, `it is your earlier ${real}, whose place is taken`, plan);
      continue;
    }
    plan.restoredOriginals.push(keptAt);
  }
  for (const [path, { to, targets }] of Object.entries(plan.next.links)) {
    if (ofOthers(targets, input).length > 0) continue;
    const { kind, real, link } = disk.inspect(path);
    delete plan.next.links[path];
    if (kind === "missing" && !link)
      plan.steps.set(real, { action: "create", path, real, link: to, targets, sources: [] });
  }
}
