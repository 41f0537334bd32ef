import { resourcesIn } from "../adapter/support.js";
import { type Diagnostic, hasErrors } from "../diagnostics/diagnostic.js";
import type { Manifest } from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import { KIND_OF_LIST, LIST_KEYS } from "../model/project.js";
import type { Project } from "../project/project.js";
import { allOf, type Resources } from "../project/resources.js";
import type { TargetNames } from "../project/targets.js";
import { ancestryOf, resolveBlueprint } from "../selection/blueprint.js";
import { chosenBy, namesStartingWith } from "../selection/list.js";
import { selectorFor } from "../selection/select.js";
import { groupBy, sortBy } from "../util/collections.js";
import { checkProject } from "./check.js";

export interface GraphNode {
  /** `<kind>:<name>`. */
  id: string;
  kind: string;
  label: string;
  /** The pack that it comes from. */
  pack?: string;
  /** It is written in `xcaf.local/`, in whole or in part. */
  personal?: true;
  meta?: Record<string, string>;
  tools?: string[];
  blocked_tools?: string[];
  paths?: string[];
  plugins?: string[];
}

export interface GraphEdge {
  from: string;
  to: string;
  label: string;
}

const idOf = ({ kind, name }: { kind: string; name: string }) => `${kind}:${name}`;

function nodeOf(manifest: Manifest): GraphNode {
  const { kind, name } = manifest;
  const keys: Partial<Manifest<"agent"> & Omit<Manifest<"rule">, "kind"> & Omit<Manifest<"settings">, "kind">> =
    manifest as object;
  const meta = JSON.parse(JSON.stringify({ description: keys.description, model: keys.model }));
  const plugins = keys["enabled-plugins"] && Object.keys(keys["enabled-plugins"]);
  return {
    id: idOf(manifest),
    kind,
    label: name,
    pack: manifest.origin.pack,
    personal: isPersonal(manifest) || undefined,
    meta,
    tools: keys.tools,
    blocked_tools: keys["disallowed-tools"],
    paths: keys.paths,
    plugins,
  };
}

function edgesOf(manifest: Manifest, { byKind }: Resources, project: Project): GraphEdge[] {
  const to = (kind: string, names: (string | undefined)[] = [], label = kind) =>
    names.flatMap((name) => (name ? [{ from: idOf(manifest), to: idOf({ kind, name }), label }] : []));
  if (manifest.kind === "workflow")
    return to(
      "skill",
      manifest.steps.map(({ skill }) => skill),
    );
  if (manifest.kind === "command") return to("agent", [manifest.agent]);
  if (manifest.kind === "agent") {
    const memory = namesStartingWith(`${manifest.name}/`, byKind.memory);
    const { skills, rules, mcp, blueprint } = manifest;
    return [
      ...to("skill", skills),
      ...to("rule", rules),
      ...to("mcp", mcp),
      ...to("memory", memory),
      ...to("blueprint", [blueprint]),
    ];
  }
  if (manifest.kind !== "blueprint") return [];
  const listed = LIST_KEYS.flatMap((key) => {
    const kind = KIND_OF_LIST[key];
    // An heir's edges show only what it adds.
    const entries = manifest.extends ? manifest[key] : resolveBlueprint(project, manifest.name)[key];
    return to(kind, [...chosenBy(entries ?? [], byKind[kind])]);
  });
  return [
    ...to("blueprint", [manifest.extends], "extends"),
    ...listed,
    ...to("settings", [manifest.settings]),
    ...to("hooks", [manifest.hooks]),
  ];
}

/** What refers to what: in the whole project, in one blueprint, or from one agent. */
export function graphOf(
  project: Project,
  {
    target,
    targetNames,
    blueprint,
    agent,
  }: { target?: string; targetNames: TargetNames; blueprint?: string; agent?: string },
): { nodes: GraphNode[]; edges: GraphEdge[]; diagnostics: Diagnostic[] } {
  const { views, diagnostics } = checkProject(project, target ? [target] : [], targetNames, blueprint);
  if (hasErrors(diagnostics)) return { nodes: [], edges: [], diagnostics };
  const [resources] = views;
  // A personal block adds to the team's of the same name, so they share a node.
  const byId = new Map([...project.blueprints.values(), ...allOf(resources)].map((each) => [idOf(each), each]));
  const all = sortBy<Manifest>([...byId.values()], idOf);
  const edges = all.flatMap((manifest) => edgesOf(manifest, resources, project));
  const selected = blueprint && [
    ...ancestryOf(project.blueprints, blueprint).chain,
    ...resourcesIn(selectorFor(resources)(resolveBlueprint(project, blueprint), [])),
  ];
  const reached = new Set(agent ? [`agent:${agent}`] : (selected || all).map(idOf));
  const leaving = groupBy(agent ? edges : [], ({ from }) => from);
  for (const id of reached) for (const { to } of leaving.get(id) ?? []) reached.add(to);
  const nodes = all.filter((manifest) => reached.has(idOf(manifest))).map(nodeOf);
  const present = new Set(nodes.map(({ id }) => id));
  return { nodes, edges: edges.filter(({ from, to }) => present.has(from) && present.has(to)), diagnostics };
}
