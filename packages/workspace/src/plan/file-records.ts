import { groupBy } from "@xcaf/core/internal";
import { bufferOf } from "../disk/content.js";
import type { PathInfo } from "../disk/disk.js";
import type { FileRecord } from "../records/formats.js";
import { type Identified, identify } from "./identify.js";
import type { PlanInput } from "./types.js";

export interface Recorded {
  path: string;
  record: FileRecord;
  /** It is about this checkout, and not about a baseline that the checkout may have been switched away from. */
  isLocal: boolean;
}

/** Every record of a whole file, newest first. A file is xcaf's if any of them describes it. */
export function indexFileRecords({ local, inherited, recognized, disk }: PlanInput) {
  const listed = (records: Record<string, FileRecord>, isLocal: boolean) =>
    Object.entries(records).map(([path, record]): Recorded => ({ path, record, isLocal }));
  const current = [
    ...local.flatMap(({ files }) => listed(files, true)),
    ...inherited.flatMap(({ files }) => listed(files, false)),
    ...recognized.flatMap(({ files }) => listed(files, true)),
  ];
  const behindLinks = local.flatMap(({ links }) => listed(links, true));
  const byPath = groupBy(current, ({ path }) => path);
  const byReal = groupBy([...current, ...behindLinks], ({ path, record }) => record.real ?? path);

  function identifyAt(path: string, { real, bytes }: PathInfo): Identified | undefined {
    const records = [...(byPath.get(path) ?? []), ...(byReal.get(real) ?? [])].map(({ record }) => record);
    return bytes && identify(path, bytes, records);
  }

  return {
    byPath,
    identify: identifyAt,
    /** What is at `path`. An output may look like a link stub and be none: its record or its `content` then says so. */
    inspect(path: string, content?: string | Uint8Array): PathInfo {
      const found = disk.inspect(path);
      const { stub } = found;
      if (!stub) return found;
      const isContent = content !== undefined && `${bufferOf(content)}`.trim() === found.link;
      return isContent || identifyAt(path, stub) ? stub : found;
    },
  };
}

export type FileRecords = ReturnType<typeof indexFileRecords>;
