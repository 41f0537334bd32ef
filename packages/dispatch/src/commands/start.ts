import { constants } from "node:os";
import type { Diagnostic } from "@xcaf/core";
import { secretsOf } from "@xcaf/core/internal";
import { checkStarted, type Driver, driverOf, findCommand, runOnTerminal } from "@xcaf/process/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  chosenIn,
  diagnosticsOf,
  loadAdapter,
  type OverlayPlan,
  openWorkspace,
  planOverlay,
  readSessions,
  Stop,
  scopeProblems,
  type Workspace,
  writeOverlay,
} from "@xcaf/workspace/internal";
import { childEnvironment } from "../launch/environment.js";

export interface StartOptions extends Omit<WorkspaceOptions, "global" | "fs"> {
  target: string;
  /** Left out, that of the session which `args` name, as they do to resume it. */
  blueprint?: string;
  /** For the runtime. */
  args?: string[];
  /** The runtime's command or path, in place of the usual one. */
  bin?: string;
  /** Write nothing, and start nothing. */
  dryRun?: boolean;
  /** Called with the warnings so far, just before the runtime takes the terminal. */
  onStart?(diagnostics: Diagnostic[]): void;
}

export interface StartResult {
  ok: boolean;
  blueprint?: string;
  /** What is run, with each secret's value hidden. `env` is what is added to the caller's environment. */
  command?: { bin: string; args: string[]; cwd: string; env: Record<string, string> };
  /** The runtime's, or 128 plus the number of the signal that ended it. */
  exitCode?: number;
  diagnostics: Diagnostic[];
}

function blueprintToResume(workspace: Workspace, target: string, args: string[]): string {
  const words = args.flatMap((arg) => arg.split("="));
  const session = readSessions(workspace).find((each) => each.target === target && words.includes(each.id));
  const blueprint = session && (session.launch ?? chosenIn(workspace, session, "parent"))?.blueprint;
  if (!blueprint) throw new Stop(scopeProblems.BLUEPRINT_NEEDED(undefined, [...workspace.project.blueprints.keys()]));
  return blueprint;
}

function commandOf({ project, root }: Workspace, { bin }: Driver, { args, env }: OverlayPlan) {
  const spellings = secretsOf(project).flatMap(({ value }) => [JSON.stringify(value).slice(1, -1), value]);
  const masked = (text: string) => spellings.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
  return { bin, args: args.map(masked), cwd: root, env };
}

/** Runs a runtime on this terminal, with a blueprint's whole harness from `.xcaffold/`. */
export async function start(options: StartOptions): Promise<StartResult> {
  const { args = [] } = options;
  try {
    const workspace = await openWorkspace(options);
    const adapter = await loadAdapter(workspace, options.target);
    const driver = await driverOf(adapter, workspace.cwd, options.bin);
    const blueprint = options.blueprint ?? blueprintToResume(workspace, adapter.id, args);
    const plan = await planOverlay(workspace, adapter.id, { ...options, blueprint, args });
    const planned = { blueprint, command: commandOf(workspace, driver, plan), diagnostics: plan.diagnostics };
    if (options.dryRun) return { ok: true, ...planned };

    findCommand(driver, workspace.env);
    await writeOverlay(workspace, plan, options);
    options.onStart?.(plan.diagnostics);
    // Some runtimes run a project's hooks only in a session that starts at its root.
    const place = { cwd: workspace.root, env: { ...(await childEnvironment(workspace)), ...plan.env } };
    const exit = await runOnTerminal(driver.bin, plan.args, place);
    checkStarted(driver, exit);
    const exitCode = exit.code ?? 128 + constants.signals[exit.signal as NodeJS.Signals];
    const wasServed = readSessions(workspace).some(({ launch }) => launch?.at === plan.launch.at);
    const unserved =
      wasServed || exitCode !== 0 ? [] : [scopeProblems.START_NOT_SERVED(undefined, driver.label, blueprint)];
    return { ...planned, ok: exitCode === 0, exitCode, diagnostics: [...plan.diagnostics, ...unserved] };
  } catch (error) {
    return { ok: false, diagnostics: diagnosticsOf(error) };
  }
}
