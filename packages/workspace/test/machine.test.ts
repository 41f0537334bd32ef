import * as realFs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  codes,
  head,
  IS_WINDOWS,
  importIn,
  onDisk,
  simple,
  stages,
  withBody,
  xcaf,
} from "../../../tests/support/cli.js";
import { inGit, sourcesOf } from "../../../tests/support/git.js";

const IS_ROOT = process.geteuid?.() === 0;

test.each([
  ["tmp*/", "tmp-1", false],
  ["/out", "pkg/out", true],
  ["**/gen/", "pkg/gen", false],
  ["pkg/*\n!pkg/keep", "pkg/keep", true],
  ["pkg/*\n!pkg/keep", "pkg/other", false],
  ["\ufeffscratch\r\n", "scratch", false],
])("with %j in .gitignore, a source in %s is read: %s", async (rules, folder, isRead) => {
  const project = onDisk({ ...simple(), ".gitignore": rules, [`${folder}/r.xcaf`]: withBody("rule", "r", "R") });
  await project.switchTo();
  expect(project.has(".claude/rules/r.md")).toBe(isRead);
});

test("a folder that cannot be read stops nothing, unless it is in xcaf/", async () => {
  const project = onDisk({ ...simple(), "data/pg/x": "", "data/ignored/x": "", "data/.gitignore": "ignored/" });
  const denying = (pattern) => ({
    ...realFs,
    readdirSync(path, options) {
      if (pattern.test(path)) throw Object.assign(new Error(`EACCES: ${path}`), { code: "EACCES", path });
      return realFs.readdirSync(path, options);
    },
  });
  const fs = denying(/data[\\/]\w+$/);
  expect((await project.switchTo(undefined, { fs })).diagnostics).toMatchObject([
    { code: "FOLDER_UNREADABLE", file: "data/pg" },
  ]);
  expect([(await project.status({ fs })).ok, (await importIn(project, { fs })).ok]).toEqual([true, true]);
  expect(codes((await project.apply({ fs: denying(/context$/) })).diagnostics)).toEqual(["IO_FAILED"]);
});

describe("a lock", () => {
  const lockDated = async (seconds) => {
    const project = onDisk(simple());
    await project.switchTo();
    const lock = project
      .write({ ...simple("Changed"), ".xcaffold/lock.deadbeef.1.abc": "" })
      .at(".xcaffold/lock.deadbeef.1.abc");
    realFs.utimesSync(lock, new Date(), new Date(Date.now() + seconds * 1000));
    return { project, lock };
  };

  test("from the future is stale", async () => {
    const { project, lock } = await lockDated(3600);
    await project.switchTo(undefined, { onWait: expect.unreachable });
    expect(realFs.existsSync(lock)).toBe(false);
  });

  test("that is held is named while the command waits", async () => {
    const { project, lock } = await lockDated(0);
    const told = [];
    await project.switchTo(undefined, { onWait: (path) => told.push(path) && realFs.rmSync(path) });
    expect(told).toEqual([lock]);
  });
});

test.each(["CLAUDE.md", ".claude/settings.json", "xcaf.sum"])(
  "a huge file at %s is named, and not read",
  async (path) => {
    const project = onDisk(stages());
    for (const blueprint of [undefined, "a"]) await project.switchTo(blueprint);
    realFs.truncateSync(project.at(path), 3 * 1024 ** 3);
    for (const { diagnostics } of [await project.apply({ blueprint: "b", force: true }), await project.status()])
      expect(diagnostics).toContainEqual(
        expect.objectContaining({ file: path, message: expect.stringContaining("larger than 100 MB") }),
      );
  },
);

test.skipIf(process.platform !== "linux")(
  "of names that differ only in case, import takes one and names the other",
  async () => {
    const skill = (name) => `---\nname: ${name}\ndescription: S\n---\n${name}\n`;
    const files = {
      ".claude/rules/Style.md": "A\n",
      ".claude/rules/style.md": "B\n",
      ".claude/skills/S/SKILL.md": skill("S"),
      ".claude/skills/s/SKILL.md": skill("s"),
      ".claude/x.txt": "",
      ".claude/X.txt": "",
    };
    const project = onDisk(files);
    const { ok, leftAlone } = await importIn(project);
    expect([ok, leftAlone.map(({ path, why }) => [path, /only in case/.test(why)])]).toEqual([
      true,
      [".claude/rules/style.md", ".claude/skills/s/SKILL.md", ".claude/x.txt"].map((path) => [path, true]),
    ]);
    await project.switchTo();
    expect([project.outputs(), (await importIn(project)).changes]).toEqual([files, []]);
  },
);

