// When a switch replaces or removes an adopted file, the user's bytes are kept in `.xcaffold/originals/`.
import { getOwn } from "@xcaf/core/internal";
import { hashOf } from "../disk/content.js";
import type { FileRecord } from "../records/formats.js";
import { originalPath } from "../records/paths.js";
import type { Step, WorkingPlan } from "./types.js";

export interface Original {
  real: string;
  /** Where its bytes are kept. */
  keptAt: string;
  hash: string;
}

/** Records that an adopted file's bytes are to be kept. */
export function setAside(real: string, record: FileRecord, bytes: Buffer, plan: WorkingPlan): Step["original"] {
  if (!record.adopted) return undefined;
  const adopted = hashOf(bytes);
  plan.next.originals[real] = { ...record, adopted };
  return { keptAt: originalPath(real, adopted), bytes };
}

/** The file that was set aside from `real`, if it means the same as the output with this hash. */
export function originalFor(real: string, rendered: string, plan: WorkingPlan): Original | undefined {
  const record = getOwn(plan.next.originals, real);
  if (record?.rendered !== rendered) return undefined;
  return { real, keptAt: originalPath(real, record.adopted), hash: record.adopted };
}

export function markRestored({ real, keptAt }: Original, plan: WorkingPlan): void {
  delete plan.next.originals[real];
  plan.restoredOriginals.push(keptAt);
}
