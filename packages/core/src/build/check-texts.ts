// What a target loses of its contexts and rules, though it loads each of them.
import { labelOf } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import { isExpanded, type Loaded, type LoadedCopy } from "../layout/arrange.js";
import type { LayoutTarget } from "../layout/target.js";
import { isAlwaysOn, type Variant } from "../layout/texts.js";
import { bytesOf } from "../manifest/source-file.js";
import type { References } from "../references/references.js";
import type { Reference } from "../references/resolve.js";
import { importedPaths } from "../selection/imported.js";
import { once, unique, uniqueBy } from "../util/collections.js";

/** About 2,000 tokens. */
const LARGE_BYTES = 8192;

/** Why the target is not sent what an import leads to, and what to do about it. */
function whyNotSent(
  { leadsTo, to = "" }: Reference,
  text: Variant,
  target: LayoutTarget,
  loaded: Loaded,
  filesHeld: () => Set<string>,
  references: References,
): [why: string, remedy: string] | undefined {
  const copies = loaded.get(text.id) ?? [];
  const [first] = copies;
  if (!first || copies.some(({ file, viaImport }) => viaImport || target.loadOf(file.path)?.imports)) return undefined;
  if (leadsTo === "personal") {
    return [
      "it has no imports, and a file that git ignores or that lies outside the project is never copied",
      "Move the text into a file that git tracks, or into a context.",
    ];
  }
  if (leadsTo === "instructions") {
    return filesHeld().has(to)
      ? undefined
      : [
          "it has no imports, and an instructions file is never copied",
          "Give this target the context or rule that the file holds.",
        ];
  }
  if (!copies.some((copy) => isExpanded(target, copy))) {
    return [
      `it has no imports, and ${first.file.path} stays as it was imported`,
      "To have the text copied in, remove this target from `imported-from`.",
    ];
  }
  return references.files?.textOf(to) === undefined
    ? ["it is not UTF-8 text, or is larger than 2 MB", "Link to the file instead."]
    : undefined;
}

export function checkImports(target: LayoutTarget, loaded: Loaded, references: References): Diagnostic[] {
  const pathsOf = ({ file, placed }: LoadedCopy) => [file.path, ...importedPaths(placed.text.resource)];
  const filesHeld = once(() => new Set([...loaded.values()].flat().flatMap(pathsOf)));
  return target.texts
    .filter(({ referring }) => referring)
    .flatMap((text) => {
      const { resource } = text;
      const imports = references.of(resource).filter(({ kind, to }) => kind === "import" && to);
      return uniqueBy(imports, ({ to }) => `${to}`).flatMap((reference) => {
        const cause = whyNotSent(reference, text, target, loaded, filesHeld, references);
        if (!cause) return [];
        const at = resource.origin.inBody?.(`@${reference.path}`) ?? resource.origin.at(["name"]);
        return referenceProblems.IMPORT_NOT_EXPANDED(at, labelOf(target.adapter), `${reference.to}`, text.id, ...cause);
      });
    });
}

/** Warns where texts that are meant for some files, or for some tasks, add up to a large part of every prompt. */
export function checkUnscoped({ adapter, texts }: LayoutTarget, loaded: Loaded): Diagnostic[] {
  const unscoped: LoadedCopy[] = [];
  for (const { id, key, surface } of texts) {
    const copy = loaded.get(id)?.find(({ placed }) => placed.text.key === key && isAlwaysOn(placed.as));
    if (copy && !isAlwaysOn(surface)) unscoped.push(copy);
  }
  const sized = unscoped.map(({ placed: { text } }) => ({ ...text, bytes: bytesOf(text.resource.body).length }));
  const total = sized.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total < LARGE_BYTES) return [];
  const largest = sized.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  const paths = unique(unscoped.map(({ file }) => file.path));
  const files = paths.length > 2 ? [`${paths[0]}`, `${paths.length - 1} more files`] : paths;
  const at = largest.resource.origin.at(["name"]);
  return [
    referenceProblems.SCOPED_TEXT_ALWAYS_LOADED(at, labelOf(adapter), sized.length, Math.round(total / 1024), files),
  ];
}
