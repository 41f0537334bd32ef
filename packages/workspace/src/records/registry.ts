import { basename, dirname, join } from "node:path";
import { once } from "@xcaf/core/internal";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { linkFollower } from "../disk/disk.js";
import { type Host, ifPresent } from "../disk/host.js";
import { acquireLock } from "../disk/lock.js";
import { Writer } from "../disk/writer.js";
import { globalHomeOf, type Workspace } from "../sources/open.js";

// A stored format, which xcaffold wrote too, with no version. Keys that are not known are kept.
const registryFile = once(() => {
  const entry = z.looseObject({
    name: z.coerce.string(),
    path: z.string(),
    registered: z.string().optional(),
    last_applied: z.string().optional(),
    config_directory: z.string().optional(),
    targets: z.array(z.string()).nullish(),
  });
  const version = z.coerce.string().regex(/^1(\.0)?$/);
  return z.looseObject({ version: version.optional(), projects: z.array(entry).nullish() });
});

export type RegistryEntry = NonNullable<z.infer<ReturnType<typeof registryFile>>["projects"]>[number];

/** The entries that a request is about and, if it changes the registry, all that are then in it. */
export interface Decision {
  chosen: RegistryEntry[];
  next?: RegistryEntry[];
}

function read({ fs }: Host, path: string) {
  try {
    const text = ifPresent(() => fs.readFileSync(path, "utf8")) ?? "";
    return registryFile().parse(parse(text, { logLevel: "error" }) ?? {});
  } catch {
    throw new Stop({
      ...workspaceProblems.RECORD_UNREADABLE({ file: path }, path, "it is not a registry of version 1"),
      remedy: "Mend it, or move it aside.",
    });
  }
}

/** Returns the entries that `decide` chose. A change is decided again under the lock. */
export async function consultRegistry(
  host: Host,
  decide: (entries: RegistryEntry[]) => Decision,
): Promise<RegistryEntry[]> {
  const { fs } = host;
  const folder = globalHomeOf(host);
  if (!folder) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, "A home folder"));
  const file = linkFollower(fs).follow(join(folder, "registry.xcaf"));
  const { chosen, next } = decide(read(host, file).projects ?? []);
  if (!next) return chosen;
  const lock = await acquireLock(host, folder);
  try {
    const stored = read(host, file);
    const { next: projects = stored.projects } = decide(stored.projects ?? []);
    const text = stringify({ kind: "registry", ...stored, version: "1.0", projects });
    new Writer(fs, dirname(file), lock.renew).replace(basename(file), text);
  } finally {
    lock.release();
  }
  return chosen;
}

export const addToRegistry = (workspace: Workspace, targets: string[]) =>
  consultRegistry(workspace, (entries) => {
    const { root: path, project } = workspace;
    const known = entries.find((each) => each.path === path);
    if (known) return { chosen: [known] };
    let name = project.manifest.name ?? basename(path);
    for (let folder = dirname(path); entries.some((each) => each.name === name); folder = dirname(folder))
      name = `${basename(folder)}-${name}`;
    const added = { name, path, registered: new Date().toISOString(), config_directory: ".", targets };
    return { chosen: [added], next: [...entries, added] };
  });
