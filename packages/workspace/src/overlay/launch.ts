import type { Launch } from "@xcaf/core";
import type { OpenOptions, Workspace } from "../sources/open.js";
import { planOverlay } from "./plan.js";
import { writeOverlay } from "./write.js";

/** Writes the blueprint's overlay, and returns the launch with the flags and variables that load it. */
export async function withOverlay(
  launch: Launch,
  workspace: Workspace,
  { target, blueprint }: { target: string; blueprint: string },
  options: OpenOptions,
): Promise<Launch> {
  const plan = await planOverlay(workspace, target, { ...options, blueprint, args: launch.args });
  await writeOverlay(workspace, plan, options);
  return { ...launch, args: plan.args, env: { ...launch.env, ...plan.env } };
}
