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
  type ToolNames,
  toolMatcher,
  toolNames,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";

export const hookTools: ToolNames = {
  names: toolNames({ Bash: "Bash", apply_patch: "Edit Write MultiEdit", ".*spawn_agent": "Agent Task" }),
  mcp: (server, tool) => `mcp__${server}__${tool}`,
};

export const hookDialect: HookDialect = {
  events: sameEvents(`
    SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest SubagentStart SubagentStop Stop
    PreCompact PostCompact Interrupt`),
  root: "$(git rev-parse --show-toplevel)",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeout", "status-message": "statusMessage" }),
  matcher: toolMatcher(hookTools),
};

const hooksFile: SharedFile = {
  path: ".codex/hooks.json",
  format: "json",
  needs: "Codex skips a new or changed hook, and says nothing, until you approve it in /hooks.",
};

function relayOutputs(rendering: Rendering): Output[] {
  // No variable names the project's folder, which need not be the top of a repository.
  const { files, hooks } = installRelay(rendering, relay, { target: "codex" });
  const withoutLimit = Object.entries(hooks).map(([event, groups]) => [
    event,
    // Codex would otherwise cut the middle out of a long text.
    groups.map((group) => ({ ...group, hooks: group.hooks.map((hook) => ({ ...hook, additionalContextLimit: 0 })) })),
  ]);
  return [...files, claimsIn(hooksFile, "relay", { hooks: Object.fromEntries(withoutLimit) })];
}

export const hookOutputs = (rendering: Rendering): Output[] => [
  claimsIn(hooksFile, "hooks", { hooks: hooksOf(rendering, hookDialect) }, rendering.input.hooks),
  ...hookScripts(rendering),
  ...relayOutputs(rendering),
];
