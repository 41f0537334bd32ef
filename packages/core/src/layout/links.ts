// Symbolic links can make one file of several instruction files. The layout then goes by the real paths.
import type { Load } from "../adapter/contract.js";
import { importedPaths } from "../selection/imported.js";
import { groupBy, memoize, unique } from "../util/collections.js";
import { fileIn } from "./destinations.js";
import { hidingPaths } from "./loads.js";
import type { LayoutTarget } from "./target.js";

/** Every file that the target could write several texts to. */
function joinedPaths({ adapter: { layout }, texts }: LayoutTarget): string[] {
  const contexts = texts.filter(({ resource }) => resource.kind === "context");
  const rule = texts.filter(({ resource }) => resource.kind === "rule").slice(0, 1);
  const files = layout.places.flatMap((place) => [...contexts, ...rule].map((text) => fileIn(place, text)));
  return [
    ...files.filter(({ single }) => !single).map(({ path }) => path),
    ...contexts.flatMap(({ resource }) => importedPaths(resource)),
  ];
}

/** By each real path, the links that lead to it. */
export const linksAmong = (targets: LayoutTarget[], realPath: (path: string) => string): Map<string, string[]> =>
  groupBy(
    unique(targets.flatMap(joinedPaths)).filter((path) => realPath(path) !== path),
    realPath,
  );

/** The target, loading a file if it loads it by any of its names. A runtime reads it once, however many those are. */
export function throughLinks(target: LayoutTarget, links: Map<string, string[]>): LayoutTarget {
  if (links.size === 0) return target;
  const reals = new Map([...links].flatMap(([real, names]) => names.map((name) => [name, real] as const)));
  const realPath = (path: string) => reals.get(path) ?? path;
  function loadByName(name: string): Load[] {
    const load = target.loadOf(name);
    if (!load?.unless) return load ? [load] : [];
    const hiders = hidingPaths(name, load).map(realPath);
    // A file that its own link hides is read through that link.
    return hiders.includes(realPath(name)) ? [] : [{ ...load, unless: hiders.map((path) => `/${path}`) }];
  }
  const loadOf = memoize((real) => {
    const loads = [real, ...(links.get(real) ?? [])].flatMap(loadByName);
    return loads.find(({ unless }) => !unless) ?? loads[0];
  });
  return { ...target, realPath, loadOf };
}
