import type { Project, Scope } from "@xcaf/core";
import { projectProblems, resolveBlueprint, teamBlueprintOf, teamOf, unique } from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";

/** The part of a workspace that decides its targets. */
export interface TargetSources {
  project: Project;
  scope: Scope;
  /** `names` has each target's id and aliases, with its id. */
  catalog: { names: ReadonlyMap<string, string> };
}

/** The ids of targets that the caller named. A name that is not known stops the command. */
export function namedTargets({ catalog }: TargetSources, names: string[] = [], alsoKnown: string[] = []): string[] {
  const unknown = names.filter((name) => !catalog.names.has(name) && !alsoKnown.includes(name));
  const known = unique([...catalog.names.values(), ...alsoKnown]);
  if (unknown.length > 0)
    throw new Stop(...unknown.map((name) => projectProblems.TARGET_UNKNOWN(undefined, name, known)));
  return unique(names.map((name) => catalog.names.get(name) ?? name));
}

/** The ids of the targets that the sources list: a blueprint's own, or else the project's. */
export function listedTargets({ project, catalog, scope }: TargetSources, blueprint?: string): string[] {
  const ofProject = scope === "global" ? project.globalTargets : (project.manifest.targets ?? []);
  const ofTeam = teamBlueprintOf(project, blueprint);
  const names = (ofTeam && resolveBlueprint(teamOf(project), ofTeam).targets) || ofProject;
  return unique(names.flatMap((name) => catalog.names.get(name) ?? []));
}

/** The targets that a command is about: those that the caller named, or else those that the sources list. */
export const askedTargets = (sources: TargetSources, names: string[] = [], blueprint?: string): string[] =>
  names.length > 0 ? namedTargets(sources, names) : listedTargets(sources, blueprint);
