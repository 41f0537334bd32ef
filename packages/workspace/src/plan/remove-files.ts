import { fileNameOf, folderOf, getOwn, joinPath } from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import type { FileRecords } from "./file-records.js";
import { classifyObsolete, isExpected } from "./file-state.js";
import { withKeptBlocks } from "./kept-blocks.js";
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
  if (plan.steps.has(real) || (cleaning && (record.adopted || getOwn(plan.next.originals, real)))) return;
  keep(real, `xcaf wrote it through the link ${path}, and never deletes through one`, plan);
  if (cleaning) return;
  const link = joinPath(disk.inspect(folderOf(path)).real, fileNameOf(path));
  const isStub = found.stub ? true : undefined;
  plan.next.links[path] = { ...record, to, real, stub: isStub };
  plan.steps.set(link, { action: "delete", path, real: link, link: to, isStub, targets: record.targets, sources: [] });
}

function planDelete(
  { path, record, found }: Obsolete,
  { state, contents }: ReturnType<typeof classifyObsolete>,
  { force, cleaning }: PlanInput,
  plan: WorkingPlan,
): void {
  const { real, bytes: before, mode } = found;
  const { targets } = record;
  function remove(extra?: Partial<Step>): void {
    const step = { path, real, targets, sources: [], before, ...extra };
    // Other tools' blocks stay behind, as all that the file holds.
    const after = contents.blocks.length > 0 ? withKeptBlocks(real, "", contents, plan) : undefined;
    if (!after) plan.steps.set(real, { ...step, action: "delete" });
    else if (contents.own.length > 0)
      plan.steps.set(real, { ...step, action: "update", after, mode, leavesBlocks: true });
  }
  switch (state.kind) {
    case "ours":
      remove();
      break;
    case "adopted":
      if (!cleaning) remove({ original: setAside(real, state.record, contents.own, plan) });
      break;
    case "edited":
      if (!record.editable) plan.unexplained.push(path);
      if (!record.editable) plan.drift.push({ kind: "edited", path, targets });
      if (record.editable && !cleaning) break;
      if (force) remove({ forced: true });
      else if (cleaning) keep(path, "it was edited after xcaf wrote it", plan);
      else plan.diagnostics.push(workspaceProblems.FILE_EDITED({ file: path }, `${path}, which is due to be removed,`));
      break;
    case "foreign":
      if (contents.own.length > 0) plan.unexplained.push(path);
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
    const found = records.inspect(path);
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
      if (expected) keep(path, found.why ?? "a link or a folder has taken its place", plan);
    } else if (found.link) planUnlink(each, found.link, input, plan);
    else planDelete(each, classifyObsolete(path, found, input, records), input, plan);
  }
}
