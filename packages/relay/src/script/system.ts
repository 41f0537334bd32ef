import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export const sha256 = (bytes: string): string => createHash("sha256").update(bytes, "latin1").digest("hex");

export const pause = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Undefined if the file cannot be read. */
export function readText(path: string, encoding: BufferEncoding = "utf8"): string | undefined {
  try {
    return readFileSync(path, encoding);
  } catch {
    return undefined;
  }
}
