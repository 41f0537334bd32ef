import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { KIND_OF_LIST, LIST_KEYS } from "../model/project.js";
import { passThroughFiles } from "../project/assets.js";
import { overridesOf } from "../project/layer.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import { ancestryOf, EVERYTHING } from "../selection/blueprint.js";
import { limits } from "../util/limits.js";
import { checkExists, checkTarget } from "./resources.js";

/** Every place outside a resource that names a target. */
export function* checkTargetMentions(project: Project, names: TargetNames): Generator<Diagnostic> {
  const { layers, variables } = project;
  for (const { targets = [], origin } of [project.manifest, ...project.blueprints.values()]) {
    for (const [index, name] of targets.entries())
      yield* checkTarget(() => origin?.at(["targets", index]), name, names);
  }
  const files = [
    ...variables.byTarget,
    ...layers.flatMap(overridesOf).map(({ target, document }) => ({ target, file: document.file })),
    ...passThroughFiles(layers).map(({ target, source }) => ({ target, file: source })),
  ];
  for (const { target, file } of files) yield* checkTarget(() => ({ file }), target, names);
}

/** All blueprints are checked on every run, so that a broken one shows before anyone switches to it. */
export function* checkBlueprints(project: Project, resources: Resources, chosen?: string): Generator<Diagnostic> {
  const { blueprints, manifest } = project;
  const byDefault = manifest["default-blueprint"];
  if (chosen && chosen !== byDefault) yield* checkExists(() => undefined, "blueprint", chosen, blueprints, resources);
  if (byDefault) {
    yield* checkExists(() => manifest.origin?.at(["default-blueprint"]), "blueprint", byDefault, blueprints, resources);
  }
  for (const blueprint of blueprints.values()) {
    const { origin } = blueprint;
    const { fault } = ancestryOf(blueprints, blueprint.name);
    if (fault) yield fault;
    if (blueprint.extends)
      yield* checkExists(() => origin.at(["extends"]), "blueprint", blueprint.extends, blueprints, resources);
    for (const kind of ["settings", "hooks"] as const) {
      const name = blueprint[kind];
      if (name) yield* checkExists(() => origin.at([kind]), `${kind} block`, name, resources.byKind[kind], resources);
    }
    for (const key of LIST_KEYS) {
      const kind = KIND_OF_LIST[key];
      const [names = [], known] = [blueprint[key], resources.byKind[kind]];
      const unknown = names.filter(
        (name) => name !== EVERYTHING && !known.has(name) && !resources.brokenNames.has(name),
      );
      for (const name of unknown.slice(0, limits.reportedFaults))
        yield* checkExists(() => origin.at([key, names.indexOf(name)]), kind, name, known, resources);
    }
  }
}
