import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { locateKey } from "../manifest/document.js";
import { inferFromPath } from "../manifest/infer.js";
import type { SourceFile } from "../manifest/source-file.js";
import { describe, type Manifest } from "../model/kinds.js";
import { type PackSources, packNameOf } from "../model/pack.js";
import type { PackEntry } from "../model/project.js";
import { isSelected } from "../packs/only.js";
import type { Pack, Risk } from "../packs/pack.js";
import { originIn } from "../packs/place.js";
import { groupBy, uniqueBy } from "../util/collections.js";
import { joinPath } from "../util/paths.js";
import { readVariables, valuesFor } from "../variables/project-variables.js";
import { SECRETS_FILE } from "../variables/secrets.js";
import { PASS_THROUGH } from "./assets.js";
import { headsOf, type PackLayer, parseLayer } from "./layer.js";
import type { ParsedFile } from "./parse-file.js";
import type { Project } from "./project.js";
import { bindingsOf } from "./read-definition.js";
import { readNamed } from "./read-named.js";

/** Keys of a pack's own project manifest that would load code, read the environment or bring in further sources. */
const IGNORED_KEYS = ["extends", "packs", "adapters", "allowed-env-vars"];

const isPassedThrough = ({ path }: SourceFile) => PASS_THROUGH.test(path);

/** `only` calls it `file:<target>/<path>`. */
export const passThroughItem = ({ path }: SourceFile) => ({ kind: "file", name: path.split("/").slice(2).join("/") });

function parsePack(sources: PackSources, entry: PackEntry, at: Pack["at"], report: Diagnostic[]): PackLayer {
  const { files, ...about } = sources;
  const layer = parseLayer(
    files.filter(({ path }) => path !== SECRETS_FILE),
    sources.prefix,
    "pack",
  );
  const found: Diagnostic[] = [];
  const variables = readVariables(layer.files, undefined, new Map(), found);
  report.push(...found.map((diagnostic) => ({ ...diagnostic, file: sources.prefix + diagnostic.file })));

  // `only` is also the way around a file that has errors.
  const isWanted = ({ path }: ParsedFile) => {
    const { kind, name } = inferFromPath(path);
    return !kind || !name || isSelected(entry.only, { kind, name });
  };
  report.push(...layer.manifests.filter(isWanted).flatMap(({ diagnostics }) => diagnostics));
  for (const { document } of headsOf(layer)) {
    for (const key of IGNORED_KEYS.filter((each) => document.header[each]))
      report.push(packProblems.PACK_KEY_IGNORED(locateKey(document, [key], "key"), sources.name, key));
  }
  const scripts = layer.files.filter(({ path }) => path.startsWith("xcaf/hooks/"));
  const pack = {
    ...about,
    copies: sources.copies ?? scripts,
    entry,
    folder: joinPath(entry.at ?? ""),
    isAllowed: entry.allow === sources.digest,
    variables,
    otherRisks: [],
    at,
  };
  return { ...layer, pack };
}

/** A pack's blueprints or briefs, as far as `only` takes them. */
function namedIn<K extends "blueprint" | "brief">(kind: K, layer: PackLayer, report: Diagnostic[]): Manifest<K>[] {
  const { pack } = layer;
  const { byName } = readNamed(kind, [layer], bindingsOf([layer], valuesFor(pack.variables, [])), report);
  return [...byName.values()]
    .filter((manifest) => isSelected(pack.entry.only, manifest))
    .map((manifest) => ({ ...manifest, origin: originIn(pack, manifest.origin) }));
}

/** The layer with only the pass-through files that may be written, and with the risks that no resource shows. */
function withConsent(layer: PackLayer, briefs: Manifest<"brief">[]): PackLayer {
  const { pack, prefix } = layer;
  const wanted = layer.files.filter(
    (file) => isPassedThrough(file) && isSelected(pack.entry.only, passThroughItem(file)),
  );
  const otherRisks: Risk[] = [
    ...wanted.map((file) => ({
      ...passThroughItem(file),
      source: prefix + file.path,
      what: "is copied as it is into a runtime's folder",
      lines: [file.path],
    })),
    ...briefs.map(({ kind, name, origin, budget }) => ({
      kind,
      name,
      source: origin.files[0] ?? "",
      what: "starts a session when it is dispatched",
      lines: [`tools: ${budget?.tools?.join(", ") ?? "those of its agent"}`],
    })),
  ];
  const allowed = new Set(pack.isAllowed ? wanted : []);
  const files = layer.files.filter((file) => !isPassedThrough(file) || allowed.has(file));
  return { ...layer, files, pack: { ...pack, otherRisks } };
}

/** The project's own win. Two packs must not have the same one. */
function stackNamed<M extends Manifest>(ofPacks: M[], own: ReadonlyMap<string, M>, report: Diagnostic[]) {
  const stacked = new Map<string, M>();
  for (const manifest of ofPacks) {
    const { kind, name, origin } = manifest;
    const [winner, rival] = [own.get(name), stacked.get(name)];
    const [what, pack, item] = [describe(manifest), origin.pack ?? "", `${kind}:${name}`];
    if (winner) report.push(packProblems.PACK_ITEM_REPLACED(winner.origin.at(["name"]), what, pack, item));
    else if (rival)
      report.push(packProblems.PACK_CLASH(origin.at(), `the ${what}`, rival.origin.pack ?? "", pack, item));
    else stacked.set(name, manifest);
  }
  return new Map([...stacked, ...own]);
}

/** The project with its packs as the first layers. An entry of `packs` that has no sources here stops every build. */
export function withPacks(project: Project, packs: PackSources[]): Project {
  const { packs: entries = [], origin } = project.manifest;
  const report = [...project.diagnostics];
  const byName = groupBy(packs, ({ name }) => name);
  const firstEntries = uniqueBy(entries.entries(), ([, entry]) => packNameOf(entry));
  const read = firstEntries.flatMap(([index, entry]) => {
    const sources = byName.get(packNameOf(entry))?.[0];
    if (!sources) return [];
    const layer = parsePack(sources, entry, (path = []) => origin?.at(["packs", index, ...path]), report);
    const briefs = namedIn("brief", layer, report);
    return {
      layer: withConsent(layer, briefs),
      briefs: layer.pack.isAllowed ? briefs : [],
      // Which runtimes get files is the project's to say.
      blueprints: namedIn("blueprint", layer, report).map((blueprint) => ({ ...blueprint, targets: undefined })),
    };
  });
  const layers = read.map(({ layer }) => layer);
  return {
    ...project,
    layers: [...layers, ...project.layers],
    blueprints: stackNamed<Manifest<"blueprint">>(
      read.flatMap(({ blueprints }) => blueprints),
      project.blueprints,
      report,
    ),
    briefs: stackNamed(
      read.flatMap(({ briefs }) => briefs),
      project.briefs,
      report,
    ),
    diagnostics: report,
    brokenNames: [
      ...project.brokenNames,
      ...layers.flatMap(({ manifests }) => manifests.flatMap((file) => file.brokenNames)),
    ],
  };
}
