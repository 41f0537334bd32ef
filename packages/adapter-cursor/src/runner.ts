import type { RunnerProtocol } from "@xcaf/adapter-kit";

const decision = (permission: string) => ({ permission, user_message: "$text", agent_message: "$text" });
const context = { additional_context: "$text" };
const followUp = { block: { followup_message: "$text" } };
const file = { file_path: ["file_path", "path"] };
// With `failClosed`, no output would count as a failure.
const pass = {};

export const protocol: RunnerProtocol = {
  events: [
    {
      event: "PreToolUse",
      on: "preToolUse",
      // Only the next event names an MCP tool's server.
      skipsTools: "MCP:",
      replies: { pass, block: decision("deny"), allow: { permission: "allow" }, update: { updated_input: "$input" } },
    },
    {
      event: "PreToolUse",
      on: "beforeMCPExecution",
      fields: { mcp_server: "mcp_server_name" },
      replies: { pass, block: decision("deny"), ask: decision("ask"), allow: { permission: "allow" } },
    },
    { event: "PostToolUse", on: "postToolUse", fields: { tool_response: "tool_output" }, replies: { context } },
    { event: "PostToolUseFailure", on: "postToolUseFailure", fields: { error: "error_message" } },
    {
      event: "UserPromptSubmit",
      on: "beforeSubmitPrompt",
      replies: { pass: { continue: true }, block: { continue: false, user_message: "$text" } },
    },
    { event: "SessionStart", on: "sessionStart", words: { source: { "": "startup" } }, replies: { context } },
    { event: "Stop", on: "stop", replies: followUp },
    { event: "SubagentStart", on: "subagentStart" },
    { event: "SubagentStop", on: "subagentStop", replies: followUp },
    { event: "SessionEnd", on: "sessionEnd" },
    { event: "PreCompact", on: "preCompact" },
  ],
  fields: {
    session_id: "conversation_id",
    project_dir: "workspace_roots.0",
    agent_type: "subagent_type",
    stop_hook_active: "loop_count",
  },
  tools: {
    Shell: { name: "Bash" },
    Read: { name: "Read", input: file },
    Write: { name: ["Write", "Edit"], input: { ...file, content: ["content", "contents"] } },
    Delete: { name: ["Edit", "Write"], input: file },
    Grep: { name: "Grep" },
    Task: { name: ["Agent", "Task"] },
    WebFetch: { name: "WebFetch" },
    WebSearch: { name: "WebSearch" },
  },
  mcp: [{ prefix: "MCP:" }],
  projectVariable: "CURSOR_PROJECT_DIR",
};
