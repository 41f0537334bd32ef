import { canonical, getOwn, hasErrors, sortBy, unique, uniqueBy } from "@xcaf/core/internal";
import type { Ownership, SharedRecord } from "../records/formats.js";
import type { Records } from "../records/read.js";
import type { StoredRendering } from "../records/renderings.js";
import { idOf } from "./claim-records.js";
import type { Plan } from "./plan.js";

/** What an import has taken into the sources from files that an apply has yet to change. */
export interface CarriedEdits {
  imported: Ownership;
  renderings: StoredRendering[];
}

/** A shared file's record with the claims that were imported from it, though an apply has more to do there. */
function withImportedClaims(
  earlier: SharedRecord | undefined,
  planned?: SharedRecord,
  carried?: SharedRecord,
): SharedRecord | undefined {
  const added = [...(carried?.claims ?? []), ...(planned?.claims.filter(({ adopted }) => adopted) ?? [])];
  const format = (earlier ?? planned ?? carried)?.format;
  if (!format || added.length === 0) return earlier;
  return { ...earlier, format, claims: sortBy(uniqueBy([...added, ...(earlier?.claims ?? [])], idOf), idOf) };
}

/** The part of a plan that changes no output: it records what is on disk, and is in the sources now. */
export function adoptionIn(plan: Plan, { state, journal }: Records, { imported, renderings }: CarriedEdits): Plan {
  const { steps, diagnostics } = plan;
  if (steps.length === 0 && !hasErrors(diagnostics)) return plan;
  const unsettled = new Set([
    ...steps.flatMap(({ path, real }) => [path, real]),
    ...diagnostics.flatMap(({ severity, file }) => (severity === "error" ? file : [])),
  ]);
  const settled = <T extends object>(records: Record<string, T & { real?: string }>) =>
    Object.fromEntries(
      Object.entries(records).filter(([path, { real = path }]) => !unsettled.has(path) && !unsettled.has(real)),
    );
  const partlyImported = Object.keys({ ...plan.next.sharedFiles, ...imported.sharedFiles }).flatMap((path) => {
    const record = withImportedClaims(
      getOwn(state.sharedFiles, path),
      getOwn(plan.next.sharedFiles, path),
      getOwn(imported.sharedFiles, path),
    );
    return record ? [[path, record]] : [];
  });
  const personal = unique([state, plan.next].flatMap((each) => each.personal ?? [])).sort();
  const next = {
    ...state,
    personal: personal.length > 0 ? personal : undefined,
    folders: plan.next.folders,
    files: { ...state.files, ...imported.files, ...settled(plan.next.files) },
    sharedFiles: { ...state.sharedFiles, ...Object.fromEntries(partlyImported), ...settled(plan.next.sharedFiles) },
  };
  return {
    ...plan,
    steps: [],
    relayWrites: [],
    sumWrite: undefined,
    excludes: undefined,
    emptiedFolders: [],
    restoredOriginals: [],
    backUps: [],
    diagnostics: [],
    renderings: [...renderings, ...plan.renderings.filter(({ path }) => !unsettled.has(path))],
    next: { ...next, serial: plan.next.serial },
    // An unfinished apply's journal has to stay until an apply finishes it.
    hasWork: !journal && canonical(next) !== canonical(state),
  };
}
