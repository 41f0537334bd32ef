import { expect, test } from "vitest";
import { agent, applied, head } from "../../adapter-kit/test/helpers.js";
import gemini from "../src/index.js";

test("an agent has a name, tools and a prompt that Gemini accepts", async () => {
  const project = await applied(gemini, { "a.xcaf": agent("My Agent", "readonly: true", "Use ${HOME} on ${today}.") });
  expect(project.header(".gemini/agents/My Agent.md")).toEqual({
    name: "my-agent",
    description: "About My Agent.",
    tools: ["read_file", "list_directory", "grep_search", "glob"],
  });
  expect(project.read(".gemini/agents/My Agent.md")).toContain("Use $\\{HOME} on ${today}.");
});

test("hooks get Gemini's events, tool names and milliseconds, beside the user's comments", async () => {
  const project = await applied(gemini, {
    ".gemini/settings.json": '{\n  // mine\n  "ui": {}\n}\n',
    "h.xcaf": head("hooks", "default", "events: {PreToolUse: [{matcher: Bash, hooks: [{command: x, timeout: 30}]}]}"),
  });
  const text = project.read(".gemini/settings.json");
  expect(text).toContain("// mine");
  expect(JSON.parse(text.replace("// mine", "")).hooks).toEqual({
    BeforeTool: [{ matcher: "run_shell_command", hooks: [{ type: "command", command: "x", timeout: 30_000 }] }],
  });
});

test("permissions become a policy that leaves the user's own in force", async () => {
  const permissions = 'permissions: {allow: ["Bash(ls)"], ask: [mcp__db], deny: ["Bash(rm:*)", "Read(.env)"]}';
  const project = await applied(gemini, { "s.xcaf": head("settings", "default", permissions) });
  expect(project.toml(".gemini/policies/xcaf.toml").rule).toEqual([
    { toolName: "run_shell_command", commandRegex: 'ls"', decision: "allow", priority: 0 },
    { mcpName: "db", toolName: "*", decision: "ask_user", priority: 1 },
    { toolName: "run_shell_command", commandPrefix: "rm", decision: "deny", priority: 999 },
    { toolName: "run_shell_command", commandRegex: expect.stringContaining("rm"), decision: "deny", priority: 999 },
  ]);
  expect(project.json(".gemini/settings.json")).toMatchObject({
    policyPaths: ["~/.gemini/policies", ".gemini/policies/xcaf.toml"],
  });
});

test("a project folder in quotes is left to the shell, since Gemini would paste it with quotes of its own", async () => {
  const hooks = `events: {Stop: [{hooks: [{command: '"$XCAF_PROJECT_DIR"/a.sh $XCAF_PROJECT_DIR/b'}]}]}`;
  const project = await applied(gemini, { "h.xcaf": head("hooks", "default", hooks) });
  expect(project.json(".gemini/settings.json").hooks.AfterAgent[0].hooks[0].command).toBe(
    '"${GEMINI_PROJECT_DIR}"/a.sh $GEMINI_PROJECT_DIR/b',
  );
});
