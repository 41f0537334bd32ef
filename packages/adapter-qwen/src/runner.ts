import type { RunnerEvent, RunnerProtocol } from "@xcaf/adapter-kit";
import { OWN_TOOLS } from "./tools.js";

const notice = { systemMessage: "$text" };
const block = { decision: "block", reason: "$text" };
const context = { hookSpecificOutput: { additionalContext: "$text" } };
const decide = (permissionDecision: string) => ({
  hookSpecificOutput: { permissionDecision, permissionDecisionReason: "$text" },
});

/** Its events have Claude Code's names, and most of their keys. */
const event = (name: string, more: Partial<RunnerEvent> = {}): RunnerEvent => ({ event: name, on: name, ...more });

export const protocol: RunnerProtocol = {
  events: [
    // It fires after the permission check, and ignores an approval, a changed input and added text.
    event("PreToolUse", { replies: { block: decide("deny"), ask: decide("ask"), notice } }),
    event("PostToolUse", {
      fields: { tool_response: "tool_response.llmContent" },
      // This does not end the turn: the reason takes the place of the result.
      replies: { context, notice, result: { continue: false, stopReason: "$text" } },
    }),
    event("PostToolUseFailure", { replies: { context, notice } }),
    event("PermissionRequest", {
      replies: {
        block: { hookSpecificOutput: { decision: { behavior: "deny", message: "$text" } } },
        allow: { hookSpecificOutput: { decision: { behavior: "allow" } } },
        update: { hookSpecificOutput: { decision: { updatedInput: "$input" } } },
        notice,
      },
    }),
    event("UserPromptSubmit", {
      replies: { block, context, notice },
      caveats: { always: "It also fires each time that the results of tools are sent." },
    }),
    event("Stop", { replies: { block, notice } }),
    event("SubagentStart", { replies: { context, notice } }),
    event("SubagentStop", { replies: { block, notice } }),
    event("SessionStart", { replies: { context, notice } }),
    ...["SessionEnd", "PreCompact", "PostCompact", "Notification", "StopFailure"].map((name) => event(name)),
  ],
  tools: {
    ...Object.fromEntries(Object.entries(OWN_TOOLS).map(([own, names]) => [own, { name: names.split(" ") }])),
    edit: { name: "Edit" },
    run_shell_command: { name: "Bash", input: { run_in_background: "is_background" } },
    // A guard of the shell has to hold for the commands that these run, and one of files for the image.
    monitor: { name: ["Bash", "Monitor"] },
    zoom_image: { name: "Read" },
    // It has headings only where ripgrep is missing.
    grep_search: { name: "Grep", hits: { heading: "File: " } },
  },
  mcp: [{ prefix: "mcp__", separator: "__" }],
  projectVariable: "QWEN_PROJECT_DIR",
};
