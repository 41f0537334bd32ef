import type { Build } from "@xcaf/core";
import { getOwn, unique } from "@xcaf/core/internal";
import type { Ownership, State } from "../records/formats.js";
import { ofTargets, type PlanInput } from "./types.js";

/** The keys of `next`'s records that are one user's own. A file that the team's build takes over no longer is. */
export function personalRecords(build: Build, next: Ownership, input: PlanInput): State["personal"] {
  const earlier = input.local.flatMap(({ personal = [] }) => personal);
  if (!build.personal && earlier.length === 0) return undefined;
  const own = new Set(build.personal?.paths);
  const planned = [
    ...build.files.map(({ path, targets }) => ({ path, key: path, targets })),
    ...build.sharedFiles.map(({ path, claims }) => {
      return { path, key: input.disk.inspect(path).real, targets: claims.flatMap(({ targets }) => targets) };
    }),
  ].filter(({ targets }) => ofTargets(targets, input).length > 0);
  const isOwn = new Map(planned.map(({ path, key }) => [key, own.has(path)]));
  const keys = unique([...earlier, ...isOwn.keys()])
    .filter((key) => isOwn.get(key) ?? true)
    .filter((key) => getOwn(next.files, key) ?? getOwn(next.sharedFiles, key));
  return keys.length > 0 ? keys.sort() : undefined;
}

/** The records that xcaf.sum may know of. */
export function teamRecords({ files, sharedFiles, personal = [] }: State): Ownership {
  const own = new Set(personal);
  const ofTeam = <T>(records: Record<string, T>) =>
    Object.fromEntries(Object.entries(records).filter(([key]) => !own.has(key)));
  return own.size > 0 ? { files: ofTeam(files), sharedFiles: ofTeam(sharedFiles) } : { files, sharedFiles };
}
