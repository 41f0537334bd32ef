// How a child in the caller's own folder gets its blueprint: by a switch of the checkout, or from an overlay.
import type { Diagnostic, Launch } from "@xcaf/core";
import { LAUNCH_VARIABLE, launchUnder } from "@xcaf/relay/internal";
import { apply } from "@xcaf/workspace";
import {
  compileApplied,
  planOverlay,
  readChoice,
  stopOnErrors,
  type Workspace,
  withOverlay,
} from "@xcaf/workspace/internal";
import { dispatchProblems } from "../diagnostics/problems.js";
import type { Run } from "../runs/format.js";
import type { LaunchOptions } from "./options.js";

async function appliedState(workspace: Workspace, { target, blueprint }: Run, options: LaunchOptions) {
  const current = await compileApplied(workspace, target, { ...options, blueprint: undefined }).catch(() => undefined);
  return { current, isAlready: current?.isApplied && current.build.blueprint === blueprint };
}

/** What the caller should know before the run starts. It stops a run whose overlay cannot be made. */
export async function noticesOfBlueprint(
  workspace: Workspace,
  run: Run,
  options: LaunchOptions,
): Promise<Diagnostic[]> {
  const { target, blueprint, overlay, worktree } = run;
  if (overlay && blueprint)
    return (await planOverlay(workspace, target, { ...options, blueprint, args: [] })).diagnostics;
  if (worktree) return [];
  const { current, isAlready } = await appliedState(workspace, run, options);
  const isSwitch = !isAlready && (current?.isApplied || blueprint !== workspace.project.manifest["default-blueprint"]);
  return isSwitch ? [dispatchProblems.DISPATCH_SWITCHES(undefined, blueprint)] : [];
}

export async function switchInPlace(workspace: Workspace, run: Run, options: LaunchOptions): Promise<void> {
  const { target, blueprint } = run;
  const { current, isAlready } = await appliedState(workspace, run, options);
  if (isAlready) return;
  const { diagnostics } = await apply({ ...options, targets: [target], blueprint, varFile: current?.varFile });
  stopOnErrors(diagnostics);
}

/** The launch, with whatever the run needs beyond its folder's files to have its blueprint. */
export async function withBlueprint(
  launch: Launch,
  run: Run,
  workspace: Workspace,
  options: LaunchOptions,
): Promise<Launch> {
  const { target, blueprint, overlay, worktree } = run;
  if (!blueprint || worktree) return launch;
  if (overlay) return withOverlay(launch, workspace, { target, blueprint }, options);
  if (!readChoice(workspace)) return launch;
  // What `xcaf use` chose for the checkout's sessions would otherwise outrank the blueprint on the run's record.
  const own = launchUnder(blueprint, { at: new Date().toISOString(), target, hidden: [] });
  return { ...launch, env: { ...launch.env, [LAUNCH_VARIABLE]: JSON.stringify(own) } };
}
