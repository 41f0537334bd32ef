import { resourcesIn } from "../adapter/support.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { projectProblems } from "../diagnostics/project.js";
import { describe, type Manifest, type ResourceKind } from "../model/kinds.js";
import { KIND_OF_LIST, LIST_KEYS } from "../model/project.js";
import { definitionsOf, ownLayerOf, packLayersOf } from "../project/layer.js";
import type { Project } from "../project/project.js";
import { allOf, type Resources, resourcesFor } from "../project/resources.js";
import { isFor, namesOf, type TargetNames } from "../project/targets.js";
import { resolveBlueprint } from "../selection/blueprint.js";
import { selectorFor } from "../selection/select.js";
import { groupBy, uniqueBy } from "../util/collections.js";

const keyFor = (kind: ResourceKind) => LIST_KEYS.find((key) => KIND_OF_LIST[key] === kind) ?? kind;

/** The ids of all that any of `blueprints` gives any target. `undefined` stands for a build with no blueprint. */
function selectedBy(blueprints: (string | undefined)[], project: Project, views: Resources[]): Set<string> {
  const resolved = blueprints.map((name) => (name ? resolveBlueprint(project, name) : undefined));
  const ids = new Set<string>();
  for (const select of views.map(selectorFor))
    for (const blueprint of resolved)
      for (const resource of resourcesIn(select(blueprint, []))) ids.add(describe(resource));
  return ids;
}

function unusedPacks({ layers }: Project, views: Resources[], selected: Set<string>): Diagnostic[] {
  const byPack = groupBy(views.flatMap(allOf), ({ origin }) => origin.pack ?? "");
  return packLayersOf(layers).flatMap(({ pack }) => {
    const resources = byPack.get(pack.name) ?? [];
    const [first] = resources;
    if (!first || resources.some((resource) => selected.has(describe(resource)))) return [];
    return packProblems.PACK_UNSELECTED(pack.at(["source"]), pack.name, keyFor(first.kind));
  });
}

/**
 * Warns of each resource of the project's own that reaches nobody, and notes each that any switch removes. What the
 * project extends is a library to choose from, so it is left out. So is a pack, unless none of it is used.
 */
export function checkUnselected(project: Project, targets: string[], names: TargetNames): Diagnostic[] {
  const { blueprints, layers, manifest } = project;
  const views = targets.map((target) => resourcesFor(project, namesOf(target, names), []));
  const inBlueprints = selectedBy([...blueprints.keys()], project, views);
  const inBaseline = selectedBy(manifest["default-blueprint"] ? [] : [undefined], project, views);
  const ownFiles = new Set(definitionsOf(ownLayerOf(layers)).map(({ document }) => document.file));

  // A memory goes with its agent, which has the warning.
  const followsAgent = ({ kind, name }: Manifest<ResourceKind>) =>
    kind === "memory" && !inBlueprints.has(describe({ kind: "agent", name: name.split("/")[0] ?? "" }));
  const unselected = views
    .flatMap((view) => allOf(view).filter((resource) => isFor(resource, view.targetNames)))
    .filter((resource) => !inBlueprints.has(describe(resource)) && !followsAgent(resource))
    .filter(({ origin }) => origin.files.some((file) => ownFiles.has(file)));

  const ofOwn = uniqueBy(unselected, describe).flatMap((resource): Diagnostic[] => {
    const what = describe(resource);
    const report = (outcome: string) =>
      projectProblems.RESOURCE_UNSELECTED(resource.origin.at(["name"]), what, outcome, keyFor(resource.kind));
    if (!inBaseline.has(what)) return [report("it reaches nobody")];
    return blueprints.size > 0 ? [{ ...report("only a plain apply has it"), severity: "info" }] : [];
  });
  return [...ofOwn, ...unusedPacks(project, views, new Set([...inBlueprints, ...inBaseline]))];
}
