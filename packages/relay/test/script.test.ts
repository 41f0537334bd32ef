import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { withBody } from "../../../tests/support/cli.js";
import { onDisk, stages } from "../../workspace/test/helpers.js";

/** Runs the script for a marked call, after the code `first`. */
function call(project, prompt, first) {
  const code = `${first};require(${JSON.stringify(project.at(".claude/hooks/xcaf-relay.cjs"))})`;
  return spawnSync(process.execPath, ["-e", code, "claude", "PreToolUse", "1/1"], {
    env: { CLAUDE_CODE_SESSION_ID: "s1" },
    input: JSON.stringify({ session_id: "s1", tool_input: { subagent_type: "worker", prompt } }),
    encoding: "utf8",
    maxBuffer: 1e8,
  });
}

const promptIn = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.updatedInput.prompt;

test("a reply that overfills a pipe which does not block arrives whole", async () => {
  const project = onDisk(stages());
  await project.switchTo("a");
  const prompt = `[blueprint: b]\n${"é".repeat(4_000_000)}`;
  // To open `process.stdout` makes its pipe one that does not block.
  expect(promptIn(call(project, prompt, "process.stdout")).endsWith(prompt)).toBe(true);
});

test("a spawn loads neither node:crypto nor `process.stdout`, however long the instruction file is", async () => {
  const project = onDisk({ ...stages(), "xcaf/context/a.xcaf": withBody("context", "a", "Context a\n".repeat(500)) });
  await project.switchTo("a");
  const report = `process.on("exit", () => require("node:fs").writeSync(2, process.moduleLoadList.join()))`;
  const run = call(project, "[blueprint: b]", report);
  expect(promptIn(run)).toContain("Context b");
  expect(run.stderr).toContain("NativeModule fs");
  expect(run.stderr).not.toMatch(/NativeModule (crypto|net)\b/);
});
