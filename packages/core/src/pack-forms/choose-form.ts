import type { PackForm } from "../adapter/pack-form.js";
import type { FoundFile } from "../adapter/reader.js";
import type { TargetReader } from "../import/gather.js";
import { sortBy } from "../util/collections.js";
import { isAtOrBelow } from "../util/paths.js";
import { isReadme, type KnownForm } from "./plugin.js";

type Files = Map<string, FoundFile>;

/** Every form that the readers know, the preferred first, in whatever order the readers come. */
export const knownForms = (readers: TargetReader[]): KnownForm[] =>
  sortBy(readers, ({ adapter }) => adapter.id)
    .flatMap((source) => (source.reader.packForms ?? []).map((form) => ({ ...source, form })))
    .sort((a, b) => (b.form.priority ?? 0) - (a.form.priority ?? 0));

/** The manifest may be broken, so its `$schema` is looked for in its text. */
export function manifestIn(files: Files, { manifest, schemaHost }: PackForm): FoundFile | undefined {
  const file = manifest === undefined ? undefined : files.get(manifest);
  return file && (!schemaHost || new TextDecoder().decode(file.content).includes(schemaHost)) ? file : undefined;
}

/** The files that a form reads if no manifest moves them, but for its skills, which all forms have. */
export function usualFiles(files: Files, { agents, commands, rules, hooks, servers }: PackForm): string[] {
  const isInFolder = (path: string) =>
    !isReadme(path) &&
    [agents, commands, rules].some(
      (part) => part?.from && isAtOrBelow(path, part.from) && part.extensions.some((end) => path.endsWith(end)),
    );
  return [...files.keys()].filter((path) => path === hooks?.from || path === servers?.from || isInFolder(path));
}

/** Of the forms that need no manifest, the one that reads the most of these files. */
export function bestWithoutManifest(files: Files, forms: KnownForm[]): KnownForm | undefined {
  const scored = forms
    .filter(({ form }) => form.manifest === undefined)
    .map((known) => ({ known, count: usualFiles(files, known.form).length }));
  return scored.sort((a, b) => b.count - a.count)[0]?.known;
}
