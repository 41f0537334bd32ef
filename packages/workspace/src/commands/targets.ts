import type { Adapter, Diagnostic } from "@xcaf/core";
import { projectProblems, resolveBlueprint, unique } from "@xcaf/core/internal";
import { Stop, workspaceProblems } from "../problems.js";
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
export function listedTargets({ project, catalog }: Workspace, blueprint?: string): string[] {
  const names = (blueprint && resolveBlueprint(project, blueprint).targets) || (project.manifest.targets ?? []);
  return unique(names.flatMap((name) => catalog.names.get(name) ?? []));
}

/** Loads the adapters of `ids`. Those in `required` must exist; a missing one in `expected` draws a warning. */
export async function loadAdapters(
  { catalog }: Workspace,
  ids: string[],
  { required = [], expected = [], report }: { required?: string[]; expected?: string[]; report: Diagnostic[] },
): Promise<Adapter[]> {
  const adapters: Adapter[] = [];
  for (const id of unique(ids).sort()) {
    const adapter = await catalog.load(id);
    if (adapter) adapters.push(adapter);
    else if (required.includes(id)) {
      throw new Stop(
        workspaceProblems.ADAPTER_MISSING(
          undefined,
          id,
          `Install @xcaf/adapter-${id}, or list an adapter under \`adapters\`.`,
        ),
      );
    } else if (expected.includes(id)) report.push(workspaceProblems.TARGET_SKIPPED(undefined, id));
  }
  return adapters;
}
