import type { RunnerProtocol } from "@xcaf/adapter-kit";

export const COMPRESSES_OFTEN = "Its PreCompress event fires at about every request, and not only before a compaction.";

const notice = { systemMessage: "$text" };
const block = { decision: "deny", reason: "$text" };
const stop = { continue: false, stopReason: "$text" };
const context = { hookSpecificOutput: { additionalContext: "$text" } };
const FAILURE = "tool_response.error";
const inFolder = { path: "dir_path" };

export const protocol: RunnerProtocol = {
  events: [
    {
      event: "PreToolUse",
      on: "BeforeTool",
      replies: { block, stop, notice, update: { hookSpecificOutput: { tool_input: "$input" } } },
    },
    {
      event: "PostToolUse",
      on: "AfterTool",
      unless: FAILURE,
      fields: { tool_response: "tool_response.llmContent" },
      // After a tool, a denial's reason takes the place of the result.
      replies: { context, stop, notice, result: block },
    },
    {
      event: "PostToolUseFailure",
      on: "AfterTool",
      when: FAILURE,
      fields: { error: `${FAILURE}.message` },
      replies: { context, stop, notice },
    },
    { event: "UserPromptSubmit", on: "BeforeAgent", replies: { block, context, notice } },
    {
      event: "Stop",
      on: "AfterAgent",
      fields: { last_assistant_message: "prompt_response" },
      replies: { block, notice },
    },
    { event: "SessionStart", on: "SessionStart", replies: { context, notice } },
    { event: "SessionEnd", on: "SessionEnd", words: { reason: { exit: "prompt_input_exit" } } },
    { event: "PreCompact", on: "PreCompress", caveats: { always: COMPRESSES_OFTEN } },
    {
      event: "Notification",
      on: "Notification",
      words: { notification_type: { ToolPermission: "permission_prompt" } },
    },
  ],
  tools: {
    run_shell_command: { name: "Bash", input: { run_in_background: "is_background" } },
    read_file: { name: "Read" },
    write_file: { name: "Write" },
    replace: { name: "Edit", input: { replace_all: "allow_multiple" } },
    grep_search: { name: "Grep", input: { ...inFolder, glob: "include_pattern" }, hits: { heading: "File: " } },
    glob: { name: "Glob", input: inFolder },
    list_directory: { name: "LS", input: inFolder },
    web_fetch: { name: "WebFetch" },
    google_web_search: { name: "WebSearch" },
    write_todos: { name: "TodoWrite" },
    activate_skill: { name: "Skill", input: { skill: "name" } },
    invoke_agent: { name: ["Agent", "Task"], input: { subagent_type: "agent_name" } },
    ask_user: { name: "AskUserQuestion" },
    enter_plan_mode: { name: "EnterPlanMode" },
    exit_plan_mode: { name: "ExitPlanMode" },
  },
  mcp: [{ prefix: "mcp_", separator: "_" }],
  projectVariable: "GEMINI_PROJECT_DIR",
};
