import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RelayData } from "@xcaf/core";

const SWITCH_PATIENCE_MS = 3000;

export const sha256 = (bytes: string): string => createHash("sha256").update(bytes, "latin1").digest("hex");

export const pause = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function read(path: string, encoding: BufferEncoding): string | undefined {
  try {
    return readFileSync(path, encoding);
  } catch {
    return undefined;
  }
}

export const readJson = <T>(path: string): T | undefined => JSON.parse(read(path, "utf8") ?? "null") ?? undefined;

const dataIn = (root: string, target: string) =>
  readJson<RelayData>(join(root, ".xcaffold", "relay", `${target}.json`));

/** The project is found from the script's real path: a hook's working folder follows the agent's `cd`. */
export function findData(script: string, target: string): { root: string; data: RelayData } | undefined {
  for (let root = dirname(script); root !== dirname(root); root = dirname(root)) {
    const data = dataIn(root, target);
    if (data?.version === 1 && realpathSync(join(root, data.relay.script)) === script) return { root, data };
  }
  return undefined;
}

function matchesOutputs(root: string, target: string, data: RelayData): boolean {
  const sum = readJson<{ targets?: Record<string, { instructions?: string }> }>(join(root, "xcaf.sum"));
  if (sum?.targets?.[target]?.instructions !== data.baseline) return false;
  return Object.entries(data.witnesses).every(([path, hash]) => {
    const bytes = read(join(root, path), "latin1");
    return hash === (bytes === undefined ? null : `sha256:${sha256(bytes.replaceAll("\r\n", "\n"))}`);
  });
}

function isSwitching(root: string): boolean {
  const journal = statSync(join(root, ".xcaffold", "journal.json"), { throwIfNoEntry: false });
  return journal !== undefined && Math.abs(Date.now() - journal.mtimeMs) < SWITCH_PATIENCE_MS;
}

/** The data, unless the outputs have changed under it. A switch that is under way is waited out. */
export function currentData(root: string, target: string, first: RelayData): RelayData | undefined {
  if (matchesOutputs(root, target, first)) return first;
  while (isSwitching(root)) pause(20);
  const data = dataIn(root, target);
  return data && matchesOutputs(root, target, data) ? data : undefined;
}
