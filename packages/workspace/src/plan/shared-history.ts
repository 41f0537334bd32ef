import { getOwn, groupBy } from "@xcaf/core/internal";
import type { PathInfo } from "../disk/disk.js";
import type { SharedRecord } from "../records/formats.js";
import { decodeShared, SharedDocument } from "../splice/document.js";
import { SyntaxFault } from "../splice/splicer.js";
import type { RecordedClaim } from "./claim-records.js";
import { editClaims } from "./claims.js";
import type { PlanInput } from "./types.js";

/** Every record of one shared file, newest first. */
export type SharedHistory = (Omit<SharedRecord, "claims"> & { path: string; claims: RecordedClaim[] })[];

/** The history of each shared file, by its real path today. */
export function sharedHistories({ local, inherited, recognized, disk }: PlanInput): Map<string, SharedHistory> {
  const isAppliedHere = (target: string) => local.some(({ targets }) => getOwn(targets, target));
  const all = [...local, ...inherited, ...recognized].flatMap(({ sharedFiles }, age) =>
    Object.entries(sharedFiles).map(([path, record]) => {
      const claims = record.claims.map((claim) => ({
        ...claim,
        expected: age < local.length || !claim.targets.some(isAppliedHere),
      }));
      return { ...record, path, claims };
    }),
  );
  return groupBy(all, ({ path }) => disk.inspect(path).real);
}

/** Whether a file holds nothing but xcaf's claims, so that a whole file may take its place. */
export function holdsOnlyClaims(found: PathInfo, input: PlanInput): boolean {
  const history = sharedHistories(input).get(found.real) ?? [];
  const [newest] = history;
  if (!newest) return false;
  try {
    const document = new SharedDocument(newest.format, decodeShared(found.bytes));
    const recorded = history.flatMap(({ claims }) => claims);
    editClaims({ document, wanted: [], recorded, held: new Set(), foundEmpty: [], force: false, cleaning: true });
    return document.holdsOnly(newest.created ?? {});
  } catch (error) {
    if (error instanceof SyntaxFault) return false;
    throw error;
  }
}
