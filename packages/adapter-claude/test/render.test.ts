import claude from "@xcaf/adapter-claude";
import { readFrontmatter } from "@xcaf/core/internal";
import { describe, expect, test } from "vitest";
import { applied } from "../../adapter-kit/test/helpers.js";
import { agent, build, codes, head, withBody } from "../../core/test/helpers.js";

function rendered(files, options) {
  const result = build(files, { adapters: [claude], ...options });
  expect(result.errors).toEqual([]);
  const claimed = (path) =>
    (result.sharedFiles.find((file) => file.path === path)?.claims ?? []).map(({ key, value }) => [
      key.join("."),
      value,
    ]);
  return { ...result, claimed, header: (path) => readFrontmatter(result.text[path]).header };
}

const agentWith = (keys, more) => {
  const { header, warnings } = rendered({ "a.xcaf": agent("a", keys), ...more });
  return { header: header(".claude/agents/a.md"), warnings: codes(warnings) };
};

describe("agents", () => {
  test("get camelCase keys, with `native` laid over them", () => {
    const keys =
      "max-turns: 5\ndisallowed-tools: Bash\npermission-mode: plan\ninitial-prompt: Go\nisolation: none\ncolor: red\nnative: {claude: {color: blue, x: 1}}";
    expect(agentWith(keys)).toEqual({
      header: {
        name: "a",
        description: "About a.",
        maxTurns: 5,
        disallowedTools: ["Bash"],
        permissionMode: "plan",
        initialPrompt: "Go",
        color: "blue",
        x: 1,
      },
      warnings: [],
    });
  });

  test.each([
    ["flagship", "opus"],
    ["fast", "claude-pinned"],
    ["cheap", "any-id"],
    ["inherit", "inherit"],
    ["claude-sonnet-4-5", "claude-sonnet-4-5"],
    ["gpt-5", undefined],
  ])("the model %s becomes %s", (model, expected) => {
    const { header, warnings } = agentWith(`model: ${model}`, {
      "xcaf/project.vars": "model-tier-fast = claude-pinned\nmodel-tier-cheap = any-id",
    });
    expect([header.model, warnings]).toEqual([expected, expected ? [] : ["VALUE_DROPPED"]]);
  });

  test.each([
    ["readonly: true", ["Read", "Grep", "Glob"], []],
    ["readonly: true\ntools: [Read, Bash]", ["Read", "Bash"], ["RESTRICTION_UNENFORCED"]],
    ["tools: []", [], []],
    ["tools: [Bash(make:*), mcp__db__query, read_file]", ["Bash(make:*)", "mcp__db__query"], ["VALUE_DROPPED"]],
    ["disallowed-tools: [Bsh]", undefined, ["RESTRICTION_UNENFORCED"]],
  ])("%j gives the tools %j", (keys, tools, warnings) => {
    const result = agentWith(keys);
    expect([result.header.tools, result.warnings]).toEqual([tools, warnings]);
  });

  test("with a blueprint of their own, they leave the session's instructions out", () => {
    expect(agentWith("blueprint: b", { "b.xcaf": head("blueprint", "b") }).header.omitClaudeMd).toBe(true);
  });

  test("inline servers are a list, and memory is in the scope that reads its folder", () => {
    const { header, text } = rendered({
      "xcaf/agents/a/agent.xcaf": agent("a", "mcp-servers: {db: {command: x, env: {K: '${env.K}'}}}"),
      "xcaf/agents/a/memory/my note.md": "A [fact]",
    });
    expect(header(".claude/agents/a.md")).toMatchObject({
      memory: "project",
      mcpServers: [{ db: { command: "x", env: { K: "${K}" } } }],
    });
    expect(text[".claude/agent-memory/a/MEMORY.md"]).toBe("- [my note](<my note.md>): A [fact]\n");
  });
});

test("skills, commands, rules and contexts go where Claude Code looks", () => {
  const { text, header } = rendered({
    "xcaf/skills/s/skill.xcaf": withBody(
      "skill",
      "s",
      "S",
      "when-to-use: now\nallowed-tools: [Read, Grep]\nartifacts: [examples]\ntargets: {claude: {provider: {context: fork, junk: 1}}}",
    ),
    "xcaf/skills/s/examples/e.md": "E",
    "xcaf/commands/db/reset.xcaf": withBody(
      "command",
      "db/reset",
      "$ARGUMENTS",
      'argument-hint: "[name]"\nallowed-tools: Bash(git add:*)',
    ),
    "r.xcaf": withBody("rule", "go/style", "R", 'paths: ["**/*.go", "**"]'),
    "moved.xcaf": withBody("rule", "moved", "M", "output: {claude: web/.claude/rules/My Rule.md}"),
    "c.xcaf": withBody("context", "c", "C", "path: apps/web/"),
  });
  expect(Object.keys(text)).toEqual([
    ".claude/commands/db/reset.md",
    ".claude/rules/go/style.md",
    ".claude/skills/s/SKILL.md",
    ".claude/skills/s/e.md",
    "apps/web/CLAUDE.md",
    "web/.claude/rules/My Rule.md",
  ]);
  expect(header(".claude/skills/s/SKILL.md")).toEqual({
    name: "s",
    when_to_use: "now",
    "allowed-tools": "Read Grep",
    context: "fork",
  });
  expect(header(".claude/commands/db/reset.md")).toEqual({
    "argument-hint": "[name]",
    "allowed-tools": ["Bash(git add:*)"],
  });
  expect(header(".claude/rules/go/style.md")).toEqual({ paths: ["**/*.go", "**/*"] });
});

