import { groupBy } from "@xcaf/core/internal";
import { hashOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import type { PlanInput } from "./types.js";

export interface Recorded {
  path: string;
  record: FileRecord;
  isLocal: boolean;
}

/** Every record of a whole file, newest first. A file is xcaf's if any of them describes it. */
export function indexFileRecords({ local, inherited }: Pick<PlanInput, "local" | "inherited">) {
  const listed = (records: Record<string, FileRecord>, isLocal: boolean) =>
    Object.entries(records).map(([path, record]): Recorded => ({ path, record, isLocal }));
  const current = [
    ...local.flatMap(({ files }) => listed(files, true)),
    ...inherited.flatMap(({ files }) => listed(files, false)),
  ];
  const behindLinks = local.flatMap(({ links }) => listed(links, true));
  const byPath = groupBy(current, ({ path }) => path);
  const byReal = groupBy([...current, ...behindLinks], ({ path, record }) => record.real ?? path);

  return {
    byPath,
    /** The record that describes what is on disk. If several do, one that calls it the user's counts. */
    describing(path: string, { real, bytes }: PathInfo): FileRecord | undefined {
      const records = [...(byPath.get(path) ?? []), ...(byReal.get(real) ?? [])].map(({ record }) => record);
      const hash = bytes && records.length > 0 ? hashOf(bytes) : undefined;
      return hash
        ? (records.find(({ adopted }) => adopted === hash) ?? records.find(({ rendered }) => rendered === hash))
        : undefined;
    },
  };
}

export type FileRecords = ReturnType<typeof indexFileRecords>;
