import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { textIn } from "../manifest/untyped.js";
import {
  type Asset,
  describe,
  type KeyPath,
  type Manifest,
  RESOURCE_KINDS,
  type ResourceKind,
} from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import type { Bindings } from "../variables/expand.js";
import { valuesFor } from "../variables/project-variables.js";
import { packLayersOf } from "./layer.js";
import { addUp, combine } from "./merge.js";
import type { Project } from "./project.js";
import { bindingsOf } from "./read-definition.js";
import { isBlock, type LayerView, readLayer } from "./read-layer.js";
import { type OwnLookup, stackPacks } from "./stack-packs.js";
import { isFor } from "./targets.js";

type Resource = Manifest<ResourceKind>;

/** Every resource of a project as one target sees it, before any blueprint chooses among them. */
export interface Resources {
  /** The target's id, then its aliases. */
  targetNames: string[];
  /** It is listed as `NAME:own`. */
  isOwnOnly: boolean;
  byKind: { [K in ResourceKind]: Map<string, Manifest<K>> };
  /** Names whose manifests have errors, or that wait for consent. A reference to one is not reported as an error. */
  brokenNames: ReadonlySet<string>;
  /** Those of the project's own layers. Each pack has others. */
  bindings: Bindings;
  /** The files of packs that their resources use, with paths from the project's root. */
  packCopies: Asset[];
  /** Set if the project has personal sources. */
  personal?: {
    /** The resources with a name that no earlier layer has. They are in `byKind` too. */
    added: Resource[];
    /** The hooks and settings. They are not in `byKind`, since they add to whichever of the team's is chosen. */
    blocks: Resource[];
    blueprints: Manifest<"blueprint">[];
  };
}

const namedOf = (byKind: Resources["byKind"], kind: ResourceKind): Map<string, Resource> => byKind[kind];

/** Lays a resource over the one of its name from an earlier layer. Blocks add up, and any other is replaced. */
function layOver({ byKind, targetNames }: Resources, resource: Resource): void {
  const named = namedOf(byKind, resource.kind);
  const base = named.get(resource.name);
  const addsUp = base && isBlock(resource.kind) && isFor(base, targetNames);
  if (!addsUp) named.set(resource.name, resource);
  else if (isFor(resource, targetNames)) named.set(resource.name, combine(base, resource).combined);
}

/** The block that the packs' `default` adds to: the one that a build with no blueprint would use. */
function defaultBlockOf({ byKind, targetNames }: Resources, kind: ResourceKind): Resource | undefined {
  const usable = [...namedOf(byKind, kind).values()].filter((block) => isFor(block, targetNames) && !block.origin.pack);
  return usable.length === 1 ? usable[0] : usable.find(({ name }) => name === "default");
}

/** Puts a pack's resource below the project's own. */
function layUnder(resources: Resources, resource: Resource, report: Diagnostic[]): void {
  const { kind, name, origin } = resource;
  const named = namedOf(resources.byKind, kind);
  const own = (isBlock(kind) && name === "default" && defaultBlockOf(resources, kind)) || named.get(name);
  if (!own || (isBlock(kind) && !isFor(own, resources.targetNames))) named.set(name, resource);
  else if (!isBlock(kind)) {
    const note = packProblems.PACK_ITEM_REPLACED(
      own.origin.at(["name"]),
      describe(own),
      origin.pack ?? "",
      `${kind}:${name}`,
    );
    // A rule for one folder and one for the whole project are seldom meant to replace each other.
    report.push(origin.folder && kind === "rule" ? { ...note, severity: "warning" } : note);
  } else if (isFor(resource, resources.targetNames)) {
    const { combined } = addUp(resource, own);
    // A key that neither has is the project's to add.
    const at = (path: KeyPath = []) =>
      (`${path[0]}` in resource && !(`${path[0]}` in own) ? resource : own).origin.at(path);
    named.set(own.name, { ...combined, name: own.name, origin: { files: combined.origin.files, at } });
  }
}

export function resourcesFor(project: Project, targetNames: string[], report: Diagnostic[]): Resources {
  const packLayers = packLayersOf(project.layers);
  const ownLayers = project.layers.filter(({ pack }) => !pack);
  const byKind = Object.fromEntries(RESOURCE_KINDS.map((kind) => [kind, new Map()])) as Resources["byKind"];
  const bindings = bindingsOf(ownLayers, valuesFor(project.variables, targetNames));
  const isOwnOnly = project.ownOnly.some((name) => targetNames.includes(name));
  const view: LayerView = { targetNames, isOwnOnly, bindings, brokenNames: new Set(project.brokenNames) };

  const ownOf: OwnLookup = (kind, name) => {
    const header = bindings.headers(kind).get(name);
    return header && { path: textIn(header.path) };
  };
  const packs = stackPacks(packLayers, view, ownOf, report);
  const ofPacks = new Map(packs.resources.map((resource) => [describe(resource), resource]));
  const resources = {
    targetNames,
    isOwnOnly,
    byKind,
    bindings,
    brokenNames: view.brokenNames,
    packCopies: packs.copies,
  };
  const earlier = (kind: ResourceKind, name: string) => byKind[kind].get(name) ?? ofPacks.get(describe({ kind, name }));
  for (const layer of ownLayers.filter(({ role }) => role !== "personal")) {
    const read = readLayer(layer, { ...view, earlier }, report);
    for (const changed of read.overridden) {
      if (changed.origin.pack) ofPacks.set(describe(changed), changed);
      else namedOf(byKind, changed.kind).set(changed.name, changed);
    }
    for (const resource of read.resources) layOver(resources, resource);
  }
  for (const resource of ofPacks.values()) layUnder(resources, resource, report);
  const personalLayer = ownLayers.find(({ role }) => role === "personal");
  if (!personalLayer) return resources;

  const { resources: personal, overridden } = readLayer(personalLayer, { ...view, earlier }, report);
  const named = personal.filter(({ kind }) => !isBlock(kind));
  const added = named.filter(({ kind, name }) => !byKind[kind].has(name));
  for (const resource of [...overridden, ...named]) namedOf(byKind, resource.kind).set(resource.name, resource);
  const blocks = personal.filter(({ kind }) => isBlock(kind));
  return { ...resources, personal: { added, blocks, blueprints: [...project.blueprints.values()].filter(isPersonal) } };
}

export const allOf = ({ byKind, personal }: Resources): Resource[] => [
  ...RESOURCE_KINDS.flatMap((kind): Resource[] => [...byKind[kind].values()]),
  ...(personal?.blocks ?? []),
];
