import {
  alternativesOf,
  claimsIn,
  commandHandlers,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  installRunner,
  mcpPatternsOf,
  type Output,
  type Rendering,
  runnerClaims,
  type SharedFile,
  type Spot,
  type ToolNames,
  toolMatcher,
  toolNames,
  withoutGroups,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { protocol } from "./runner.js";
import { trustFor } from "./trust.js";

function isRegex(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export const hookTools: ToolNames = {
  names: toolNames({
    Shell: "Bash",
    Read: "Read",
    Write: "Edit Write MultiEdit",
    Grep: "Grep",
    Task: "Agent Task",
    WebFetch: "WebFetch",
    WebSearch: "WebSearch",
  }),
  mcp: (_, tool) => `MCP:${tool}`,
};

/** Cursor's name for an MCP tool has no server in it, so a matcher for one server's tools takes other servers' too. */
function checkServers(matcher: string, spot: Spot): void {
  for (const alternative of matcher.includes("mcp__") ? alternativesOf(matcher) : []) {
    const mcp = mcpPatternsOf(alternative);
    if (!mcp || mcp.server === ".*") continue;
    spot.warn(
      `${alternative} also takes ${mcp.tool === ".*" ? "every other server's tools" : "another server's tool of that name"}.`,
    );
  }
}

// One unknown event, bad regex or timeout of 0 makes Cursor reject the whole file.
export const hookDialect: HookDialect = {
  target: "cursor",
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
    checkServers(written, spot);
    const matcher = written === "*" ? ".*" : toolMatcher(hookTools)(written, event, spot);
    return matcher === undefined || isRegex(matcher) ? matcher : spot.drop(matcher, "It is not a regular expression.");
  },
  usesRunner: true,
  differences: [
    { events: ["PreToolUse", "PostToolUse"], mentions: /tool_name/, why: "Its tools have other names." },
    { events: ["PreToolUse"], mentions: /["']ask\\?["']/, why: "`ask` lets the call through." },
    {
      events: ["SessionStart", "UserPromptSubmit"],
      mentions: /\b(?:echo|cat|print|printf|console\.log)\b/,
      why: "Plain output does not reach the model.",
    },
  ],
  nativeShape: {
    lists: () => "handlers",
    commandKeys: ["command"],
    otherEvents: `beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile
      afterFileEdit afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit workspaceOpen`.split(/\s+/),
    voidsFile: true,
  },
};

/** The events that Cursor takes from Claude Code's settings, and at which it tests a matcher. */
const CAN_BE_MASKED = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop", "SubagentStop"];

function runnerOutputs(rendering: Rendering, file: SharedFile): Output[] {
  const { hooks, hasCompany } = rendering.input;
  const runner = installRunner(rendering, protocol, { config: file.path, hasPathRules: true });
  const entries = runnerClaims(file, runner, ({ command, timeout, isGuard }) => ({
    command,
    timeout,
    failClosed: isGuard || undefined,
  }));
  // Cursor runs Claude Code's hooks too, but not one whose event and command it has itself, whatever the matcher. So
  // each gets an entry whose matcher fits nothing.
  const masks = (hasCompany ? runner.hooks : [])
    .filter(({ event }) => CAN_BE_MASKED.includes(event))
    .map(({ event, original: command }) => {
      const entry = { command, matcher: "^run-by-xcaf-runner$" };
      return claimsIn(file, "hooks", { hooks: { [hookDialect.events[event] ?? event]: [entry] } });
    });
  // With the block as their source, core says so where Cursor also finds the block in Claude Code's settings.
  const runsTwice = hooks && runner.hooks.some(({ event }) => /^(Session|PreCompact)/.test(event));
  return [...runner.files, { ...entries, from: runsTwice ? [hooks] : [] }, ...masks];
}

export function hookOutputs(rendering: Rendering): Output[] {
  const needs = trustFor(rendering);
  const hooksFile: SharedFile = { path: ".cursor/hooks.json", format: "json-escaped", seed: { version: 1 }, needs };
  const installed = installRelay(rendering, relay, { target: "cursor", root: hookDialect.root });
  return [
    claimsIn(hooksFile, "hooks", { hooks: hooksOf(rendering, hookDialect, withoutGroups) }, rendering.input.hooks),
    ...runnerOutputs(rendering, hooksFile),
    claimsIn(hooksFile, "relay", { hooks: withoutGroups(installed.hooks) }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
