import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { textIn } from "../manifest/untyped.js";
import type { Manifest } from "../model/kinds.js";
import type { Bindings } from "../variables/expand.js";
import { definitionsOf, type Layer } from "./layer.js";
import { readDefinition } from "./read-definition.js";

/** Blueprints and briefs are the same for every target, so they are read once. */
export function readNamed<K extends "blueprint" | "brief">(
  wanted: K,
  layers: Layer[],
  bindings: Bindings,
  report: Diagnostic[],
) {
  const byName = new Map<string, Manifest<K>>();
  const brokenNames: string[] = [];
  for (const layer of layers) {
    const inLayer = new Set<string>();
    for (const definition of definitionsOf(layer).filter(({ kind }) => kind === wanted)) {
      const manifest = readDefinition(definition, bindings, report) as Manifest<K> | undefined;
      if (!manifest) {
        brokenNames.push(textIn(definition.document.header.name) ?? definition.impliedName ?? "");
        continue;
      }
      const { name, origin } = manifest;
      const first = inLayer.has(name) && byName.get(name)?.origin.at().file;
      if (first) report.push(projectProblems.DEFINED_TWICE(origin.at(["name"]), `The ${wanted} "${name}"`, first));
      else byName.set(name, manifest);
      inLayer.add(name);
    }
  }
  return { byName, brokenNames };
}
