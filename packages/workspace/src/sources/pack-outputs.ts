// xcaf never writes to a pack, so an edit of one of its outputs has to go somewhere else.
import type { Build, Diagnostic, Project } from "@xcaf/core";
import { packOfSource } from "@xcaf/core/internal";

export const isFromPacks = ({ layers }: Project, sources: string[]): boolean =>
  sources.length > 0 && sources.every((path) => packOfSource(layers, path));

/** What to do in place of importing an edit into `source`. Undefined if that is not a pack's. */
export function howToOverride({ layers }: Project, source: string): string | undefined {
  const pack = packOfSource(layers, source);
  if (!pack) return undefined;
  const inPlace = pack.prefix.startsWith("pack:") ? "" : `edit ${source} itself, or `;
  return `it comes from the pack "${pack.name}", which xcaf never changes. To keep the edit, ${inPlace}override it with a resource of the same kind and name in xcaf/ (for hooks and settings, leave the pack's out with \`only\`). Then run \`xcaf apply --force\``;
}

/** An edited output of a pack is not helped by `xcaf import`, which the usual remedy names. */
export function withPackRemedies(diagnostics: Diagnostic[], project: Project, { files }: Build): Diagnostic[] {
  return diagnostics.map((diagnostic) => {
    const sources = diagnostic.code === "FILE_EDITED" && files.find(({ path }) => path === diagnostic.file)?.sources;
    const way = sources && isFromPacks(project, sources) && howToOverride(project, sources[0] ?? "");
    return way ? { ...diagnostic, remedy: `Undo the edit: ${way}, which keeps a backup.` } : diagnostic;
  });
}
