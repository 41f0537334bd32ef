import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { agent, head, importIn, inMemory, onDisk, xcaf } from "../../../tests/support/cli.js";
import { everyKind } from "../../../tests/support/every-kind.js";

const TEXT = "Réviser 日本語 עברית 😀";
const inHeader = (change) => (text) => text.replace(/^(?:---\n[\s\S]*?\n---\n|(?!---)[\s\S]*)/, change);
const HABITS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\ufeff${text}`,
  "a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "trailing spaces": inHeader((header) => header.replaceAll("\n", " \t \n")),
  "no last newline": (text) => text.trimEnd(),
  "blank lines at the end": (text) => `${text}\n\n`,
  "version: 1.0": (text) => text.replaceAll('version: "1.0"', "version: 1.0"),
  True: (text) => text.replace(/^([\w-]+ ?[:=]) true$/gm, "$1 True"),
  yes: (text) => text.replace(/^([\w-]+ ?[:=]) true$/gm, "$1 yes"),
};

const saved = (files, habit, which) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, which.test(path) ? habit(text) : text]));

async function outputsOf(project) {
  await project.switchTo(undefined, { builtIns });
  return project.outputs();
}

describe("manifests and variables", () => {
  const clean = {
    ...everyKind(),
    "xcaf/project.vars": `who = ${TEXT}\nsafe = true\nquoted = "a b"\n`,
    "xcaf/agents/équipe 1/agent.xcaf": agent("équipe 1", "readonly: ${var.safe}", "${var.who}, ${var.quoted}."),
  };

  test.each(Object.entries(HABITS))("give the same outputs with %s", async (_, habit) => {
    const expected = await outputsOf(inMemory(clean));
    expect(expected[".claude/agents/équipe 1.md"]).toMatch(new RegExp(`tools: .Read[\\s\\S]*${TEXT}, a b\\.\\n$`));
    expect(await outputsOf(inMemory(saved(clean, habit, /\.(xcaf|vars|md)$/)))).toEqual(expected);
  });

  test("give the same outputs in a folder with spaces and accents", async () => {
    expect(await outputsOf(onDisk(clean, "mes données (2)"))).toEqual(await outputsOf(inMemory(clean)));
  });

  const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  test.each([
    ["xcaf/a.xcaf", wide(agent("a")), /UTF-16/],
    ["xcaf/a.xcaf", wide(agent("a")).swap16(), /UTF-16/],

    ["xcaf/a.xcaf", Buffer.from(agent("é"), "latin1"), /Latin-1/],
    ["project.xcaf", wide(head("project", "p")), /UTF-16/],
    ["xcaf/project.vars", wide("a = b\n"), /UTF-16/],
    ["xcaf/a.xcaf", agent("a", "tools:\n\t- Read"), /Tabs.*spaces/s],
    ["xcaf/a.xcaf", head("mcp", "a", "command: c\nenv:\n\tA: b"), /Tabs.*spaces/s],
  ])("name the cause in %s (%#)", async (path, content, cause) => {
    const project = onDisk({ "project.xcaf": head("project", "p", "targets: claude"), [path]: content });
    const { code, stderr } = await xcaf(project, "apply");
    expect([code, stderr.split(":")[0], project.outputs()]).toEqual([1, path, {}]);
    expect(stderr).toMatch(cause);
  });
});

describe("imported files", () => {
  const clean = {
    "CLAUDE.md": `${TEXT}\n\nMore.\n`,
    ".claude/agents/rev.md": `---\nname: rev\ndescription: ${TEXT}\ntools: Read, Grep\nbackground: true\n---\nOne.\nTwo.\n`,
    ".claude/rules/my rules/gö.md": '---\npaths:\n  - "**/*.go"\n---\nRule.\n',
    ".claude/skills/s/SKILL.md": "---\nname: s\ndescription: S.\ndisable-model-invocation: true\n---\nSkill.\n",
    ".mcp.json": `{\n  "mcpServers": { "db": { "command": "${TEXT}" } }\n}\n`,
    ".codex/config.toml": '[mcp_servers.docs]\ncommand = "docs"\n',
    ".cursor/rules/c.mdc": "---\nalwaysApply: true\n---\nAlways.\n",
  };

  async function sourcesFrom(files) {
    const project = inMemory(files);
    const result = await importIn(project);
    expect([result.ok, (await project.switchTo(undefined, { builtIns })).changes]).toEqual([true, []]);
    return Object.fromEntries(Object.entries(project.tree()).filter(([path]) => path.endsWith(".xcaf")));
  }

  test.each(Object.entries(HABITS))("give the same sources with %s", async (name, habit) => {
    const expected = await sourcesFrom(clean);
    expect(Object.keys(expected)).toHaveLength(8);
    const which = name === "trailing spaces" ? /\/|json$/ : /./;
    expect(await sourcesFrom(saved(clean, habit, which))).toEqual(expected);
  });

  test("one in UTF-16 is named with the cause, and stops no other", async () => {
    const project = onDisk({ ...clean, ".claude/rules/wide.md": Buffer.from("\ufeffWide", "utf16le") });
    expect(await xcaf(project, "import -y")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/wide\.md.*UTF-/),
    });
  });
});
