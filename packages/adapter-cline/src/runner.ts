import type { RunnerProtocol } from "@xcaf/adapter-kit";

const block = { block: "$text" };
const context = { context: "$text" };

/** A hook file of Cline's can refuse a call only by ending the run. So these events and replies are a plugin's own. */
export const protocol: RunnerProtocol = {
  events: [
    {
      event: "PreToolUse",
      on: "before",
      replies: { block, context, ask: { ask: "$text" }, allow: { allow: "$text" }, update: { input: "$input" } },
    },
    {
      event: "PostToolUse",
      on: "after",
      unless: "error",
      replies: { context, result: { output: "$text" }, stop: { stop: "$text" } },
    },
    { event: "PostToolUseFailure", on: "after", when: "error", replies: { context, stop: { stop: "$text" } } },
    { event: "SessionStart", on: "start", replies: { context } },
    {
      event: "UserPromptSubmit",
      on: "prompt",
      replies: { block, context },
      caveats: { block: "The prompt goes through if the hook takes more than two seconds." },
    },
    {
      event: "Stop",
      on: "stop",
      replies: { block },
      caveats: { block: "In a headless run, the process ends with the turn." },
    },
  ],
  tools: {
    run_commands: { name: "Bash" },
    read_files: { name: "Read", input: { file_path: "path" } },
    search_codebase: { name: "Grep", hits: { isIndented: true } },
    editor: { name: "Edit", input: { file_path: "path", old_string: "old_text", new_string: "new_text" } },
    // The plugin's name for a call of `editor` that makes a file.
    create: { name: "Write", input: { file_path: "path", content: "new_text" } },
    apply_patch: { name: "Edit", takesPatch: true },
    fetch_web_content: { name: "WebFetch" },
    skills: { name: "Skill" },
    ask_question: { name: "AskUserQuestion" },
    // The plugin's name for each tool that starts a subagent.
    spawn: { name: ["Agent", "Task"] },
  },
  mcp: [{ prefix: "", separator: "__" }],
};
