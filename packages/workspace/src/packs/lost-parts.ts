import type { Diagnostic, Project } from "@xcaf/core";
import { groupBy, isExclusion, oncePer, type PackEntry, packNameOf, packProblems } from "@xcaf/core/internal";
import type { OpenedPack } from "./open.js";

const entriesByName = oncePer((entries: PackEntry[]) => groupBy(entries, packNameOf));

/** One bad skill or hook stops no other, but a guard must not go without a word. */
export function warningsOfLostParts({ name, lost }: OpenedPack, { packs = [] }: Project["manifest"]): Diagnostic[] {
  const { only = [] } = entriesByName(packs).get(name)?.[0] ?? {};
  // This `only` names what is wanted. If that is among the lost parts, PACK_ITEM_UNKNOWN says so.
  if (!only.every(isExclusion)) return [];
  return lost.map(({ path, why }) => packProblems.PACK_PART_LOST({ file: `pack:${name}/${path}` }, name, why));
}
