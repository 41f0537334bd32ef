import * as fs from "node:fs";
import { resolve } from "node:path";
import type { Adapter, Runtime } from "@xcaf/core";
import { labelOf } from "@xcaf/core/internal";
import { configReaderOn, Stop, workspaceProblems } from "@xcaf/workspace/internal";
import which from "which";
import { type Exit, TOO_LONG } from "../child/child.js";
import { runtimeProblems } from "./problems.js";

/** An adapter, with the command that starts its runtime. */
export interface Driver extends Runtime {
  adapter: Adapter;
  label: string;
}

/** `bin` is a command's name or, from `cwd`, its path. */
export async function driverOf(adapter: Adapter, cwd: string, bin?: string): Promise<Driver> {
  const label = labelOf(adapter);
  if (!adapter.runtime) throw new Stop(runtimeProblems.RUNTIME_UNSUPPORTED(undefined, label));
  const { default: runtime } = await adapter.runtime().catch((error: Error) => {
    throw new Stop(
      workspaceProblems.ADAPTER_INVALID(undefined, adapter.id, `loading its runtime failed (${error.message})`),
    );
  });
  if (typeof runtime?.headless?.launch !== "function") {
    throw new Stop(workspaceProblems.ADAPTER_INVALID(undefined, adapter.id, "its runtime has no `headless.launch`"));
  }
  return { ...runtime, adapter, label, bin: bin && /[/\\]/.test(bin) ? resolve(cwd, bin) : (bin ?? runtime.bin) };
}

export function checkStarted({ label, bin }: Driver, { unstarted }: Exit): void {
  if (unstarted && TOO_LONG.includes(unstarted)) throw new Stop(runtimeProblems.ARGUMENTS_TOO_LONG(undefined, bin));
  if (unstarted) throw new Stop(runtimeProblems.RUNTIME_MISSING(undefined, label, bin, unstarted));
}

/** Stops at once if the command is not there, before anything is set up for it. */
export function findCommand({ label, bin }: Driver, env: Record<string, string | undefined>): void {
  if (!which.sync(bin, { path: env.PATH ?? env.Path, nothrow: true }))
    throw new Stop(runtimeProblems.RUNTIME_MISSING(undefined, label, bin, "ENOENT"));
}

export const configReader = (folder: string) => configReaderOn(fs, folder);
