import type { FoundFile, LeftAlone } from "@xcaf/core";
import { canonical, type LinkedFile, own, uniqueBy } from "@xcaf/core/internal";
import type { Compiled } from "../commands/applied.js";
import { hashOf, hashOfValue } from "../content.js";
import { idOf } from "../plan/claims.js";
import { Stop } from "../problems.js";
import type { Ownership } from "../records/formats.js";
import { type Editing, editedParts, editWholeFile, isInStep } from "./edits.js";
import { Refusal } from "./patch.js";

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
  editing: Editing,
  files: Map<string, FoundFile>,
  record: Ownership | undefined,
  recompile: () => Promise<Compiled>,
  done: Reconciled,
): Promise<void> {
  const { changes, compiled, source } = editing;
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(source.adapter.id);

  async function attempt(path: string, carry: () => void, holds: (now: Compiled) => boolean): Promise<void> {
    const earlier = new Map(changes.files);
    try {
      carry();
      if (!holds(await recompile()))
        throw new Refusal("its source cannot say that, or another edit changes the same source");
      done.carried.push(path);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Stop)) throw error;
      changes.files = earlier;
      done.leftAlone.push({ path, why: `the edit cannot be brought back: ${error.message}` });
    }
  }

  for (const built of compiled.build.files.filter(isMine)) {
    const { path } = built;
    const file = files.get(path);
    const { rendered, adopted } = own(record?.files, path) ?? {};
    if (!file || built.editable || done.carried.includes(path) || [rendered, adopted].includes(hashOf(file.content)))
      continue;
    if (isInStep(built, file)) continue;
    const holds = (now: Compiled) =>
      isInStep(
        now.build.files.find((each) => each.path === path),
        file,
      );
    // The same edit may have been made to another target's copy, or through a link.
    if (done.carried.length > 0 && holds(await recompile())) continue;
    if (rendered !== hashOf(built.content)) done.leftAlone.push({ path, why: BOTH_CHANGED });
    else await attempt(path, () => editWholeFile(built, file, editing), holds);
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
    const recorded = own(record?.sharedFiles, path)?.claims.filter(isMine) ?? [];
    const isApplied =
      idsOf(recorded) ===
      idsOf(built.claims.filter(isMine).map((claim) => ({ ...claim, hash: hashOfValue(claim.value) })));
    for (const { id, resource, carryOver } of editedParts(built, file, editing)) {
      const holds = (now: Compiled) => {
        const rebuilt = now.build.sharedFiles.find((each) => each.path === path);
        return (
          rebuilt !== undefined &&
          !editedParts(rebuilt, file, { ...editing, compiled: now }).some((part) => part.id === id)
        );
      };
      if (!resource) done.newParts.push(`${path} ${id}`);
      else if (isApplied) await attempt(path, carryOver, holds);
      else done.leftAlone.push({ path, why: BOTH_CHANGED });
    }
  }
}

/** Outputs that were edited, and that are no longer `built`, so that there is no source to take the edit to. */
export function strandedEdits(files: LinkedFile[], ownership: Ownership[], built: string[]): LeftAlone[] {
  const wanted = new Set(built);
  return files.flatMap(({ path, real = path, content }) => {
    const records = ownership.flatMap((record) => own(record.files, path) ?? []);
    if (records.length === 0 || wanted.has(path) || wanted.has(real)) return [];
    const hash = hashOf(content);
    const isEdited = !records.some(({ rendered, adopted, editable }) => editable || [rendered, adopted].includes(hash));
    return isEdited ? [{ path, why: NO_SOURCE }] : [];
  });
}
