import type { RunnerProtocol } from "@xcaf/adapter-kit";

const decision = (word: string) => ({ decision: word, reason: "$text" });
const target = { file_path: "TargetFile" };
const edit = { ...target, old_string: "TargetContent", new_string: "ReplacementContent" };

export const protocol: RunnerProtocol = {
  events: [
    {
      event: "PreToolUse",
      on: "PreToolUse",
      // A decision is required. `ask` leaves it to the user's own permissions, where `allow` would go past them.
      replies: {
        pass: { decision: "ask" },
        block: decision("deny"),
        ask: decision("force_ask"),
        allow: decision("allow"),
      },
    },
    { event: "PostToolUse", on: "PostToolUse", when: "toolCall", unless: "error", replies: { pass: {} } },
    { event: "PostToolUseFailure", on: "PostToolUse", when: "toolCall", replies: { pass: {} } },
    {
      event: "Stop",
      on: "Stop",
      replies: { pass: {}, block: decision("continue") },
      caveats: {
        block: "It does not say that a hook has sent the agent back already, so `stop_hook_active` is always false.",
      },
    },
  ],
  fields: {
    session_id: "conversationId",
    transcript_path: "transcriptPath",
    cwd: "workspacePaths.0",
    tool_name: "toolCall.name",
    tool_input: "toolCall.args",
  },
  tools: {
    run_command: { name: "Bash", input: { command: "CommandLine" } },
    view_file: { name: "Read", input: { file_path: "AbsolutePath" } },
    write_to_file: { name: "Write", input: { ...target, content: "CodeContent" } },
    replace_file_content: { name: "Edit", input: edit },
    multi_replace_file_content: { name: ["Edit", "MultiEdit"], input: edit, each: "ReplacementChunks" },
    grep_search: { name: "Grep", input: { pattern: "Query", path: "SearchPath" } },
    find_by_name: { name: "Glob", input: { pattern: "Pattern", path: "SearchDirectory" } },
    list_dir: { name: "LS", input: { path: "DirectoryPath" } },
    read_url_content: { name: "WebFetch", input: { url: "Url" } },
    search_web: { name: "WebSearch" },
    invoke_subagent: { name: ["Agent", "Task"] },
  },
};
