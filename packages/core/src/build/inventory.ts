import { resourcesIn } from "../adapter/support.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import type { Kind } from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import type { Project } from "../project/project.js";
import { allOf } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { selectorFor } from "../selection/select.js";
import type { Selection } from "../selection/types.js";
import { sortBy } from "../util/collections.js";
import { checkProject } from "./check.js";
import { estimateTokens } from "./subagent.js";

export interface Listed {
  kind: Kind;
  name: string;
  description?: string;
  /** The manifest, then any override of it for the target. */
  sources: string[];
  /** The pack that it comes from. */
  pack?: string;
  /** It is written in `xcaf.local/`, in whole or in part. */
  personal?: true;
  /** For a blueprint: how many resources it selects, and the estimated tokens of its always-on text. */
  size?: { resources: number; tokens: number };
}

function sizeOf(selection: Selection): Listed["size"] {
  const contexts = selection.contexts.filter(({ path }) => !path);
  const rules = selection.rules.filter(({ activation }) => activation === "always");
  const tokens = [...contexts, ...rules].reduce((sum, { body }) => sum + estimateTokens(body), 0);
  return { resources: resourcesIn(selection).length, tokens };
}

/** A project's resources and blueprints, or the resources that one blueprint selects. */
export function inventory(
  project: Project,
  { target, targetNames, blueprint }: { target?: string; targetNames: TargetNames; blueprint?: string },
): { listed: Listed[]; diagnostics: Diagnostic[] } {
  const { views, diagnostics } = checkProject(project, target ? [target] : [], targetNames, blueprint);
  if (hasErrors(diagnostics)) return { listed: [], diagnostics };
  const select = selectorFor(views[0]);
  const selected = (name: string) => select(resolveBlueprint(project, name), []);
  const found = blueprint
    ? resourcesIn(selected(blueprint))
    : [...allOf(views[0]), ...project.blueprints.values(), ...project.briefs.values()];
  const listed = found.map(({ kind, name, description, origin }) => ({
    kind,
    name,
    description,
    sources: origin.files,
    pack: origin.pack,
    personal: isPersonal({ origin }) || undefined,
    ...(kind === "blueprint" && { size: sizeOf(selected(name)) }),
  }));
  return { listed: sortBy(listed, ({ name }) => name), diagnostics };
}
