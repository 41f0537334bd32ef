import type { BuiltSharedFile, SharedFormat } from "@xcaf/core";
import { getOwn, type LinkedFile, type TargetReader, uniqueBy } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import { bufferOf, hashOf } from "../disk/content.js";
import { idOf, versionOf } from "../plan/claim-records.js";
import { readShared, recordOfClaim } from "../plan/match.js";
import type { ClaimRecord } from "../records/formats.js";
import { SyntaxFault } from "../splice/splicer.js";
import { editedParts } from "./edits.js";
import { EditRefused } from "./patch.js";
import type { Reconciler } from "./reconcile.js";
import { bestFit, mergeShared, type SharedPast } from "./shared-merge.js";
import type { Survey } from "./survey.js";

/** A shared file on disk that has, or had, claims. */
export interface SharedOutput {
  file: LinkedFile;
  format: SharedFormat;
  past: SharedPast;
  /** The build that it came from. */
  of: VariationBuild;
}

type Sources = Pick<Survey, "builds" | "ownership" | "recognized" | "past">;

const sharedFileIn = ({ build }: Pick<VariationBuild, "build">, path: string, format: SharedFormat): BuiltSharedFile =>
  build.sharedFiles.find((each) => each.path === path) ?? { path, format, seed: {}, claims: [] };

export function sharedOutputOf(
  file: LinkedFile,
  { builds, ownership, recognized, past }: Sources,
): SharedOutput | undefined {
  const { path, real = path } = file;
  const recordsIn = (all: Sources["ownership"]) => all.flatMap(({ sharedFiles }) => getOwn(sharedFiles, real) ?? []);
  const built = builds.flatMap(({ build }) => build.sharedFiles.filter((each) => each.path === path));
  const format = (built[0] ?? recordsIn(ownership)[0])?.format;
  const found = format && readShared(format, bufferOf(file.content));
  if (!format || !found) return undefined;

  const records = recordsIn([...ownership, ...past.committedRecords()]);
  const ofOthers = recordsIn(recognized.map(({ outputs }) => outputs)).flatMap(({ claims }) => claims);
  const isKnownHere = (build: VariationBuild) =>
    recognized.some(({ of, outputs }) => of === build && getOwn(outputs.sharedFiles, real));
  // The applied build, the baseline, which git may have put back, and those that were recognised.
  const possible = builds.filter((build, index) => index === 0 || build.isBaseline || isKnownHere(build));
  const of = bestFit(possible, (build) => sharedFileIn(build, path, format).claims.map(recordOfClaim), found);
  const storedValue = (hash: string) => {
    const text = past.stored().find((each) => each.path.startsWith(`${path}#`) && hashOf(each.text) === hash)?.text;
    return text === undefined ? undefined : JSON.parse(text);
  };
  return of && { file, format, past: { records, recognized: ofOthers, storedValue }, of };
}

/** The file with its edits, as if `build` had been applied before they were made. */
export function asIfApplied(
  { file, format, past }: SharedOutput,
  build: Pick<VariationBuild, "build">,
  into: string[] = [],
) {
  const built = sharedFileIn(build, file.path, format);
  const found = readShared(format, bufferOf(file.content));
  try {
    const merge =
      found && mergeShared(built, found, past, (sources) => sources.some((source) => into.includes(source)));
    return (
      merge && { ...merge, built, file: merge.text === undefined ? file : { ...file, content: bufferOf(merge.text) } }
    );
  } catch (error) {
    // The next apply says what is wrong with the file.
    if (error instanceof SyntaxFault) return undefined;
    throw error;
  }
}

/** Records the file's values that the sources give, or gave before this import, so that an apply may change them. */
function recordImported(
  output: SharedOutput,
  builds: VariationBuild[],
  merged: ClaimRecord[],
  { result }: Reconciler,
): void {
  const { file, format, past } = output;
  const found = readShared(format, bufferOf(file.content));
  const recorded = new Set(past.records.flatMap(({ claims }) => claims.map(versionOf)));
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
  const now = asIfApplied(output, compiled, into);
  const { id: target } = source.adapter;
  if (!now?.built.claims.some(({ targets }) => targets.includes(target)) || result.carried.includes(path)) return;
  result.reconciled.push(`${path} ${target}`);
  for (const { key, entry, sources } of now.conflicts) {
    const choice = entry
      ? "copy the edit over, then `xcaf apply --force`"
      : `--into ${sources[0]} takes the file's value`;
    result.leftAlone.push({
      path,
      why: `"${key.join(".")}" differs from ${sources.join(", ")}, which has changed too or was never applied (${choice})`,
    });
  }

  const parts = editedParts(now.built, now.file, reconciler.editing(source, compiled));
  for (const { id, resource, carryOver } of parts) {
    if (!resource) result.newParts.push(`${path} ${id}`);
    else
      await reconciler.attempt(path, async () => {
        carryOver();
        const rebuilt = await reconciler.compile(output.of);
        const remaining = editedParts(
          sharedFileIn(rebuilt, path, output.format),
          now.file,
          reconciler.editing(source, rebuilt),
        );
        if (remaining.some((part) => part.id === id))
          throw new EditRefused("its source cannot say that (copy the edit over, then `xcaf apply --force`)");
      });
  }
  const isWhollyCarried = !result.leftAlone.some((each) => each.path === path);
  recordImported(
    output,
    [await reconciler.compile(output.of), output.of],
    isWhollyCarried ? now.merged : [],
    reconciler,
  );
}
