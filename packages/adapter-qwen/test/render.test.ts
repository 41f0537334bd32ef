import { expect, test } from "vitest";
import { agent, applied, documents, head, withBody } from "../../adapter-kit/test/helpers.js";
import qwen from "../src/index.js";

const SETTINGS = ".qwen/settings.json";
const settings = (keys) => ({ "s.xcaf": head("settings", "default", keys) });
const warningsOf = ({ said }) =>
  ["RESTRICTION_UNENFORCED", "VALUE_CHANGED", "VALUE_DROPPED"].filter((code) => said(code).length);

test("a nested context is a rule for its folder, since no file there would be read", async () => {
  const project = await applied(qwen, {
    "main.xcaf": withBody("context", "main", "Main."),
    "api.xcaf": withBody("context", "api", "Api.", "path: services/api"),
  });
  expect(project.read("QWEN.md")).toBe("Main.\n");
  expect(project.header(".qwen/rules/contexts/api.md")).toEqual({ paths: ["services/api/**"] });
});

test("a prompt's ${NAME} is escaped with a warning, and the runtime's own placeholders stay", async () => {
  const project = await applied(qwen, { "a.xcaf": agent("worker", "", "Use ${HOME} and ${1} for ${task_prompt}.") });
  expect(project.read(".qwen/agents/worker.md")).toMatch(/\nUse \$\\\{HOME} and \$\{1} for \$\{task_prompt}\.\n$/);
  expect(warningsOf(project)).toEqual(["VALUE_CHANGED"]);
});

test.each([
  ["blueprints", head("blueprint", "b", "agents: [worker]"), "A long enough prompt."],
  ["a start hook", head("hooks", "default", "events: {SubagentStart: [{hooks: [{command: x}]}]}"), "A long prompt."],
  ["too short a prompt", head("mcp", "db", "command: x"), "Go."],
  ["the user's own placeholder", head("blueprint", "b", "agents: [worker]"), "${hook_context} Then go on."],
])("with %s, an agent has the placeholder once", async (_, manifest, prompt) => {
  const project = await applied(qwen, { "a.xcaf": agent("worker", "", prompt), "b.xcaf": manifest });
  expect(project.read(".qwen/agents/worker.md").match(/\$\{hook_context}/g)).toHaveLength(1);
});

test.each([
  ["db.expert", "db-expert"],
  ["main", "main-agent"],
  ["x", "x-agent"],
  ["_Ünit_", "Ünit"],
])("the agent %j is called %j, since it would be skipped", async (name, accepted) => {
  const project = await applied(qwen, { "a.xcaf": agent(name) });
  expect(project.header(`.qwen/agents/${name}.md`).name).toBe(accepted);
  expect(project.said("VALUE_CHANGED").join()).toContain(accepted);
});

test.each([
  ["readonly: true", { tools: ["read_file", "grep_search", "glob"] }, []],
  ["tools: []", { tools: ["none"] }, []],
  ["tools: [mcp__db]", { tools: ["none"] }, ["VALUE_DROPPED"]],
  ["tools: [Read, mcp__db__query]", { tools: ["read_file", "mcp__db__query"] }, []],
  ["disallowed-tools: [Bash, mcp__db]", { disallowedTools: ["run_shell_command", "monitor", "mcp__db"] }, []],
  ['disallowed-tools: ["Bash(rm:*)"]', {}, ["RESTRICTION_UNENFORCED"]],
  ["permission-mode: auto", {}, ["VALUE_DROPPED"]],
])("an agent with %s", async (keys, expected, warnings) => {
  const project = await applied(qwen, { "a.xcaf": agent("worker", keys), "db.xcaf": head("mcp", "db", "command: x") });
  const { name: _name, description: _description, ...header } = project.header(".qwen/agents/worker.md");
  expect([header, warningsOf(project)]).toEqual([expected, warnings]);
});

