import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Workspace } from "@xcaf/workspace/internal";
import type { Run } from "../runs/format.js";
import type { RunStore } from "../runs/store.js";
import { execute } from "./execute.js";
import type { LaunchOptions } from "./options.js";

const HEARTBEAT_MS = 5000;

/** Runs them in order, `jobs` at a time. */
export async function runQueue(
  queued: Run[],
  jobs: number,
  store: RunStore,
  workspace: Workspace,
  options: LaunchOptions,
): Promise<Run[]> {
  const results = [...queued];
  const pending = queued.entries();
  const heartbeat = setInterval(() => queued.map(({ id }) => store.touch(id)), HEARTBEAT_MS);
  const lane = async () => {
    for (const [index, run] of pending) results[index] = await execute(run, store, workspace, options);
  };
  await Promise.all(Array.from({ length: Math.max(1, Math.min(jobs, queued.length)) }, lane)).finally(() =>
    clearInterval(heartbeat),
  );
  return results;
}

/** Hands queued runs to a process that outlives this one. It starts on them once its input ends. */
export async function handOver(
  queued: Run[],
  jobs: number,
  store: RunStore,
  { root, env }: Workspace,
  [command = "", ...args]: string[],
): Promise<Run[]> {
  const worker = spawn(command, [...args, `${jobs}`, ...queued.map(({ id }) => id)], {
    cwd: root,
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  await once(worker, "spawn");
  const runs = queued.map((run) => store.save({ ...run, pid: worker.pid ?? 0 }));
  worker.stdin.on("error", () => {}).end();
  worker.unref();
  return runs;
}
