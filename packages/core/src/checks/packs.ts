import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { packProblems } from "../diagnostics/packs.js";
import { projectProblems } from "../diagnostics/project.js";
import { describe } from "../model/kinds.js";
import { packNameOf } from "../model/pack.js";
import { mentions } from "../packs/only.js";
import { copiedFilesIn } from "../packs/risks.js";
import { type PackLayer, packLayersOf } from "../project/layer.js";
import type { Project } from "../project/project.js";
import { itemsOf, readPackLayer } from "../project/read-pack-layer.js";
import { joinPath, outputPathFault, pathFault } from "../util/paths.js";
import { checkPackCharacters } from "./characters.js";

const PACK_NAME = /^\w([\w.-]{0,98}\w)?$/;

function* checkOnly(layer: PackLayer): Generator<Diagnostic> {
  const { entry, name, otherRisks, at } = layer.pack;
  const items = entry.only ? [...itemsOf(layer), ...otherRisks] : [];
  for (const [index, written] of (entry.only ?? []).entries()) {
    // The layer no longer has the pass-through files that an exclusion is about.
    if (written.startsWith("!file:") || items.some((item) => mentions(written, item))) continue;
    const known = items.map((item) => `${item.kind}:${item.name}`);
    yield packProblems.PACK_ITEM_UNKNOWN(at(["only", index]), written, name, known);
  }
}

/** A pack's copy is named by its path from the project, so at user level any repository could supply those files. */
export function* checkPacksAtUserLevel({ layers }: Project, targetNames: string[]): Generator<Diagnostic> {
  for (const layer of packLayersOf(layers).filter(({ pack }) => pack.isAllowed)) {
    const { name, at } = layer.pack;
    for (const resource of readPackLayer(layer, { targetNames, brokenNames: new Set() }, []))
      if (copiedFilesIn(resource).length > 0)
        yield packProblems.PACK_NEEDS_PROJECT(
          at(["source"]),
          describe(resource),
          name,
          `${resource.kind}:${resource.name}`,
        );
  }
}

/** The entries of `packs`. */
export function* checkPacks({ manifest: { packs = [], origin }, layers }: Project): Generator<Diagnostic> {
  const names = packs.map(packNameOf);
  for (const [index, entry] of packs.entries()) {
    const name = packNameOf(entry);
    const at = (key: string) => origin?.at(["packs", index, key]);
    const layer = packLayersOf(layers).find(({ pack }) => pack.name === name);
    const faults = {
      path: pathFault(entry.path ?? ""),
      at: pathFault(entry.at ?? "") ?? outputPathFault(joinPath(entry.at ?? "", "file")),
    };
    for (const key of ["path", "at"] as const)
      if (faults[key]) yield manifestProblems.PATH_UNSAFE(at(key), entry[key] ?? "", faults[key]);
    if (!PACK_NAME.test(name))
      yield manifestProblems.NAME_INVALID(
        at("name"),
        name,
        "it may hold only letters, digits, and inside it . _ and -",
      );
    if (names.indexOf(name) < index) {
      const twice = projectProblems.DEFINED_TWICE(at("source"), `A pack named "${name}"`, "`packs`");
      yield { ...twice, remedy: "Give one of them another `name`, or remove it." };
    } else if (layer) yield* [...checkOnly(layer), ...checkPackCharacters(layer)];
    else yield packProblems.PACK_NOT_LOADED(at("source"), name);
  }
}
