import { expect, test } from "vitest";
import { agent, applied, documents, head, withBody } from "../../adapter-kit/test/helpers.js";
import cline from "../src/index.js";

test("an agent is a .yml file with Cline's names for its tools, and hides no skill", async () => {
  const project = await applied(cline, {
    "a.xcaf": agent("a", "tools: [Read, Glob, Edit, mcp__db]\nmodel: acme/big\nmax-turns: 3\nskills: [s]"),
    "s.xcaf": withBody("skill", "s", "Skill."),
  });
  expect(project.header(".cline/agents/a.yml")).toEqual({
    name: "a",
    description: "About a.",
    modelId: "acme/big",
    maxIterations: 3,
    tools: ["read_files", "search_codebase", "editor", "apply_patch"],
  });
  expect(project.said("VALUE_DROPPED")).toEqual([expect.stringContaining("mcp__db")]);
});

test("an agent that may not load skills gets a warning", async () => {
  const project = await applied(cline, { "a.xcaf": agent("a", "disallowed-tools: [Skill]") });
  expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringContaining("its tool for skills")]);
});

test("a rule lies in no subfolder, says its scope, and has a name that no file can have", async () => {
  const project = await applied(cline, { "r.xcaf": withBody("rule", "go/style", "Use gofmt.", "paths: go/**") });
  expect(project.read(".cline/rules/go-style.md")).toMatch(
    /^---\nname: project\/go-style\n---\n.*`go\/\*\*`.*Use gofmt/s,
  );
});

test("a command that a skill would hide gets a warning", async () => {
  const project = await applied(cline, {
    "c.xcaf": withBody("command", "ship", "Ship it."),
    "s.xcaf": withBody("skill", "ship", "Skill."),
  });
  expect(project.read(".cline/workflows/ship.md")).toBe("Ship it.\n");
  expect(project.said("VALUE_CHANGED")).toEqual([expect.stringContaining("/ship calls the skill")]);
});

test("a script that is named for an event stays out of the folder whose files Cline runs", async () => {
  const events = "events: {PreToolUse: [{hooks: [{command: sh .xcaf/hooks/PreToolUse.sh}]}]}";
  const project = await applied(cline, {
    "xcaf/hooks/default/hooks.xcaf": head("hooks", "default", `dialect: claude\nartifacts: [PreToolUse.sh]\n${events}`),
    "xcaf/hooks/default/PreToolUse.sh": "exit 2\n",
  });
  expect(Object.keys(project.tree()).filter((path) => /^\.cline.*PreToolUse/.test(path))).toEqual([
    ".cline/hook-scripts/PreToolUse.sh",
  ]);
  expect(project.json(".cline/xcaf-runner/hooks.json").hooks[0].command).toBe("sh .cline/hook-scripts/PreToolUse.sh");
});

test("a server's URL has a type, since Cline would take it for SSE", async () => {
  const server = 'url: https://example.com/mcp\nheaders: {Authorization: "Bearer ${env.TOKEN}"}';
  const project = await applied(cline, { "m.xcaf": head("mcp", "docs", server) });
  expect(project.json(".cline/xcaf-mcp.json").mcpServers.docs).toEqual({
    type: "streamableHttp",
    url: "https://example.com/mcp",
    headers: { Authorization: "Bearer ${TOKEN}" },
  });
});

test("in a subfolder of a repository, what Cline will not read is named", async () => {
  const project = await applied(cline, {
    "../.git/HEAD": "ref: refs/heads/main\n",
    "a.xcaf": agent("a"),
    "s.xcaf": documents(head("settings", "default", "permissions: {deny: [Read(.env)], ask: [Bash]}")),
  });
  expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringMatching(/Read\(\.env\), Bash.*top of a repo/)]);
  expect(project.said("UNREAD_IN_SUBFOLDER")).toEqual([expect.stringContaining(".cline/agents, .cline/plugins only")]);
});
