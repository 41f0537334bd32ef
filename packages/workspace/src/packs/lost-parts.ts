import type { Diagnostic, Project } from "@xcaf/core";
import { packNameOf, packProblems } from "@xcaf/core/internal";
import type { OpenedPack } from "./open.js";

/** One bad skill or hook stops no other, but a guard must not go without a word. */
export function warningsOfLostParts({ name, lost }: OpenedPack, { packs = [] }: Project["manifest"]): Diagnostic[] {
  const { only = [] } = packs.find((entry) => packNameOf(entry) === name) ?? {};
  // Such a list names what is wanted, and an entry that finds nothing has a warning of its own.
  if (only.some((entry) => !entry.startsWith("!"))) return [];
  return lost.map(({ path, why }) => packProblems.PACK_PART_LOST({ file: `pack:${name}/${path}` }, name, why));
}
