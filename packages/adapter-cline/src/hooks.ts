import {
  type Adapter,
  hookScripts,
  installRunner,
  leaveOutOtherDialects,
  type Output,
  type Rendering,
} from "@xcaf/adapter-kit";
import { PLUGIN } from "./plugin.js";
import { protocol } from "./runner.js";

export const guardSupport: Adapter["supports"] = {
  hooks: { level: "emulated", why: "A plugin runs the hooks whose dialect is claude." },
  settings: { level: "emulated", why: "It has no file for a project's settings, so only `permissions` counts." },
  "settings.permissions": {
    level: "emulated",
    why: "A plugin enforces `deny` and `ask`. By default Cline allows all else.",
  },
};

/** From Cline's folder. */
export const RUNNER_PLUGIN = "plugins/xcaf-runner.js";

export function hookOutputs(rendering: Rendering): Output[] {
  const { folder } = rendering.input;
  const path = `${folder}/${RUNNER_PLUGIN}`;
  // In `hooks/`, Cline would itself run a script that is named for an event, such as `PreToolUse.py`.
  const scripts = `${folder}/hook-scripts`;
  const { files } = installRunner(rendering, protocol, { config: path, scripts, hasNoRules: true });
  leaveOutOtherDialects(rendering);
  if (files.length === 0) return [];
  const moved = hookScripts(rendering).map((file) => ({
    ...file,
    path: file.path.replace(`${folder}/hooks`, scripts),
  }));
  return [...files, ...moved, { path, content: PLUGIN, surface: "hooks", from: [] }];
}
