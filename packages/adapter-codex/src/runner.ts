import type { RunnerEvent, RunnerProtocol } from "@xcaf/adapter-kit";

// Codex's payloads and replies are nearly Claude Code's. It refuses a reply that has a key which it does not support.
const specific = (hookEventName: string, keys: object) => ({ hookSpecificOutput: { hookEventName, ...keys } });
const notice = { systemMessage: "$text" };
const block = { decision: "block", reason: "$text" };

const sameName = (event: string, replies?: RunnerEvent["replies"]): RunnerEvent => ({
  event,
  on: event,
  replies: replies && { notice, ...replies },
});

const withContext = (event: string, replies: RunnerEvent["replies"] = {}) =>
  sameName(event, { context: specific(event, { additionalContext: "$text" }), ...replies });

export const protocol: RunnerProtocol = {
  events: [
    withContext("PreToolUse", {
      block: specific("PreToolUse", { permissionDecision: "deny", permissionDecisionReason: "$text" }),
      // It takes a new input only with `allow`, and `allow` only with a new input.
      update: specific("PreToolUse", { permissionDecision: "allow", updatedInput: "$input" }),
    }),
    sameName("PermissionRequest", {
      block: specific("PermissionRequest", { decision: { behavior: "deny", message: "$text" } }),
      allow: specific("PermissionRequest", { decision: { behavior: "allow" } }),
    }),
    withContext("PostToolUse"),
    withContext("UserPromptSubmit", { block }),
    withContext("SessionStart"),
    withContext("SubagentStart"),
    sameName("Stop", { block }),
    sameName("SubagentStop", { block }),
    ...["SessionEnd", "PreCompact", "PostCompact", "Interrupt"].map((event) => sameName(event)),
  ],
  tools: {
    Bash: { name: "Bash" },
    apply_patch: { name: ["Edit", "Write"], takesPatch: true },
    view_image: { name: "Read", input: { file_path: "path" } },
    ...Object.fromEntries(
      ["spawn_agent", "collaborationspawn_agent", "multi_agent_v1spawn_agent"].map((tool) => [
        tool,
        { name: ["Agent", "Task"], input: { subagent_type: "agent_type", prompt: "message" } },
      ]),
    ),
  },
  mcp: [{ prefix: "mcp__", separator: "__" }],
  readsByShell: true,
};
