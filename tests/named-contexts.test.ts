import { describe, expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { importIn, inMemory, withBody } from "./support/cli.js";
import { carried } from "./support/translated.js";

const SETTINGS = {
  gemini: (fileName) => ({ ".gemini/settings.json": JSON.stringify({ context: { fileName } }) }),
  opencode: (instructions) => ({ "opencode.json": JSON.stringify({ instructions }) }),
  codex: (names) => ({ ".codex/config.toml": `project_doc_fallback_filenames = ${JSON.stringify(names)}\n` }),
};
const holding = (project, text) =>
  Object.entries(project.outputs())
    .flatMap(([path, content]) => (content.includes(text) ? path : []))
    .sort();
const importedFrom = async (files) =>
  (await importIn(inMemory(files))).resources
    .filter(({ kind }) => kind === "context")
    .flatMap(({ from }) => from)
    .sort();

describe.each([
  ["gemini", "TEAM.md", "TEAM.md"],
  ["gemini", ["GEMINI.md", "TEAM.md"], "TEAM.md"],
  ["codex", ["TEAM.md"], "TEAM.md"],
  ["opencode", ["./docs/*.md", "https://example.com/a.md"], "docs/team.md"],
  ["opencode", [".opencode/notes.md"], ".opencode/notes.md"],
])("a context that the settings of %s name as %j", (id, setting, path) => {
  const files = { ...SETTINGS[id](setting), [path]: "Use tabs.\n" };

  test("stays where it is, and reaches a new target", async () => {
    const project = await carried(files, `${id}, claude`);
    const copies = holding(project, "Use tabs.");
    expect(copies).toContain(path);
    expect(copies.filter((each) => each !== path)).toEqual([expect.stringMatching(/CLAUDE\.md$/)]);
    expect([project.warned(id), project.warned("claude")]).toEqual([[], []]);
  });

  test("takes an edit back to its source", async () => {
    const project = await carried(files, `${id}, claude`);
    expect((await importIn(project.write({ [path]: "Use spaces.\n" }))).ok).toBe(true);
    await project.switchTo(undefined, { builtIns });
    expect([holding(project, "Use tabs."), holding(project, "Use spaces.").length]).toEqual([[], 2]);
  });
});

test("a nested one keeps its folder", async () => {
  const project = await carried({ ...SETTINGS.gemini("TEAM.md"), "web/TEAM.md": "Web.\n" }, "gemini, claude");
  expect(holding(project, "Web.")).toEqual(["web/CLAUDE.md", "web/TEAM.md"]);
});

test("a file that another runtime reads too is one resource", async () => {
  const project = inMemory({ ...SETTINGS.opencode(["CLAUDE.md"]), "CLAUDE.md": "Use tabs.\n" });
  const contexts = (await importIn(project)).resources.filter(({ kind }) => kind === "context");
  expect(contexts).toMatchObject([{ targets: ["claude", "opencode"], from: ["CLAUDE.md"] }]);
});

test("what the runtime would not read, or is another resource already, is not imported as one", async () => {
  const hidden = { "AGENTS.md": "A.\n", "TEAM.md": "B.\n", "web/TEAM.md": "C.\n" };
  expect(await importedFrom({ ...SETTINGS.codex(["TEAM.md"]), ...hidden })).toEqual(["AGENTS.md", "web/TEAM.md"]);
  const others = {
    ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nA.\n",
    "../outside.md": "B.\n",
    "README.md": "C.\n",
  };
  expect(await importedFrom({ ...SETTINGS.opencode([".cursor/rules/*", "../outside.md", 7]), ...others })).toEqual([]);
});

test("Codex warns once its AGENTS.md hides such a file", async () => {
  const files = { ...SETTINGS.codex(["TEAM.md"]), "TEAM.md": "Use tabs.\n" };
  const project = (await carried(files, "codex")).write({ "xcaf/r.xcaf": withBody("rule", "r", "Be brief.") });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  expect(diagnostics.map(({ message }) => message)).toContainEqual(expect.stringContaining("does not read TEAM.md"));
});
