import { canonical, hasErrors } from "@xcaf/core/internal";
import type { Records } from "../records/read.js";
import type { Plan } from "./plan.js";

/** The part of a plan that changes no output: it records each file that is already as the sources have it. */
export function adoptionIn(plan: Plan, { state, journal }: Records): Plan {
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
  const next = {
    ...state,
    files: { ...state.files, ...settled(plan.next.files) },
    sharedFiles: { ...state.sharedFiles, ...settled(plan.next.sharedFiles) },
  };
  return {
    ...plan,
    steps: [],
    relayWrites: [],
    sumWrite: undefined,
    emptiedFolders: [],
    restoredOriginals: [],
    diagnostics: [],
    next: { ...next, serial: plan.next.serial },
    // An unfinished apply's journal has to stay until an apply finishes it.
    hasWork: !journal && canonical(next) !== canonical(state),
  };
}
