import type { RunnerProtocol } from "@xcaf/adapter-kit";

const block = { block: "$text" };
const context = { context: "$text" };
const notice = { notice: "$text" };
const file = { file_path: "path" };

/** Pi's hooks are code, so these events, their payloads and their replies are the extension's own. */
export const protocol: RunnerProtocol = {
  events: [
    {
      event: "PreToolUse",
      on: "before",
      replies: { block, context, notice, ask: { ask: "$text" }, update: { input: "$input" } },
    },
    { event: "PostToolUse", on: "after", replies: { context, notice, result: { output: "$text" } } },
    { event: "PostToolUseFailure", on: "failed", replies: { context, notice } },
    {
      event: "SessionStart",
      on: "start",
      words: { source: { new: "clear", fork: "resume" } },
      replies: { context, notice },
    },
    { event: "UserPromptSubmit", on: "prompt", replies: { block, context, notice } },
    { event: "Stop", on: "stop", replies: { block, notice } },
    { event: "PreCompact", on: "compacting", replies: { notice } },
    { event: "PostCompact", on: "compacted", replies: { notice } },
    {
      event: "SessionEnd",
      on: "end",
      words: { reason: { quit: "other", new: "clear", fork: "resume" } },
      replies: { notice },
    },
  ],
  tools: {
    bash: { name: "Bash" },
    powershell: { name: "PowerShell" },
    read: { name: "Read", input: file },
    write: { name: "Write", input: file },
    edit: { name: "Edit", each: "edits", input: { ...file, old_string: "oldText", new_string: "newText" } },
    grep: { name: "Grep", hits: {} },
    find: { name: "Glob" },
    ls: { name: "LS" },
  },
  mcp: [{ prefix: "mcp__", separator: "__" }],
};
