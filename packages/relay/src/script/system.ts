import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { sha256 as digestOf } from "@noble/hashes/sha2.js";
import { ancestorsIn, PS_ARGUMENTS } from "../format/processes.js";

const POLL_MS = 20;

/** Not by node:crypto, which takes a sixth as long to load as Node does to start. Most runs hash only an id or two. */
export const sha256 = (text: string, encoding: BufferEncoding = "utf8"): string =>
  Buffer.from(digestOf(Buffer.from(text, encoding))).toString("hex");

/** Blocks until `isDone`, or for `patienceMs` at most. Returns whether it is done. */
export function waitUntil(isDone: () => boolean, patienceMs: number): boolean {
  for (let waited = 0; !isDone(); waited += POLL_MS) {
    if (waited >= patienceMs) return false;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
  return true;
}

/** Undefined if `work` throws. A subagent has to get its text even in a read-only checkout. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const readText = (path: string, encoding: BufferEncoding = "utf8") =>
  attempt(() => readFileSync(path, encoding));

export const readJson = <T>(path: string) => attempt((): T => JSON.parse(readFileSync(path, "utf8")));

export const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

export const remove = (path: string) => attempt(() => rmSync(path, { recursive: true, force: true }));

/** False if it failed, as when another hook has moved the file first. */
export const move = (from: string, to: string): boolean => attempt(() => renameSync(from, to) ?? true) ?? false;

/** By rename, since hooks run side by side. */
export function writeJson(path: string, value: unknown): void {
  attempt(() => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, JSON.stringify(value));
    renameSync(`${path}.${process.pid}`, path);
  });
}

/** By descriptor, since `process.stdout` takes some milliseconds to load. It is needed only to wait at a full pipe. */
export function print(text: string): void {
  const bytes = Buffer.from(text);
  const written = attempt(() => writeSync(1, bytes)) ?? 0;
  if (written < bytes.length) process.stdout.write(bytes.subarray(written));
}

/** Makes an empty file. `existed` if another hook made it first. */
export function createFlag(path: string): "created" | "existed" | "failed" {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "", { flag: "wx" });
    return "created";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EEXIST" ? "existed" : "failed";
  }
}

/** The runtime starts a shell, which starts the hook. */
export function runtimePid(): number | undefined {
  // Loaded only here, as that takes a millisecond or two.
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  return ancestorsIn(spawnSync("ps", PS_ARGUMENTS, { encoding: "utf8" }).stdout ?? "", process.pid)[1]?.pid;
}
