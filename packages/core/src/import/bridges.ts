import { loadMatcherOf } from "../layout/loads.js";
import { referencesIn } from "../references/scan.js";
import { groupBy } from "../util/collections.js";
import { folderOf, resolvePath } from "../util/paths.js";
import type { ImportItem, TargetReader } from "./gather.js";

/**
 * The items, with one more for each instructions file that a target reads only because its own file imports it, as a
 * CLAUDE.md does that says `@AGENTS.md`.
 */
export function withBridged(items: ImportItem[], sources: TargetReader[]): ImportItem[] {
  const contexts = groupBy(
    items.filter(({ kind }) => kind === "context"),
    ({ path }) => path,
  );
  const loads = new Map(sources.map(({ adapter }) => [adapter.id, loadMatcherOf(adapter.layout)]));
  function bridgedBy({ kind, target, path, fields, body = "" }: ImportItem): ImportItem[] {
    if (kind !== "context" || !loads.get(target)?.(path)?.imports) return [];
    const imports = referencesIn(body, true).filter((reference) => reference.kind === "import");
    return [...new Set(imports.map((reference) => resolvePath(folderOf(path), reference.path)))].flatMap((imported) => {
      const readers = contexts.get(imported)?.filter((other) => other.fields.path === fields.path) ?? [];
      const [first] = readers;
      return first && !readers.some((other) => other.target === target) ? [{ ...first, target, native: {} }] : [];
    });
  }
  // The imported file comes first, so that its context gets the plain name.
  return items.flatMap((item) => [...bridgedBy(item), item]);
}
