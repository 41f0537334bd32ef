import { expect, test } from "vitest";
import { importIn, inMemory } from "../../../tests/support/cli.js";
import { carried } from "../../../tests/support/translated.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const skill = (name) => `---\nname: ${name}\ndescription: About it.\n---\n\nSteps.\n`;
const targetsOf = (project) => /^targets: \[(.*)\]/m.exec(project.read("project.xcaf"))[1].split(", ");

const OF_OPENCODE = {
  "AGENTS.md": "Hello\n",
  "opencode.json": json({ mcp: { db: { type: "local", command: ["serve"] } } }),
  ".opencode/agents/a.md": "---\ndescription: A.\nmode: subagent\n---\n\nWork.\n",
};

test.each([
  ["AGENTS.md", { "AGENTS.md": "Hello\n" }],
  ["OpenCode's files", OF_OPENCODE],
  ["others' skills", { ".agents/skills/a/SKILL.md": skill("a"), ".claude/skills/b/SKILL.md": skill("b") }],
])("a repository with only %s is not Kilo's", async (_, files) => {
  expect(targetsOf(await carried(files))).not.toContain("kilo");
});

test.each(["kilo.json", "kilo.jsonc", ".kilo/kilo.jsonc", ".kilo/kilo.json"])(
  "%s and Kilo's folder come back as they were, and reach another target",
  async (config) => {
    const files = {
      "AGENTS.md": "Hello\n",
      [config]: json({
        model: "a/b",
        instructions: [".kilo/rules/*.md"],
        mcp: { db: { type: "local", command: ["serve"] } },
      }),
      ".kilo/rules/style.md": "Be brief.\n",
      ".kilo/agent/a.md": "---\ndescription: A.\nmode: primary\n---\n\nWork.\n",
      ".kilo/command/go.md": "---\ndescription: Go.\n---\n\nFix $1\n",
      ".kilo/skills/s/SKILL.md": skill("s"),
    };
    expect(targetsOf(await carried(files))).toEqual(["kilo"]);
    const project = await carried(files, ["kilo", "claude"]);
    expect(project.prompt(".claude/commands/go.md")).toBe("Fix $0");
    expect(project.read(".claude/rules/style.md")).toBe("Be brief.\n");
    expect(project.json(".mcp.json").mcpServers.db.command).toBe("serve");
  },
);

test("the files of earlier versions stay where they are, and reach another target", async () => {
  const project = await carried(
    {
      ".kilocoderules": "Old text.\n",
      ".kilocode/rules/style.md": "Be brief.\n",
      ".kilocode/workflows/ship.md": "# Ship\n\nTag it.\n",
      ".kilocode/skills/s/SKILL.md": skill("s"),
      ".kilocode/mcp.json": json({
        mcpServers: {
          db: { command: "serve", args: ["-v"], alwaysAllow: ["list"] },
          web: { type: "streamable-http", url: "https://example.com" },
        },
      }),
    },
    ["kilo", "claude"],
  );
  expect(Object.keys(project.tree()).filter((path) => path.startsWith(".kilo/"))).toEqual([]);
  expect(project.read(".claude/CLAUDE.md")).toBe("Old text.\n");
  expect(project.prompt(".claude/commands/ship.md")).toBe("# Ship\n\nTag it.");
  expect(Object.keys(project.json(".mcp.json").mcpServers)).toEqual(["db", "web"]);
});

test("a repository of both keeps each one's files", async () => {
  const project = await carried({ ...OF_OPENCODE, ".kilo/rules/style.md": "Be brief.\n" });
  expect(targetsOf(project).sort()).toEqual(["kilo", "opencode"]);
});

test("a server with a variable is kept, though Kilo refuses it", async () => {
  const db = { type: "local", command: ["serve"], environment: { KEY: "{env:KEY}" } };
  const project = await carried({ "kilo.json": json({ mcp: { db } }) });
  expect(project.warned("kilo")).toEqual([expect.stringContaining("skips the whole config")]);
});

test("Kilo's state, and the formats that are not read, are left alone", async () => {
  const others = [".kilo/agent-manager.json", ".kilocodemodes"];
  const files = Object.fromEntries([".kilo/rules/r.md", ...others].map((path) => [path, "{}\n"]));
  const { leftAlone, passedThrough } = await importIn(inMemory(files));
  expect([leftAlone.map(({ path }) => path).sort(), passedThrough]).toEqual([others, []]);
});
