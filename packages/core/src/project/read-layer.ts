import type * as z from "zod";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { locateKey, originOf } from "../manifest/document.js";
import { inferFromPath } from "../manifest/infer.js";
import { validateHeader } from "../manifest/validate.js";
import { describe, isResourceKind, type Manifest, type ResourceKind, schemas } from "../model/kinds.js";
import { isSelected } from "../packs/only.js";
import { groupBy } from "../util/collections.js";
import { fileNameOf, folderOf } from "../util/paths.js";
import { type Bindings, expandDocument } from "../variables/expand.js";
import { assetFinder } from "./assets.js";
import { definitionsOf, type Layer, overridesOf } from "./layer.js";
import { combine, override } from "./merge.js";
import type { Override } from "./parse-file.js";
import { bodyOf, nameOf, readDefinition } from "./read-definition.js";
import { isFor } from "./targets.js";

type Resource = Manifest<ResourceKind>;

/** For whom a layer is read. */
export interface LayerView {
  /** The target's id, then its aliases. */
  targetNames: string[];
  isOwnOnly: boolean;
  bindings: Bindings;
  /** The names of resources that cannot be read are added to it. */
  brokenNames: Set<string>;
  /** A resource of an earlier layer, which an override in this one may change. */
  earlier?(kind: ResourceKind, name: string): Resource | undefined;
}

/** A resource, with its file's path within the layer. */
interface Located {
  resource: Resource;
  path: string;
}

/** A block is a hooks or settings resource. */
export const isBlock = (kind: ResourceKind) => kind === "hooks" || kind === "settings";

/** Hooks and settings of one name add up. Any other repeat is an error. */
function joinRepeats(repeats: [Located, ...Located[]], targetNames: string[], report: Diagnostic[]): Located {
  if (repeats.length === 1) return repeats[0];
  const { kind } = repeats[0].resource;
  const forTarget = isBlock(kind) ? repeats.filter(({ resource }) => isFor(resource, targetNames)) : repeats;
  const [first = repeats[0], ...rest] = forTarget;
  const firstFile = () => first.resource.origin.at().file;
  const resource = rest.reduce((base, { resource: later }) => {
    const { combined, conflicts } = combine(base, later);
    for (const path of isBlock(kind) ? conflicts : [["name"]]) {
      const what = isBlock(kind) ? `"${path.join(".")}" of the ${describe(later)}` : `The ${describe(later)}`;
      const twice = projectProblems.DEFINED_TWICE(later.origin.at(path), what, firstFile());
      const isForSomeTargets = isBlock(kind) && [base, later].some(({ except }) => except?.length);
      const remedy = `Both apply to ${targetNames[0]}. Add it to the \`except\` of one, or remove one of the two.`;
      report.push(isForSomeTargets && targetNames[0] ? { ...twice, remedy } : twice);
    }
    return isBlock(kind) ? combined : base;
  }, first.resource);
  return { resource, path: first.path };
}

function applyOverride(
  base: Resource,
  { document: written, kind }: Override,
  bindings: Bindings,
  report: Diagnostic[],
) {
  const document = expandDocument(written, kind, bindings, report);
  const schema: z.ZodObject = schemas[kind];
  const fields = document && validateHeader(schema.partial(), document.header, document, report);
  if (!fields) return base;
  const isOptional = (key: string) => schema.shape[key].safeParse(undefined).success;
  const cleared = Object.keys(document.header).filter((key) => document.header[key] === null && isOptional(key));
  return override(base, fields, cleared, bodyOf(document, kind, report), originOf(document));
}

/** For a target listed as `NAME:own`: a resource from other runtimes, as if its `except` named this one. */
function keptFrom(resource: Resource, targetNames: string[]): Resource {
  const sources = Object.keys(resource["imported-from"] ?? {});
  const isOthers = sources.length > 0 && !sources.some((name) => targetNames.includes(name));
  return isOthers ? { ...resource, except: [...(resource.except ?? []), ...targetNames.slice(0, 1)] } : resource;
}

/** The name of the resource in whose folder an override lies. */
const ownerOf = ({ kind, path }: Override) =>
  inferFromPath(`${folderOf(path)}/${kind}.xcaf`).name ?? fileNameOf(folderOf(path));

/** `resources` are the layer's own. `overridden` are those of earlier layers that its overrides change. */
export function readLayer(layer: Layer, view: LayerView, report: Diagnostic[]) {
  const { bindings, targetNames, isOwnOnly, brokenNames } = view;
  const only = layer.pack?.entry.only;
  const overrides = overridesOf(layer);
  const read: Located[] = [];
  for (const definition of definitionsOf(layer)) {
    const { kind, path } = definition;
    if (!isResourceKind(kind) && kind !== "template") continue;
    if (only && !isSelected(only, { kind, name: nameOf(definition, bindings) ?? "" })) continue;
    const resource = readDefinition(definition, bindings, report);
    if (!resource) brokenNames.add(nameOf(definition, bindings) ?? "");
    if (!resource || resource.kind === "template") continue;
    read.push({ resource: isOwnOnly ? keptFrom(resource as Resource, targetNames) : (resource as Resource), path });
  }
  const repeats = groupBy(read, ({ resource }) => describe(resource));
  const found = new Map<string, Located>();
  repeats.forEach((group, id) => void found.set(id, joinRepeats(group, targetNames, report)));
  const byFolder = groupBy(
    overrides.length > 0 ? read : [],
    ({ resource, path }) => `${resource.kind} ${folderOf(path)}`,
  );

  const overridden = new Map<string, Resource>();
  const rank = ({ target }: Override) => targetNames.indexOf(target);
  for (const file of overrides.toSorted((a, b) => rank(a) - rank(b))) {
    const { kind } = file;
    const name = fileNameOf(folderOf(file.path));
    const beside = byFolder.get(`${kind} ${folderOf(file.path)}`);
    const base = found.get(describe(beside?.length === 1 ? beside[0].resource : { kind, name }));
    const earlier = base ? undefined : view.earlier?.(kind, ownerOf(file));
    if (!base && !earlier && !only && !brokenNames.has(name) && !brokenNames.has(ownerOf(file)))
      report.push(projectProblems.OVERRIDE_WITHOUT_BASE(locateKey(file.document), kind, name));
    if (rank(file) === -1) continue;
    if (base) base.resource = applyOverride(base.resource, file, bindings, report);
    if (earlier) {
      const id = describe(earlier);
      overridden.set(id, applyOverride(overridden.get(id) ?? earlier, file, bindings, report));
    }
  }

  const findAssets = assetFinder(layer, report);
  const resources = [...found.values()].map(({ resource, path }) =>
    (resource.kind === "skill" || resource.kind === "workflow" || resource.kind === "hooks") && resource.artifacts
      ? { ...resource, assets: findAssets(resource, path) }
      : resource,
  );
  return { resources, overridden: [...overridden.values()] };
}
