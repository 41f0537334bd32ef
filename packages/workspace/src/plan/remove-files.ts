import { fileNameOf, folderOf, joinPath, own } from "@xcaf/core/internal";
import { hashOf } from "../content.js";
import type { Found } from "../disk.js";
import { workspaceProblems } from "../problems.js";
import type { FileRecord } from "../records/formats.js";
import { originalPath } from "../records/read.js";
import type { FileRecords } from "./file-records.js";
import { type Draft, ofOthers, ofTargets, type Situation } from "./types.js";
import { setAside, wasPresent } from "./write-files.js";

interface Obsolete {
  path: string;
  record: FileRecord;
  found: Found;
  /** False for a file that only xcaf.sum lists, and that this machine has since switched away from. */
  expected: boolean;
}

const keep = (path: string, why: string, draft: Draft) =>
  draft.diagnostics.push(workspaceProblems.FILE_KEPT({ file: path }, path, why));

/** A delete never follows a link. The link goes instead, so that the runtime stops loading the text. */
function planUnlink({ path, record, found }: Obsolete, to: string, { disk, cleaning }: Situation, draft: Draft): void {
  const { real } = found;
  if (draft.steps.get(real)?.action === "delete" || (cleaning && (record.adopted || own(draft.next.originals, real))))
    return;
  keep(real, `xcaf wrote it through the link ${path}, and never deletes through one`, draft);
  if (cleaning) return;
  const link = joinPath(disk.inspect(folderOf(path)).real, fileNameOf(path));
  draft.next.links[path] = { ...record, to, real };
  draft.steps.set(link, { action: "delete", path, real: link, link: to, targets: record.targets, sources: [] });
}

function planDelete(
  { path, record, found, expected }: Obsolete,
  situation: Situation,
  records: FileRecords,
  draft: Draft,
): void {
  const { force, cleaning } = situation;
  const { real, bytes: before } = found;
  const { targets } = record;
  const known = records.describing(path, found);
  const isUsers = before && known?.adopted && known.adopted === hashOf(before);
  if (isUsers && cleaning) return;
  if (!known) {
    if (!expected) return;
    if (!record.editable) draft.drift.push({ kind: "edited", path, targets });
    if (record.editable && !cleaning) return;
    if (!force) {
      if (cleaning) keep(path, "it was edited after xcaf wrote it", draft);
      else
        draft.diagnostics.push(
          workspaceProblems.FILE_EDITED({ file: path }, `${path}, which is due to be removed,`, []),
        );
      return;
    }
  }
  const keepAt = setAside(real, isUsers ? known : undefined, draft);
  draft.steps.set(real, {
    action: "delete",
    path,
    real,
    targets,
    sources: [],
    before,
    keepAt,
    forced: !known || undefined,
  });
}

/** Plans the removal of recorded files that the build no longer has. `reached` holds the real paths that it does have. */
export function planRemovals(
  situation: Situation,
  records: FileRecords,
  reached: Map<string, Found>,
  draft: Draft,
): void {
  const wanted = new Set(
    situation.build.files.filter(({ targets }) => ofTargets(targets, situation).length > 0).map(({ path }) => path),
  );
  const byFoldedName = new Map([...reached].map(([real, found]) => [real.toLowerCase(), found]));
  const obsolete: Obsolete[] = [];
  for (const [path, all] of records.byPath) {
    const mine = all.find(({ record }) => ofTargets(record.targets, situation).length > 0);
    if (!mine || wanted.has(path)) continue;
    const others = ofOthers(all[0].record.targets, situation);
    if (others.length > 0 && wasPresent(path, situation, records)) {
      if (own(draft.next.files, path)) draft.next.files[path] = { ...all[0].record, targets: others };
      continue;
    }
    delete draft.next.files[path];
    const found = situation.disk.inspect(path);
    // Where case does not count, a file that was renamed only in case is still the same file.
    const isStillWanted =
      reached.has(found.real) || (found.inode && byFoldedName.get(found.real.toLowerCase())?.inode === found.inode);
    if (!isStillWanted)
      obsolete.push({ path, record: mine.record, found, expected: wasPresent(path, situation, records) });
  }

  // Links come last, once it is known whether the file behind each is going too.
  for (const each of obsolete.sort((a, b) => Number(!!a.found.link) - Number(!!b.found.link))) {
    const { path, record, found, expected } = each;
    if (found.kind === "missing" || found.kind === "blocked") {
      if (expected) draft.vacated.add(folderOf(found.real));
    } else if (found.kind !== "file" || found.real !== (record.real ?? path)) {
      if (expected) keep(path, "a link or a folder has taken its place", draft);
    } else if (found.link) planUnlink(each, found.link, situation, draft);
    else planDelete(each, situation, records, draft);
  }
}

/** Puts back the files and links that were set aside, wherever nothing else now stands. */
export function planRestorations(situation: Situation, records: FileRecords, draft: Draft): void {
  const { disk } = situation;
  const isFree = (real: string) => {
    const found = disk.inspect(real);
    if (found.kind === "missing" || draft.steps.get(real)?.action === "delete") return true;
    const behindLink = records.describing(real, found);
    return behindLink && !behindLink.adopted && ofOthers(behindLink.targets, situation).length === 0;
  };
  for (const [real, { targets, adopted, executable }] of Object.entries(draft.next.originals)) {
    if (ofOthers(targets, situation).length > 0) continue;
    const keptAt = originalPath(real, adopted);
    const after = disk.inspect(keptAt).bytes;
    const { bytes: before, mode = executable ? 0o777 : undefined, real: actual } = disk.inspect(real);
    delete draft.next.originals[real];
    if (!after) continue;
    if (actual === real && isFree(real)) {
      const { forced } = draft.steps.get(real) ?? {};
      draft.steps.set(real, {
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
      keep(keptAt, `it is your earlier ${real}, whose place is taken`, draft);
      continue;
    }
    draft.spent.push(keptAt);
  }
  for (const [path, { to, targets }] of Object.entries(draft.next.links)) {
    if (ofOthers(targets, situation).length > 0) continue;
    const { kind, real, link } = disk.inspect(path);
    delete draft.next.links[path];
    if (kind === "missing" && !link)
      draft.steps.set(real, { action: "create", path, real, link: to, targets, sources: [] });
  }
}
