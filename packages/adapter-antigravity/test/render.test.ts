import { expect, test } from "vitest";
import { agent, applied, withBody } from "../../adapter-kit/test/helpers.js";
import antigravity from "../src/index.js";

test.each([
  ["", { trigger: "always_on" }],
  ['paths: ["*.{a,b}"]', { trigger: "glob", globs: "*.a, *.b" }],
  ["activation: model-decided", { trigger: "model_decision", description: "x/r" }],
  ["activation: manual-mention", { trigger: "manual" }],
])("a rule with %j has a trigger, one folder deep", async (keys, header) => {
  const project = await applied(antigravity, { "r.xcaf": withBody("rule", "x/r", "Rule", keys) });
  expect(project.header(".agents/rules/x-r.md")).toEqual(header);
});

test("an unrestricted agent lists every tool, and a rule past 24,000 bytes is a warning", async () => {
  const project = await applied(antigravity, {
    "a.xcaf": agent("a"),
    "r.xcaf": withBody("rule", "r", "é".repeat(12_000)),
  });
  expect(project.header(".agents/agents/a.md").tools).toContain("run_command");
  expect(project.said("TEXT_CUT")).toEqual([expect.stringContaining("24000")]);
});
