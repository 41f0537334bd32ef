import * as fs from "node:fs";
import { driverOf } from "@xcaf/process/internal";
import {
  diagnosticsOf,
  hashOf,
  loadAdapter,
  readDisk,
  readSession,
  recordedOutputs,
  Stop,
  scopeProblems,
  type Workspace,
} from "@xcaf/workspace/internal";
import { dispatchProblems } from "../diagnostics/problems.js";
import { isActive, type Run } from "../runs/format.js";
import { spawnsIn } from "../runs/spawn-logs.js";
import type { RunStore } from "../runs/store.js";
import { switchInPlace } from "./blueprint.js";
import { Git } from "./git.js";
import type { LaunchOptions } from "./options.js";
import { runSession } from "./session.js";
import { verdictOf } from "./verdict.js";

/** The run whose instructions a switch to this one's blueprint would change. */
export function checkFolderFree(run: Run, others: Run[]): void {
  if (run.overlay) return;
  const rival = others.find(
    (other) =>
      other.id !== run.id &&
      other.status === "running" &&
      !other.overlay &&
      other.folder === run.folder &&
      other.blueprint !== run.blueprint,
  );
  if (rival) throw new Stop(dispatchProblems.BLUEPRINT_IN_USE(undefined, rival.id, rival.blueprint ?? "no blueprint"));
}

const outputsIn = (folder: string) => recordedOutputs(fs, folder, folder);

/** Takes a queued run to its end. Whatever happens, its record says so. */
export async function execute(
  queued: Run,
  store: RunStore,
  workspace: Workspace,
  options: LaunchOptions,
): Promise<Run> {
  const run = { ...queued };
  const { id, folder, target } = run;
  try {
    if (options.signal?.aborted || store.read(id, "stop") !== undefined)
      return store.save({ ...run, status: "stopped", endedAt: new Date().toISOString() });
    const driver = await driverOf(await loadAdapter(workspace, target), workspace.cwd, run.request.bin);
    await store.exclusively(async () => {
      checkFolderFree(run, store.all());
      if (!run.worktree && !run.overlay) await switchInPlace(workspace, run, options);
      const disk = readDisk(fs, folder);
      const mine = outputsIn(folder).filter(({ targets }) => targets.includes(target));
      const files = Object.fromEntries(mine.map(({ path }) => [path, hashOf(disk.inspect(path).bytes ?? "")]));
      store.save(
        Object.assign(run, { status: "running", startedAt: new Date().toISOString(), given: { ...run.given, files } }),
      );
    });
    const git = new Git(folder, workspace.env);
    const outputsAtStart = outputsIn(folder);
    const before = git.snapshot();
    Object.assign(run, await runSession(run, driver, store, workspace, options));

    const disk = readDisk(fs, folder);
    const aside = new Set([
      "xcaf.sum",
      ...[...outputsAtStart, ...outputsIn(folder)].flatMap(({ path }) => [path, disk.inspect(path).real]),
    ]);
    const { paths, patch } = before
      ? git.changes(before, git.snapshot() ?? before, (path) => aside.has(path) || path.startsWith(".xcaffold/"))
      : {};
    if (patch !== undefined) store.write(id, "changes.patch", patch);
    const startedAt = run.startedAt ?? "";
    const neighbours = store
      .all()
      .filter(
        (other) => other.id !== id && other.folder === folder && (isActive(other) || (other.endedAt ?? "") > startedAt),
      );
    const subagents = spawnsIn(folder).filter(({ sessionId, at }) => sessionId === run.sessionId && at >= startedAt);
    Object.assign(run, { changed: paths, subagents });
    const wasServed = !run.overlay || !run.sessionId || readSession(workspace, target, run.sessionId);
    if (!wasServed && run.status === "running")
      throw new Stop(scopeProblems.START_NOT_SERVED(undefined, driver.label, run.blueprint ?? ""));
    Object.assign(run, verdictOf(run, neighbours));
  } catch (error) {
    Object.assign(run, {
      status: "failed",
      error: diagnosticsOf(error)
        .map(({ message, remedy }) => `${message} ${remedy}`)
        .join("\n"),
    });
  }
  return store.save({ ...run, endedAt: new Date().toISOString() });
}
