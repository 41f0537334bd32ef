import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { textIn } from "../manifest/untyped.js";
import { isResourceKind, type Manifest, type ResourceKind } from "../model/kinds.js";
import { type Item, isSelected } from "../packs/only.js";
import { placeResource } from "../packs/place.js";
import { uniqueBy } from "../util/collections.js";
import { valuesFor } from "../variables/project-variables.js";
import { definitionsOf, type PackLayer } from "./layer.js";
import { bindingsOf, nameOf } from "./read-definition.js";
import { type LayerView, readLayer } from "./read-layer.js";

type Resource = Manifest<ResourceKind>;

const ITEM_KINDS = ["blueprint", "brief"];

/** All that a pack defines, whatever `only` says. */
export function itemsOf(layer: PackLayer): (Item & { description?: string })[] {
  const values = valuesFor(layer.pack.variables, []);
  const items = definitionsOf(layer)
    .filter(({ kind }) => isResourceKind(kind) || ITEM_KINDS.includes(kind))
    .map((definition) => ({
      kind: definition.kind,
      name: nameOf(definition, values) ?? "",
      description: textIn(definition.document.header.description),
    }));
  return uniqueBy(items, ({ kind, name }) => `${kind}:${name}`);
}

/** The resources of a pack that `only` takes, as one target sees them. Consent is not looked at. */
export function readPackLayer(
  layer: PackLayer,
  view: Pick<LayerView, "targetNames" | "brokenNames">,
  report: Diagnostic[],
): Resource[] {
  const { pack } = layer;
  const bindings = bindingsOf([layer], valuesFor(pack.variables, view.targetNames));
  const { targetNames, brokenNames } = view;
  const { resources } = readLayer(layer, { targetNames, brokenNames, bindings, isOwnOnly: false }, report);
  return resources.map((resource) => placeResource(resource, pack, report));
}

export const unselectedItemsOf = (layer: PackLayer): Item[] =>
  layer.pack.entry.only ? itemsOf(layer).filter((item) => !isSelected(layer.pack.entry.only, item)) : [];
