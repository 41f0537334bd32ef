#!/usr/bin/env node
// Runs the bundle with V8's code cache, which Node 20 does not offer by itself. It saves a third of a small switch.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const bundle = join(__dirname, process.argv[2] === "apply" ? "apply.cjs" : "main.cjs");
// A bundle is ASCII. Its last line holds its hash, since V8 would take a cache for any source of the same length.
const source = readFileSync(bundle, "latin1");
const cache = `${bundle}.${source.slice(-17, -1)}-${process.version}-${process.arch}.cache`;

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

/** Beside the code, so that only someone who could change the code can change it. */
function writeCache(script: Script): void {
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

const cachedData = readCache();
const script = new Script(`(function (require, module) {${source}})`, { filename: bundle, cachedData });
// After a whole run, it holds the functions that a run needs.
if (!cachedData || script.cachedDataRejected) process.once("exit", (code) => code === 0 && writeCache(script));
script.runInThisContext()(require, {});
