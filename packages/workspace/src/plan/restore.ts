// What only `clean` does: it hands back the user's own files and links.
import { workspaceProblems } from "../diagnostics/problems.js";
import type { State } from "../records/formats.js";
import { originalPath } from "../records/paths.js";
import type { FileRecords } from "./file-records.js";
import { contentsOf } from "./identify.js";
import { withKeptBlocks } from "./kept-blocks.js";
import { ofOthers, type PlanInput, type WorkingPlan } from "./types.js";

/** Whether nothing but xcaf's own output, or other tools' blocks, will be at `real`. */
function isFree(real: string, input: PlanInput, records: FileRecords, plan: WorkingPlan): boolean {
  const found = input.disk.inspect(real);
  const step = plan.steps.get(real);
  if (found.real !== real) return false;
  if (found.kind === "missing" || step?.action === "delete" || step?.leavesBlocks) return true;
  const behindLink = records.identify(real, found)?.record;
  if (behindLink) return !behindLink.adopted && ofOthers(behindLink.targets, input).length === 0;
  return Boolean(found.bytes?.length) && contentsOf(real, found.bytes as Buffer, {}).own.length === 0;
}

/** Whether the baseline has moved on since the file was set aside. After a mere switch it has not. */
function isOutOfDate(real: string, { rendered }: State["originals"][string], { inherited: [sum] }: PlanInput): boolean {
  const inBaseline = Object.entries(sum?.files ?? {}).find(([path, record]) => (record.real ?? path) === real);
  return inBaseline?.[1].rendered !== rendered;
}

function restoreFile(
  real: string,
  original: State["originals"][string],
  input: PlanInput,
  records: FileRecords,
  plan: WorkingPlan,
): void {
  const { targets, adopted, executable } = original;
  const keptAt = originalPath(real, adopted);
  const bytes = input.disk.inspect(keptAt).bytes;
  if (!bytes) return;
  const found = input.disk.inspect(real);
  const { bytes: before, mode = executable ? 0o777 : undefined } = found;
  if (isFree(real, input, records, plan)) {
    const contents = before && (records.identify(real, found) ?? contentsOf(real, before, {}));
    // Planning the removal has already noted the blocks as displaced.
    const after = withKeptBlocks(real, bytes, contents, {
      ...plan,
      next: { ...plan.next, displaced: input.local[0]?.displaced },
    });
    const { forced } = plan.steps.get(real) ?? {};
    const action = before ? "update" : "create";
    plan.steps.set(real, { action, path: real, real, targets, sources: [], before, after, mode, forced });
    if (isOutOfDate(real, original, input))
      plan.diagnostics.push(workspaceProblems.ORIGINAL_RESTORED({ file: real }, real));
  } else if (!before?.equals(bytes)) {
    const why = `it is your earlier ${real}, whose place is taken`;
    plan.diagnostics.push(workspaceProblems.FILE_KEPT({ file: keptAt }, keptAt, why));
    return;
  }
  plan.restoredOriginals.push(keptAt);
}

/** Puts back the files and links that were set aside, wherever nothing else now stands. */
export function planRestorations(input: PlanInput, records: FileRecords, plan: WorkingPlan): void {
  for (const [real, original] of Object.entries(plan.next.originals)) {
    if (ofOthers(original.targets, input).length > 0) continue;
    delete plan.next.originals[real];
    restoreFile(real, original, input, records, plan);
  }
  for (const [path, { to, targets, stub: isStub }] of Object.entries(plan.next.links)) {
    if (ofOthers(targets, input).length > 0) continue;
    const { kind, real, link } = input.disk.inspect(path);
    delete plan.next.links[path];
    if (kind === "missing" && !link)
      plan.steps.set(real, { action: "create", path, real, link: to, isStub, targets, sources: [] });
  }
}
