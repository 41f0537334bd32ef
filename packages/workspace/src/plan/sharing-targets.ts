import type { Adapter, Build } from "@xcaf/core";
import { loadMatcherOf } from "@xcaf/core/internal";
import type { Disk } from "../disk/disk.js";
import type { Ownership } from "../records/formats.js";

interface OutputRecords {
  build: Pick<Build, "files" | "sharedFiles">;
  records: Ownership[];
  disk: Disk;
}

/** The paths that each target has or will have, and where links take them. */
function pathsByTarget({ build, records, disk }: OutputRecords): Map<string, Set<string>> {
  const owned = [
    ...build.files,
    ...build.sharedFiles.flatMap(({ path, claims }) => claims.map(({ targets }) => ({ path, targets }))),
    ...records.flatMap(({ files, sharedFiles }) => [
      ...Object.entries(files).map(([path, { targets }]) => ({ path, targets })),
      ...Object.entries(sharedFiles).flatMap(([path, { claims }]) => claims.map(({ targets }) => ({ path, targets }))),
    ]),
  ];
  const byTarget = new Map<string, Set<string>>();
  for (const { path, targets } of owned) {
    for (const target of targets)
      byTarget.set(target, (byTarget.get(target) ?? new Set()).add(path).add(disk.realOf(path)));
  }
  return byTarget;
}

/**
 * The applied targets that have to switch along with `asked`, because one reads or shares another's files, directly or
 * through a third. Left behind, one of them would hold a mix of two blueprints.
 */
export function targetsSharingFiles(
  asked: string[],
  applied: string[],
  adapters: Adapter[],
  outputs: OutputRecords,
): string[] {
  const candidates = adapters.map(({ id }) => id).filter((id) => applied.includes(id) && !asked.includes(id));
  if (candidates.length === 0) return [];
  const paths = pathsByTarget(outputs);
  const readers = new Map(adapters.map(({ id, layout }) => [id, loadMatcherOf(layout)]));
  const reads = (reader: string, writer: string) =>
    [...(paths.get(writer) ?? [])].some((path) => paths.get(reader)?.has(path) || readers.get(reader)?.(path));

  const group = [...asked];
  for (const member of group) {
    group.push(
      ...candidates.filter((other) => !group.includes(other) && (reads(member, other) || reads(other, member))),
    );
  }
  return group.slice(asked.length).sort();
}
