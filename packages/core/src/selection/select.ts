import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { describe, type KeyPath, type Manifest, type ResourceKind } from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import { combine } from "../project/merge.js";
import type { Resources } from "../project/resources.js";
import { entryFor, isFor, mentionsTargets, optionsFor } from "../project/targets.js";
import { groupBy, sortBy, uniqueBy } from "../util/collections.js";
import { joinPath } from "../util/paths.js";
import type { Blueprint } from "./blueprint.js";
import { chosenBy, EVERYTHING } from "./list.js";
import { alwaysSelected, teamBlockName, withPersonalBlocks } from "./personal.js";
import type { Context, McpServer, Resource, Rule, Selection } from "./types.js";

type SelectedOf<K extends ResourceKind> = Extract<Resource, { kind: K }>;

function activationOf(rule: Manifest<"rule">): Pick<Rule, "activation" | "paths"> {
  const legacy = rule["always-apply"] ? "always" : "manual-mention";
  const implied = rule.paths?.length ? "path-glob" : "always";
  const activation = rule.activation ?? (rule["always-apply"] === undefined ? implied : legacy);
  return { activation, paths: activation === "path-glob" ? rule.paths : undefined };
}

function asSelected<K extends ResourceKind>(written: Manifest<K>, names: string[]): SelectedOf<K> {
  const resource: Manifest<ResourceKind> = written;
  const { targets: _targets, except: _except, native, output, ...fields } = resource;
  const options = optionsFor(resource, names);
  const path = entryFor(output, names);
  if (resource.kind === "rule") Object.assign(fields, activationOf(resource));
  if (resource.kind === "context") Object.assign(fields, { path: joinPath(resource.path ?? "") || undefined });
  return Object.assign(fields, {
    native: entryFor(native, names) ?? {},
    provider: options?.provider ?? {},
    output: path && joinPath(path),
    quiet: options?.["suppress-fidelity-warnings"] ?? false,
  }) as unknown as SelectedOf<K>;
}

const sameForAllTargets = new WeakMap<object, Resource>();

function forTarget<K extends ResourceKind>(written: Manifest<K>, names: string[]): SelectedOf<K> {
  const selected = sameForAllTargets.get(written) ?? asSelected(written, names);
  if (!mentionsTargets(written)) sameForAllTargets.set(written, selected);
  return selected as SelectedOf<K>;
}

function* checkLeads(contexts: Context[]): Generator<Diagnostic> {
  for (const group of groupBy(contexts, ({ path = "", output = "" }) => `${path}\n${output}`).values()) {
    // Imported contexts have files of their own, and a target that has none of those takes only one runtime's.
    const needsLead = group.length > 1 && !group.every((context) => context["imported-from"]);
    if (needsLead && group.filter((context) => context.default).length !== 1) {
      yield projectProblems.CONTEXT_AMBIGUOUS(
        group[0].origin.at(["default"]),
        group.map(({ name }) => name),
      );
    }
  }
}

/** The default context, the project's others, those of packs, and then personal ones. */
export const contextRank = (context: Context): number =>
  context.default ? 0 : isPersonal(context) ? 3 : context.origin.pack ? 2 : 1;

