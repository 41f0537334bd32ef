import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { conform } from "../manifest/conform.js";
import { locateKey } from "../manifest/document.js";
import type { SourceFile } from "../manifest/source-file.js";
import { textIn } from "../manifest/untyped.js";
import { list } from "../model/fields.js";
import type { Kind, Manifest } from "../model/kinds.js";
import type { PackSources } from "../model/pack.js";
import { limits } from "../util/limits.js";
import { folderOf } from "../util/paths.js";
import { type Bindings, expandDocument } from "../variables/expand.js";
import { readVariables, valuesFor } from "../variables/project-variables.js";
import { definitionsOf, headsOf, type Layer, ownLayerOf, parseLayer } from "./layer.js";
import { combine } from "./merge.js";
import type { Definition } from "./parse-file.js";
import type { Project } from "./project.js";
import { bindingsOf, readDefinition } from "./read-definition.js";
import { readNamed } from "./read-named.js";
import { OWN_ONLY, withoutSuffix } from "./targets.js";
import { withPacks } from "./with-packs.js";

export interface BaseSources {
  /** Equal however these sources are named, so that a circle of `extends` can be detected. */
  id: string;
  /** Goes before each path in messages. */
  prefix?: string;
  files: SourceFile[];
}

export interface Sources {
  /** Every manifest, and every file under `xcaf/`. */
  files: SourceFile[];
  /** Variables that rank just above `xcaf/project.vars`. */
  varFile?: SourceFile;
  /** Read only for the names in `allowed-env-vars`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The sources that `extends: reference` in the file `from` names. */
  base?(reference: string, from: string): BaseSources | undefined;
  /** The sources of each pack that the project lists. */
  packs?: PackSources[];
}

function baseLayers(
  layer: Layer,
  chain: string[],
  sources: Sources,
  bindings: Bindings,
  report: Diagnostic[],
): Layer[] {
  const links = headsOf(layer).flatMap(({ document, kind }) => {
    const linkOnly = { ...document, header: { extends: document.header.extends }, body: "" };
    const reference = textIn(expandDocument(linkOnly, kind, bindings, report)?.header.extends);
    return reference ? [{ reference, file: document.file, at: locateKey(document, ["extends"]) }] : [];
  });
  const [link, ...others] = links;
  if (!link) return [];
  for (const other of others.filter(({ reference }) => reference !== link.reference)) {
    report.push(projectProblems.DEFINED_TWICE(other.at, '"extends"', link.file));
  }
  const refuse = (diagnostic: Diagnostic) => {
    report.push(diagnostic);
    return [];
  };
  const base = sources.base?.(link.reference, link.file);
  if (!base) return refuse(projectProblems.BASE_NOT_FOUND(link.at, link.reference));
  if (base.id === link.file || chain.includes(base.id))
    return refuse(manifestProblems.CIRCULAR(link.at, [...chain, base.id]));
  if (chain.length > limits.extendsLevels) {
    const what = `"extends" goes over ${limits.extendsLevels} levels deep`;
    return refuse(manifestProblems.LIMIT_EXCEEDED(link.at, what, "Merge some of the levels."));
  }
  const parsed = parseLayer(base.files, base.prefix ?? "", "base");
  for (const { diagnostics } of parsed.manifests) report.push(...diagnostics);
  const layers = [...baseLayers(parsed, [...chain, base.id], sources, bindings, report), parsed];
  if (base.id !== "global" && definitionsOf(parsed).every(({ kind }) => kind === "project") && layers.length === 1) {
    const folder = folderOf(link.reference).replace(/^(?![./])/, "./");
    report.push(projectProblems.BASE_EMPTY(link.at, link.reference, folder));
  }
  return layers;
}

function allowedEnvironment(layer: Layer, env: Sources["env"]): Bindings["env"] {
  const names = headsOf(layer).flatMap(({ document }) => conform(list, document.header["allowed-env-vars"] ?? null));
  return new Map(names.map(String).map((name) => [name, env?.[name]]));
}

function manifestOf(definitions: Definition[], bindings: Bindings, report: Diagnostic[]): Project["manifest"] {
  const [first, ...repeats] = definitions.flatMap(
    (definition) => readDefinition(definition, bindings, report) ?? [],
  ) as Manifest<"project">[];
  if (!first) return {};
  const whole = repeats.reduce((base, later) => {
    const { combined, conflicts } = combine(base, later);
    const firstFile = first.origin.at().file;
    for (const path of later.name === base.name ? conflicts : [["name"]]) {
      report.push(projectProblems.DEFINED_TWICE(later.origin.at(path), `The project's "${path[0]}"`, firstFile));
    }
    return combined;
  }, first);
  const { kind: _kind, body: _body, assets: _assets, name, ...fields } = whole;
  return name ? { name, ...fields } : fields;
}

const onlyFiles = (layer: Layer, keeps: (path: string) => boolean): Layer => ({
  ...layer,
  manifests: layer.manifests.filter(({ path }) => keeps(path)),
});

/** The layers that the project extends, then its own. */
function stackLayers(scanned: Layer, sources: Sources, bindings: Bindings, report: Diagnostic[]): Layer[] {
  // A base that lies inside the project was scanned too, and its own `extends` must not pass for the project's.
  const projectFile = onlyFiles(scanned, (path) => path === "project.xcaf");
  const extending = headsOf(projectFile).some(({ document }) => textIn(document.header.extends))
    ? projectFile
    : scanned;
  const bases = baseLayers(extending, ["project.xcaf"], sources, bindings, report);
  const baseFiles = new Set(bases.flatMap(definitionsOf).map(({ document }) => document.file));
  return [...bases, onlyFiles(scanned, (path) => !baseFiles.has(path))];
}

/** Parses every source once. Resources are checked later, per target, since variables and overrides differ. */
export function loadProject(sources: Sources): Project {
  const scanned = parseLayer(sources.files, "", "own");
  const report = scanned.manifests.flatMap(({ diagnostics }) => diagnostics);
  const variables = readVariables(scanned.files, sources.varFile, allowedEnvironment(scanned, sources.env), report);
  const values = valuesFor(variables, []);
  const layers = stackLayers(scanned, sources, bindingsOf([], values), report);

  const bindings = bindingsOf(layers, values);
  const ofKind = (wanted: Kind) => definitionsOf(ownLayerOf(layers)).filter(({ kind }) => kind === wanted);
  const written = manifestOf(ofKind("project"), bindings, report);
  const { targets } = written;
  const globalTargets = ofKind("global").flatMap(({ document }) => conform(list, document.header.targets ?? null));
  const blueprints = readNamed("blueprint", layers, bindings, report);
  const briefs = readNamed("brief", layers, bindings, report);
  const manifests = layers.flatMap((layer) => layer.manifests);
  const project = {
    manifest: targets ? { ...written, targets: targets.map(withoutSuffix) } : written,
    ownOnly: (targets ?? []).filter((name) => name.endsWith(OWN_ONLY)).map(withoutSuffix),
    globalTargets: globalTargets.map(String),
    blueprints: blueprints.byName,
    diagnostics: report,
    layers,
    variables,
    briefs: briefs.byName,
    brokenNames: [...manifests, blueprints, briefs].flatMap(({ brokenNames }) => brokenNames),
  };
  return sources.packs ? withPacks(project, sources.packs) : project;
}
