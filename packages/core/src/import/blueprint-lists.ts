import type { Location } from "../diagnostics/diagnostic.js";
import { KIND_OF_LIST, LIST_KEYS } from "../model/project.js";
import type { Project } from "../project/project.js";
import { ancestryOf, resolveBlueprint } from "../selection/blueprint.js";
import { chosenBy, EVERYTHING } from "../selection/list.js";
import { unique } from "../util/collections.js";

/**
 * The names to add to blueprints' lists so that those `inForce` select the imported resources. A hand-written file was
 * there under every blueprint, so its resource joins the eldest ancestor that can be edited.
 */
export function blueprintAdditions(
  project: Project,
  inForce: (string | undefined)[],
  resources: { kind: string; name: string }[],
  mayEdit: (file: string) => boolean,
): { at: Location; key: string; names: string[] }[] {
  const bases = unique(
    inForce.flatMap(
      (name = "") => ancestryOf(project.blueprints, name).chain.find(({ origin }) => mayEdit(origin.at().file)) ?? [],
    ),
  );
  return bases.flatMap((base) =>
    LIST_KEYS.flatMap((key) => {
      const imported = resources.flatMap(({ kind, name }) => (kind === KIND_OF_LIST[key] ? name : []));
      // Left out, `memory` selects all of it.
      const entries = resolveBlueprint(project, base.name)[key] ?? (key === "memory" ? [EVERYTHING] : []);
      const chosen = chosenBy(entries, new Map(imported.map((name) => [name, { origin: {} }])));
      const names = imported.filter((name) => !chosen.has(name));
      return names.length === 0 ? [] : [{ at: base.origin.at(), key, names }];
    }),
  );
}
