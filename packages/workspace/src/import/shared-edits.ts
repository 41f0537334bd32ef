import type { BuiltSharedFile, Project, Resource } from "@xcaf/core";
import { getOwn, type LinkedFile, oncePer, type TargetReader, uniqueBy } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { bufferOf } from "../disk/content.js";
import { idOf, versionOf } from "../plan/claim-records.js";
import { readShared, recordOfClaim } from "../plan/match.js";
import type { ClaimRecord } from "../records/formats.js";
import { isFromPacks } from "../sources/pack-outputs.js";
import { SyntaxFault } from "../splice/splicer.js";
import { builtParts, editedParts, keysOfPart } from "./edits.js";
import { EditRefused } from "./patch.js";
import type { OutputEdit, Reconciler } from "./reconcile.js";
import { sharedFileIn } from "./shared-build.js";
import { mergeShared } from "./shared-merge.js";
import type { SharedOutput } from "./shared-origin.js";

/** The file with its edits, as if `built` had been applied before they were made. */
function asIfApplied({ file, format, past }: SharedOutput, built: BuiltSharedFile, into: string[] = []) {
  const found = readShared(format, bufferOf(file.content));
  try {
    const merge =
      found && mergeShared(built, found, past, (sources) => sources.some((source) => into.includes(source)));
    return merge && { ...merge, file: merge.text === undefined ? file : { ...file, content: bufferOf(merge.text) } };
  } catch (error) {
    // The next apply says what is wrong with the file.
    if (error instanceof SyntaxFault) return undefined;
    throw error;
  }
}

/** The file as there is to import from it: without what xcaf wrote from earlier sources, from packs or from none. */
export function importable(output: SharedOutput, project: Project): LinkedFile {
  const built = sharedFileIn(output.of, output.file.path, output.format);
  const claims = built.claims.filter(({ sources }) => sources.length > 0 && !isFromPacks(project, sources));
  return asIfApplied(output, { ...built, claims })?.file ?? output.file;
}

/** Whether someone has only added to the hooks or settings that packs give a file. That makes a block of the project's. */
function onlyAddsToPack({ kind, origin }: Resource, { claims, format }: BuiltSharedFile, file: LinkedFile): boolean {
  const found = origin.pack && kind !== "mcp" ? readShared(format, bufferOf(file.content)) : undefined;
  return found !== undefined && claims.every((claim) => claim.surface !== kind || found.has(recordOfClaim(claim)));
}

/** Records the file's values that the sources give, or gave before this import, so that an apply may change them. */
function recordImported(
  output: SharedOutput,
  builds: VariationBuild[],
  merged: ClaimRecord[],
  { result }: Reconciler,
): void {
  const { file, format, recorded } = output;
  const found = readShared(format, bufferOf(file.content));
  const taken = builds
    .flatMap((build) => sharedFileIn(build, file.path, format).claims.map(recordOfClaim))
    .filter((claim) => found?.has(claim) && !recorded.has(versionOf(claim)))
    .map((claim): ClaimRecord => ({ ...claim, adopted: claim.surface === "relay" ? undefined : true }));
  const real = file.real ?? file.path;
  const claims = uniqueBy([...taken, ...merged, ...(getOwn(result.imported.sharedFiles, real)?.claims ?? [])], idOf);
  if (claims.length > 0) result.imported.sharedFiles[real] = { format, claims };
}

/** Takes the edits of a shared file back to the sources of one target that reads it. */
export async function reconcileShared(
  output: SharedOutput,
  source: TargetReader,
  reconciler: Reconciler,
): Promise<void> {
  const { path } = output.file;
  const { result, into } = reconciler;
  const compiled = await reconciler.compile(output.of);
  const built = sharedFileIn(compiled, path, output.format);
  const { id: target } = source.adapter;
  if (!built.claims.some(({ targets }) => targets.includes(target)) || result.carried.includes(path)) return;
  const now = asIfApplied(output, built, into);
  if (!now) return;
  result.reconciled.push(`${path} ${target}`);
  for (const { key, sources } of now.conflicts) {
    const why = `"${key.join(".")}" differs from ${sources.join(", ")}, which has changed too or was never applied. --into ${sources[0]} takes the file's value`;
    result.leftAlone.push({ path, why });
  }

  const editing = reconciler.editing(source, compiled);
  const partsOfFile = oncePer((file: BuiltSharedFile) => builtParts(file, now.file, editing));
  const partsIn = (build: VariationBuild) => partsOfFile(sharedFileIn(build, path, output.format));
  const { parts, deleted } = editedParts(built, partsIn(compiled), now.file, editing);
  for (const { name, origin } of deleted) {
    const remedy = origin.pack
      ? `Leave it out with \`only\` in the pack "${origin.pack}"`
      : `Delete ${origin.at().file}`;
    const why = `it is gone from the file, and import deletes no source. ${remedy}, or the next apply puts it back`;
    result.mentioned.push({ path: `${path}#${name}`, why });
  }
  const edits: OutputEdit<void>[] = [];
  for (const { id, keys, resource, carryOver } of parts) {
    if (!resource || onlyAddsToPack(resource, built, now.file)) {
      result.newParts.push(`${path} ${id}`);
      continue;
    }
    const check = (recompiled: VariationBuild) => {
      if (keysOfPart(partsIn(recompiled), id) !== keys)
        throw new EditRefused("its source cannot say that (copy the edit over, then `xcaf apply --force`)");
    };
    edits.push({
      path,
      of: output.of,
      isPrepared: true,
      renderedIn: (build) => ({ sources: resource.origin.files, content: keysOfPart(partsIn(build), id) }),
      carry() {
        carryOver();
        return check;
      },
    });
  }
  await reconciler.carry(edits);
  const final = await reconciler.compile(output.of);
  const given = new Set(sharedFileIn(final, path, output.format).claims.map(recordOfClaim).map(versionOf));
  const merged = now.merged.flatMap(({ onDisk, result: value }) => (given.has(versionOf(value)) ? onDisk : []));
  recordImported(output, [final, output.of], merged, reconciler);
}
