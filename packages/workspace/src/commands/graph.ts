import { basename } from "node:path";
import type { Diagnostic, GraphEdge, GraphNode, Scope } from "@xcaf/core";
import { graphOf, hasErrors, projectProblems } from "@xcaf/core/internal";
import { diagnosticsOf, Stop } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { listedTargets } from "../request/targets.js";
import { openWorkspace } from "../sources/open.js";

export interface GraphOptions extends WorkspaceOptions {
  blueprint?: string;
  /** Only this agent, and what it leads to. */
  agent?: string;
}

export interface GraphResult {
  ok: boolean;
  project: string;
  scope: Scope;
  root: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
  diagnostics: Diagnostic[];
}

export async function graph(options: GraphOptions = {}): Promise<GraphResult> {
  const { blueprint, agent } = options;
  try {
    const workspace = await openWorkspace(options);
    const { project, catalog, root, scope } = workspace;
    const view = { target: listedTargets(workspace, blueprint)[0], targetNames: catalog.names, blueprint };
    const found = graphOf(project, { ...view, agent });
    const ok = !hasErrors(found.diagnostics);
    if (ok && agent && found.nodes.length === 0) {
      const agents = graphOf(project, view).nodes.flatMap(({ kind, label }) => (kind === "agent" ? [label] : []));
      throw new Stop(projectProblems.RESOURCE_UNKNOWN(undefined, "agent", agent, agents));
    }
    return { ok, project: project.manifest.name ?? basename(root), scope, root, ...found };
  } catch (error) {
    return {
      ok: false,
      project: "",
      scope: "project",
      root: "",
      nodes: [],
      edges: [],
      diagnostics: diagnosticsOf(error),
    };
  }
}
