import {
  alternativesOf,
  claimsIn,
  commandHandlers,
  type HookDialect,
  hooksOf,
  installRelay,
  installRunner,
  isPathDenial,
  mcpPatternsOf,
  type Output,
  parseTool,
  type Rendering,
  runnerClaims,
  type SharedFile,
  sameEvents,
  spotOf,
  withoutGroups,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { protocol } from "./runner.js";
import { placeScripts } from "./scripts.js";
import { trustFor } from "./trust.js";

/** Only an MCP tool has another name than in the language: `<server>-<tool>`. */
function matcher(written: string): string {
  if (!written.includes("mcp__")) return written;
  return alternativesOf(written)
    .map((name) => {
      const mcp = mcpPatternsOf(name);
      return mcp ? `${mcp.server}-${mcp.tool}` : name;
    })
    .join("|");
}

// Under these spellings Copilot sends the payload and the tool names that the language's hooks expect.
export const hookDialect: HookDialect = {
  target: "copilot",
  events: {
    ...sameEvents(`
      SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure PermissionRequest SubagentStart
      SubagentStop Stop PreCompact`),
    Notification: "notification",
  },
  root: "$COPILOT_PROJECT_DIR",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeoutSec" }),
  matcher,
  usesRunner: true,
  differences: [
    {
      events: ["PreToolUse", "PostToolUse"],
      tools: ["Read", "Edit", "Write"],
      mentions: /file_path|new_string/,
      why: "A file is in `path`, and not in `file_path`.",
    },
    {
      events: ["UserPromptSubmit", "Stop", "SubagentStop"],
      mentions: /exit\W{1,4}2\b/,
      why: "Exit code 2 is ignored.",
    },
    {
      events: ["SessionStart", "UserPromptSubmit"],
      mentions: /\b(?:echo|cat|print|printf|console\.log)\b/,
      why: "Only a top-level `additionalContext` reaches the model.",
    },
    {
      mentions: /\$\{?(?:XCAF|CLAUDE)_PROJECT_DIR(?!:?-)/,
      why: "In VS Code and the cloud agent, no variable names the project's folder.",
    },
  ],
  nativeShape: {
    lists: () => "either",
    commandKeys: ["command", "bash", "powershell", "exec", "linux", "osx", "windows"],
    otherEvents:
      `sessionStart sessionEnd userPromptSubmitted preToolUse postToolUse postToolUseFailure permissionRequest
      subagentStart subagentStop agentStop preCompact errorOccurred`.split(/\s+/),
  },
};

/** Its switch for all hooks turns the runner off too. */
function checkHooksAreOn(rendering: Rendering): void {
  const { settings } = rendering.input;
  const denials = settings?.permissions?.deny?.filter((rule) => isPathDenial(parseTool(rule), "deny")) ?? [];
  if (!settings?.["disable-all-hooks"] || denials.length === 0) return;
  spotOf(rendering, settings, ["permissions", "deny"]).unenforced(
    `A hook enforces ${denials.join(", ")}, and \`disable-all-hooks\` turns it off.`,
  );
}

function runnerOutputs(rendering: Rendering, file: SharedFile, scripts: string): Output[] {
  const { hooks, hasCompany, scope } = rendering.input;
  const runner = installRunner(rendering, protocol, { config: file.path, scripts });
  checkHooksAreOn(rendering);
  for (const { handler, label, spot } of hasCompany && scope === "project" ? runner.hooks : []) {
    if (handler.if) spot.warn(`If .claude/settings.json has ${label}, it runs that copy too, and ignores its \`if\`.`);
  }
  const entries = runnerClaims(file, runner, ({ command, timeout }) => ({
    type: "command",
    command,
    timeoutSec: timeout,
  }));
  // With the block as their source, core says so where Copilot also finds the block in Claude Code's settings.
  return [...runner.files, { ...entries, from: hooks && runner.hooks.length > 0 ? [hooks] : [] }];
}

export function hookOutputs(rendering: Rendering): Output[] {
  const { folder, hooks } = rendering.input;
  const hooksFile = (name: string): SharedFile => ({
    path: `${folder}/hooks/${name}.json`,
    format: "json",
    seed: { version: 1 },
    needs: trustFor(rendering),
  });
  const { scripts, files } = placeScripts(rendering);
  const installed = installRelay(rendering, relay, { target: "copilot", root: hookDialect.root });
  const direct = hooksOf(rendering, { ...hookDialect, scripts }, withoutGroups);
  return [
    claimsIn(hooksFile("xcaf"), "hooks", { hooks: direct }, hooks),
    ...runnerOutputs(rendering, hooksFile("xcaf"), scripts),
    claimsIn(hooksFile("xcaf-relay"), "relay", { hooks: withoutGroups(installed.hooks) }),
    ...files,
    ...installed.files,
  ];
}
