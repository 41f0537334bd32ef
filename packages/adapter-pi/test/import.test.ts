import { expect, test } from "vitest";
import { importIn, inMemory } from "../../../tests/support/cli.js";
import { carried } from "../../../tests/support/translated.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const skill = (name) => `---\nname: ${name}\ndescription: About it.\n---\n\nSteps.\n`;
const targetsOf = (project) => /^targets: \[(.*)\]/m.exec(project.read("project.xcaf"))[1].split(", ");

test.each([
  [{ "AGENTS.md": "Hello\n" }],
  [{ "AGENTS.override.md": "Hello\n", "CLAUDE.md": "Hi\n" }],
  [{ ".agents/skills/a/SKILL.md": skill("a"), ".mcp.json": json({ mcpServers: { db: { command: "db" } } }) }],
])("a repository with only other runtimes' files is not Pi's: %j", async (files) => {
  expect(targetsOf(await carried(files))).not.toContain("pi");
});

const FILES = {
  "AGENTS.md": "Hello\n",
  ".pi/APPEND_SYSTEM.md": "Be brief.\n",
  ".pi/settings.json": json({ defaultProvider: "acme", defaultModel: "large", theme: "dark" }),
  ".pi/mcp.json": json({
    mcpServers: {
      db: { command: "db", env: { A: "${A}", B: "!pass show b", C: "a$$b" }, exposure: "direct" },
      web: { url: "https://example.com", toolExposure: { drop: "hidden", get: "direct" } },
    },
  }),
  ".pi/prompts/fix.md": '---\ndescription: Fixes.\nargument-hint: "<file>"\n---\n\nFix $1\n',
  ".pi/prompts/all.md": "Review ${1:-everything} and $@\n",
  ".pi/skills/s/SKILL.md": skill("s"),
  ".pi/npm/node_modules/a/index.js": "",
};

test("Pi's files come back as they were, and its installed packages are not taken in", async () => {
  const project = await carried(FILES);
  expect(targetsOf(project)).toEqual(["pi"]);
  expect(project.outputs()).toMatchObject(FILES);
  expect(Object.keys(project.tree()).filter((path) => path.includes("node_modules"))).toHaveLength(1);
});

test("they reach another target", async () => {
  const project = await carried(FILES, ["pi", "claude"]);
  expect(project.prompt(".claude/commands/fix.md")).toBe("Fix $0");
  expect(project.json(".mcp.json").mcpServers.db.env.A).toBe("${A}");
  expect(project.has(".claude/skills/s/SKILL.md")).toBe(true);
  expect(project.read("CLAUDE.md")).toMatch(/Be brief/);
});

test("its own system prompt and extensions are passed through", async () => {
  const files = { ".pi/SYSTEM.md": "You are a poet.\n", ".pi/extensions/mine.ts": "export default () => {};\n" };
  const { passedThrough } = await importIn(inMemory({ ...files, ".pi/prompts/go.md": "Go.\n" }));
  expect(passedThrough.map(({ path }) => path)).toEqual(Object.keys(files));
});
