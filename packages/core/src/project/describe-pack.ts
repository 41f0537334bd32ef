import { describe, isResourceKind } from "../model/kinds.js";
import { isSelected } from "../packs/only.js";
import type { Risk } from "../packs/pack.js";
import { risksOf } from "../packs/risks.js";
import { canonical, sortBy, unique, uniqueBy } from "../util/collections.js";
import { overridesOf, packLayersOf } from "./layer.js";
import type { Project } from "./project.js";
import { isBlock } from "./read-layer.js";
import { itemsOf, readPackLayer } from "./read-pack-layer.js";
import { resourcesFor } from "./resources.js";

export interface PackDescription {
  isAllowed: boolean;
  /** `unselected`: by `only`. `replaced`: by one of the project's own. */
  items: { kind: string; name: string; description?: string; state: "used" | "unselected" | "replaced" }[];
  /** For any target, and whether or not it is allowed. */
  needsConsent: Risk[];
}

/** What one of a project's packs holds. */
export function describePack(project: Project, name: string): PackDescription {
  const layer = packLayersOf(project.layers).find(({ pack }) => pack.name === name);
  if (!layer) return { isAllowed: false, items: [], needsConsent: [] };
  const { isAllowed, entry, variables, otherRisks, folder } = layer.pack;

  // An override or a variable can give one target what no other has.
  const targets = unique([...overridesOf(layer), ...variables.byTarget].map(({ target }) => target));
  const risks = [[], ...targets.map((target) => [target])]
    .flatMap((targetNames) => readPackLayer(layer, { targetNames, brokenNames: new Set() }, []))
    .flatMap((resource) => risksOf(resource).risks);

  const { byKind } = resourcesFor(project, [], []);
  const isReplaced = ({ kind, name: item }: { kind: string; name: string }) => {
    const named = isResourceKind(kind) ? byKind[kind] : kind === "blueprint" ? project.blueprints : project.briefs;
    const winner = named.get(`${folder}/${item}`) ?? named.get(item);
    return winner !== undefined && !winner.origin.pack && !(isResourceKind(kind) && isBlock(kind));
  };
  const items = sortBy(itemsOf(layer), describe).map((item) => {
    const state = !isSelected(entry.only, item) ? "unselected" : isReplaced(item) ? "replaced" : "used";
    return { ...item, state } as const;
  });
  return { isAllowed, items, needsConsent: uniqueBy([...risks, ...otherRisks], canonical) };
}
