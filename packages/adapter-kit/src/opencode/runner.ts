import type { RunnerProtocol } from "@xcaf/runner/internal";
import type { OpenCodeMember } from "./member.js";

const block = { block: "$text" };
const context = { context: "$text" };
const notice = { notice: "$text" };
const file = { file_path: "filePath" };

/** OpenCode's hooks are code, so these events, their payloads and their replies are the plugin's own. */
export const protocolOf = ({ bin, differences }: OpenCodeMember): RunnerProtocol => ({
  events: [
    { event: "PreToolUse", on: "before", replies: { block, context, update: { input: "$input" } } },
    { event: "PostToolUse", on: "after", replies: { context, notice, result: { output: "$text" } } },
    { event: "SessionStart", on: "start", replies: { context, notice } },
    { event: "UserPromptSubmit", on: "prompt", replies: { block, context, notice } },
    {
      event: "Stop",
      on: "idle",
      replies: { block, notice },
      caveats: { block: `Under \`${bin} run\`, the process ends with the turn.` },
    },
    { event: "PreCompact", on: "compacting" },
  ],
  tools: {
    bash: { name: "Bash" },
    read: { name: "Read", input: file },
    write: { name: "Write", input: file },
    edit: {
      name: "Edit",
      input: { ...file, old_string: "oldString", new_string: "newString", replace_all: "replaceAll" },
    },
    apply_patch: { name: "Edit", takesPatch: true },
    grep: { name: "Grep", input: { glob: "include" }, hits: { isIndented: true } },
    glob: { name: "Glob" },
    task: { name: ["Agent", "Task"] },
    skill: { name: "Skill", input: { skill: "name" } },
    webfetch: { name: "WebFetch" },
    websearch: { name: "WebSearch" },
    todowrite: { name: "TodoWrite" },
    question: { name: "AskUserQuestion" },
    plan_enter: { name: "EnterPlanMode" },
    plan_exit: { name: "ExitPlanMode" },
    ...differences?.tools,
  },
  mcp: [{ prefix: "", separator: "_" }],
});
