import { resourcesIn } from "../adapter/support.js";
import { sortBy } from "../collections.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import type { Kind } from "../model/kinds.js";
import type { Project } from "../project/load.js";
import { allOf } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { select } from "../selection/select.js";
import { checkProject } from "./check.js";

export interface Listed {
  kind: Kind;
  name: string;
  description?: string;
  /** The manifest, then any override of it for the target. */
  sources: string[];
}

/** A project's resources and blueprints, or the resources that one blueprint selects. */
export function inventory(
  project: Project,
  { target, targetNames, blueprint }: { target?: string; targetNames: TargetNames; blueprint?: string },
): { listed: Listed[]; diagnostics: Diagnostic[] } {
  const { views, diagnostics } = checkProject(project, target ? [target] : [], targetNames, blueprint);
  if (hasErrors(diagnostics)) return { listed: [], diagnostics };
  const found = blueprint
    ? resourcesIn(select(views[0], resolveBlueprint(project, blueprint), []))
    : [...allOf(views[0]), ...project.blueprints.values()];
  const listed = found.map(({ kind, name, description, origin }) => ({
    kind,
    name,
    description,
    sources: origin.files,
  }));
  return { listed: sortBy(listed, ({ name }) => name), diagnostics };
}
