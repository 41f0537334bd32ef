import { type Diagnostic, type Location, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import type { Manifest, ResourceKind } from "../model/kinds.js";
import { shownFile } from "../model/personal.js";
import { KIND_OF_LIST } from "../model/project.js";
import { checkPolicy } from "../policy/patterns.js";
import type { Project } from "../project/project.js";
import { allOf, type Resources } from "../project/resources.js";
import { listedTargets, mentionsTargets, type TargetNames } from "../project/targets.js";
import { LOWERING_STRATEGIES } from "../selection/workflow.js";
import { joinPath, outputPathFault, pathFault } from "../util/paths.js";
import { checkHooks } from "./hooks.js";
import { checkPermissions } from "./permissions.js";

/** Reports `name` unless it is among `named`, or might be defined by a file that has errors of its own. */
export function* checkExists(
  at: () => Location | undefined,
  kind: string,
  name: string,
  named: ReadonlyMap<string, unknown>,
  { brokenNames }: Pick<Resources, "brokenNames">,
): Generator<Diagnostic> {
  if (!named.has(name) && !brokenNames.has(name))
    yield projectProblems.RESOURCE_UNKNOWN(at(), kind, name, [...named.keys()]);
}

export function* checkTarget(at: () => Location | undefined, name: string, names: TargetNames): Generator<Diagnostic> {
  if (!names.has(name)) yield projectProblems.TARGET_UNKNOWN(at(), name, [...new Set(names.values())]);
}

function* checkCommonKeys(resource: Manifest<ResourceKind>, names: TargetNames): Generator<Diagnostic> {
  const { origin, except = [], native = {}, output = {} } = resource;
  const mentions = {
    targets: listedTargets(resource),
    except,
    native: Object.keys(native),
    output: Object.keys(output),
  };
  for (const [key, targets] of Object.entries(mentions)) {
    const isList = key === "except" || (key === "targets" && resource.kind === "context");
    for (const [index, name] of targets.entries()) {
      yield* checkTarget(() => origin.at([key, isList ? index : name]), name, names);
    }
  }
  for (const [target, path] of Object.entries(output)) {
    const fault = pathFault(path) ?? outputPathFault(joinPath(path));
    if (fault) yield manifestProblems.PATH_UNSAFE(origin.at(["output", target]), path, fault);
  }
}

function* checkAgent(agent: Manifest<"agent">, resources: Resources, project: Project): Generator<Diagnostic> {
  for (const key of ["skills", "rules", "mcp"] as const) {
    const kind = KIND_OF_LIST[key];
    for (const [index, name] of (agent[key] ?? []).entries()) {
      yield* checkExists(() => agent.origin.at([key, index]), kind, name, resources.byKind[kind], resources);
    }
  }
  if (agent.blueprint) {
    yield* checkExists(
      () => agent.origin.at(["blueprint"]),
      "blueprint",
      agent.blueprint,
      project.blueprints,
      resources,
    );
  }
}

function* checkRule({ activation, paths = [], origin }: Manifest<"rule">): Generator<Diagnostic> {
  if (activation === "path-glob" && paths.length === 0) {
    yield manifestProblems.KEY_MISSING(origin.at(["activation"]), "paths", '["src/**"]');
  } else if (activation && activation !== "path-glob" && paths.length > 0) {
    const remedy = "Use `activation: path-glob`, or remove the paths.";
    yield manifestProblems.VALUE_INVALID(
      origin.at(["paths"]),
      "paths",
      `cannot go with activation ${activation}`,
      remedy,
    );
  }
}

function* checkWorkflow({ steps, targets = {}, origin }: Manifest<"workflow">): Generator<Diagnostic> {
  for (const [index, step] of steps.entries()) {
    if (step.skill || step.instructions) continue;
    const remedy = "Give the step `skill` or `instructions`.";
    yield manifestProblems.VALUE_INVALID(origin.at(["steps", index]), step.name, "has nothing to do", remedy);
  }
  for (const [target, { provider }] of Object.entries(targets)) {
    const strategy = String(provider?.["lowering-strategy"] ?? "");
    if (strategy === "" || LOWERING_STRATEGIES.includes(strategy)) continue;
    const at = origin.at(["targets", target, "provider", "lowering-strategy"]);
    yield manifestProblems.VALUE_INVALID(at, strategy, "is not a strategy", suggest(strategy, LOWERING_STRATEGIES));
  }
}

/** The faults that a schema cannot see, because they span keys or resources. */
export function* checkResources(resources: Resources, project: Project, names: TargetNames): Generator<Diagnostic> {
  const files = new Set(
    project.layers.flatMap((layer) =>
      layer.files.map(({ path }) => (layer.role === "personal" ? shownFile(layer.prefix, path) : path)),
    ),
  );
  const agents = resources.byKind.agent;
  for (const resource of allOf(resources)) {
    const { kind, name, origin } = resource;
    // A pack may name runtimes whose adapters this project lacks.
    if (mentionsTargets(resource) && !origin.pack) yield* checkCommonKeys(resource, names);
    if ("hooks" in resource || kind === "hooks") yield* checkHooks(resource, files, resources.targetNames);
    if (kind === "agent") yield* checkAgent(resource, resources, project);
    if (kind === "rule" && resource.activation) yield* checkRule(resource);
    if (kind === "workflow") yield* checkWorkflow(resource);
    if (kind === "settings") yield* checkPermissions(resource, agents.values());
    if (kind === "policy") yield* checkPolicy(resource);
    if (kind === "memory" && !(name.includes("/") && agents.has(name.split("/")[0] ?? ""))) {
      yield projectProblems.MEMORY_WITHOUT_AGENT(origin.at(["name"]), name);
    }
    if (kind === "context" && resource.path) {
      const fault = pathFault(resource.path) ?? outputPathFault(joinPath(resource.path, "file"));
      if (fault) yield manifestProblems.PATH_UNSAFE(origin.at(["path"]), resource.path, fault);
    }
  }
}
