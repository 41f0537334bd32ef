import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { agent, codes, head, inMemory, onDisk, simple, stages, withBody } from "./helpers.js";

const namesIn = async (project, options) => (await project.list(options)).resources.map(({ name }) => name);

test.each(["", "src/deep", "xcaf", "xcaf/context"])(
  "the project is found from %j, with or without its manifest",
  async (folder) => {
    const project = onDisk({ ...simple(), "src/deep/x": "" });
    expect(await namesIn(project, { cwd: project.at(folder) })).toEqual(["main"]);
    project.remove("project.xcaf");
    await project.switchTo(undefined, { cwd: project.at(folder), targets: ["claude"] });
    expect(project.has("CLAUDE.md")).toBe(true);
  },
);

test("no project, no target and a missing variables file are errors", async () => {
  expect(codes((await inMemory({ "a.txt": "" }).apply()).diagnostics)).toEqual(["NO_PROJECT"]);
  expect(codes((await inMemory({ "a.xcaf": agent("a") }).apply()).diagnostics)).toEqual(["NO_TARGETS"]);
  expect(codes((await inMemory(simple()).apply({ varFile: "nope.vars" })).diagnostics)).toEqual(["FILE_NOT_FOUND"]);
});

test("build folders, ignored ones and nested projects are skipped, but not under xcaf/", async () => {
  const skipped = ["node_modules/x", "dist", ".hidden", "tmp", "sub"].map((folder) => [
    `${folder}/r.xcaf`,
    head("rule", "skipped"),
  ]);
  const project = inMemory({
    ...simple(),
    ...Object.fromEntries(skipped),
    ".gitignore": "/tmp/\r\n",
    "sub/project.xcaf": head("project", "sub"),
    "elsewhere/r.xcaf": head("rule", "elsewhere"),
    "xcaf/skills/build/skill.xcaf": head("skill", "build"),
    "xcaf/rules/tmp/rule.xcaf": head("rule", "tmp"),
  });
  expect(await namesIn(project)).toEqual(["build", "elsewhere", "main", "tmp"]);
});

test("the user's global sources count only with `extends: global`", async () => {
  const global = {
    "../home/.xcaffold/xcaf/skills/g/skill.xcaf": withBody("skill", "g", "${var.x}", "artifacts: [a]"),
    "../home/.xcaffold/xcaf/skills/g/a/b": "asset",
  };
  const project = inMemory({ ...simple(), ...global, "xcaf/project.vars": "x = filled" });
  expect(await namesIn(project)).toEqual(["main"]);
  await project.write({ "project.xcaf": head("project", "p", "targets: [claude]\nextends: global") }).switchTo();
  expect(project.outputs()).toMatchObject({
    ".claude/skills/g/SKILL.md": expect.stringContaining("filled"),
    ".claude/skills/g/a/b": "asset",
  });
});

test("a base's own `extends` is relative to that base", async () => {
  const project = inMemory({
    "project.xcaf": head("project", "p", "extends: ../org/team.xcaf"),
    "../org/team.xcaf": 'kind: global\nversion: "1.0"\nextends: all/root.xcaf\n',
    "../org/all/root.xcaf": withBody("rule", "inherited", "R"),
  });
  expect(await namesIn(project)).toEqual(["inherited"]);
});

test("an asset past 50 MB is refused unread", async () => {
  const project = onDisk({ ...simple(), "xcaf/skills/s/big": "" });
  truncateSync(project.at("xcaf/skills/s/big"), 2 ** 33);
  expect((await project.apply()).diagnostics).toMatchObject([{ code: "LIMIT_EXCEEDED", file: "xcaf/skills/s/big" }]);
});

test("more than 100,000 source files are refused unread", async () => {
  const project = inMemory(simple());
  const crowd = Array.from({ length: 100_001 }, (_, i) => ({
    name: `${i}.xcaf`,
    isFile: () => true,
    isDirectory: () => false,
    isSymbolicLink: () => false,
  }));
  const readdirSync = (path, options) => (path.endsWith("context") ? crowd : project.fs.readdirSync(path, options));
  expect(codes((await project.apply({ fs: { ...project.fs, readdirSync } })).diagnostics)).toEqual(["LIMIT_EXCEEDED"]);
});

test("--output-dir takes all the output, and leaves the project alone", async () => {
  const project = onDisk(stages());
  const outputDir = "../out/deep";
  await project.switchTo("a", { outputDir });
  await project.switchTo("b", { outputDir });
  expect([
    project.tree(),
    project.read(`${outputDir}/CLAUDE.md`),
    project.has(`${outputDir}/.claude/rules/a.md`),
  ]).toEqual([stages(), "Context b\n", false]);
  expect(await project.status({ outputDir })).toMatchObject({ ok: true, targets: [{ blueprint: "b" }] });
  await project.clean({ outputDir });
  expect(project.fs.readdirSync(project.at(outputDir))).toEqual([]);
});