test("servers go in the root .mcp.json, with secrets as references and disabled tools denied", () => {
  const { claimed } = rendered({
    "1.xcaf": head(
      "mcp",
      "web",
      "url: https://a.example\nheaders: {Auth: 'Bearer ${env.TOKEN}', Raw: '$${env.KEEP}'}\ndisabled-tools: [drop]",
    ),
    "2.xcaf": head("mcp", "off", "command: x\ndisabled: true"),
  });
  expect(claimed(".mcp.json")).toEqual([
    [
      "mcpServers.web",
      { type: "http", url: "https://a.example", headers: { Auth: "Bearer ${TOKEN}", Raw: "${env.KEEP}" } },
    ],
  ]);
  expect(claimed(".claude/settings.json")).toEqual([["permissions.deny", "mcp__web__drop"]]);
});

test.each([
  "worktree: true",
  "auto-mode: supervised",
  "default-shell: /bin/zsh",
  "cleanup-period-days: 0",
  "agent: {a: 1}",
  "permissions: {default-mode: bogus}",
  "permissions: {disable-bypass-permissions-mode: always}",
])("%s would disable all of settings.json, so it is left out with a warning", (keys) => {
  const { claimed, warnings } = rendered({ "s.xcaf": head("settings", "s", keys) });
  expect([claimed(".claude/settings.json"), warnings.length]).toEqual([[], 1]);
});

test("settings are claimed key by key, and the user's own keys keep their spelling", () => {
  const keys =
    "md-excludes: [x]\nenv: {MY-VAR: 1}\nstatus-line: {command: s}\nsandbox: {network: {allowed-domains: [d]}}";
  expect(
    Object.fromEntries(rendered({ "s.xcaf": head("settings", "s", keys) }).claimed(".claude/settings.json")),
  ).toEqual({
    claudeMdExcludes: "x",
    "env.MY-VAR": "1",
    "statusLine.type": "command",
    "statusLine.command": "s",
    "sandbox.network.allowedDomains": "d",
  });
});

test("hooks get Claude Code's variable and folder, and an event that it lacks is dropped", () => {
  const command = "${XCAF_PROJECT_DIR}/.xcaf/hooks/run.sh ~/.xcaf/hooks/mine";
  const { claimed, files, warnings } = rendered({
    "xcaf/hooks/h/hooks.xcaf": head(
      "hooks",
      "h",
      `artifacts: [bin]\nevents:\n  Stop: [{hooks: [{command: "${command}", status-message: m}]}]\n  BeforeModel: [{hooks: [{command: x}]}]`,
    ),
    "xcaf/hooks/h/bin/run.sh": { content: "true", executable: true },
  });
  expect(claimed(".claude/settings.json")).toEqual([
    [
      "hooks.Stop",
      {
        hooks: [
          {
            type: "command",
            command: "${CLAUDE_PROJECT_DIR}/.claude/hooks/run.sh ~/.xcaf/hooks/mine",
            statusMessage: "m",
          },
        ],
      },
    ],
  ]);
  expect([files, codes(warnings)]).toMatchObject([
    [{ path: ".claude/hooks/run.sh", executable: true }],
    ["VALUE_DROPPED"],
  ]);
});

test("a pass-through settings.json keeps the relay's hooks", () => {
  const { claimed } = rendered({
    "b.xcaf": head("blueprint", "b"),
    "xcaf/provider/claude/settings.json": '{"theme": "dark"}',
  });
  expect(claimed(".claude/settings.json").map(([key]) => key)).toEqual(
    expect.arrayContaining(["theme", "hooks.SubagentStart"]),
  );
});

test.each([
  ["readonly: true", ["Write", "Edit"]],
  ["tools: [Read, Edit]", ["Write"]],
  ["", undefined],
])("memory gives an agent with %j no tool that it lacked", async (keys, denied) => {
  const project = await applied(claude, { "a.xcaf": agent("a", `memory: project\n${keys}`) });
  expect(project.header(".claude/agents/a.md").disallowedTools).toEqual(denied);
});
