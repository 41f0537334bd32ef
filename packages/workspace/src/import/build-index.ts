// Look-ups in a build. They are indexed, since every edit needs them.
import type { BuiltFile, Resource } from "@xcaf/core";
import { groupBy, memoize, oncePer, resourcesIn } from "@xcaf/core/internal";
import type { CompiledRequest } from "../build/compile-request.js";

const filesByPath = oncePer((files: BuiltFile[]) => groupBy(files, ({ path }) => path));

export const fileIn = ({ build }: Pick<CompiledRequest, "build">, path: string): BuiltFile | undefined =>
  filesByPath(build.files).get(path)?.[0];

export function resourcesOf(target: string, { targets }: Pick<CompiledRequest, "targets">): Resource[] {
  const selection = targets.get(target)?.selection;
  return selection ? resourcesIn(selection) : [];
}

const resourcesByFile = oncePer((targets: CompiledRequest["targets"]) =>
  memoize((target) => groupBy(resourcesOf(target, { targets }).entries(), ([, { origin }]) => origin.files[0] ?? "")),
);

/** A target's resources that come from none but these sources, in the order of its selection. */
export function resourcesFrom(sources: string[], target: string, { targets }: CompiledRequest): Resource[] {
  const [byFile, among] = [resourcesByFile(targets)(target), new Set(sources)];
  return [...among.keys(), ""]
    .flatMap((file) => byFile.get(file) ?? [])
    .sort(([a], [b]) => a - b)
    .map(([, resource]) => resource)
    .filter(({ origin }) => origin.files.every((file) => among.has(file)));
}
