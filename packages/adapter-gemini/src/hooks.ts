import {
  claimsIn,
  commandHandlers,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  installRunner,
  type Output,
  type Rendering,
  runnerClaims,
  type SharedFile,
  sameEvents,
  toolMatcher,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { COMPRESSES_OFTEN, protocol } from "./runner.js";
import { matchedTools } from "./tools.js";

export const hookDialect: HookDialect = {
  target: "gemini",
  events: {
    ...sameEvents(`
      SessionStart SessionEnd Notification BeforeAgent AfterAgent BeforeTool AfterTool BeforeModel AfterModel
      BeforeToolSelection PreCompress`),
    UserPromptSubmit: "BeforeAgent",
    Stop: "AfterAgent",
    PreToolUse: "BeforeTool",
    PostToolUse: "AfterTool",
    PreCompact: "PreCompress",
  },
  root: "$GEMINI_PROJECT_DIR",
  pastesRoot: true,
  ...commandHandlers({
    type: "type",
    command: "command",
    timeout: { key: "timeout", write: (seconds) => seconds * 1000, read: (ms) => Math.ceil(Number(ms) / 1000) },
  }),
  matcher: toolMatcher(matchedTools),
  exactMatchers: ["SessionStart", "SessionEnd", "PreCompact", "PreCompress"],
  usesRunner: true,
  differences: [
    { events: ["PreToolUse", "PostToolUse"], mentions: /tool_name/, why: "Its tools have other names." },
    {
      events: ["PreToolUse"],
      mentions: /permissionDecision|updatedInput/,
      why: "A decision in Claude Code's JSON is ignored.",
    },
    {
      events: ["SessionStart", "UserPromptSubmit"],
      mentions: /^(?![\s\S]*additionalContext)[\s\S]*\b(?:echo|cat|print|printf|console\.log)\b/,
      why: "Plain output does not reach the model.",
    },
    { events: ["PreCompact"], why: COMPRESSES_OFTEN },
  ],
  nativeShape: { lists: () => "groups", commandKeys: ["command"], needsType: true },
};

export function hookOutputs(rendering: Rendering, file: SharedFile): Output[] {
  const installed = installRelay(rendering, relay, { target: "gemini", root: hookDialect.root });
  const runner = installRunner(rendering, protocol, { config: file.path, missesCommands: true });
  return [
    runnerClaims(file, runner, ({ command, timeout }) => ({
      hooks: [{ type: "command", command, timeout: timeout && timeout * 1000 }],
    })),
    ...runner.files,
    claimsIn(file, "hooks", { hooks: hooksOf(rendering, hookDialect) }, rendering.input.hooks),
    claimsIn(file, "relay", { hooks: installed.hooks }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
