import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { codes, head, onDisk, simple, stages } from "./helpers.js";

// memfs treats links and modes differently from a real disk, so these run on one.

test("a linked folder is kept and written through, and a switch removes xcaf's files from it", async () => {
  const project = onDisk({ ...stages(), "shared/skills/mine/SKILL.md": "Mine" }).link(
    ".claude/skills",
    "../shared/skills",
  );
  const before = project.tree();
  await project.switchTo("a");
  await project.switchTo("b");
  expect(
    Object.keys(project.outputs())
      .filter((path) => path.includes("skills"))
      .sort(),
  ).toEqual([".claude/skills", "shared/skills/b/SKILL.md", "shared/skills/mine/SKILL.md"]);
  await project.clean();
  expect(project.tree()).toEqual(before);
});

test("a linked file is written through; a delete takes the link and not the file, and the link comes back", async () => {
  const project = onDisk({ ...stages(), "docs/guide.md": "Context a" }).link("CLAUDE.md", "docs/guide.md");
  const before = project.tree();
  await project.switchTo("a");
  await project.switchTo("b");
  expect(project.outputs()).toMatchObject({ "CLAUDE.md": "-> docs/guide.md", "docs/guide.md": "Context b\n" });
  await project.switchTo("base");
  expect([project.has("CLAUDE.md"), project.has("docs/guide.md")]).toEqual([false, true]);
  await project.switchTo("a");
  expect(project.outputs()).toMatchObject({ "CLAUDE.md": "-> docs/guide.md", "docs/guide.md": "Context a" });
  await project.switchTo("base");
  await project.clean();
  expect(project.tree()).toEqual(before);
});

test("clean puts back the adopted file behind a link", async () => {
  const project = onDisk({ ...stages(), "AGENTS.md": "Context a" }).link("CLAUDE.md", "AGENTS.md");
  const before = project.tree();
  await project.switchTo("a");
  await project.switchTo("b");
  await project.clean();
  expect(project.tree()).toEqual(before);
});

test.each([
  [".claude/rules/a.md", "../../precious/a.md"],
  [".claude/rules", "../precious"],
])("a delete does not follow a link put in place of %s", async (path, to) => {
  const project = onDisk({ ...stages(), "precious/a.md": "Rule a\n" });
  await project.switchTo("a");
  project.remove(path);
  await project.link(path, to).switchTo("base", { force: true });
  expect(project.read("precious/a.md")).toBe("Rule a\n");
});

test.each([
  [".claude", "../outside"],
  ["CLAUDE.md", "../outside/new.md"],
  ["CLAUDE.md", ".git/config"],
  [".mcp.json", "../outside/keep"],
  [".xcaffold", "../outside"],
  ["xcaf.sum", "../outside/keep"],
  ["xcaf/skills/a/stolen", "../../../../outside/keep"],
])("%s -> %s is refused, even when forced", async (path, to) => {
  const project = onDisk({ ...stages(), "../outside/keep": "{}", ".git/config": "x" }).link(path, to);
  const before = project.tree();
  expect(codes((await project.apply({ blueprint: "a", force: true })).diagnostics)).toContain("LEADS_OUTSIDE");
  expect([project.tree(), project.fs.readdirSync(project.at("../outside")), project.read("../outside/keep")]).toEqual([
    before,
    ["keep"],
    "{}",
  ]);
});

test("a circle of links is an error, not a hang", async () => {
  const project = onDisk(simple()).link("CLAUDE.md", "other").link("other", "CLAUDE.md");
  expect(codes((await project.apply()).diagnostics)).toEqual(["PATH_BLOCKED"]);
});

test("two outputs that reach one file must agree", async () => {
  const project = onDisk(stages()).link(".claude/rules/a.md", "../../CLAUDE.md");
  expect((await project.apply({ blueprint: "a" })).diagnostics.at(-1)).toMatchObject({
    code: "OUTPUT_COLLISION",
    message: expect.stringMatching(/\.claude\/rules\/a\.md and CLAUDE\.md.* A symlink makes them the same file/),
  });
});

test("instruction files that a link joins are laid out as one", async () => {
  const project = onDisk(stages("claude, loner")).link(".loner/all.md", "../CLAUDE.md");
  await project.switchTo("a");
  expect([project.read("CLAUDE.md"), project.has(".claude/rules/a.md")]).toEqual(["Context a\n\nRule a\n", false]);
  await project.write({ "xcaf/c.xcaf": head("blueprint", "c", "contexts: [a]") }).switchTo("c");
  expect(project.outputs()).toMatchObject({ ".loner/all.md": "-> ../CLAUDE.md", "CLAUDE.md": "Context a\n" });
  await project.switchTo("base");
  expect([project.outputs()[".loner/all.md"], project.has("CLAUDE.md")]).toEqual(["-> ../CLAUDE.md", false]);
});

test("a script's mode and line endings follow its source, binary assets stay whole, and a private file stays private", async () => {
  const [source, output] = ["xcaf", ".claude"].map((root) => `${root}/skills/s/files/run.sh`);
  const image = Buffer.from([0, 13, 10, 255]);
  const skill = {
    "xcaf/skills/s/skill.xcaf": head("skill", "s", "artifacts: [files]"),
    [source]: "true\r\n",
    "xcaf/skills/s/files/i.png": image,
  };
  const project = onDisk({
    ...simple(),
    ...skill,
    "xcaf/s.xcaf": head("settings", "s", "language: a"),
    ".claude/settings.json": "{}",
  });
  const modeOf = (path) => statSync(project.at(path)).mode & 0o777;
  chmodSync(project.at(".claude/settings.json"), 0o600);
  for (const mode of [0o755, 0o644, 0o755]) {
    chmodSync(project.at(source), mode);
    await project.switchTo();
    expect(modeOf(output) & 0o100).toBe(mode & 0o100);
  }
  await project.write({ [source]: "true\n" }).switchTo();
  expect([project.read(output), modeOf(".claude/settings.json")]).toEqual(["true\n", 0o600]);
  expect(project.fs.readFileSync(project.at(".claude/skills/s/files/i.png"))).toEqual(image);
});
