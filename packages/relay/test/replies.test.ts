import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { adapters } from "../../../tests/support/every-kind.js";
import { IS_WINDOWS, onDisk, stages } from "../../workspace/test/helpers.js";

const COPILOT_SPAWN = { sessionId: "c", agentId: "c", parentAgentId: "s", timestamp: 1, agentType: "worker" };

describe.each([
  ["copilot", "userPromptSubmitted", COPILOT_SPAWN, (reply) => reply.additionalContext],
  [
    "gemini",
    "BeforeTool",
    { session_id: "s", timestamp: 1, tool_input: { agent_name: "worker", prompt: "Task" } },
    ({ hookSpecificOutput: { tool_input } }) =>
      tool_input.agent_name === "worker" && tool_input.prompt.split("Task")[0],
  ],
  [
    "cursor",
    "preToolUse",
    { conversation_id: "s", tool_input: { subagent_type: "worker", prompt: "Task" } },
    ({ updated_input }) => updated_input.subagent_type === "worker" && updated_input.prompt.split("Task")[0],
  ],
])("the relay of %s", (target, event, payload, textOf) => {
  test("answers in its runtime's shape, while Claude Code's stays silent for that payload", async () => {
    const project = onDisk(stages(`claude, ${target}`));
    await project.switchTo("b", { builtIns });
    const fire = (id, name) => {
      const script = project.at(adapters.find((adapter) => adapter.id === id).relay.script);
      const options = { input: JSON.stringify(payload), encoding: "utf8", env: {} };
      return execFileSync(process.execPath, [script, id, name, "1/1"], options);
    };
    expect(textOf(JSON.parse(fire(target, event)))).toMatch(/Context b[\s\S]*Rule b/);
    expect(fire("claude", "SubagentStart")).toBe("");
  });
});

// Runtimes on Windows run hooks in PowerShell. That row runs wherever pwsh is installed.
const hasPowerShell = spawnSync("pwsh", ["-NoProfile", "-Command", "exit 0"]).status === 0;

describe.each([...(IS_WINDOWS ? [] : [["sh", "-c"]]), ...(hasPowerShell ? [["pwsh", "-NoProfile", "-Command"]] : [])])(
  "in %s",
  (shell, ...flags) => {
    test("the relay's command works in a folder with an odd name, and exits 0 with the script missing", async () => {
      const project = onDisk(stages("copilot"), "it's $a (folder) é");
      await project.switchTo("b", { builtIns });
      const [{ command }] = project.json(".github/hooks/xcaf-relay.json").hooks.userPromptSubmitted;
      const input = JSON.stringify(COPILOT_SPAWN);
      const env = { ...process.env, COPILOT_PROJECT_DIR: project.root };
      const fire = () => spawnSync(shell, [...flags, command], { input, env, encoding: "utf8" });
      expect(JSON.parse(fire().stdout).additionalContext).toContain("Context b");
      project.remove(".github/hooks/xcaf-relay.cjs");
      expect(fire()).toMatchObject({ status: 0, stdout: "" });
    });
  },
);