test("a renamed project finds what it wrote to another folder, and leaves another project's alone", async () => {
  const named = (name) => ({
    "project.xcaf": head("project", name, "targets: [claude]"),
    [`xcaf/${name}.xcaf`]: withBody("rule", name, name),
  });
  const project = onDisk(named("p"));
  project.write(Object.fromEntries(Object.entries(named("q")).map(([path, text]) => [`../q/${path}`, text])));
  const from = (folder) => ({ cwd: project.at(`../${folder}`), outputDir: "../out" });
  for (const folder of ["my project", "q"]) await project.switchTo(undefined, from(folder));
  realFs.renameSync(project.root, project.at("../moved"));
  await project.clean(from("moved"));
  expect(realFs.readdirSync(project.at("../out/.claude/rules"))).toEqual(["q.md"]);
});

test.skipIf(!IS_ROOT)("a run as root leaves every file and folder to the checkout's owner", async () => {
  const project = inGit({ ...stages(), ".claude/settings.json": '{"mine": 1}', ".claude/rules/new.md": "New" });
  const everything = () => ["", ...realFs.readdirSync(project.root, { recursive: true })].map(project.at);
  for (const path of everything()) realFs.chownSync(path, 1234, 1234);
  realFs.chownSync(project.at(".claude/settings.json"), 4321, 4321);
  for (const line of ["apply --backup", "import", "apply --blueprint b"])
    expect((await xcaf(project, line)).code).toBe(0);
  expect(everything().filter((path) => realFs.statSync(path).uid !== 1234)).toEqual([
    project.at(".claude/settings.json"),
  ]);
  expect(realFs.statSync(project.at(".claude/settings.json")).uid).toBe(4321);
});

describe.skipIf(IS_WINDOWS)("in a clone whose links are text", () => {
  function linked() {
    const repo = inGit({
      "AGENTS.md": "Run the linter.\n",
      ".agents/skills/s/SKILL.md": "---\nname: s\ndescription: S\n---\nShip.\n",
      ".claude/settings.json": '{"model": "opus"}',
    });
    repo.link("CLAUDE.md", "AGENTS.md").link(".claude/skills", "../.agents/skills");
    return repo;
  }
  const asText = (repo) => repo.commit().clone("windows", "-c", "core.symlinks=false");
  const stubsIn = ({ diagnostics }) =>
    diagnostics.flatMap(({ code, file }) => (code === "LINK_AS_TEXT" ? file : [])).sort();

  test("apply and import follow the stubs, say what they are, and leave them as they are", async () => {
    const origin = linked();
    await origin.import();
    const repo = asText(origin);
    expect(stubsIn(await repo.switchTo())).toEqual([".claude/skills", "CLAUDE.md"]);
    expect([(await repo.import()).changes, await repo.passesCheck(), repo.git("status", "--porcelain")]).toEqual([
      [],
      true,
      "",
    ]);

    repo.append("xcaf/context/main/context.xcaf", "More.\n").write({ "xcaf/bare.xcaf": head("blueprint", "bare") });
    for (const blueprint of ["bare", undefined]) await repo.switchTo(blueprint, { switching: "files" });
    expect([repo.read("AGENTS.md"), repo.read("CLAUDE.md"), repo.read(".claude/skills")]).toEqual([
      "Run the linter.\nMore.\n",
      "AGENTS.md",
      "../.agents/skills",
    ]);
    expect(realFs.lstatSync(repo.at("CLAUDE.md")).isFile()).toBe(true);
  });

  test("a first import gives the sources that it gives with links", async () => {
    const origin = linked();
    const repo = asText(origin);
    expect(stubsIn(await repo.import())).toEqual([".claude/skills", "CLAUDE.md"]);
    await origin.import();
    const resources = (of) => ({ ...sourcesOf(of), "project.xcaf": "" });
    expect(resources(repo)).toEqual(resources(origin));
  });
});

test.each(["@AGENTS.md", "See AGENTS.md"])("a CLAUDE.md of only %j is no stub", async (text) => {
  const project = onDisk({ "CLAUDE.md": text, "AGENTS.md": "Hello\n" });
  expect((await importIn(project)).diagnostics).toEqual([]);
  expect(Object.values(sourcesOf(project)).join()).toContain(text);
});
