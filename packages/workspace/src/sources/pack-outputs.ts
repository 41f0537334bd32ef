// xcaf never writes to a pack, so an edit of one of its outputs has to go somewhere else.
import type { Build, Diagnostic, Project } from "@xcaf/core";
import { packOfSource } from "@xcaf/core/internal";

export const isFromPacks = ({ layers }: Project, sources: string[]): boolean =>
  sources.length > 0 && sources.every((path) => packOfSource(layers, path));

/** Where an edit goes that cannot be imported into `source`. Undefined if that is not a pack's. */
export function howToOverride({ layers }: Project, source: string): string | undefined {
  const pack = packOfSource(layers, source);
  if (!pack) return undefined;
  const inPlace = pack.prefix.startsWith("pack:") ? "" : `edit ${source} itself, or `;
  return `comes from the pack "${pack.name}", which xcaf never changes. To keep the edit, ${inPlace}override the pack's resource with one of the same kind and name in xcaf/ (hooks and settings add up, so leave the pack's out with \`only\`). Then run \`xcaf apply --force\``;
}

/** The usual remedy for an edited output is `xcaf import`, which does not help with what a pack gave. */
export function withPackRemedies(diagnostics: Diagnostic[], project: Project, build: Build): Diagnostic[] {
  return diagnostics.map((diagnostic) => {
    if (diagnostic.code !== "FILE_EDITED") return diagnostic;
    const sources = [...build.files, ...build.sharedFiles]
      .filter(({ path }) => path === diagnostic.file)
      .flatMap((output) => ("claims" in output ? output.claims.flatMap((claim) => claim.sources) : output.sources));
    const [way] = sources.flatMap((source) => howToOverride(project, source) ?? []);
    if (!way) return diagnostic;
    const remedy = isFromPacks(project, sources) ? `It ${way}.` : `${diagnostic.remedy} Part of the file ${way}.`;
    return { ...diagnostic, remedy };
  });
}
