import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { personalProblems } from "../diagnostics/personal.js";
import { locateKey } from "../manifest/document.js";
import type { SourceFile } from "../manifest/source-file.js";
import type { Manifest } from "../model/kinds.js";
import { PERSONAL_PREFIX, shownFile } from "../model/personal.js";
import { VARS_FILE, valuesFor } from "../variables/project-variables.js";
import { headsOf, type Layer, parseLayer } from "./layer.js";
import type { Project } from "./project.js";
import { bindingsOf } from "./read-definition.js";
import { readNamed } from "./read-named.js";

/** What would change the team's build. */
function* checkOnlyAdds(layer: Layer, blueprints: Iterable<Manifest<"blueprint">>): Generator<Diagnostic> {
  const refuse = personalProblems.PERSONAL_NOT_ALLOWED;
  for (const { kind, document } of headsOf(layer))
    yield refuse(
      locateKey(document, ["kind"]),
      `A ${kind} manifest`,
      "Keep only resources, blueprints and briefs here.",
    );
  for (const { path } of layer.files.filter((file) => VARS_FILE.test(file.path)))
    yield refuse({ file: shownFile(layer.prefix, path) }, "A variables file", "Use xcaf/project.vars.local.");
  for (const { targets, origin } of blueprints)
    if (targets?.length) yield refuse(origin.at(["targets"]), "A list of targets", "Remove it, and use --target.");
}

/** The project with one user's sources as its last layer. The paths of `files` start with `xcaf.local/`. */
export function withPersonal(team: Project, files: SourceFile[]): Project {
  if (files.length === 0) return team;
  const inLayer = files.map((file) => ({ ...file, path: `xcaf/${file.path.slice(PERSONAL_PREFIX.length)}` }));
  const layer = parseLayer(inLayer, PERSONAL_PREFIX, "personal");
  const layers = [...team.layers, layer];
  const report = layer.manifests.flatMap(({ diagnostics }) => diagnostics);
  const ownLayers = layers.filter(({ pack }) => !pack);
  const bindings = bindingsOf(ownLayers, valuesFor(team.variables, []));
  const blueprints = readNamed("blueprint", [layer], bindings, report);
  const briefs = readNamed("brief", [layer], bindings, report);
  const broken = [...layer.manifests, blueprints, briefs].flatMap(({ brokenNames }) => brokenNames);
  return {
    ...team,
    team,
    layers,
    blueprints: new Map([...team.blueprints, ...blueprints.byName]),
    briefs: new Map([...team.briefs, ...briefs.byName]),
    brokenNames: [...team.brokenNames, ...broken],
    diagnostics: [...team.diagnostics, ...report, ...checkOnlyAdds(layer, blueprints.byName.values())],
  };
}
