import { type GraphResult, graph, importProject } from "@xcaf/workspace";
import { FORMATS } from "../reports/graph-formats.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { registered } from "./registry.js";

export interface Flags extends CommonFlags {
  format: keyof typeof FORMATS | "json";
  agent?: string;
  blueprint?: string;
  project?: string;
  full?: boolean;
  scanOutput?: boolean;
  all?: boolean;
}

/** What the runtimes' folders hold that no source declares. */
async function undeclared({ root, scope }: GraphResult, flags: Flags) {
  const found =
    flags.scanOutput &&
    scope === "project" &&
    (await importProject({ ...workspaceOptions(flags), config: root, dryRun: true }));
  return found
    ? found.resources.map(({ kind, name, from }) => ({ id: `${kind}:${name}`, kind, source: from[0] }))
    : undefined;
}

export async function run(given: Flags, output: Output, [file]: string[]): Promise<boolean> {
  const flags = { ...given, json: given.json || given.format === "json" };
  const { agent, blueprint } = flags;
  const configs = flags.all || flags.project ? await registered(flags.project, flags, output) : [file ?? flags.config];
  const graphs = [];
  for (const config of configs ?? []) {
    const result = await graph({ ...workspaceOptions(flags), config, agent, blueprint });
    if (!result.ok) return output.failure(result.diagnostics, flags);
    const { project, scope, root, nodes, edges } = result;
    graphs.push({ project, scope, config_path: root, disk_entries: await undeclared(result, flags), nodes, edges });
  }
  if (configs && flags.json) output.json(graphs);
  for (const each of flags.json || flags.format === "json" ? [] : graphs) {
    const extra = (each.disk_entries ?? []).map(({ id, kind, source }) => ({
      id: `${id} on disk`,
      kind,
      label: `${source} (no source)`,
    }));
    for (const line of FORMATS[flags.format as keyof typeof FORMATS](
      { ...each, nodes: [...each.nodes, ...extra] },
      flags.full,
    ))
      output.line(line);
  }
  return configs !== undefined;
}
