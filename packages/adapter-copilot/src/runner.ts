import type { RunnerEvent, RunnerProtocol, RunnerTool } from "@xcaf/adapter-kit";

// The CLI and the cloud agent read a reply's top level, and VS Code reads `hookSpecificOutput`. So replies have both.
const both = (hookEventName: string, keys: object) => ({ ...keys, hookSpecificOutput: { hookEventName, ...keys } });
const contextAt = (event: string) => both(event, { additionalContext: "$text" });
const decision = (permissionDecision: string) =>
  both("PreToolUse", { permissionDecision, permissionDecisionReason: "$text" });
const block = { decision: "block", reason: "$text" };

/** A subagent's first prompt and its last turn fire the session's events too. */
const IN_SUBAGENT = "parent_agent_id";

/** Only the CLI sets the variable, and only the CLI always reads that file. */
const runsOriginals = { file: ".claude/settings.json", ifVariable: "COPILOT_PROJECT_DIR" };

const sameName = (event: string, rest: Partial<RunnerEvent>): RunnerEvent => ({ event, on: event, ...rest });

const events: RunnerEvent[] = [
  sameName("PreToolUse", {
    replies: {
      block: decision("deny"),
      ask: decision("ask"),
      allow: decision("allow"),
      context: contextAt("PreToolUse"),
      update: { modifiedArgs: "$input", hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: "$input" } },
    },
  }),
  sameName("PermissionRequest", {
    replies: { block: { behavior: "deny", message: "$text" }, allow: { behavior: "allow" } },
    caveats: { always: "The event comes before its own rules are checked, so also for calls that need no approval." },
  }),
  sameName("PostToolUse", {
    fields: { tool_response: "tool_result.text_result_for_llm" },
    replies: {
      context: contextAt("PostToolUse"),
      result: { modifiedResult: { resultType: "success", textResultForLlm: "$text" } },
    },
  }),
  sameName("PostToolUseFailure", { replies: { context: { additionalContext: "$text" } } }),
  sameName("UserPromptSubmit", { unless: IN_SUBAGENT, replies: { block, context: contextAt("UserPromptSubmit") } }),
  sameName("SessionStart", { words: { source: { new: "startup" } }, replies: { context: contextAt("SessionStart") } }),
  sameName("SubagentStart", { replies: { context: contextAt("SubagentStart") } }),
  sameName("Stop", { unless: IN_SUBAGENT, replies: { block: both("Stop", block) } }),
  sameName("SubagentStop", { replies: { block } }),
  sameName("SessionEnd", { runsOriginals }),
  sameName("PreCompact", { runsOriginals }),
  { event: "Notification", on: "notification" },
];

const file = { file_path: ["path", "filePath", "file_path"] };
const Bash: RunnerTool = { name: "Bash" };
const Read: RunnerTool = { name: "Read", input: file };
const Write: RunnerTool = { name: "Write", input: { ...file, content: ["file_text", "content"] } };
const Edit: RunnerTool = {
  name: "Edit",
  input: { ...file, old_string: ["old_str", "oldString"], new_string: ["new_str", "newString", "code"] },
  takesPatch: true,
};
const Agent: RunnerTool = { name: ["Agent", "Task"], input: { subagent_type: ["agent_type", "agentName"] } };

const OF_CLI: RunnerProtocol["tools"] = {
  ...{ Bash, Read, Write, Edit, Agent },
  Grep: { name: "Grep", input: { path: ["paths", "path"] }, hits: {} },
  Glob: { name: "Glob", input: { path: ["paths", "path"] } },
  skill: { name: "Skill" },
  ...Object.fromEntries(["WebFetch", "WebSearch", "AskUserQuestion", "TodoWrite"].map((name) => [name, { name }])),
  // PermissionRequest has the CLI's own names.
  ...{ bash: Bash, powershell: Bash, view: Read, create: Write, edit: { ...Edit, name: ["Edit", "Write"] } },
};

const OF_VS_CODE: RunnerProtocol["tools"] = {
  run_in_terminal: Bash,
  read_file: Read,
  view_image: Read,
  create_file: Write,
  replace_string_in_file: Edit,
  insert_edit_into_file: Edit,
  multi_replace_string_in_file: { ...Edit, each: "replacements" },
  apply_patch: Edit,
  edit_notebook_file: { name: "NotebookEdit", input: { notebook_path: "filePath" } },
  grep_search: { name: "Grep", input: { pattern: "query", glob: "includePattern" } },
  file_search: { name: "Glob", input: { pattern: "query" } },
  list_dir: { name: "LS" },
  fetch_webpage: { name: "WebFetch" },
  runSubagent: Agent,
};

export const protocol: RunnerProtocol = {
  events,
  fields: {
    session_id: "sessionId",
    transcript_path: "transcriptPath",
    tool_name: "toolName",
    tool_input: ["toolArgs", "toolInput"],
  },
  tools: { ...OF_CLI, ...OF_VS_CODE },
  // VS Code's form, PermissionRequest's, and the CLI's. None of the CLI's own tools has a hyphen in its name.
  mcp: [
    { prefix: "mcp_", separator: "_" },
    { prefix: "", separator: "/" },
    { prefix: "", separator: "-" },
  ],
  projectVariable: "COPILOT_PROJECT_DIR",
};
