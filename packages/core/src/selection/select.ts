import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { describe, type KeyPath, type Manifest, type ResourceKind } from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import { combine } from "../project/merge.js";
import type { Resources } from "../project/resources.js";
import { entryFor, isFor, mentionsTargets, optionsFor } from "../project/targets.js";
import { groupBy, memoize, sortBy, unique, uniqueBy } from "../util/collections.js";
import { joinPath } from "../util/paths.js";
import type { Blueprint } from "./blueprint.js";
import { chosenBy, EVERYTHING, namesStartingWith } from "./list.js";
import { alwaysSelected, teamBlockName, withPersonalBlocks } from "./personal.js";
import type { Agent, Context, McpServer, Memory, Resource, Rule, Selection } from "./types.js";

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
export type Selector = (blueprint: Blueprint | undefined, report: Diagnostic[]) => Selection;

/** What every selection needs to know of all the resources of one kind. */
function summaryOf(kind: ResourceKind, resources: Resources) {
  const all: Manifest<ResourceKind>[] = [...resources.byKind[kind].values()];
  const usable = all.filter((resource) => isFor(resource, resources.targetNames));
  return {
    usable,
    own: usable.filter(({ origin }) => !origin.pack),
    skipped: all.filter((resource) => !isFor(resource, resources.targetNames)).map(({ name }) => name),
  };
}

type Summaries = (kind: ResourceKind) => ReturnType<typeof summaryOf>;

/** After the first, a blueprint's selection takes time for what it selects, and none for the rest of the project. */
export function selectorFor(resources: Resources): Selector {
  const summaries = memoize((kind: ResourceKind) => summaryOf(kind, resources));
  return (blueprint, report) => select(resources, summaries, blueprint, report);
}

function select(
  resources: Resources,
  summaries: Summaries,
  blueprint: Blueprint | undefined,
  report: Diagnostic[],
): Selection {
  const { byKind, targetNames } = resources;

  function take<K extends ResourceKind>(kind: K, entries: string[] = [], required: string[] = []): SelectedOf<K>[] {
    const named: Map<string, Manifest<ResourceKind>> = byKind[kind];
    const wanted = blueprint ? chosenBy([...alwaysSelected(kind, resources), ...entries], named) : named.keys();
    const taken: SelectedOf<K>[] = [];
    for (const name of unique([...wanted, ...required]).sort()) {
      const resource = named.get(name);
      if (!resource) continue;
      if (isFor(resource, targetNames)) taken.push(forTarget<K>(resource as Manifest<K>, targetNames));
      else {
        const [file = ""] = resource.origin.files;
        report.push(buildProblems.RESOURCE_TARGET_SKIPPED({ file }, `The ${describe(resource)}`, targetNames[0] ?? ""));
      }
    }
    return taken;
  }

  /** With no list, it is all that the agents have. One that is for other targets draws its note, whoever has it. */
  function takeMemory(agents: Agent[]): Memory[] {
    const ofAgents = () => agents.flatMap(({ name }) => namesStartingWith(`${name}/`, byKind.memory));
    const unlisted = blueprint && !blueprint.memory ? [...ofAgents(), ...summaries("memory").skipped] : [];
    const agentNames = new Set(agents.map(({ name }) => name));
    return take("memory", blueprint?.memory, unlisted).filter(
      ({ name }) => name.includes("/") && agentNames.has(name.split("/")[0] ?? ""),
    );
  }

  function singleton<K extends "settings" | "hooks">(kind: K): Manifest<K> | undefined {
    // A pack's named blocks are for blueprints to choose, and must not unseat the project's only one.
    const { usable, own } = summaries(kind);
    const name = teamBlockName(kind, resources, blueprint) ?? (own.length === 1 ? own[0]?.name : "default") ?? "";
    const block = byKind[kind].get(name);
    if (usable.length > 1 && !block && !resources.brokenNames.has(name)) {
      report.push(
        projectProblems.SINGLETON_UNCHOSEN(
          usable[0]?.origin.at(["name"]),
          kind,
          usable.map((each) => each.name),
        ),
      );
    }
    return withPersonalBlocks(kind, block && isFor(block, targetNames) ? block : undefined, resources, blueprint);
  }

  const agents = take("agent", blueprint?.agents);
  const neededBy = (key: "skills" | "rules" | "mcp") => agents.flatMap((agent) => agent[key] ?? []);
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
    memory: takeMemory(agents),
    policies: take("policy", blueprint?.policies ?? [EVERYTHING]),
    hooks: hooks && forTarget<"hooks">(hooks, targetNames),
    settings: settings && forTarget<"settings">(settings, targetNames),
  };
}

function hooksInside({ name, hooks, origin }: Manifest<"settings">): Manifest<"hooks"> {
  const at = (path: KeyPath = []) => origin.at(["hooks", ...path.slice(1)]);
  const pathInHeader = (key: string) => [key === "events" ? "hooks" : key];
  return { kind: "hooks", name, events: hooks, body: "", assets: [], origin: { ...origin, at, pathInHeader } };
}

function serversInside({ "mcp-servers": servers = {}, origin }: Manifest<"settings">): Manifest<"mcp">[] {
  return Object.entries(servers).map(([name, fields]) => {
    const at = (path: KeyPath = []) => origin.at(["mcp-servers", name, ...path]);
    const pathInHeader = (key: string) => ["mcp-servers", name, key];
    return { ...fields, kind: "mcp", name, body: "", assets: [], origin: { ...origin, at, pathInHeader } };
  });
}
