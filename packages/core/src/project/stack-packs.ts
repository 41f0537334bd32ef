// Puts the resources of all packs together, below those of the project.
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { type Asset, describe, type Manifest, type ResourceKind } from "../model/kinds.js";
import { consentedResources, copyOf } from "../packs/consent.js";
import { withoutLeftOut } from "../packs/left-out.js";
import type { Pack } from "../packs/pack.js";
import { groupBy } from "../util/collections.js";
import { joinPath } from "../util/paths.js";
import type { PackLayer } from "./layer.js";
import { addUp } from "./merge.js";
import { isBlock, type LayerView } from "./read-layer.js";
import { readPackLayer, unselectedItemsOf } from "./read-pack-layer.js";
import { isFor } from "./targets.js";

type Resource = Manifest<ResourceKind>;

interface ReadPack {
  pack: Pack;
  resources: Resource[];
}

/** The project's own resource of a kind and name, if it has one. */
export type OwnLookup = (kind: ResourceKind, name: string) => { path?: string } | undefined;

/**
 * Packages of a monorepo tend to use the same names, such as `main`. Texts for different folders are different
 * resources, so on a clash each is named after its folder.
 */
function withFolderNames(packs: ReadPack[], ownOf: OwnLookup): ReadPack[] {
  const foldersOf = groupBy(
    packs.flatMap(({ pack, resources }) => resources.map((resource) => ({ id: describe(resource), pack }))),
    ({ id }) => id,
  );
  return packs.map(({ pack, resources }) => {
    const clashes = (resource: Resource) => {
      const own = resource.kind === "context" && ownOf("context", resource.name);
      const isForOtherFolder = own && joinPath(own.path ?? "") !== resource.path;
      return isForOtherFolder || foldersOf.get(describe(resource))?.some((other) => other.pack.folder !== pack.folder);
    };
    const isText = ({ kind }: Resource) => kind === "context" || kind === "rule";
    const renamed = new Set(pack.folder ? resources.filter((resource) => isText(resource) && clashes(resource)) : []);
    const renamedIds = new Set([...renamed].map(describe));
    const ruleName = (name: string) =>
      renamedIds.has(describe({ kind: "rule", name })) ? `${pack.folder}/${name}` : name;
    const rename = (resource: Resource): Resource => {
      if (resource.kind === "agent" && resource.rules) return { ...resource, rules: resource.rules.map(ruleName) };
      return renamed.has(resource) ? { ...resource, name: `${pack.folder}/${resource.name}` } : resource;
    };
    return { pack, resources: renamed.size > 0 ? resources.map(rename) : resources };
  });
}

/** A pack's only block of a kind counts as `default` too, so that it applies with no blueprint to name it. */
function withDefaultBlocks(resources: Resource[]): Resource[] {
  const blocks = groupBy(
    resources.filter(({ kind }) => isBlock(kind)),
    ({ kind }) => kind,
  );
  const lone = [...blocks.values()].flatMap(([first, second]) => (second || first.name === "default" ? [] : first));
  return [...resources, ...lone.map((block) => ({ ...block, name: "default" }))];
}

/** One resource for each name. Blocks add up, and any other repeat is an error unless the project replaces it. */
function joinPacks(packs: ReadPack[], targetNames: string[], ownOf: OwnLookup, report: Diagnostic[]): Resource[] {
  const joined = new Map<string, { resource: Resource; pack: Pack }>();
  for (const { pack, resources } of packs) {
    for (const resource of resources) {
      const { kind, name, origin } = resource;
      const first = joined.get(describe(resource));
      const clash = (what: string) =>
        report.push(
          packProblems.PACK_CLASH(pack.at(["source"]), what, first?.pack.name ?? "", pack.name, `${kind}:${name}`),
        );
      if (!first || !isFor(first.resource, targetNames)) joined.set(describe(resource), { resource, pack });
      // One pack may be listed for several folders.
      else if (first.pack.digest === pack.digest || !isFor(resource, targetNames)) continue;
      else if (isBlock(kind)) {
        const { combined, conflicts } = addUp(first.resource, resource);
        for (const path of conflicts) clash(`a value for "${path.join(".")}" in the ${describe(resource)}`);
        first.resource = { ...combined, origin: { ...combined.origin, pack: origin.pack } };
      } else if (!ownOf(kind, name)) clash(`the ${describe(resource)}`);
    }
  }
  return [...joined.values()].map(({ resource }) => resource);
}

/** `copies` are the files that the resources need from their packs. */
export function stackPacks(
  layers: PackLayer[],
  view: Pick<LayerView, "targetNames" | "brokenNames">,
  ownOf: OwnLookup,
  report: Diagnostic[],
): { resources: Resource[]; copies: Asset[] } {
  const read = layers.map((layer) => {
    const leftOut = unselectedItemsOf(layer).filter(({ kind, name }) => !ownOf(kind as ResourceKind, name));
    const resources = withoutLeftOut(readPackLayer(layer, view, report), leftOut, report);
    return { pack: layer.pack, resources };
  });
  const consented = withFolderNames(read, ownOf).map(({ pack, resources }) => {
    const kept = consentedResources(pack, resources, report);
    // A blueprint or an agent may name what waits for consent.
    const keptIds = new Set(kept.map(describe));
    for (const resource of resources) if (!keptIds.has(describe(resource))) view.brokenNames.add(resource.name);
    return { pack, resources: withDefaultBlocks(kept) };
  });
  return {
    resources: joinPacks(consented, view.targetNames, ownOf, report),
    copies: consented.flatMap(({ pack, resources }) => copyOf(pack, resources)),
  };
}
