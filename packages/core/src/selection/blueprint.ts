import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import type { Manifest } from "../model/kinds.js";
import { LIST_KEYS, type ListKey } from "../model/project.js";
import type { Project } from "../project/project.js";
import { limits } from "../util/limits.js";
import { isExclusion } from "../util/name-patterns.js";
import { EVERYTHING } from "./list.js";

/** A blueprint with all that it inherits. Each list has the eldest's entries first. */
export type Blueprint = { [Key in ListKey | "targets"]?: string[] } & { settings?: string; hooks?: string };

/** A blueprint and its ancestors, eldest first. */
export function ancestryOf(blueprints: Project["blueprints"], name: string) {
  const chain: Manifest<"blueprint">[] = [];
  let fault: Diagnostic | undefined;
  for (let next = blueprints.get(name); next && !fault; next = blueprints.get(next.extends ?? "")) {
    const at = () => blueprints.get(name)?.origin.at(["extends"]);
    if (chain.includes(next)) {
      fault = manifestProblems.CIRCULAR(
        at(),
        [...chain, next].map((link) => link.name),
      );
    } else if (chain.length === limits.extendsLevels) {
      const what = `a chain of "extends" has over ${limits.extendsLevels} blueprints`;
      fault = manifestProblems.LIMIT_EXCEEDED(at(), what, "Merge some of them.");
    } else chain.push(next);
  }
  return { chain: chain.reverse(), fault };
}

/** What a list adds to when it inherits nothing. Exclusions alone are taken from everything. */
function startOf(blueprint: Manifest<"blueprint">, key: ListKey): string[] {
  const isAllByDefault = key === "memory" || key === "policies";
  return (isAllByDefault || !blueprint.extends) && blueprint[key]?.every(isExclusion) ? [EVERYTHING] : [];
}

export function resolveBlueprint(project: Project, name: string): Blueprint {
  const resolved: Blueprint = {};
  for (const blueprint of ancestryOf(project.blueprints, name).chain) {
    for (const key of LIST_KEYS) {
      const names = blueprint[key];
      if (names) resolved[key] = names.length === 0 ? [] : [...(resolved[key] ?? startOf(blueprint, key)), ...names];
    }
    if (blueprint.targets?.length) resolved.targets = blueprint.targets;
    if (blueprint.settings) resolved.settings = blueprint.settings;
    if (blueprint.hooks) resolved.hooks = blueprint.hooks;
  }
  return resolved;
}
