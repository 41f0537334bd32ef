import type { Manifest, ResourceKind } from "../model/kinds.js";
import { getOwn, unique } from "../util/collections.js";
import { mergeDeep } from "./merge.js";

/** Every name that a manifest may call a target by, aliases included, with the target's id. */
export type TargetNames = ReadonlyMap<string, string>;

/** After a name in `targets`: the target gets nothing that was imported from another runtime. */
export const OWN_ONLY = ":own";

export const withoutSuffix = (listed: string): string =>
  listed.endsWith(OWN_ONLY) ? listed.slice(0, -OWN_ONLY.length) : listed;

/** A target's id, then its aliases. */
export const namesOf = (target: string, names: TargetNames): string[] =>
  unique([target, ...[...names.keys()].filter((name) => names.get(name) === target).sort()]);

/** What a map of targets holds for one target, under any of its names. */
export function entryFor<T>(byTarget: Record<string, T> | undefined, names: string[]): T | undefined {
  if (!byTarget) return undefined;
  const entries = names.map((name) => getOwn(byTarget, name)).filter((entry) => entry !== undefined);
  return entries.reduce<unknown>(mergeDeep, undefined) as T | undefined;
}

export const optionsFor = (resource: Manifest<ResourceKind>, names: string[]) =>
  resource.kind === "context" ? undefined : entryFor(resource.targets, names);

export const listedTargets = ({ targets = [] }: Manifest<ResourceKind>): string[] =>
  Array.isArray(targets) ? targets : Object.keys(targets);

/** False for the usual resource, which reads the same for every target. */
export const mentionsTargets = ({ targets, except, native, output }: Manifest<ResourceKind>): boolean =>
  Boolean(targets ?? except ?? native ?? output);

export function isFor(resource: Manifest<ResourceKind>, names: string[]): boolean {
  if (!mentionsTargets(resource)) return true;
  const listed = listedTargets(resource);
  const namesTarget = (list: string[] = []) => list.some((name) => names.includes(name));
  if (namesTarget(resource.except) || optionsFor(resource, names)?.["skip-synthesis"]) return false;
  return listed.length === 0 || namesTarget(listed);
}
