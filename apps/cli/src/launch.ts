#!/usr/bin/env node
// Runs the bundles with V8's code cache, which Node 20 does not offer by itself.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Returns the exit code, or undefined if it leaves the command to the next bundle. */
type Start = (args: string[], build: string) => Promise<number | undefined>;

const CACHED_COMMANDS = ["apply", "status", "use"];

const args = process.argv.slice(2);
const command = /^[a-z]+$/.exec(args[0] ?? "")?.[0] ?? "help";

function readCode(cache: string): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

/** Beside the bundle, so that only someone who could change the bundle can change it. */
function writeCode(cache: string, script: Script): void {
  const staged = `${cache}.${process.pid}`;
  try {
    writeFileSync(staged, "", { flag: "wx" });
  } catch {
    // The installation is read-only, and runs without one.
    return;
  }
  try {
    writeFileSync(staged, script.createCachedData(), { flush: true });
    renameSync(staged, cache);
  } catch {
    rmSync(staged, { force: true });
  }
}

async function runBundle(name: string): Promise<number | undefined> {
  const filename = join(__dirname, name);
  // A bundle is ASCII. Its last line holds the build's hash, since V8 would take a cache for any source of the same length.
  const source = readFileSync(filename, "latin1");
  const build = source.slice(-17, -1);
  // V8 keeps only the functions that have run, so each command has a cache of its own.
  const cache = `${filename}.${command}-${build}-${process.version}-${process.arch}.cache`;
  const cachedData = readCode(cache);
  const script = new Script(`(function (require, module) {${source}})`, { filename, cachedData });
  const bundle = {} as { exports: { start: Start } };
  script.runInThisContext()(require, bundle);
  const exitCode = await bundle.exports.start(args, build);
  if (exitCode === 0 && (!cachedData || script.cachedDataRejected)) writeCode(cache, script);
  return exitCode;
}

async function launch(): Promise<number | undefined> {
  const fromCache = CACHED_COMMANDS.includes(command) ? await runBundle("quick.cjs") : undefined;
  if (fromCache !== undefined) return fromCache;
  // By default V8 lets garbage grow to several times the live heap, which doubles a large project's peak memory.
  setFlagsFromString("--heap-growing-percent=40");
  return runBundle("main.cjs");
}

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

// The exit code stays 1 if the command's promise never settles.
process.exitCode = 1;
launch().then((exitCode) => {
  process.exitCode = exitCode;
});
