import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Agent, Diagnostic } from "@xcaf/core";
import { describe, secondsIn } from "@xcaf/core/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  type Compiled,
  compileApplied,
  type Driver,
  hashOf,
  Stop,
  savedBoundary,
  type Workspace,
} from "@xcaf/workspace/internal";
import type { Brief } from "../brief/brief.js";
import { fixedPartOf, lint, pointsBack } from "../brief/lint.js";
import { promptOf } from "../brief/prompt.js";
import { agentOf } from "../compose.js";
import { dispatchProblems } from "../problems.js";
import { isActive, type Run } from "../runs/format.js";
import { RunStore } from "../runs/store.js";
import { Git } from "./git.js";
import { type Part, sliceOf } from "./slice.js";
import { checkTrust } from "./trust.js";
import { placeWorktree } from "./worktree.js";

export interface LaunchOptions extends Omit<WorkspaceOptions, "global" | "fs"> {
  /** The runtime's command or path, in place of the usual one. */
  bin?: string;
  /** Trust the working folder's config, for this run only. */
  trust?: boolean;
  /** Tools that need no approval in this run, such as `Write` or `Bash(make:*)`. */
  allow?: string[];
  timeoutSeconds?: number;
  /** Stops the runs. */
  signal?: AbortSignal;
  /** A command that calls `work` on the ids that are added to it. With it, the runs go on in that process. */
  background?: string[];
}

export interface ChildOptions extends LaunchOptions {
  /** Each gets a git worktree and a branch of its own. */
  worktree?: boolean;
  context?: "fresh" | "fork" | "partial";
  /** The run to fork, or to take a slice of. */
  from?: string;
  include?: Part[];
  /** The most that a slice may hold. */
  maxChars?: number;
}

/** A run that has passed every check, and has left no trace yet. */
export interface Prepared {
  run: Run;
  prompt: string;
  compiled: Compiled;
  diagnostics: Diagnostic[];
}

const READING_TOOLS = ["Read", "Grep", "Glob"];
const invalid = (fault: string, remedy: string) => new Stop(dispatchProblems.REQUEST_INVALID(undefined, fault, remedy));

function contextOf(
  brief: Brief,
  store: RunStore,
  { label, headless, adapter }: Driver,
  options: ChildOptions,
  report: Diagnostic[],
) {
  const asked = options.context ?? brief.context ?? (options.from ? "partial" : "fresh");
  if (asked === "fresh" && options.from)
    throw invalid("A fresh child has nothing of an earlier run.", "Leave --from out, or use --context partial.");
  if (asked === "fresh") return { context: asked };
  if (!options.from)
    throw invalid(`A ${asked} context needs an earlier run.`, "Name it with --from, or use --context fresh.");
  const from = store.find(options.from);
  if (isActive(from)) throw invalid(`The run ${from.id} has not ended.`, `Run \`xcaf runs wait ${from.id}\`.`);
  const obstacle = !headless.can.fork
    ? `${label} has none`
    : from.target !== adapter.id || !from.sessionId
      ? `${from.id} left no ${label} session`
      : headless.staysInFolder && (options.worktree || from.worktree)
        ? `${label} cannot take a session to another folder`
        : undefined;
  if (asked === "fork" && !obstacle) return { context: asked, from };
  if (asked === "fork") report.push(dispatchProblems.NO_FORK(undefined, obstacle ?? ""));
  const parts = options.include ?? (asked === "fork" ? ["prompt", "message", "files"] : undefined);
  return { context: "partial" as const, from, earlier: sliceOf(store, from, parts, options.maxChars) };
}

/** What a session lacks of its agent: all of it where it cannot start as one, and otherwise what is known to be dropped. */
function makeUpFor(
  agent: Agent | undefined,
  { selection, adapter }: Compiled,
  { headless }: Driver,
  workspace: Workspace,
) {
  const { traits } = savedBoundary(workspace, adapter.id) ?? adapter.boundary;
  const hasSkills = headless.can.agent && traits?.["main-agent-drops-skills"]?.holds === false;
  const skills = hasSkills ? [] : selection.skills.filter(({ name }) => agent?.skills?.includes(name));
  return {
    agentPrompt: headless.can.agent ? undefined : agent?.body,
    carried: skills.map((skill) => ({ id: describe(skill), text: skill.body })),
  };
}