/** Chooses one target's resources. With no blueprint that is all of them, but for contexts with `default: false`. */
export function select(resources: Resources, blueprint: Blueprint | undefined, report: Diagnostic[]): Selection {
  const { byKind, targetNames } = resources;

  function pick<K extends ResourceKind>(kind: K, names: string[] | undefined, required: string[] = []): Manifest<K>[] {
    const entries = [...alwaysSelected(kind, resources), ...(names ?? [])];
    const wanted = blueprint && new Set([...chosenBy(entries, byKind[kind]), ...required]);
    const all: Manifest<ResourceKind>[] = [...byKind[kind].values()];
    const chosen = wanted ? all.filter(({ name }) => wanted.has(name)) : all;
    return sortBy(chosen, ({ name }) => name).filter((resource) => {
      if (isFor(resource, targetNames)) return true;
      const [file = ""] = resource.origin.files;
      report.push(buildProblems.RESOURCE_TARGET_SKIPPED({ file }, `The ${describe(resource)}`, targetNames[0] ?? ""));
      return false;
    }) as Manifest<K>[];
  }
  const take = <K extends ResourceKind>(kind: K, names: string[] | undefined, required?: string[]) =>
    pick(kind, names, required).map((resource) => forTarget<K>(resource, targetNames));

  function singleton<K extends "settings" | "hooks">(kind: K): Manifest<K> | undefined {
    const all: Manifest<ResourceKind>[] = [...byKind[kind].values()];
    const usable = all.filter((block) => isFor(block, targetNames));
    // A pack's named blocks are for blueprints to choose, and must not unseat the project's only one.
    const own = usable.filter(({ origin }) => !origin.pack);
    const name = teamBlockName(kind, resources, blueprint) ?? (own.length === 1 ? own[0]?.name : "default");
    if (usable.length > 1 && !byKind[kind].has(name ?? "") && !resources.brokenNames.has(name ?? "")) {
      report.push(
        projectProblems.SINGLETON_UNCHOSEN(
          usable[0]?.origin.at(["name"]),
          kind,
          usable.map((block) => block.name),
        ),
      );
    }
    const chosen = usable.find((block) => block.name === name) as Manifest<K> | undefined;
    return withPersonalBlocks(kind, chosen, resources, blueprint);
  }

  const agents = take("agent", blueprint?.agents);
  const neededBy = (key: "skills" | "rules" | "mcp") => agents.flatMap((agent) => agent[key] ?? []);
  const agentNames = new Set(agents.map(({ name }) => name));
  const contexts = take("context", blueprint?.contexts).filter((context) => blueprint || context.default !== false);
  if (!blueprint)
    report.push(...checkLeads(contexts.filter((context) => !context.origin.pack && !isPersonal(context))));

  const settings = singleton("settings");
  const inlineHooks = settings?.hooks && hooksInside(settings);
  const hooksBlock = singleton("hooks");
  const hooks = inlineHooks && hooksBlock ? combine(hooksBlock, inlineHooks).combined : (hooksBlock ?? inlineHooks);
  const inlineServers = (settings ? serversInside(settings) : []).filter((server) => isFor(server, targetNames));
  const servers: McpServer[] = [
    ...inlineServers.map((server) => forTarget<"mcp">(server, targetNames)),
    ...take("mcp", blueprint?.mcp, neededBy("mcp")),
  ];

  return {
    agents,
    skills: take("skill", blueprint?.skills, neededBy("skills")),
    commands: take("command", blueprint?.commands),
    rules: take("rule", blueprint?.rules, neededBy("rules")),
    contexts: contexts.sort((a, b) => contextRank(a) - contextRank(b)),
    workflows: take("workflow", blueprint?.workflows),
    mcp: sortBy(
      uniqueBy(servers, ({ name }) => name),
      ({ name }) => name,
    ),
    memory: take("memory", blueprint?.memory ?? [EVERYTHING]).filter(
      ({ name }) => name.includes("/") && agentNames.has(name.split("/")[0] ?? ""),
    ),
    policies: take("policy", blueprint?.policies ?? [EVERYTHING]),
    hooks: hooks && forTarget<"hooks">(hooks, targetNames),
    settings: settings && forTarget<"settings">(settings, targetNames),
  };
}

function hooksInside({ name, hooks, origin }: Manifest<"settings">): Manifest<"hooks"> {
  const at = (path: KeyPath = []) => origin.at(["hooks", ...path.slice(1)]);
  return { kind: "hooks", name, events: hooks, body: "", assets: [], origin: { ...origin, at } };
}

function serversInside({ "mcp-servers": servers = {}, origin }: Manifest<"settings">): Manifest<"mcp">[] {
  return Object.entries(servers).map(([name, fields]) => {
    const at = (path: KeyPath = []) => origin.at(["mcp-servers", name, ...path]);
    return { ...fields, kind: "mcp", name, body: "", assets: [], origin: { ...origin, at } };
  });
}
