import type { Boundary } from "@xcaf/core";
import { anyBoundarySchema } from "@xcaf/core/internal";
import { inspectRecordFile, readDisk } from "../disk/disk.js";
import type { Host } from "../disk/host.js";
import { RECORDS_FOLDER } from "./paths.js";
import { readRecord } from "./read.js";

type Place = Pick<Host, "fs"> & { root: string };

export const savedBoundaryPath = (target: string) => `${RECORDS_FOLDER}/boundary/${target}.json`;

/** What `probe --save` measured for this project. Reports prefer it. Outputs never depend on it. */
export function savedBoundary({ fs, root }: Place, target: string): Boundary | undefined {
  const disk = readDisk(fs, root);
  const path = savedBoundaryPath(target);
  return inspectRecordFile(disk, path).bytes && readRecord(disk, path, anyBoundarySchema());
}