/** `isBare`: the brief only wraps a prompt, which is passed on as it is. */
export async function prepareRun(
  workspace: Workspace,
  driver: Driver,
  brief: Brief,
  options: ChildOptions,
  isBare: boolean,
): Promise<Prepared> {
  const { root, env } = workspace;
  const {
    adapter,
    label,
    headless: { can },
  } = driver;
  const id = RunStore.newId();
  const diagnostics: Diagnostic[] = [];
  const compiled = await compileApplied(workspace, adapter.id, { ...options, blueprint: brief.blueprint });
  const agent = agentOf(brief, compiled);
  const { context, from, earlier } = contextOf(brief, new RunStore(root), driver, options, diagnostics);
  const heldFiles = compiled.ledger.texts.flatMap(({ always, files }) => (always ? files : []));
  const surroundings = { ...makeUpFor(agent, compiled, driver, workspace), heldFiles, earlier };
  const lead = promptOf({ ...brief, task: undefined }, surroundings);
  const prompt = isBare
    ? [lead && `${lead}\n\n# Task`, brief.task].filter(Boolean).join("\n\n")
    : promptOf(brief, surroundings);

  const git = new Git(root, env);
  const isCommitted = (path: string) =>
    git.ask("cat-file", "-e", `HEAD:./${path.replace(/^\.$|\/$/, "")}`) !== undefined;
  const hasFile = (path: string) =>
    options.worktree && !/^([/\\]|\w:)/.test(path)
      ? isCommitted(fixedPartOf(path))
      : existsSync(resolve(root, fixedPartOf(path)));
  const hasHistory = context === "fork";
  const enforces = { tools: can.tools, turns: can.maxTurns, time: true };
  diagnostics.push(
    ...(isBare
      ? hasHistory
        ? []
        : pointsBack(brief)
      : lint(brief, { how: `A headless ${label}`, enforces, hasFile, hasHistory })),
  );
  const agentTools = can.agent
    ? undefined
    : (agent?.tools ?? (agent?.readonly ? READING_TOOLS : undefined))?.filter(
        (tool) => !agent?.["disallowed-tools"]?.includes(tool),
      );
  const isLoose = agentTools ? !can.tools : !can.agent && agent?.["disallowed-tools"]?.length;
  if (isLoose)
    diagnostics.push(
      dispatchProblems.BUDGET_UNENFORCED(
        agent?.origin.at(["tools"]),
        `the tools of the agent "${agent?.name}"`,
        `A headless ${label}`,
      ),
    );
  if (options.allow?.length && !can.grant) diagnostics.push(dispatchProblems.GRANT_UNSUPPORTED(undefined, label));
  if (brief.boundaries && git.prefix() === undefined) diagnostics.push(dispatchProblems.CHANGES_UNKNOWN(undefined));

  const { budget = {}, boundaries, returns } = brief;
  const tools =
    budget.tools?.filter((tool) => !agentTools || agentTools.includes(tool) || agentTools.includes("*")) ?? agentTools;
  const run: Run = {
    version: 1,
    id,
    status: "queued",
    parent: env.XCAF_RUN_ID,
    from: from?.id,
    context,
    target: adapter.id,
    brief: isBare ? undefined : brief.name,
    agent: brief.agent,
    blueprint: compiled.build.blueprint,
    given: { prompt: hashOf(prompt), files: {} },
    ...(options.worktree ? placeWorktree(workspace, id) : { folder: join(root, ".") }),
    request: {
      bin: driver.bin,
      agent: can.agent ? brief.agent : undefined,
      ...(hasHistory && { resume: from?.sessionId, fork: true }),
      trust: options.trust,
      grant: options.allow,
      tools: can.tools && !tools?.includes("*") ? tools : undefined,
      maxTurns: can.maxTurns ? budget.turns : undefined,
      timeoutSeconds: options.timeoutSeconds ?? secondsIn(budget.time ?? ""),
    },
    contract: { ...boundaries, frame: returns?.frame, schema: returns?.schema },
    pid: process.pid,
    createdAt: new Date().toISOString(),
  };
  checkTrust(workspace, driver, compiled, run);
  return { run, prompt, compiled, diagnostics };
}
