import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import { limits } from "../limits.js";
import { conform } from "../manifest/conform.js";
import type { SourceFile } from "../manifest/source-file.js";
import { textIn } from "../manifest/untyped.js";
import { list } from "../model/fields.js";
import type { Fields, Manifest, Origin } from "../model/kinds.js";
import { expandDocument, type Scope } from "../variables/expand.js";
import { parseVariables, type Variables } from "../variables/vars-file.js";
import { type Entry, type Layer, parseLayer } from "./layer.js";
import { combine } from "./merge.js";
import { readEntry, scopeOf } from "./read-entry.js";

export interface BaseSources {
  /** The same for every way of naming these sources, so that a circle shows. */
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
}

export interface Project {
  manifest: Fields<"project"> & { origin?: Origin };
  /** The default targets at user level, from a `global` manifest. */
  globalTargets: string[];
  blueprints: ReadonlyMap<string, Manifest<"blueprint">>;
  diagnostics: Diagnostic[];
}

/** What later steps need of a project, and callers should not rely on. */
export interface ProjectInternals {
  /** Bases first, the project's own sources last. */
  layers: Layer[];
  briefs: ReadonlyMap<string, Manifest<"brief">>;
  scopeFor(targetNames: string[]): Scope;
  targetVarFiles: { target: string; file: string }[];
}

const internals = new WeakMap<Project, ProjectInternals>();

export function internalsOf(project: Project): ProjectInternals {
  const known = internals.get(project);
  if (!known) throw new TypeError("Expected a project as loadProject returned it.");
  return known;
}

export const VARS_FILE = /^xcaf\/project\.(?:([^/]+)\.vars|vars|vars\.local)$/;

const headsOf = (layer: Layer) => layer.entries.filter(({ kind }) => kind === "project" || kind === "global");

function baseLayers(layer: Layer, chain: string[], sources: Sources, scope: Scope, report: Diagnostic[]): Layer[] {
  const links = headsOf(layer).flatMap(({ document, kind }) => {
    const linkOnly = { ...document, header: { extends: document.header.extends }, body: "" };
    const reference = textIn(expandDocument(linkOnly, kind, scope, report)?.header.extends);
    return reference ? [{ reference, file: document.file, at: document.at(["extends"]) }] : [];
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
  const parsed = parseLayer(base.files, base.prefix ?? "", report);
  return [...baseLayers(parsed, [...chain, base.id], sources, scope, report), parsed];
}

function allowedEnvironment(layer: Layer, env: Sources["env"]): Scope["env"] {
  const names = headsOf(layer).flatMap(({ document }) => conform(list, document.header["allowed-env-vars"] ?? null));
  return new Map(names.map(String).map((name) => [name, env?.[name]]));
}

function manifestOf(entries: Entry[], scope: Scope, report: Diagnostic[]): Project["manifest"] {
  const [first, ...repeats] = entries.flatMap(
    (entry) => readEntry(entry, scope, report) ?? [],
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

/** Blueprints and briefs are the same for every target. */
function named<K extends "blueprint" | "brief">(wanted: K, layers: Layer[], scope: Scope, report: Diagnostic[]) {
  const all = new Map<string, Manifest<K>>();
  for (const layer of layers) {
    const inLayer = new Set<string>();
    for (const entry of layer.entries.filter(({ kind }) => kind === wanted)) {
      const manifest = readEntry(entry, scope, report) as Manifest<K> | undefined;
      if (!manifest) {
        layer.unreadable.add(textIn(entry.document.header.name) ?? entry.impliedName ?? "");
        continue;
      }
      const { name, origin } = manifest;
      const first = inLayer.has(name) && all.get(name)?.origin.at().file;
      if (first) report.push(projectProblems.DEFINED_TWICE(origin.at(["name"]), `The ${wanted} "${name}"`, first));
      else all.set(name, manifest);
      inLayer.add(name);
    }
  }
  return all;
}

/** Parses every source once. Resources are checked later, per target, since variables and overrides differ. */
export function loadProject(sources: Sources): Project {
  const report: Diagnostic[] = [];
  const scanned = parseLayer(sources.files, "", report);
  const varFiles = scanned.files.filter(({ path }) => VARS_FILE.test(path));
  const variablesIn = new Map(varFiles.map((file) => [file.path, parseVariables(file, report)]));
  const extra = sources.varFile && parseVariables(sources.varFile, report);
  const variablesFor = (targetNames: string[]): Variables => {
    const ofTarget = targetNames.map((name) => variablesIn.get(`xcaf/project.${name}.vars`));
    const ranked = [
      variablesIn.get("xcaf/project.vars"),
      extra,
      ...ofTarget,
      variablesIn.get("xcaf/project.vars.local"),
    ];
    return new Map(ranked.flatMap((variables) => [...(variables ?? [])]));
  };
  const shared = { variables: variablesFor([]), env: allowedEnvironment(scanned, sources.env) };

  // A base that lies inside the project was scanned too, but counts only as the base.
  const start = { ...scanned, entries: scanned.entries.filter(({ path }) => path === "project.xcaf") };
  const linking = headsOf(start).some(({ document }) => textIn(document.header.extends)) ? start : scanned;
  const bases = baseLayers(linking, ["project.xcaf"], sources, scopeOf([], shared), report);
  const baseFiles = new Set(bases.flatMap(({ entries }) => entries.map(({ document }) => document.file)));
  const own = { ...scanned, entries: scanned.entries.filter(({ path }) => !baseFiles.has(path)) };
  const layers = [...bases, own];

  const scope = scopeOf(layers, shared);
  const globals = own.entries.filter(({ kind }) => kind === "global");
  const project: Project = {
    manifest: manifestOf(
      own.entries.filter(({ kind }) => kind === "project"),
      scope,
      report,
    ),
    globalTargets: globals.flatMap(({ document }) => conform(list, document.header.targets ?? null)).map(String),
    blueprints: named("blueprint", layers, scope, report),
    diagnostics: report,
  };
  internals.set(project, {
    layers,
    briefs: named("brief", layers, scope, report),
    scopeFor: (targetNames) => scopeOf(layers, { ...shared, variables: variablesFor(targetNames) }),
    targetVarFiles: varFiles.flatMap(({ path }) => {
      const target = VARS_FILE.exec(path)?.[1];
      return target ? [{ target, file: path }] : [];
    }),
  });
  return project;
}
