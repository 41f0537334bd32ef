import type * as z from "zod";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { locateKey, originOf } from "../manifest/document.js";
import { validateHeader } from "../manifest/validate.js";
import { describe, isResourceKind, type Manifest, RESOURCE_KINDS, type ResourceKind, schemas } from "../model/kinds.js";
import { groupBy } from "../util/collections.js";
import { fileNameOf, folderOf } from "../util/paths.js";
import { type Bindings, expandDocument } from "../variables/expand.js";
import { valuesFor } from "../variables/project-variables.js";
import { assetFinder } from "./assets.js";
import { definitionsOf, type Layer, overridesOf } from "./layer.js";
import { combine, override } from "./merge.js";
import type { Override } from "./parse-file.js";
import type { Project } from "./project.js";
import { bindingsOf, bodyOf, nameOf, readDefinition } from "./read-definition.js";
import { isFor } from "./targets.js";

type Resource = Manifest<ResourceKind>;

/** Every resource of a project as one target sees it, before any blueprint chooses among them. */
export interface Resources {
  /** The target's id, then its aliases. */
  targetNames: string[];
  /** It is listed as `NAME:own`. */
  isOwnOnly: boolean;
  byKind: { [K in ResourceKind]: Map<string, Manifest<K>> };
  /** Names whose manifests have errors. A reference to one is not reported as a second error. */
  brokenNames: ReadonlySet<string>;
  bindings: Bindings;
}

/** A resource, with its file's path within the layer. */
interface Located {
  resource: Resource;
  path: string;
}

/** A block is a hooks or settings resource. */
const isBlock = (kind: ResourceKind) => kind === "hooks" || kind === "settings";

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
      report.push(projectProblems.DEFINED_TWICE(later.origin.at(path), what, firstFile()));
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

function readLayer(layer: Layer, resources: Resources, brokenNames: Set<string>, report: Diagnostic[]): Resource[] {
  const { bindings, targetNames, isOwnOnly } = resources;
  const overrides = overridesOf(layer);
  const read = definitionsOf(layer).flatMap((definition): Located[] => {
    if (!isResourceKind(definition.kind) && definition.kind !== "template") return [];
    const resource = readDefinition(definition, bindings, report);
    if (!resource) brokenNames.add(nameOf(definition, bindings) ?? "");
    if (!resource || resource.kind === "template") return [];
    return [
      {
        resource: isOwnOnly ? keptFrom(resource as Resource, targetNames) : (resource as Resource),
        path: definition.path,
      },
    ];
  });
  const repeats = groupBy(read, ({ resource }) => describe(resource));
  const found = new Map<string, Located>();
  repeats.forEach((group, id) => void found.set(id, joinRepeats(group, targetNames, report)));
  const byFolder = groupBy(
    overrides.length > 0 ? read : [],
    ({ resource, path }) => `${resource.kind} ${folderOf(path)}`,
  );

  const rank = ({ target }: Override) => targetNames.indexOf(target);
  for (const file of overrides.toSorted((a, b) => rank(a) - rank(b))) {
    const name = fileNameOf(folderOf(file.path));
    const beside = byFolder.get(`${file.kind} ${folderOf(file.path)}`);
    const base = found.get(describe(beside?.length === 1 ? beside[0].resource : { kind: file.kind, name }));
    if (base && rank(file) !== -1) base.resource = applyOverride(base.resource, file, bindings, report);
    else if (!base && !brokenNames.has(name)) {
      report.push(projectProblems.OVERRIDE_WITHOUT_BASE(locateKey(file.document), file.kind, name));
    }
  }

  const findAssets = assetFinder(layer, report);
  return [...found.values()].map(({ resource, path }) =>
    (resource.kind === "skill" || resource.kind === "workflow" || resource.kind === "hooks") && resource.artifacts
      ? { ...resource, assets: findAssets(resource, path) }
      : resource,
  );
}

export function resourcesFor(project: Project, targetNames: string[], report: Diagnostic[]): Resources {
  const { layers, variables } = project;
  const byKind = Object.fromEntries(RESOURCE_KINDS.map((kind) => [kind, new Map()])) as Resources["byKind"];
  const brokenNames = new Set(project.brokenNames);
  const resources = {
    targetNames,
    isOwnOnly: project.ownOnly.some((name) => targetNames.includes(name)),
    byKind,
    brokenNames,
    bindings: bindingsOf(layers, valuesFor(variables, targetNames)),
  };
  for (const resource of layers.flatMap((layer) => readLayer(layer, resources, brokenNames, report))) {
    const named: Map<string, Resource> = byKind[resource.kind];
    const base = named.get(resource.name);
    const addsUp = base && isBlock(resource.kind) && isFor(base, targetNames);
    if (!addsUp) named.set(resource.name, resource);
    else if (isFor(resource, targetNames)) named.set(resource.name, combine(base, resource).combined);
  }
  return resources;
}

export const allOf = ({ byKind }: Resources): Resource[] =>
  RESOURCE_KINDS.flatMap((kind): Resource[] => [...byKind[kind].values()]);
