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
  type ToolNames,
  toolMatcher,
  toolNames,
  withoutGroups,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { trustFor } from "./trust.js";

function isRegex(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export const hookTools: ToolNames = {
  names: toolNames({ Shell: "Bash", Read: "Read", Write: "Edit Write MultiEdit", Grep: "Grep", Task: "Agent Task" }),
  mcp: (_, tool) => `MCP:${tool}`,
};

// One unknown event, bad regex or timeout of 0 makes Cursor reject the whole file.
export const hookDialect: HookDialect = {
  events: {
    SessionStart: "sessionStart",
    SessionEnd: "sessionEnd",
    UserPromptSubmit: "beforeSubmitPrompt",
    PreToolUse: "preToolUse",
    PostToolUse: "postToolUse",
    PostToolUseFailure: "postToolUseFailure",
    SubagentStart: "subagentStart",
    SubagentStop: "subagentStop",
    Stop: "stop",
    PreCompact: "preCompact",
  },
  root: "$CURSOR_PROJECT_DIR",
  ...commandHandlers({ command: "command", timeout: "timeout" }),
  matcher(written, event, spot) {
    const matcher = written === "*" ? ".*" : toolMatcher(hookTools)(written, event, spot);
    return matcher === undefined || isRegex(matcher) ? matcher : spot.drop(matcher, "It is not a regular expression.");
  },
};

export function hookOutputs(rendering: Rendering): Output[] {
  const needs = trustFor(rendering);
  const hooksFile: SharedFile = { path: ".cursor/hooks.json", format: "json-escaped", seed: { version: 1 }, needs };
  const installed = installRelay(rendering, relay, { target: "cursor", root: hookDialect.root });
  return [
    claimsIn(hooksFile, "hooks", { hooks: hooksOf(rendering, hookDialect, withoutGroups) }, rendering.input.hooks),
    claimsIn(hooksFile, "relay", { hooks: withoutGroups(installed.hooks) }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
