// What happens to a pack's resource that refers to an item which `only` leaves out.
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { describe, type Manifest, type ResourceKind } from "../model/kinds.js";
import { KIND_OF_LIST } from "../model/project.js";
import { groupBy, unique } from "../util/collections.js";
import type { Item } from "./only.js";

type Resource = Manifest<ResourceKind>;

const AGENT_LISTS = ["skills", "rules", "mcp"] as const;

function refersTo(resource: Resource, { kind, name }: Item): boolean {
  const isListed =
    resource.kind === "agent" && AGENT_LISTS.some((key) => KIND_OF_LIST[key] === kind && resource[key]?.includes(name));
  const isStep = resource.kind === "workflow" && resource.steps.some(({ skill }) => skill === name);
  return isListed || (kind === "skill" && (isStep || resource.body.includes(`../${name}/`)));
}

/** Every name by which a resource may refer to an item. A skill's has no slash. */
const namesIn = (resource: Resource): string[] => [
  ...(resource.kind === "agent" ? AGENT_LISTS.flatMap((key) => resource[key] ?? []) : []),
  ...(resource.kind === "workflow" ? resource.steps.flatMap(({ skill }) => skill ?? []) : []),
  ...Array.from(resource.body.matchAll(/(?<=\.\.\/)[^/]*(?=\/)/g), ([name]) => name),
];

/** Warns of each such reference, and takes it off an agent's lists, where it would be an error. */
export function withoutLeftOut(resources: Resource[], leftOut: Item[], report: Diagnostic[]): Resource[] {
  if (leftOut.length === 0) return resources;
  const byName = groupBy(leftOut.entries(), ([, { name }]) => name);
  return resources.map((resource) => {
    const missed = unique(namesIn(resource))
      .flatMap((name) => byName.get(name) ?? [])
      .sort(([a], [b]) => a - b)
      .flatMap(([, item]) => (refersTo(resource, item) ? item : []));
    return withoutMissed(resource, missed, report);
  });
}

function withoutMissed(resource: Resource, missed: Item[], report: Diagnostic[]): Resource {
  for (const item of missed) {
    const entry = `${item.kind}:${item.name}`;
    report.push(packProblems.PACK_LINK_LEFT_OUT(resource.origin.at(), describe(resource), describe(item), entry));
  }
  if (resource.kind !== "agent" || missed.length === 0) return resource;
  const kept = (key: (typeof AGENT_LISTS)[number]) =>
    resource[key]?.filter((name) => !missed.some((item) => item.kind === KIND_OF_LIST[key] && item.name === name));
  return { ...resource, skills: kept("skills"), rules: kept("rules"), mcp: kept("mcp") };
}
