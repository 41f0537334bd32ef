import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import type { Manifest, ResourceKind } from "../model/kinds.js";
import { packNameOf } from "../model/pack.js";
import { KIND_OF_LIST, LIST_KEYS, type ListKey } from "../model/project.js";
import { passThroughFiles } from "../project/assets.js";
import { overridesOf } from "../project/layer.js";
import type { Project } from "../project/project.js";
import type { Resources } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import { ancestryOf, resolveBlueprint } from "../selection/blueprint.js";
import { chosenBy, EVERYTHING, isPattern, matchesOf, packIn } from "../selection/list.js";
import { teamBlockName } from "../selection/personal.js";
import { limits } from "../util/limits.js";
import { isExclusion, patternMatcher, withoutBang } from "../util/name-patterns.js";
import { checkExists, checkTarget } from "./resources.js";

/** Every place outside a resource that names a target. */
export function* checkTargetMentions(project: Project, names: TargetNames): Generator<Diagnostic> {
  const { variables } = project;
  // A pack may provide for runtimes whose adapters this project lacks.
  const layers = project.layers.filter(({ pack }) => !pack);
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

/** Why a glob or an exclusion has no effect, if it has none. `before` are the entries that act before it. */
function whyIdle(entry: string, before: string[], kind: ResourceKind, { byKind }: Resources) {
  const matches = matchesOf(entry, byKind[kind]);
  if (matches.length === 0) return [`matches no ${kind}`, suggest(withoutBang(entry), byKind[kind].keys())] as const;
  const chosen = isExclusion(entry) ? chosenBy(before, byKind[kind]) : undefined;
  if (!chosen || matches.some((name) => chosen.has(name))) return undefined;
  return ["excludes nothing that the entries before it select", "Put it after them, or remove it."] as const;
}

function* checkList(project: Project, resources: Resources, blueprint: Manifest<"blueprint">, key: ListKey) {
  const kind = KIND_OF_LIST[key];
  const [entries = [], known] = [blueprint[key], resources.byKind[kind]];
  const at = (entry: string) => () => blueprint.origin.at([key, entries.indexOf(entry)]);
  const unknown = entries.filter((entry) => !known.has(entry) && !resources.brokenNames.has(withoutBang(entry)));
  for (const entry of unknown.filter((each) => each !== EVERYTHING).slice(0, limits.reportedFaults)) {
    const pack = packIn(entry);
    if (!isPattern(entry, known)) yield* checkExists(at(entry), kind, entry, known, resources);
    else if (pack) {
      const packs = new Map(project.manifest.packs?.map((each) => [packNameOf(each), each]));
      yield* checkExists(at(entry), "pack", pack, packs, { brokenNames: new Set() });
    } else if (![...resources.brokenNames].some(patternMatcher(withoutBang(entry)))) {
      const all = resolveBlueprint(project, blueprint.name)[key] ?? [];
      const idle = whyIdle(entry, all.slice(0, all.lastIndexOf(entry)), kind, resources);
      if (idle) yield projectProblems.PATTERN_UNMATCHED(at(entry)(), entry, idle[0], idle[1]);
    }
  }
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
      const name = teamBlockName(kind, resources, blueprint);
      if (name) yield* checkExists(() => origin.at([kind]), `${kind} block`, name, resources.byKind[kind], resources);
    }
    for (const key of LIST_KEYS) yield* checkList(project, resources, blueprint, key);
  }
}
