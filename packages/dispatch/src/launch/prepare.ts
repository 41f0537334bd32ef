import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Agent, Diagnostic } from "@xcaf/core";
import { describe, secondsIn } from "@xcaf/core/internal";
import type { Driver } from "@xcaf/process/internal";
import { type CompiledTarget, compileApplied, hashOf, savedBoundary, type Workspace } from "@xcaf/workspace/internal";
import { agentOf } from "../brief/agent.js";
import type { Brief } from "../brief/brief.js";
import { fixedPartOf, lint, pointsBack } from "../brief/lint.js";
import { type Carried, promptOf } from "../brief/prompt.js";
import { dispatchProblems } from "../diagnostics/problems.js";
import type { Run } from "../runs/format.js";
import { RunStore } from "../runs/store.js";
import { noticesOfBlueprint } from "./blueprint.js";
import { classifyContext, type StartingContext } from "./context.js";
import { Git } from "./git.js";
import type { ChildOptions } from "./options.js";
import { sliceOf } from "./slice.js";
import { type AgentTools, classifyTools, toolsToRequest } from "./tools.js";
import { checkTrust } from "./trust.js";
import { placeWorktree } from "./worktree.js";

/** A run that has passed every check, and has no record or worktree yet. */
export interface PreparedRun {
  run: Run;
  prompt: string;
  compiled: CompiledTarget;
  diagnostics: Diagnostic[];
}

/** `prompt`: the brief only wraps the user's own prompt, which is passed on as it is. */
export type Task = { kind: "brief" | "prompt"; brief: Brief };

/** All that has been decided about a run. Its prompt, warnings and record follow from this. */
interface Decisions {
  task: Task;
  workspace: Workspace;
  driver: Driver;
  options: ChildOptions;
  compiled: CompiledTarget;
  agent?: Agent;
  context: StartingContext;
  tools: AgentTools;
}

/** The agent's skills, unless the runtime is known to load them for a session that starts as that agent. */
function skillsToCarry({ agent, compiled: { selection, adapter }, driver, workspace }: Decisions): Carried[] {
  const { traits } = savedBoundary(workspace, adapter.id) ?? adapter.boundary;
  if (driver.headless.can.agent && traits?.["main-agent-drops-skills"]?.holds === false) return [];
  return selection.skills
    .filter(({ name }) => agent?.skills?.includes(name))
    .map((skill) => ({ id: describe(skill), text: skill.body }));
}

function promptFor(decisions: Decisions, store: RunStore): string {
  const { task, driver, options, compiled, agent, context } = decisions;
  const surroundings = {
    agentPrompt: driver.headless.can.agent ? undefined : agent?.body,
    carried: skillsToCarry(decisions),
    heldFiles: compiled.ledger.texts.flatMap(({ always, files }) => (always ? files : [])),
    earlier: context.kind === "partial" ? sliceOf(store, context.from, context.parts, options.maxChars) : undefined,
  };
  if (task.kind === "brief") return promptOf(task.brief, surroundings);
  const lead = promptOf({ ...task.brief, task: undefined }, surroundings);
  return [lead && `${lead}\n\n# Task`, task.brief.task].filter(Boolean).join("\n\n");
}

/** Whether the child will find a file. A new worktree has only what is committed. */
function willHaveFile(path: string, git: Git, { worktree }: ChildOptions): boolean {
  const fixedPart = fixedPartOf(path);
  const isAbsolute = /^([/\\]|\w:)/.test(path);
  if (!worktree || isAbsolute) return existsSync(resolve(git.cwd, fixedPart));
  return git.ask("cat-file", "-e", `HEAD:./${fixedPart.replace(/^\.$|\/$/, "")}`) !== undefined;
}

function* warningsFor({ task, workspace, driver, options, agent, context, tools }: Decisions): Generator<Diagnostic> {
  const { brief } = task;
  const { can } = driver.headless;
  const how = `A headless ${driver.label}`;
  const git = new Git(workspace.root, workspace.env);
  const hasHistory = context.kind === "fork";
  if (context.kind === "partial" && context.whyNoFork) yield dispatchProblems.NO_FORK(undefined, context.whyNoFork);
  if (task.kind === "brief") {
    const enforces = { tools: can.tools, turns: can.maxTurns, time: true };
    yield* lint(brief, { how, enforces, hasHistory, hasFile: (path) => willHaveFile(path, git, options) });
  } else if (!hasHistory) yield* pointsBack(brief);
  if (agent && tools.kind === "unenforced")
    yield dispatchProblems.BUDGET_UNENFORCED(agent.origin.at(["tools"]), `the tools of the agent "${agent.name}"`, how);
  if (options.allow?.length && !can.grant) yield dispatchProblems.GRANT_UNSUPPORTED(undefined, driver.label);
  if (brief.boundaries && git.prefix() === undefined) yield dispatchProblems.CHANGES_UNKNOWN(undefined);
}

function queuedRun({ task, workspace, driver, options, compiled, context, tools }: Decisions, prompt: string): Run {
  const { brief } = task;
  const { budget = {}, boundaries, returns } = brief;
  const { can } = driver.headless;
  const id = RunStore.newId();
  return {
    version: 1,
    id,
    status: "queued",
    parent: workspace.env.XCAF_RUN_ID,
    from: context.kind === "fresh" ? undefined : context.from.id,
    context: context.kind,
    target: driver.adapter.id,
    brief: task.kind === "brief" ? brief.name : undefined,
    agent: brief.agent,
    blueprint: compiled.build.blueprint,
    given: { prompt: hashOf(prompt), files: {} },
    ...(options.worktree ? placeWorktree(workspace, id) : { folder: join(workspace.root, ".") }),
    overlay: (options.overlay && compiled.build.blueprint !== undefined) || undefined,
    request: {
      bin: driver.bin,
      agent: can.agent ? brief.agent : undefined,
      ...(context.kind === "fork" && { resume: context.from.sessionId, fork: true }),
      trust: options.trust,
      grant: options.allow,
      tools: toolsToRequest(tools, brief, can),
      maxTurns: can.maxTurns ? budget.turns : undefined,
      timeoutSeconds: options.timeoutSeconds ?? secondsIn(budget.time ?? ""),
    },
    contract: { ...boundaries, frame: returns?.frame, schema: returns?.schema },
    pid: process.pid,
    createdAt: new Date().toISOString(),
  };
}

export async function prepareRun(
  workspace: Workspace,
  driver: Driver,
  task: Task,
  options: ChildOptions,
): Promise<PreparedRun> {
  const { brief } = task;
  const store = new RunStore(workspace.root, workspace.onWait);
  const compiled = await compileApplied(workspace, driver.adapter.id, { ...options, blueprint: brief.blueprint });
  const agent = agentOf(brief, compiled);
  const context = classifyContext(brief, store, driver, options);
  const tools = classifyTools(agent, driver.headless.can);
  const decisions = { task, workspace, driver, options, compiled, agent, context, tools };

  const prompt = promptFor(decisions, store);
  const run = queuedRun(decisions, prompt);
  const diagnostics = [...warningsFor(decisions), ...(await noticesOfBlueprint(workspace, run, options))];
  checkTrust(workspace, driver, compiled, run);
  return { run, prompt, compiled, diagnostics };
}
