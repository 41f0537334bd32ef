// The last step for a command's diagnostics: remedies that fit a pack's files, and the marks of the project's `accept`.
import type { Diagnostic } from "@xcaf/core";
import { isRestriction } from "@xcaf/core/internal";
import type { Workspace } from "../sources/open.js";
import { withAccepted } from "./accept.js";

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

export const asReported = (diagnostics: Diagnostic[], sources: Pick<Workspace, "project" | "catalog">): Diagnostic[] =>
  withAccepted(diagnostics.map(withRemedyForPack), sources);
