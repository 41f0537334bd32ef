import { basename, dirname, join, resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { projectProblems } from "@xcaf/core/internal";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { acquireLock } from "../commit/lock.js";
import { Writer } from "../commit/writer.js";
import { linkFollower, readDisk } from "../disk.js";
import { type Host, hostOf, ifPresent, type WorkspaceOptions } from "../host.js";
import { diagnosticsOf, Stop, workspaceProblems } from "../problems.js";
import { readRecords, recordPaths } from "../records/read.js";
import { globalHomeOf, openWorkspace } from "../sources/open.js";
import { listedTargets } from "./targets.js";

// A stored format, which xcaffold wrote too, with no version. Keys that are not known are kept.
const entry = z.looseObject({
  name: z.coerce.string(),
  path: z.string(),
  registered: z.string().optional(),
  last_applied: z.string().optional(),
  config_directory: z.string().optional(),
  targets: z.array(z.string()).nullish(),
});
const registryFile = z.looseObject({
  version: z.coerce
    .string()
    .regex(/^1(\.0)?$/)
    .optional(),
  projects: z.array(entry).nullish(),
});

type Entry = z.infer<typeof entry>;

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

function read({ fs }: Host, path: string) {
  try {
    return registryFile.parse(parse(ifPresent(() => fs.readFileSync(path, "utf8")) ?? "", { logLevel: "error" }) ?? {});
  } catch {
    throw new Stop({
      ...workspaceProblems.RECORD_UNREADABLE({ file: path }, path, "it is not a registry of version 1"),
      remedy: "Mend it, or move it aside.",
    });
  }
}

/** The project's own record is newer than the registry's, which no switch writes to. */
function describe(
  { fs }: Host,
  { name, path, registered, last_applied, config_directory, targets }: Entry,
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
    const applied = readRecords(readDisk(fs, path), recordPaths(path, path)).state.targets;
    const lastApplied = Object.values(applied)
      .map(({ at }) => at)
      .sort()
      .at(-1);
    return { ...project, ...(lastApplied && { lastApplied, targets: Object.keys(applied) }), exists: true };
  } catch {
    return { ...project, exists: true };
  }
}

function find({ fs, cwd }: Host, entries: Entry[], project: string): Entry {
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

async function entryFor(options: WorkspaceOptions, entries: Entry[]): Promise<Entry> {
  const workspace = await openWorkspace(options);
  const { root: path, project } = workspace;
  let name = project.manifest.name ?? basename(path);
  for (let folder = dirname(path); entries.some((each) => each.name === name); folder = dirname(folder))
    name = `${basename(folder)}-${name}`;
  return (
    entries.find((each) => each.path === path) ?? {
      name,
      path,
      registered: new Date().toISOString(),
      config_directory: ".",
      targets: listedTargets(workspace),
    }
  );
}

/** The user's list of projects, which `--project` takes names from. It never touches a project. */
export async function registry(
  request: RegistryRequest,
  options: Omit<WorkspaceOptions, "global"> = {},
): Promise<RegistryResult> {
  const host = hostOf(options);
  const { fs } = host;
  try {
    const folder = globalHomeOf(host);
    if (!folder) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, "A home folder"));
    const file = linkFollower(fs).follow(join(folder, "registry.xcaf"));
    const decide = async (entries: Entry[]): Promise<{ chosen: Entry[]; next?: Entry[] }> => {
      if (request.action === "list")
        return { chosen: request.project ? [find(host, entries, request.project)] : entries };
      if (request.action === "add") {
        const added = await entryFor({ ...options, config: request.path ?? options.config }, entries);
        return { chosen: [added], next: entries.includes(added) ? undefined : [...entries, added] };
      }
      const chosen =
        request.action === "remove"
          ? [find(host, entries, request.project)]
          : entries.filter((each) => !describe(host, each).exists);
      const changes = chosen.length > 0 && !("dryRun" in request && request.dryRun);
      return { chosen, next: changes ? entries.filter((each) => !chosen.includes(each)) : undefined };
    };
    const { chosen, next } = await decide(read(host, file).projects ?? []);
    if (next) {
      const lock = await acquireLock(fs, folder);
      try {
        const stored = read(host, file);
        const { next: projects = stored.projects } = await decide(stored.projects ?? []);
        new Writer(fs, dirname(file), lock.renew).replace(
          basename(file),
          stringify({ kind: "registry", ...stored, version: "1.0", projects }),
        );
      } finally {
        lock.release();
      }
    }
    return { ok: true, projects: chosen.map((each) => describe(host, each)), diagnostics: [] };
  } catch (error) {
    return { ok: false, projects: [], diagnostics: diagnosticsOf(error) };
  }
}
