import { expect, test } from "vitest";
import { agent, applied, head, withBody } from "../../adapter-kit/test/helpers.js";
import opencode from "../src/index.js";

test("an agent has no value that would stop the project from loading", async () => {
  const project = await applied(opencode, {
    "a.xcaf": agent("a", "disallowed-tools: Write\ncolor: blue\nmodel: sonnet"),
  });
  expect(project.header(".opencode/agents/a.md")).toEqual({
    mode: "subagent",
    description: "About a.",
    permission: { edit: "deny" },
  });
  expect(project.said("VALUE_DROPPED")).toHaveLength(2);
});

test("rules lie under one fixed glob, and denials come last", async () => {
  const project = await applied(opencode, {
    "r.xcaf": withBody("rule", "r", "Rule", "description: Not for the model."),
    "m.xcaf": head("mcp", "db", 'command: serve\nargs: [-v]\nenv: {KEY: "${env.KEY}"}'),
    "s.xcaf": head("settings", "default", 'permissions: {deny: ["Bash(git push:*)"], allow: ["Bash(git:*)"]}'),
  });
  const { instructions, mcp, permission } = project.json("opencode.json");
  expect([instructions, project.read(".opencode/rules/r.md")]).toEqual([[".opencode/rules/**/*.md"], "Rule\n"]);
  expect(mcp.db).toEqual({ type: "local", command: ["serve", "-v"], environment: { KEY: "{env:KEY}" } });
  expect(Object.entries(permission.bash)).toEqual([
    ["git *", "allow"],
    ["git push *", "deny"],
  ]);
});
