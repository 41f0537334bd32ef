import type { FoundFile, LeftAlone } from "@xcaf/core";
import { canonical, getOwn, type LinkedFile, uniqueBy } from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { Stop } from "../diagnostics/problems.js";
import { hashOf, hashOfValue } from "../disk/content.js";
import { idOf } from "../plan/claim-records.js";
import type { Ownership } from "../records/formats.js";
import { type EditContext, editedParts, editWholeFile, isInStep } from "./edits.js";
import { EditRefused } from "./patch.js";

const BOTH_CHANGED =
  "it differs from its source, which has changed too or was never applied (`xcaf apply --dry-run --force` shows how)";

const NO_SOURCE =
  "it was edited, but what is applied no longer has its source (copy the edit over, then `xcaf apply --force`)";

export interface Reconciled {
  /** Outputs whose edits are now in their sources. */
  carried: string[];
  leftAlone: LeftAlone[];
  /** `<path> <kind>` or `<path> mcp <name>`: parts of shared files that no source stands behind. */
  newParts: string[];
}

/** Takes one target's edited outputs back to their sources. An edit stays only if the sources then render it. */
export async function reconcile(
  editing: EditContext,
  files: Map<string, FoundFile>,
  record: Ownership | undefined,
  recompile: () => Promise<CompiledTarget>,
  done: Reconciled,
): Promise<void> {
  const { changes, compiled, source } = editing;
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(source.adapter.id);

  async function attempt(
    path: string,
    carry: () => void,
    rendersEdit: (now: CompiledTarget) => boolean,
  ): Promise<void> {
    const earlier = new Map(changes.files);
    try {
      carry();
      if (!rendersEdit(await recompile()))
        throw new EditRefused("its source cannot say that, or another edit changes the same source");
      done.carried.push(path);
    } catch (error) {
      if (!(error instanceof EditRefused || error instanceof Stop)) throw error;
      changes.files = earlier;
      done.leftAlone.push({ path, why: `the edit cannot be brought back: ${error.message}` });
    }
  }

  for (const built of compiled.build.files.filter(isMine)) {
    const { path } = built;
    const file = files.get(path);
    const { rendered, adopted } = getOwn(record?.files, path) ?? {};
    if (!file || built.editable || done.carried.includes(path) || [rendered, adopted].includes(hashOf(file.content)))
      continue;
    if (isInStep(built, file)) continue;
    const rendersEdit = (now: CompiledTarget) =>
      isInStep(
        now.build.files.find((each) => each.path === path),
        file,
      );
    // The same edit may have been made to another target's copy, or through a link.
    if (done.carried.length > 0 && rendersEdit(await recompile())) continue;
    if (rendered !== hashOf(built.content)) done.leftAlone.push({ path, why: BOTH_CHANGED });
    else await attempt(path, () => editWholeFile(built, file, editing), rendersEdit);
  }

  for (const built of compiled.build.sharedFiles.filter(({ claims }) => claims.some(isMine))) {
    const { path } = built;
    const file = files.get(path);
    if (!file || done.carried.includes(path)) continue;
    const idsOf = (claims: { key: string[]; entry?: boolean; hash: string }[]) =>
      canonical(
        uniqueBy(
          claims.map(({ key, entry, hash }) => idOf({ key, entry: entry || undefined, hash }) + hash),
          String,
        ).sort(),
      );
    const recorded = getOwn(record?.sharedFiles, path)?.claims.filter(isMine) ?? [];
    const isApplied =
      idsOf(recorded) ===
      idsOf(built.claims.filter(isMine).map((claim) => ({ ...claim, hash: hashOfValue(claim.value) })));
    for (const { id, resource, carryOver } of editedParts(built, file, editing)) {
      const rendersEdit = (now: CompiledTarget) => {
        const rebuilt = now.build.sharedFiles.find((each) => each.path === path);
        return (
          rebuilt !== undefined &&
          !editedParts(rebuilt, file, { ...editing, compiled: now }).some((part) => part.id === id)
        );
      };
      if (!resource) done.newParts.push(`${path} ${id}`);
      else if (isApplied) await attempt(path, carryOver, rendersEdit);
      else done.leftAlone.push({ path, why: BOTH_CHANGED });
    }
  }
}

/** Outputs that were edited and are no longer among the `built` paths, so no source can take the edit. */
export function editsWithoutSource(files: LinkedFile[], ownership: Ownership[], built: string[]): LeftAlone[] {
  const wanted = new Set(built);
  return files.flatMap(({ path, real = path, content }) => {
    const records = ownership.flatMap((record) => getOwn(record.files, path) ?? []);
    if (records.length === 0 || wanted.has(path) || wanted.has(real)) return [];
    const hash = hashOf(content);
    const isEdited = !records.some(({ rendered, adopted, editable }) => editable || [rendered, adopted].includes(hash));
    return isEdited ? [{ path, why: NO_SOURCE }] : [];
  });
}
