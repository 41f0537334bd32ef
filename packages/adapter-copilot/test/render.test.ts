import { expect, test } from "vitest";
import { agent, applied, head, withBody } from "../../adapter-kit/test/helpers.js";
import copilot from "../src/index.js";

test("tools are translated, and another runtime's model name does not get through", async () => {
  const project = await applied(copilot, {
    "a.xcaf": agent("a", "tools: [Read, Grep, mcp__db__query]\nmodel: sonnet"),
  });
  expect(project.header(".github/agents/a.agent.md")).toEqual({
    name: "a",
    description: "About a.",
    tools: ["read", "search", "db/query"],
  });
  expect(project.said("VALUE_DROPPED")).toEqual([expect.stringContaining('"sonnet"')]);
});

test("every rule has applyTo, with braces expanded", async () => {
  const project = await applied(copilot, {
    "a.xcaf": withBody("rule", "a", "A"),
    "b.xcaf": withBody("rule", "b", "B", 'paths: ["*.{ts,tsx}"]'),
  });
  expect(project.header(".github/instructions/a.instructions.md")).toEqual({ applyTo: "**" });
  expect(project.header(".github/instructions/b.instructions.md")).toEqual({ applyTo: "*.ts,*.tsx" });
});

test("hooks are flat, and a deny list is a warning", async () => {
  const events = "events: {PreToolUse: [{matcher: Bash, hooks: [{command: $XCAF_PROJECT_DIR/x, timeout: 5}]}]}";
  const project = await applied(copilot, {
    "h.xcaf": head("hooks", "default", events),
    "s.xcaf": head("settings", "default", "permissions: {deny: [WebFetch]}"),
  });
  expect(project.json(".github/hooks/xcaf.json")).toEqual({
    version: 1,
    hooks: { PreToolUse: [{ type: "command", command: "$COPILOT_PROJECT_DIR/x", timeoutSec: 5, matcher: "Bash" }] },
  });
  expect(project.said("RESTRICTION_UNENFORCED")).toEqual([
    expect.stringContaining("WebFetch"),
    expect.stringContaining("In VS Code and the cloud agent"),
  ]);
});
