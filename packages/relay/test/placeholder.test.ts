// Qwen Code lets no hook change a spawn's call, and gives a start's text only to an agent that has a placeholder.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { spawnsIn } from "../../dispatch/src/runs/spawn-logs.js";
import { onDisk, stages } from "../../workspace/test/helpers.js";
import { sent } from "./helpers.js";

async function running() {
  const project = onDisk(stages("qwen"));
  await project.switchTo("a", { builtIns });
  const { hooks } = project.json(".qwen/settings.json");
  function fire(event, fields) {
    const input = JSON.stringify({ session_id: "s1", timestamp: "now", ...fields });
    const env = { PATH: process.env.PATH, QWEN_PROJECT_DIR: project.root };
    return execFileSync("/bin/sh", ["-c", hooks[event][0].hooks[0].command], { input, env, encoding: "utf8" });
  }
  fire("SessionStart", { source: "startup" });
  return {
    project,
    ask: (id, prompt, type = "worker") =>
      fire("PreToolUse", { tool_call_id: id, tool_input: { subagent_type: type, prompt } }),
    event: (name, id, type = "worker") => fire(name, { agent_id: `${type}-${id}`, agent_type: type }),
  };
}

const B = ["Context b", "Rule b"];

test("each start finds its own call by its id, in any order, and the record has its task", async () => {
  const { ask, event, project } = await running();
  expect([ask("1", "Plain."), ask("11", "[blueprint: b]\nMarked.")]).toEqual(["", ""]);
  expect([sent(event("SubagentStart", "11")), sent(event("SubagentStart", "1"))]).toEqual([B, []]);
  expect(event("PostToolUse", "11")).toBe("");
  const records = spawnsIn(project.root).map(({ task, blueprint }) => `${task} ${blueprint}`);
  expect(records.sort()).toEqual(["Marked. b", "Plain. a"]);
});

test("a marker that cannot be served refuses the call", async () => {
  const { ask } = await running();
  expect(JSON.parse(ask("1", "[blueprint: nope]\nGo.")).hookSpecificOutput).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining('no blueprint "nope"'),
  });
});

test("a resumed subagent has its text again, and a new one under the same id does not", async () => {
  const { ask, event } = await running();
  ask("1", "[blueprint: b]\nGo.");
  expect([sent(event("SubagentStart", "1")), sent(event("SubagentStart", "1"))]).toEqual([B, B]);
  ask("1", "Go.");
  expect(event("SubagentStart", "1")).toBe("");
});

test.each([
  ["PostToolUse", "SubagentStop"],
  ["SubagentStop", "PostToolUse"],
])("an agent with no placeholder gets its text once, at %s", async (first, second) => {
  const { ask, event } = await running();
  ask("1", "[blueprint: b]\nGo.", "Explore");
  const replies = ["SubagentStart", first, first, second].map((name) => sent(event(name, "1", "Explore")));
  expect(replies).toEqual([[], B, [], []]);
});
