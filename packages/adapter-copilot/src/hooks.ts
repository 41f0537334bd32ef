import {
  claimsIn,
  commandHandlers,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  type Output,
  type Rendering,
  type SharedFile,
  sameEvents,
  withoutGroups,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { trustFor } from "./trust.js";

// Under these spellings Copilot sends the payload and the tool names that the language's hooks expect.
export const hookDialect: HookDialect = {
  events: {
    ...sameEvents(
      "SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest SubagentStart SubagentStop Stop",
    ),
    PostToolUseFailure: "postToolUseFailure",
    PreCompact: "preCompact",
    Notification: "notification",
  },
  root: "$COPILOT_PROJECT_DIR",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeoutSec" }),
};

export function hookOutputs(rendering: Rendering): Output[] {
  const { folder, hooks } = rendering.input;
  const hooksFile = (name: string): SharedFile => ({
    path: `${folder}/hooks/${name}.json`,
    format: "json",
    seed: { version: 1 },
    needs: trustFor(rendering),
  });
  const installed = installRelay(rendering, relay, { target: "copilot", root: hookDialect.root });
  return [
    claimsIn(hooksFile("xcaf"), "hooks", { hooks: hooksOf(rendering, hookDialect, withoutGroups) }, hooks),
    claimsIn(hooksFile("xcaf-relay"), "relay", { hooks: withoutGroups(installed.hooks) }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
