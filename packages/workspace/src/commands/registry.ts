import { resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { projectProblems } from "@xcaf/core/internal";
import { diagnosticsOf, Stop } from "../diagnostics/problems.js";
import { linkFollower } from "../disk/disk.js";
import { type Host, hostOf, ifPresent, type WorkspaceOptions } from "../disk/host.js";
import { readProjectRecords } from "../records/read.js";
import { addToRegistry, consultRegistry, type RegistryEntry } from "../records/registry.js";
import { listedTargets } from "../request/targets.js";
import { openWorkspace } from "../sources/open.js";

export interface RegisteredProject {
  name: string;
  path: string;
  registered?: string;
  lastApplied?: string;
  configDirectory?: string;
  targets: string[];
  exists: boolean;
}

export interface RegistryResult {
  ok: boolean;
  /** Those that were listed, added or removed. */
  projects: RegisteredProject[];
  diagnostics: Diagnostic[];
}

export type RegistryRequest =
  /** `project` is a name or a path. Left out, all are listed. */
  | { action: "list"; project?: string }
  | { action: "add"; path?: string }
  | { action: "remove"; project: string }
  /** Removes those whose folder is gone. */
  | { action: "prune"; dryRun?: boolean };

/**
 * The last apply and the targets come from the project's own state if it has one: a switch does not update the
 * registry.
 */
function describe(
  { fs }: Host,
  { name, path, registered, last_applied, config_directory, targets }: RegistryEntry,
): RegisteredProject {
  const project = {
    name,
    path,
    registered,
    lastApplied: last_applied,
    configDirectory: config_directory,
    targets: targets ?? [],
  };
  if (!ifPresent(() => fs.statSync(path))) return { ...project, exists: false };
  try {
    const applied = readProjectRecords({ fs, root: path }).state.targets;
    const lastApplied = Object.values(applied)
      .map(({ at }) => at)
      .sort()
      .at(-1);
    return { ...project, ...(lastApplied && { lastApplied, targets: Object.keys(applied) }), exists: true };
  } catch {
    return { ...project, exists: true };
  }
}

function find({ fs, cwd }: Host, entries: RegistryEntry[], project: string): RegistryEntry {
  const path = linkFollower(fs).follow(resolve(cwd, project));
  const found = entries.find(({ name }) => name === project) ?? entries.find((each) => each.path === path);
  if (found) return found;
  throw new Stop(
    projectProblems.RESOURCE_UNKNOWN(
      undefined,
      "registered project",
      project,
      entries.map(({ name }) => name),
    ),
  );
}

async function carryOut(request: RegistryRequest, host: Host, options: WorkspaceOptions): Promise<RegistryEntry[]> {
  if (request.action === "add") {
    const workspace = await openWorkspace({ ...options, config: request.path ?? options.config, withoutPacks: true });
    return addToRegistry(workspace, listedTargets(workspace));
  }
  return consultRegistry(host, (entries) => {
    if (request.action === "list")
      return { chosen: request.project ? [find(host, entries, request.project)] : entries };
    const chosen =
      request.action === "remove"
        ? [find(host, entries, request.project)]
        : entries.filter((each) => !describe(host, each).exists);
    const changes = chosen.length > 0 && !("dryRun" in request && request.dryRun);
    return { chosen, next: changes ? entries.filter((each) => !chosen.includes(each)) : undefined };
  });
}

/** The user's list of projects, which `--project` takes names from. It never touches a project. */
export async function registry(
  request: RegistryRequest,
  options: Omit<WorkspaceOptions, "global"> = {},
): Promise<RegistryResult> {
  const host = hostOf(options);
  try {
    const chosen = await carryOut(request, host, options);
    return { ok: true, projects: chosen.map((each) => describe(host, each)), diagnostics: [] };
  } catch (error) {
    return { ok: false, projects: [], diagnostics: diagnosticsOf(error) };
  }
}
