import { text } from "node:stream/consumers";
import type { Diagnostic } from "@xcaf/core";
import { withoutRepeats } from "@xcaf/core/internal";
import { driverOf, findCommand } from "@xcaf/process/internal";
import {
  compileApplied,
  diagnosticsOf,
  hashOf,
  loadAdapter,
  openWorkspace,
  type Workspace,
} from "@xcaf/workspace/internal";
import { type Brief, briefFrom, briefsOf, inOrderOfNeed } from "../brief/brief.js";
import { chooseTarget } from "../brief/target.js";
import { invalidRequest } from "../diagnostics/problems.js";
import { noticesOfBlueprint } from "../launch/blueprint.js";
import { namedRunsOf } from "../launch/earlier.js";
import { enqueue } from "../launch/enqueue.js";
import { checkFolderFree } from "../launch/execute.js";
import type { ChildOptions, LaunchOptions } from "../launch/options.js";
import { type PreparedRun, prepareRun } from "../launch/prepare.js";
import { handOver, runQueue } from "../launch/queue.js";
import { checkTrust } from "../launch/trust.js";
import { isActive, type Run } from "../runs/format.js";
import { RunStore } from "../runs/store.js";

export interface DispatchOptions extends ChildOptions {
  /** Left out, that of the session whose shell this is, or else the project's first. */
  target?: string;
  briefs?: string[];
  /** The briefs' inputs. */
  set?: Record<string, string>;
  /** In place of a brief. */
  prompt?: string;
  /** These two take the place of a brief's own. */
  agent?: string;
  blueprint?: string;
  /** How many run at once. The default is 1. */
  jobs?: number;
  /** Called once every check has passed, before any run starts. */
  onQueued?(runs: Run[], diagnostics: Diagnostic[]): void;
}

export interface RunsResult {
  ok: boolean;
  runs: Run[];
  diagnostics: Diagnostic[];
}

export const resultOf = (runs: Run[], diagnostics: Diagnostic[] = []): RunsResult => ({
  ok: runs.every((run) => run.status === "succeeded" || isActive(run)),
  runs,
  diagnostics,
});

export const failureOf = (error: unknown): RunsResult => ({ ok: false, runs: [], diagnostics: diagnosticsOf(error) });

const launchAll = (runs: Run[], jobs: number, store: RunStore, workspace: Workspace, options: LaunchOptions) =>
  options.background
    ? handOver(runs, jobs, store, workspace, options.background)
    : runQueue(runs, jobs, store, workspace, options);

/** Runs each brief, or the prompt, as a headless session, once its needs have succeeded. Nothing starts unless all of them can. */
export async function dispatch(options: DispatchOptions): Promise<RunsResult> {
  const { briefs: names = [], prompt, jobs = 1, agent, blueprint } = options;
  try {
    if (names.length > 0 === Boolean(prompt))
      throw invalidRequest("A dispatch takes either briefs or a prompt.", "Name a brief, or pass --prompt.");
    if (options.overlay && options.worktree)
      throw invalidRequest(
        "A worktree has its blueprint in its own files, and needs no overlay.",
        "Pass only one of the two.",
      );
    const workspace = await openWorkspace(options);
    const store = new RunStore(workspace.root);
    const briefs: Brief[] = [
      ...briefsOf(workspace, names, options.set),
      ...(prompt ? [briefFrom({ task: prompt })] : []),
    ].map((brief) => ({ ...brief, agent: agent ?? brief.agent, blueprint: blueprint ?? brief.blueprint }));
    const target = options.target ?? (await chooseTarget(workspace, undefined, briefs[0]?.blueprint)).target;
    const driver = await driverOf(await loadAdapter(workspace, target), workspace.cwd, options.bin);
    findCommand(driver, workspace.env);
    const named = await namedRunsOf(workspace, store, briefs, options);
    const recorded = store.all();
    const prepared: PreparedRun[] = [];
    const runs: Run[] = [];
    for (const brief of inOrderOfNeed(briefs)) {
      const task = { kind: prompt ? "prompt" : "brief", brief } as const;
      const each = await prepareRun(workspace, driver, task, options, {
        named,
        recorded,
        queued: prepared.map(({ run }) => run),
      });
      prepared.push(each);
      runs[briefs.indexOf(brief)] = each.run;
    }
    await store.exclusively(() => enqueue(prepared, jobs, store, workspace));
    const diagnostics = withoutRepeats(prepared.flatMap((each) => each.diagnostics));
    options.onQueued?.(runs, diagnostics);
    return resultOf(await launchAll(runs, jobs, store, workspace, options), diagnostics);
  } catch (error) {
    return failureOf(error);
  }
}

