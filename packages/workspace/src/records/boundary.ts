import type { Boundary } from "@xcaf/core";
import { boundarySchema } from "@xcaf/core/internal";
import { Writer } from "../commit/writer.js";
import { inspectOwn, readDisk } from "../disk.js";
import type { Host } from "../host.js";
import { OWN_FOLDER, readRecord } from "./read.js";

type Place = Pick<Host, "fs"> & { root: string };

export const savedBoundaryPath = (target: string) => `${OWN_FOLDER}/boundary/${target}.json`;

/** What `probe --save` measured for this project. Reports prefer it. Outputs never depend on it. */
export function savedBoundary({ fs, root }: Place, target: string): Boundary | undefined {
  const disk = readDisk(fs, root);
  const path = savedBoundaryPath(target);
  return inspectOwn(disk, path).bytes && readRecord(disk, path, boundarySchema());
}

/** Writes one of xcaf's own files, outside any commit. */
export function writeOwn({ fs, root }: Place, path: string, text: string): void {
  const disk = readDisk(fs, root);
  const writer = new Writer(fs, root, () => {});
  const ignoreFile = inspectOwn(disk, `${OWN_FOLDER}/.gitignore`);
  if (!ignoreFile.bytes) writer.replace(ignoreFile.real, "*\n");
  writer.replace(inspectOwn(disk, path).real, text);
}
