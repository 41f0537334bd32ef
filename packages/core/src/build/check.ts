import { checkAccept } from "../checks/accept.js";
import { checkBriefs } from "../checks/briefs.js";
import { scriptsOf } from "../checks/hooks.js";
import { checkPacks } from "../checks/packs.js";
import { checkBlueprints, checkTargetMentions } from "../checks/project.js";
import { checkResources } from "../checks/resources.js";
import { type Diagnostic, hasErrors, withoutRepeats } from "../diagnostics/diagnostic.js";
import { unusedFiles } from "../project/assets.js";
import type { Project } from "../project/project.js";
import { allOf, type Resources, resourcesFor } from "../project/resources.js";
import { namesOf, type TargetNames } from "../project/targets.js";
import { once } from "../util/collections.js";

/** Reads the project as each target sees it, and reports every fault that needs no adapter to find. */
export function checkProject(project: Project, targets: string[], names: TargetNames, blueprint: string | undefined) {
  const report: Diagnostic[] = [
    ...project.diagnostics,
    ...checkTargetMentions(project, names),
    ...checkAccept(project, names),
    ...checkPacks(project),
  ];
  const views = (targets.length > 0 ? targets.map((target) => namesOf(target, names)) : [[]]).map((targetNames) => {
    const resources = resourcesFor(project, targetNames, report);
    for (const found of checkResources(resources, project, names)) report.push(found);
    for (const found of checkBlueprints(project, resources, blueprint)) report.push(found);
    for (const found of checkBriefs(project, resources)) report.push(found);
    return resources;
  }) as [Resources, ...Resources[]];

  const used = () =>
    views
      .flatMap(allOf)
      .flatMap((resource) => [...resource.assets.map(({ source }) => source), ...scriptsOf(resource)]);
  const ownLayers = project.layers.filter(({ role, files }) => ["own", "personal"].includes(role) && files.length > 0);
  const usedFiles = once(() => new Set(used()));
  // A manifest with errors lists no artifacts, which would make its files look unused.
  const unused = hasErrors(report) ? [] : ownLayers.flatMap((layer) => unusedFiles(layer, usedFiles()));
  return { views, diagnostics: withoutRepeats([...report, ...unused]) };
}
