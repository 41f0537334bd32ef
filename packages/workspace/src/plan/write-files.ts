import { posix } from "node:path";
import type { BuiltFile } from "@xcaf/core";
import { buildProblems, folderOf, isSameContent, joinPath, meansTheSame, own, unique } from "@xcaf/core/internal";
import { bufferOf, hashOf } from "../content.js";
import type { Found } from "../disk.js";
import { workspaceProblems } from "../problems.js";
import type { FileRecord } from "../records/formats.js";
import { originalPath } from "../records/read.js";
import type { FileRecords } from "./file-records.js";
import { isOffLimits } from "./guards.js";
import { isOnlyOurClaims } from "./shared-files.js";
import { type Draft, ofOthers, ofTargets, type Situation, type Step } from "./types.js";

const HAS_MODES = process.platform !== "win32";

/** Keeps an adopted file's bytes before it is replaced or removed. Returns where. */
export function setAside(real: string, record: FileRecord | undefined, draft: Draft): string | undefined {
  if (!record?.adopted) return undefined;
  draft.next.originals[real] = { ...record, adopted: record.adopted };
  return originalPath(real, record.adopted);
}

/** A link that a switch removed comes back with its output. */
function throughRestoredLink(path: string, { disk }: Situation, draft: Draft): Found {
  const found = disk.inspect(path);
  const link = own(draft.next.links, path);
  delete draft.next.links[path];
  if (!link || found.kind !== "missing" || found.link) return found;
  const { to, targets } = link;
  draft.steps.set(found.real, { action: "create", path, real: found.real, link: to, targets, sources: [] });
  return {
    ...disk.inspect(posix.isAbsolute(to) ? link.real : joinPath(posix.join(folderOf(found.real), to))),
    link: to,
  };
}

function modeFor(file: BuiltFile, found: Found, known: FileRecord | undefined): number | undefined {
  if (found.mode === undefined) return undefined;
  const executable = (found.mode & 0o444) >> 2;
  if (file.executable && HAS_MODES) return found.mode & 0o100 ? found.mode : found.mode | executable;
  return known?.executable ? found.mode & ~0o111 : found.mode;
}

/** Plans one output, and returns the hash on disk if the file is the user's own. */
function planWrite(
  file: BuiltFile,
  found: Found,
  rendered: string,
  situation: Situation,
  records: FileRecords,
  draft: Draft,
) {
  const { path, sources } = file;
  const { real, bytes: before } = found;
  const targets = ofTargets(file.targets, situation);
  const { content } = file;
  const known = records.describing(path, found);
  const mode = modeFor(file, found, known) ?? (file.executable ? 0o777 : undefined);
  const write = (after: Uint8Array | string, extra?: Partial<Step>) =>
    draft.steps.set(real, {
      action: before ? "update" : "create",
      path,
      real,
      targets,
      sources,
      before,
      after: bufferOf(after),
      mode,
      needs: file.needs ? [file.needs] : [],
      ...extra,
    });

  const original = own(draft.next.originals, real);
  const originalAt = original?.rendered === rendered ? originalPath(real, original.adopted) : undefined;
  const originalBytes = originalAt && situation.disk.inspect(originalAt).bytes;
  const restoring = (adopted: string | undefined) => {
    if (!originalAt || adopted !== original?.adopted) return adopted;
    delete draft.next.originals[real];
    draft.spent.push(originalAt);
    return adopted;
  };

  const isIdentical = before && known?.rendered !== rendered && hashOf(before) === rendered;
  const isCurrent = known
    ? known.rendered === rendered
    : isIdentical || (before && meansTheSame(path, before, content));
  if (before && (isCurrent || (known?.adopted && (isIdentical || meansTheSame(path, before, content))))) {
    const isUsers = known ? known.adopted && known.adopted === hashOf(before) : file.surface !== "relay";
    // A script's line endings matter, so there they do follow the source.
    if (!isUsers && file.executable && !before.equals(bufferOf(content))) write(content);
    else if (mode !== found.mode) write(before);
    if (isUsers && !known) draft.adopted.push(path);
    return isUsers ? restoring(hashOf(before)) : undefined;
  }

  const recorded = records.byPath.get(path)?.[0];
  const isForeign = before && !known && !isOnlyOurClaims(found, situation);
  if (isForeign && file.editable && !situation.force) {
    if (recorded && recorded.record.rendered !== rendered) {
      draft.diagnostics.push(
        workspaceProblems.FILE_KEPT({ file: path }, path, "its source changed, but the agent has edited it"),
      );
    }
    return undefined;
  }
  if (recorded && (isForeign || (!before && wasPresent(path, situation, records)))) {
    draft.drift.push({ kind: before ? "edited" : "missing", path, targets });
  }
  if (isForeign && !situation.force) {
    const at = { file: path };
    draft.diagnostics.push(
      recorded ? workspaceProblems.FILE_EDITED(at, path, sources) : workspaceProblems.FILE_FOREIGN(at, path),
    );
    return undefined;
  }
  const adopted = originalBytes ? restoring(original?.adopted) : undefined;
  const keepAt = setAside(real, known?.adopted === (before && hashOf(before)) ? known : undefined, draft);
  write(originalBytes || content, { forced: isForeign || undefined, keepAt });
  return adopted;
}

/** xcaf.sum lists the baseline's files even while a switch has removed them. */
export function wasPresent(path: string, { local }: Situation, records: FileRecords): boolean {
  return (records.byPath.get(path) ?? []).some(
    ({ isLocal, record }) =>
      isLocal || !record.targets.some((target) => local.some((state) => own(state.targets, target))),
  );
}

/** Plans every whole file of the build, and returns the real paths that they reach. */
export function planWrites(situation: Situation, records: FileRecords, draft: Draft): Map<string, Found> {
  const reached = new Map<string, { file: BuiltFile; found: Found; adopted?: string }>();
  for (const file of situation.build.files) {
    const { path, surface, executable, editable } = file;
    const targets = ofTargets(file.targets, situation);
    if (targets.length === 0) continue;
    const found = throughRestoredLink(path, situation, draft);
    if (isOffLimits(path, found, draft)) continue;

    const rendered = hashOf(file.content);
    const twin = reached.get(found.real);
    if (
      twin &&
      !isSameContent(twin.file.content, file.content) &&
      !meansTheSame(path, twin.file.content, file.content)
    ) {
      const place = `${found.real}, the one file that links make of them`;
      draft.diagnostics.push(buildProblems.OUTPUT_COLLISION({ file: path }, place, twin.file.path, path));
    }
    const adopted = twin ? twin.adopted : planWrite(file, found, rendered, situation, records, draft);
    if (!twin) reached.set(found.real, { file, found, adopted });
    draft.next.files[path] = {
      targets: unique([...targets, ...ofOthers(own(draft.next.files, path)?.targets, situation)]).sort(),
      surface,
      rendered,
      adopted,
      real: found.real === path ? undefined : found.real,
      executable: executable || undefined,
      editable: editable || undefined,
    };
  }
  return new Map([...reached].map(([real, { found }]) => [real, found]));
}
