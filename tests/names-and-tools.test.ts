import { readMarkdown } from "@xcaf/core/internal";
import { describe, expect, test } from "vitest";
import { agent, head, withBody } from "./support/cli.js";
import { carried, written } from "./support/translated.js";

const headerOf = (project, path) => readMarkdown(project.read(path)).header;
const agentFile = (tools) => `---\nname: dev\ndescription: Builds.\ntools: ${JSON.stringify(tools)}\n---\nBuild.\n`;

describe("an agent's tools", () => {
  test.each([
    [["read/readFile", "edit/editFiles", "execute/runInTerminal", "search"], "Read Edit Write Bash Grep Glob"],
    [["codebase", "editFiles", "runCommands", "fetch", "todos"], "Grep Glob Edit Write Bash WebFetch TodoWrite"],
    [["search/textSearch", "web/*", "agent/runSubagent", "Read"], "Grep WebFetch WebSearch Agent Read"],
    [["github/list_issues", "db/*"], "mcp__github__list_issues mcp__db"],
  ])("%j are imported by their meaning", async (tools, names) => {
    const project = await carried({ ".github/agents/dev.agent.md": agentFile(tools) }, "claude, copilot");
    expect(headerOf(project, ".claude/agents/dev.md").tools).toEqual(names.split(" "));
    expect([project.warned("claude"), project.warned("copilot")]).toEqual([[], []]);
  });

  test.each([
    ["copilot", ".github/agents/dev.agent.md", ["read", "read/problems"]],
    ["copilot", ".github/agents/dev.agent.md", ["read", "acme.tools/search"]],
    ["gemini", ".gemini/agents/dev.md", ["read_file", "enter_plan_mode"]],
  ])("one that only %s has is a warning for the others", async (id, path, tools) => {
    const project = await carried({ [path]: agentFile(tools) }, `claude, ${id}`);
    expect(headerOf(project, ".claude/agents/dev.md").tools).toEqual(["Read"]);
    expect([project.warned("claude"), project.warned(id)]).toEqual([[expect.stringContaining(`"${tools[1]}"`)], []]);
  });
});

describe("names and lengths", () => {
  const of = (kind, name, description = "Helps.") => ({
    "xcaf/a.xcaf": withBody(kind, name, "Help.", `description: ${description}`),
  });

  test.each([
    ["copilot", "skill", "a".repeat(64), false],
    ["copilot", "skill", "a".repeat(65), true],
    ["copilot", "command", "café", true],
    ["codex", "skill", "a".repeat(64), false],
    ["codex", "command", "a".repeat(65), true],
    ["gemini", "skill", "a".repeat(65), false],
    ["gemini", "command", "my command", true],
    ["gemini", "agent", "_helper", true],
  ])("%s, the %s %s: a warning is %s", async (id, kind, name, isWarned) => {
    expect((await written(of(kind, name), id)).warned(id)).toHaveLength(Number(isWarned));
  });

  test.each(["skill", "command"])("the description of a %s is cut for Copilot, which would refuse it", async (kind) => {
    const project = await written(of(kind, "a", "😀".repeat(600)), "claude, codex, copilot");
    expect(headerOf(project, ".github/skills/a/SKILL.md").description).toBe(`${"😀".repeat(511)}…`);
    expect(headerOf(project, ".agents/skills/a/SKILL.md").description).toHaveLength(1200);
    expect([project.warned("claude"), project.warned("copilot")]).toEqual([[], [expect.stringContaining("1024")]]);
  });

  test("Copilot's own skill comes back whole, with a warning that it is not loaded", async () => {
    const skill = `---\nname: a\ndescription: ${"x".repeat(1025)}\n---\nHelp.\n`;
    const project = await carried({ ".github/skills/a/SKILL.md": skill }, "copilot");
    expect(project.warned("copilot")).toEqual([expect.stringContaining("does not load")]);
  });
});

describe("a model", () => {
  test("is the vendor's alias where the runtime takes one", async () => {
    const files = {
      "xcaf/a.xcaf": agent("a", "model: flagship"),
      "xcaf/s.xcaf": head("settings", "default", "model: balanced"),
    };
    const project = await written(files, "copilot, gemini");
    expect([
      headerOf(project, ".gemini/agents/a.md").model,
      project.json(".gemini/settings.json").model.name,
      headerOf(project, ".github/agents/a.agent.md").model,
      project.json(".github/copilot/settings.json").model,
    ]).toEqual(["pro", "flash", "claude-opus-5.5", "sonnet"]);
  });

  test("that is dropped has a remedy that works, and `inherit` needs none", async () => {
    const files = { "xcaf/a.xcaf": agent("a", "model: balanced"), "xcaf/b.xcaf": agent("b", "model: inherit") };
    const [warning, ...others] = (await written(files, "opencode")).warned("opencode");
    expect([warning, others]).toEqual([
      expect.stringMatching(/so set the variable model-tier-balanced to the id of one of its models\.$/),
      [],
    ]);
  });
});
