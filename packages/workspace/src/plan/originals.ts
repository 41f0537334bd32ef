// When a switch replaces or removes an adopted file, the user's bytes are kept in `.xcaffold/originals/`.
import { getOwn } from "@xcaf/core/internal";
import type { FileRecord } from "../records/formats.js";
import { originalPath } from "../records/read.js";
import type { WorkingPlan } from "./types.js";

export interface Original {
  real: string;
  /** Where its bytes are kept. */
  keptAt: string;
  hash: string;
}

/** Records that an adopted file's bytes are to be kept, and returns where. */
export function setAside(real: string, record: FileRecord, plan: WorkingPlan): string | undefined {
  if (!record.adopted) return undefined;
  plan.next.originals[real] = { ...record, adopted: record.adopted };
  return originalPath(real, record.adopted);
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
