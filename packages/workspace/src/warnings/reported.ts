// The last step for a command's diagnostics: remedies that fit a pack's files, and the marks of the project's `accept`.
import type { Diagnostic } from "@xcaf/core";
import { acceptancesOf, isRestriction } from "@xcaf/core/internal";
import type { Workspace } from "../sources/open.js";

type Sources = Pick<Workspace, "project" | "catalog">;

/** The entries of `accept` as plain data, each with its target's id. One for a target that is not known is left out. */
export type AcceptedWarnings = { code: string; target?: string }[];

export const acceptedIn = ({ project, catalog }: Sources): AcceptedWarnings =>
  acceptancesOf(project)
    .filter(({ target }) => !target || catalog.names.has(target))
    .map(({ code, target }) => ({ code, target: target && catalog.names.get(target) }));

function covers({ code, target }: AcceptedWarnings[number], diagnostic: Diagnostic): boolean {
  if (diagnostic.severity !== "warning" || diagnostic.code !== code) return false;
  return target ? target === diagnostic.target : !isRestriction(diagnostic);
}

function remedyFor(diagnostic: Diagnostic): string {
  const { code, severity, target, remedy } = diagnostic;
  const ways = "override the pack's resource in xcaf/, or leave it out with `only`";
  if (severity === "error") return `${remedy} If you cannot change the pack, ${ways}.`;
  const accepting = `add ${target ? `${code}:${target}` : code} to \`accept\``;
  if (isRestriction(diagnostic)) return `Restrict it in the runtime's own settings and ${accepting}. Or ${ways}.`;
  return `If it does no harm, ${accepting}. Or ${ways}.`;
}

/** Most remedies say how to edit the source, which a user cannot do in a git or npm pack. */
const withRemedyForPack = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.file?.startsWith("pack:") && diagnostic.severity !== "info" && !diagnostic.code.startsWith("PACK_")
    ? { ...diagnostic, remedy: remedyFor(diagnostic) }
    : diagnostic;

/** An accepted warning is only marked, so whatever acts on one still finds it. */
export const withRemediesAndMarks = (diagnostics: Diagnostic[], accepted: AcceptedWarnings): Diagnostic[] =>
  diagnostics
    .map(withRemedyForPack)
    .map((each) => (accepted.some((entry) => covers(entry, each)) ? { ...each, accepted: true } : each));

export const asReported = (diagnostics: Diagnostic[], sources: Sources): Diagnostic[] =>
  withRemediesAndMarks(diagnostics, acceptedIn(sources));