test.each([
  ["allow", "Bash(make:*)", ["run_shell_command(make:*)"], []],
  ["allow", "Bash(make)", undefined, ["VALUE_DROPPED"]],
  ["allow", "Edit(src/**)", ["edit(/src/**)", "write_file(/src/**)"], []],
  ["allow", "Edit", ["edit"], ["VALUE_CHANGED"]],
  ["allow", "WebFetch(domain:example.com)", ["WebFetch(domain:example.com)"], ["VALUE_CHANGED"]],
  ["ask", "Bash(make)", ["Bash(make)"], ["VALUE_CHANGED"]],
  ["ask", 'Bash(echo "a":*)', undefined, ["RESTRICTION_UNENFORCED"]],
  ["deny", "Bash(curl * | sh)", undefined, ["RESTRICTION_UNENFORCED"]],
  ["deny", "Read(.env)", ["Read(/**/.env)", "Read(/**/.env/**)"], []],
  ["deny", "Edit(/gen/**)", ["Edit(/gen/**/*)"], []],
  ["deny", "Web*", ["WebFetch", "WebSearch"], []],
  ["deny", "Skill(deploy:*)", ["Skill(skill:deploy*)"], []],
  ["deny", "mcp__old_db__drop", ["mcp__old.db__drop"], []],
  ["deny", "mcp__*__drop", undefined, ["RESTRICTION_UNENFORCED"]],
])("%s: %s", async (decision, rule, expected, warnings) => {
  const project = await applied(qwen, {
    ...settings(`permissions: ${JSON.stringify({ [decision]: [rule] })}`),
    "db.xcaf": head("mcp", "old.db", "command: x"),
  });
  expect([project.json(SETTINGS).permissions?.[decision], warningsOf(project)]).toEqual([expected, warnings]);
});

test("a denial that its own rules would widen is left to the runner, and turning hooks off is then a warning", async () => {
  const deny = ["Bash(make)", "Read(*.pem)", "Read(!ok.pem)"];
  const project = await applied(qwen, settings(`disable-all-hooks: true\npermissions: ${JSON.stringify({ deny })}`));
  expect(project.json(SETTINGS).permissions).toBeUndefined();
  expect(project.json(".qwen/xcaf-runner/hooks.json").denials.toSorted()).toEqual(deny.toSorted());
  expect(warningsOf(project)).toEqual(["RESTRICTION_UNENFORCED"]);
});

test("settings go to their sections, in a file that Qwen Code has no reason to rewrite", async () => {
  const project = await applied(qwen, {
    ...settings("model: qwen3-max\neffort-level: high\npermissions: {default-mode: acceptEdits}"),
    "web.xcaf": head("mcp", "web", "url: https://example.com/mcp\nheaders: {Key: '${env.KEY}'}"),
  });
  expect(project.json(SETTINGS)).toEqual({
    $version: 4,
    model: { name: "qwen3-max", reasoningEffort: "high" },
    tools: { approvalMode: "auto-edit" },
    mcpServers: { web: { httpUrl: "https://example.com/mcp", headers: { Key: "${KEY}" } } },
  });
});

test("a hook's matcher takes no other tool, and a long timeout is not read as milliseconds", async () => {
  const events = "events: {PreToolUse: [{matcher: Edit|Agent|Bash, hooks: [{command: 'true', timeout: 1800}]}]}";
  const project = await applied(qwen, { "h.xcaf": head("hooks", "default", events) });
  expect(project.json(SETTINGS).hooks.PreToolUse).toEqual([
    { matcher: "^edit$|^agent$|run_shell_command", hooks: [{ type: "command", command: "true", timeout: 1_800_000 }] },
  ]);
});

test("a guard on a tool whose name gets a hash is a warning", async () => {
  const events = "dialect: claude\nevents: {PreToolUse: [{matcher: mcp__old_db__drop, hooks: [{command: exit 2}]}]}";
  const project = await applied(qwen, {
    "h.xcaf": documents(head("hooks", "default", events), head("mcp", "old.db", "command: x")),
  });
  expect(project.said("RESTRICTION_UNENFORCED").join()).toContain('"old.db"');
});
