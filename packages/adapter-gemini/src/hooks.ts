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
  toolMatcher,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";
import { matchedTools } from "./tools.js";

export const hookDialect: HookDialect = {
  events: {
    ...sameEvents(`
      SessionStart SessionEnd Notification BeforeAgent AfterAgent BeforeTool AfterTool BeforeModel AfterModel
      BeforeToolSelection PreCompress`),
    UserPromptSubmit: "BeforeAgent",
    Stop: "AfterAgent",
    PreToolUse: "BeforeTool",
    PostToolUse: "AfterTool",
  },
  root: "$GEMINI_PROJECT_DIR",
  pastesRoot: true,
  ...commandHandlers({
    type: "type",
    command: "command",
    timeout: { key: "timeout", write: (seconds) => seconds * 1000, read: (ms) => Math.ceil(Number(ms) / 1000) },
  }),
  matcher: toolMatcher(matchedTools),
};

export function hookOutputs(rendering: Rendering, file: SharedFile): Output[] {
  const installed = installRelay(rendering, relay, { target: "gemini", root: hookDialect.root });
  return [
    claimsIn(file, "hooks", { hooks: hooksOf(rendering, hookDialect) }, rendering.input.hooks),
    claimsIn(file, "relay", { hooks: installed.hooks }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