/** Gives an ended run's session one more turn, in its folder and under its contract. That is a new run. */
export async function resume(options: LaunchOptions & { id: string; prompt: string }): Promise<RunsResult> {
  const { prompt, trust, allow: grant } = options;
  try {
    const workspace = await openWorkspace(options);
    const store = new RunStore(workspace.root);
    const {
      id: from,
      sessionId,
      target,
      brief,
      agent,
      blueprint,
      folder,
      worktree,
      overlay,
      contract,
      request,
    } = store.find(options.id);
    const driver = await driverOf(await loadAdapter(workspace, target), workspace.cwd, options.bin ?? request.bin);
    if (driver.headless.cannotResume) {
      const remedy = `Dispatch a new run with \`--context partial --from ${from}\`.`;
      throw invalidRequest(`${driver.label} cannot resume a session in a headless run.`, remedy);
    }
    if (!sessionId) throw invalidRequest(`The run ${from} left no session.`, "Dispatch it again.");
    findCommand(driver, workspace.env);
    const run: Run = {
      version: 1,
      id: RunStore.newId(),
      status: "queued",
      parent: workspace.env.XCAF_RUN_ID,
      from,
      context: "resume",
      target,
      sessionId,
      brief,
      agent,
      blueprint,
      given: { prompt: hashOf(prompt), files: {} },
      folder,
      worktree,
      overlay,
      request: {
        ...request,
        bin: driver.bin,
        resume: sessionId,
        fork: undefined,
        trust,
        grant,
        timeoutSeconds: options.timeoutSeconds ?? request.timeoutSeconds,
      },
      contract,
      pid: process.pid,
      createdAt: new Date().toISOString(),
    };
    // A blueprint that was written for one task may be gone by now, while its worktree lives on.
    const known = blueprint && workspace.project.blueprints.has(blueprint) ? blueprint : undefined;
    checkTrust(workspace, driver, await compileApplied(workspace, target, { ...options, blueprint: known }), run);
    const diagnostics = await noticesOfBlueprint(workspace, run, options);
    await store.exclusively(() => {
      const others = store.all();
      const busy = others.find((other) => other.sessionId === sessionId && isActive(other));
      if (busy)
        throw invalidRequest(`The run ${busy.id} is still using that session.`, `Run \`xcaf runs wait ${busy.id}\`.`);
      checkFolderFree(run, others);
      store.write(run.id, "prompt.md", prompt);
      store.save(run);
    });
    return resultOf(await launchAll([run], 1, store, workspace, options), diagnostics);
  } catch (error) {
    return failureOf(error);
  }
}

/**
 * Does the runs that a `background` dispatch has handed over. It takes the arguments that were added to that command.
 */
export async function work([jobs, ...ids]: string[], options: Omit<LaunchOptions, "background">): Promise<RunsResult> {
  try {
    // The dispatcher closes stdin once it has recorded this process as the runs' owner.
    await text(process.stdin);
    const workspace = await openWorkspace(options);
    const store = new RunStore(workspace.root);
    const runs = ids
      .map((id) => store.find(id))
      .filter(({ status, pid }) => status === "queued" && pid === process.pid);
    return resultOf(await runQueue(runs, Number(jobs), store, workspace, options));
  } catch (error) {
    return failureOf(error);
  }
}
