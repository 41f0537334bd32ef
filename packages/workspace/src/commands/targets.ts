import type { Adapter } from "@xcaf/core";
import { inScope, projectProblems, resolveBlueprint, unique } from "@xcaf/core/internal";
import { Stop } from "../problems.js";
import type { Workspace } from "../sources/open.js";

/** The ids of targets that the caller named. A name that is not known stops the command. */
export function namedTargets({ catalog }: Workspace, names: string[] = [], alsoKnown: string[] = []): string[] {
  const unknown = names.filter((name) => !catalog.names.has(name) && !alsoKnown.includes(name));
  const known = unique([...catalog.names.values(), ...alsoKnown]);
  if (unknown.length > 0)
    throw new Stop(...unknown.map((name) => projectProblems.TARGET_UNKNOWN(undefined, name, known)));
  return unique(names.map((name) => catalog.names.get(name) ?? name));
}

/** The ids of the targets that the sources list: a blueprint's own, or else the project's. */
export function listedTargets({ project, catalog, scope }: Workspace, blueprint?: string): string[] {
  const ofProject = scope === "global" ? project.globalTargets : (project.manifest.targets ?? []);
  const names = (blueprint && resolveBlueprint(project, blueprint).targets) || ofProject;
  return unique(names.flatMap((name) => catalog.names.get(name) ?? []));
}

/** The adapters of those `ids` that are known, as they act in the workspace's scope. */
export async function loadAdapters({ catalog, scope }: Workspace, ids: string[]): Promise<Adapter[]> {
  const adapters: Adapter[] = [];
  for (const id of unique(ids).sort()) {
    const adapter = await catalog.load(id);
    if (adapter) adapters.push(inScope(adapter, scope) ?? adapter);
  }
  return adapters;
}

/** The adapter of one target that the caller named. */
export const loadAdapter = async (workspace: Workspace, name: string): Promise<Adapter> =>
  (await loadAdapters(workspace, namedTargets(workspace, [name])))[0] as Adapter;
