// A team's blueprint cannot name personal resources, so they come with every blueprint. One that a personal blueprint
// names is left to that blueprint.
import type { Manifest, ResourceKind } from "../model/kinds.js";
import { KIND_OF_LIST, LIST_KEYS } from "../model/project.js";
import { addUp } from "../project/merge.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import { isFor } from "../project/targets.js";
import { isExclusion } from "../util/name-patterns.js";
import { ancestryOf, type Blueprint } from "./blueprint.js";
import { chosenBy, EVERYTHING } from "./list.js";

type BlockKind = "settings" | "hooks";

/** The names of the personal resources of one kind that come with every blueprint. */
export function alwaysSelected(kind: ResourceKind, { personal, byKind }: Resources): string[] {
  const key = LIST_KEYS.find((each) => KIND_OF_LIST[each] === kind);
  if (!personal || !key) return [];
  const entries = personal.blueprints.flatMap((blueprint) => blueprint[key] ?? []);
  const naming = entries.filter((entry) => entry !== EVERYTHING && !isExclusion(entry));
  const named = chosenBy(naming, byKind[kind]);
  const isOptional = (resource: Manifest<ResourceKind>) => resource.kind === "context" && resource.default === false;
  return personal.added
    .filter((resource) => resource.kind === kind && !named.has(resource.name) && !isOptional(resource))
    .map(({ name }) => name);
}

/** The team's block that a blueprint asks for. A personal one does not take its place. */
export function teamBlockName(kind: BlockKind, { personal, byKind }: Resources, blueprint?: Blueprint) {
  const name = blueprint?.[kind];
  const isPersonalBlock = personal?.blocks.some((block) => block.kind === kind && block.name === name);
  return isPersonalBlock && !byKind[kind].has(name ?? "") ? undefined : name;
}

/** The team's block, with the personal ones added to it. */
export function withPersonalBlocks<K extends BlockKind>(
  kind: K,
  chosen: Manifest<K> | undefined,
  { personal, byKind, targetNames }: Resources,
  blueprint?: Blueprint,
): Manifest<K> | undefined {
  if (!personal) return chosen;
  const hasToBeNamed = (name: string) =>
    name !== "default" && (byKind[kind].has(name) || personal.blueprints.some((each) => each[kind] === name));
  const blocks = personal.blocks
    .filter((block) => block.kind === kind && isFor(block, targetNames))
    .filter(({ name }) => !hasToBeNamed(name) || name === blueprint?.[kind] || name === chosen?.name);
  const [first, ...rest] = [...(chosen ? [chosen] : []), ...(blocks as Manifest<K>[])];
  return first && rest.reduce((base, later) => addUp(base, later).combined, first);
}

/** The project without its personal sources. */
export const teamOf = (project: Project): Project => project.team ?? project;

/**
 * The blueprint that the team's files follow while `name` is applied: the nearest that the team has, of it and its
 * ancestors. With none, they stay as the baseline has them.
 */
export function teamBlueprintOf({ team, blueprints }: Project, name: string | undefined): string | undefined {
  if (!team || name === undefined) return name;
  const nearest = ancestryOf(blueprints, name).chain.findLast((each) => team.blueprints.has(each.name));
  return nearest?.name ?? team.manifest["default-blueprint"];
}