test("--backup keeps every file that changes, in `backup-dir` and never twice in one place", async () => {
  const project = inMemory({
    ...simple("One"),
    "project.xcaf": head("project", "p", "targets: [claude]\nbackup-dir: .saved"),
  });
  await project.switchTo();
  for (const body of ["Two", "Three"])
    await project
      .write({ "xcaf/context/main.xcaf": withBody("context", "main", body) })
      .switchTo(undefined, { backup: true });
  expect(
    Object.entries(project.outputs())
      .filter(([path]) => path.startsWith(".saved/") && !path.endsWith(".gitignore"))
      .map(([, text]) => text)
      .sort(),
  ).toEqual(["One\n", "Two\n"]);
  project.write({ "project.xcaf": head("project", "p", "targets: [claude]\nbackup-dir: ../up") });
  expect(codes((await project.validate()).diagnostics)).toEqual(["PATH_UNSAFE"]);
});

test("status uses the variables and the mode of the last apply, and shows pending and drifted files", async () => {
  const project = inMemory({ ...stages(), "xcaf/rules/a.xcaf": withBody("rule", "a", "${var.x}"), "ci.vars": "x = 1" });
  await project.switchTo("a", { varFile: "ci.vars", switching: "files" });
  expect((await project.status()).ok).toBe(true);
  project.write({ "ci.vars": "x = 2" }).remove("CLAUDE.md");
  expect(await project.status()).toMatchObject({
    ok: false,
    targets: [
      { drift: [{ kind: "missing", path: "CLAUDE.md" }], pending: [{ action: "update", path: ".claude/rules/a.md" }] },
    ],
  });
});

test("validate compiles every blueprint, and a policy blocks before any write", async () => {
  const project = inMemory({
    ...stages(),
    "xcaf/p.xcaf": head("policy", "p", "severity: error\ntarget: output\ndeny: [{content-contains: Rule b}]"),
  });
  const before = project.tree();
  expect(codes((await project.validate()).diagnostics)).toContain("POLICY_VIOLATED");
  expect([(await project.apply({ blueprint: "b", force: true })).ok, project.tree()]).toEqual([false, before]);
});

describe("finding an adapter", () => {
  const source = (id, text, contract = 1) => `export default {
    contract: ${contract}, id: "${id}", supports: {}, boundary: { version: 1, surfaces: {} },
    layout: { folder: ".x", loads: [], places: [{ context: "${text}.md", rule: "${text}.md" }] },
    render: () => ({ outputs: [] }),
  };`;
  const installed = (name, code) => ({
    [`${name}/package.json`]: JSON.stringify({
      name: name.replace("node_modules/", ""),
      type: "module",
      exports: { import: "./main.js" },
    }),
    [`${name}/main.js`]: code,
  });
  const projectWith = (target, adapters, files) =>
    onDisk({
      ...simple(),
      ...files,
      "project.xcaf": head("project", "p", `targets: [${target}]\nadapters: [${adapters}]`),
    });

  test.each([
    ["a listed file beats an installed package", "claude", "./mine.mjs", "listed"],
    ["a listed folder is a package", "claude", "./folder", "folder"],
    ["an installed package beats a built-in", "claude", "", "installed"],
    ["an outsider's package is found by its name", "acme", "", "outsider"],
  ])("%s", async (_, target, adapters, winner) => {
    const project = projectWith(target, adapters, {
      "mine.mjs": source("claude", "listed"),
      ...installed("folder", source("claude", "folder")),
      ...installed("node_modules/@xcaf/adapter-claude", source("claude", "installed")),
      ...installed("node_modules/xcaf-adapter-acme", source("acme", "outsider")),
    });
    expect((await project.switchTo()).changes).toMatchObject([{ path: `${winner}.md` }]);
  });

  test.each([
    ["not-installed", "", "ADAPTER_MISSING"],
    ["./absent.mjs", "", "ADAPTER_MISSING"],
    ["./a.mjs", 'throw new Error("boom");', "ADAPTER_INVALID"],
    ["./a.mjs", source("a", "a", 2), "ADAPTER_INVALID"],
    ["./a.mjs", "export const nothing = 1;", "ADAPTER_INVALID"],
  ])("%s with %j is %s", async (name, code, expected) => {
    const { diagnostics } = await projectWith("claude", name, { "a.mjs": code }).apply();
    expect(diagnostics).toMatchObject([{ code: expected, line: 5, message: expect.stringContaining(name) }]);
  });
});
