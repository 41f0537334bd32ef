import { expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { agent, head, inMemory, withBody } from "../../../tests/support/cli.js";

async function applied(files, targets = "pi") {
  const project = inMemory({ "project.xcaf": head("project", "p", `targets: [${targets}]`), ...files });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  const warnings = diagnostics.filter(({ severity, code }) => severity === "warning" && code !== "APPROVAL_NEEDED");
  const holding = (text) =>
    Object.entries(project.outputs()).flatMap(([path, all]) => (all.includes(text) ? path : []));
  return { ...project, holding, said: warnings.map(({ code, message }) => `${code} ${message}`) };
}

const texts = (keys = "") => ({
  "xcaf/main.xcaf": withBody("context", "main", "Context."),
  "xcaf/style.xcaf": withBody("rule", "style", "Rule.", keys),
});

test.each([
  ["pi", "", ["AGENTS.md"]],
  ["pi, codex", "", ["AGENTS.md"]],
  ["pi, cursor", "paths: [go/**]", [".cursor/rules/style.mdc", "AGENTS.override.md"]],
  ["pi, codex", "except: [codex]", [".pi/APPEND_SYSTEM.md"]],
])("for %s, a rule with '%s' goes where no one reads it twice", async (targets, keys, paths) => {
  const { holding, said } = await applied(texts(keys), targets);
  expect([holding("Rule.").sort(), said]).toEqual([paths, []]);
});

test("a skill is shared, and a command's plain text is escaped", async () => {
  const project = await applied({
    "xcaf/s.xcaf": withBody("skill", "s", "Steps.", "description: About it.\ndisable-model-invocation: true"),
    "xcaf/c.xcaf": withBody("command", "db/reset", 'Reset $0 with "$@" for \\$5.', "dialect: claude"),
  });
  expect(project.read(".agents/skills/s/SKILL.md")).toContain("disable-model-invocation: true");
  expect(project.read(".pi/prompts/db-reset.md")).toBe('Reset $1 with "$${0:-}@" for $${0:-}5.\n');
  expect(project.said).toEqual([]);
});

test("servers and settings take Pi's keys, and what it cannot do is named", async () => {
  const project = await applied({
    "xcaf/a.xcaf": agent("worker"),
    "xcaf/s.xcaf": head("settings", "default", "model: acme/team/large\neffort-level: high"),
    "xcaf/db.xcaf": head("mcp", "my.db", 'command: db\nargs: ["${env.DB}"]\nenv: {A: "${env.A}", B: "!b"}'),
    "xcaf/web.xcaf": head("mcp", "web", "url: https://example.com\ndisabled: true\ndisabled-tools: [drop]"),
    "xcaf/old.xcaf": head("mcp", "old", "type: sse\nurl: https://example.com"),
  });
  expect(project.json(".pi/settings.json")).toEqual({
    defaultProvider: "acme",
    defaultModel: "team/large",
    defaultThinkingLevel: "high",
  });
  expect(project.json(".pi/mcp.json").mcpServers).toEqual({
    my_db: { command: "db", args: ["${DB}"], env: { A: "${A}", B: "$!b" } },
    web: { url: "https://example.com", enabled: false, toolExposure: { drop: "hidden" } },
  });
  expect(project.said.sort()).toEqual([
    expect.stringMatching(/^KIND_UNSUPPORTED.*no subagents/),
    expect.stringMatching(/^VALUE_CHANGED.*"args".*only in `env` and `headers`, so not DB/),
    expect.stringMatching(/^VALUE_DROPPED.*no SSE/),
  ]);
});

test.each([
  ["", []],
  ["except: [pi]", [expect.stringMatching(/^TEXT_LEAKS Pi.*"mine"/)]],
  ["except: [codex]", [expect.stringMatching(/^TEXT_LEAKS Codex.*"mine"/)]],
])("it shares Codex's personal file, so a personal rule with '%s' warns of %j", async (keys, leaks) => {
  const files = { ...texts(), "xcaf.local/mine.xcaf": withBody("rule", "mine", "Mine.", keys) };
  const { read, said } = await applied(files, "pi, codex");
  expect(read("AGENTS.override.md")).toBe("Context.\n\nRule.\n\nMine.\n");
  expect(said.filter((warning) => !warning.startsWith("PERSONAL_HOLDS_COPY"))).toEqual(leaks);
});
