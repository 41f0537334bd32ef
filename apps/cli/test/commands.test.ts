import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agent, head, onDisk, repository, simple, stages, withBody, xcaf } from "../../../tests/support/cli.js";

const linesOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("bad input exits 1, with no stack trace and not one byte changed", () => {
  test.each([
    ["apply", { "xcaf/rules/x.xcaf": "kind: rule\n  oops: [" }, /xcaf\/rules\/x\.xcaf:1:\d+: error YAML_SYNTAX/],
    [
      "validate",
      { "xcaf/agents/x.xcaf": agent("x", "modle: fast") },
      /x\.xcaf:6:1: .*\n {2}6 \| modle: fast\n {4}\| \^\n {2}Did you mean "model"\?/,
    ],
    ["list", { "project.xcaf": head("project", "p", "targest: [claude]") }, /Did you mean "targets"/],
    ["status", { "xcaf/x.xcaf": head("blueprint", "x", "extends: x") }, /Circular reference: x -> x/],
    ["apply --blueprint bsae", {}, /Did you mean "base"/],
    ["apply --target cluade", {}, /Did you mean "claude"/],
    ["apply --blueprint=", {}, /empty/],
    ["apply --switching sideways", {}, /relay, isolated, files/],
    ["apply --output-dir project.xcaf", {}, /not a folder/],
    ["apply --config nowhere", {}, /nowhere does not exist/],
    ["aply", {}, /Did you mean apply/],
  ])("%s with %j", async (line, files, message) => {
    const project = onDisk({ ...stages(), ...files });
    const before = project.tree();
    const [text, json] = await Promise.all([xcaf(project, line), xcaf(project, `${line} --json`)]);
    expect(text).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(text.stderr).toContain("No file was changed.");
    expect(text.stderr).not.toMatch(/^\s+at /m);
    expect([json.code, json.stderr, JSON.parse(json.stdout)]).toMatchObject([
      1,
      "",
      { ok: false, diagnostics: [{ severity: "error" }] },
    ]);
    expect(project.tree()).toEqual(before);
  });

  test("a manifest cannot send control codes to the terminal", async () => {
    const { stderr } = await xcaf(onDisk({ ...simple(), "x.xcaf": "kind: \u001b[2Jrule\n" }), "validate");
    expect([stderr.includes("x.xcaf"), stderr.includes("\u001b")]).toEqual([true, false]);
  });
});

describe("apply", () => {
  test("says once that it installs the relay, and git ignores its records", async () => {
    const project = onDisk(stages());
    execFileSync("git", ["init", "-q"], { cwd: project.root });
    expect((await xcaf(project, "apply")).stdout).toContain("Installed the relay");
    expect((await xcaf(project, "apply --blueprint=a --target=claude --target claude")).stdout).not.toContain(
      "Installed",
    );
    const untracked = execFileSync("git", ["status", "--porcelain"], { cwd: project.root, encoding: "utf8" });
    expect([untracked.includes("xcaf.sum"), untracked.includes(".xcaffold")]).toEqual([true, false]);
  });

  test("--dry-run shows a full diff, deletions included, and writes nothing", async () => {
    const project = onDisk(stages());
    await xcaf(project, "apply --blueprint a");
    const before = project.tree();
    const { code, stdout } = await xcaf(project, "apply --blueprint b --dry-run");
    expect(stdout).toContain("--- a/.claude/rules/a.md\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-Rule a\n");
    expect(stdout).toContain("--- a/CLAUDE.md\n+++ b/CLAUDE.md\n@@ -1,1 +1,1 @@\n-Context a\n+Context b\n");
    expect([code, project.tree()]).toEqual([0, before]);
  });

  test("--check passes only when nothing would change", async () => {
    const project = onDisk(simple());
    expect((await xcaf(project, "apply --check")).code).toBe(1);
    expect(project.tree()).toEqual(simple());
    await xcaf(project, "apply");
    expect((await xcaf(project, "apply --check")).code).toBe(0);
    expect(await xcaf(project.write(simple("Other")), "apply --check")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("CLAUDE.md is out of date"),
    });
  });

  test("--force says where the backup is", async () => {
    const project = onDisk({ ...simple(), "CLAUDE.md": "Mine" });
    const [, folder] = /backup .* is in (.*)/.exec((await xcaf(project, "apply --force")).stdout);
    expect(project.fs.readFileSync(`${folder}/CLAUDE.md`, "utf8")).toBe("Mine");
  });

  test("--json prints an event for each target, then a summary", async () => {
    const project = onDisk(simple());
    expect(linesOf(await xcaf(project, "apply --json"))).toMatchObject([
      {
        event: "provider",
        provider: "claude",
        displayLabel: "Claude Code",
        fileCount: 1,
        outputDir: project.at(".claude"),
      },
      {
        event: "summary",
        ok: true,
        totalProviders: 1,
        totalFiles: 1,
        changes: [{ action: "create", path: "CLAUDE.md" }],
      },
    ]);
  });

  const preload = "process.stdin.isTTY = process.stdout.isTTY = true;";
  test.each([
    ["apply", "n\n", false],
    ["apply", "", false],
    ["apply", "y\n", true],
    ["apply -y", "n\n", true],
  ])("on a terminal, %s answered with %j", async (line, input, writes) => {
    const project = onDisk(simple());
    const { code, stdout } = await xcaf(project, line, { preload, input });
    expect([code, stdout.includes("[Y/n]"), project.has("CLAUDE.md"), project.has(".xcaffold")]).toEqual([
      0,
      line === "apply",
      writes,
      writes,
    ]);
  });
});

test("status exits 1 on drift, with and without --json", async () => {
  const project = onDisk(stages());
  expect(await xcaf(project, "status")).toMatchObject({ code: 0, stdout: "Nothing has been applied yet.\n" });
  expect((await xcaf(project, "status --target claude")).code).toBe(1);
  await xcaf(project, "apply --blueprint a");
  expect(await xcaf(project, "status --all")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/blueprint a,[\s\S]*ok +CLAUDE\.md/),
  });
  project.write({ "CLAUDE.md": "Edited", "xcaf/rules/a.xcaf": withBody("rule", "a", "New") });
  expect(await xcaf(project, "status")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/edited +CLAUDE\.md\n +to update \.claude\/rules\/a\.md/),
  });
  const json = await xcaf(project, "status --json");
  expect([json.code, JSON.parse(json.stdout)]).toMatchObject([
    1,
    { project: "my project", blueprint: "a", providers: [{ name: "claude", driftCount: 1 }], sources: { changed: 1 } },
  ]);
});

test("list filters by kind, by part of a name and by blueprint", async () => {
  const project = onDisk(stages());
  const listed = async (flags) => JSON.parse((await xcaf(project, `list --json ${flags}`)).stdout);
  expect(await listed("--agent=ork")).toEqual([
    { kind: "agent", name: "worker", target: "claude", source: "xcaf/agents/worker.xcaf" },
  ]);
  expect((await listed("--blueprint b --rule --setting")).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "rule b",
    "setting b",
  ]);
  expect((await xcaf(project, "list --blueprint")).stdout).toMatch(
    /^blueprint \(3\)\n {2}a .*\n {2}b .*\n {2}base .*\n$/,
  );
});

test("clean --dry-run shows what clean then does", async () => {
  const project = onDisk(stages());
  await xcaf(project, "apply");
  const planned = JSON.parse((await xcaf(project, "clean --dry-run --json")).stdout).changes.map(({ path }) => path);
  expect(planned).toEqual(Object.keys(project.outputs()).sort());
  await xcaf(project, "clean");
  expect(project.tree()).toEqual(stages());
});

test("the README's example shows a switch, and leaves the home folder alone", () => {
  const home = onDisk({});
  const options = { cwd: repository, env: { ...process.env, HOME: home.root, NO_COLOR: "1" }, encoding: "utf8" };
  const shown = execFileSync(process.execPath, ["examples/two-layer/demo.mjs"], options);
  expect(home.tree()).toEqual({});
  expect(shown).toMatch(
    /spawns reviewer[\s\S]*We are reviewing[\s\S]*spawns backend-worker[\s\S]*Run `node --test`[\s\S]*Up to date/,
  );
  const read = (path) => readFileSync(join(repository, path), "utf8");
  const [, manifest, printed] = /^```yaml\n(.*?)^```.*?^```text\n(.*?)^```/ms.exec(read("README.md"));
  expect([read("examples/two-layer/xcaf/blueprints.xcaf"), shown]).toEqual(
    [manifest, printed].map((text) => expect.stringContaining(text)),
  );
});

test("boundary works outside a project, and says when another version is installed", async () => {
  const folder = onDisk({}).command("claude", "9.9.9");
  const { code, stdout } = await xcaf(folder, "boundary --target claude,cursor", { env: { PATH: folder.root } });
  expect(code).toBe(0);
  expect(stdout).toMatch(/context +old +old +old +old +both/);
  expect(stdout).toMatch(/spawn +yes[\s\S]*a subagent also gets the new context, rule\./);
  expect(stdout).toContain("9.9.9 is installed, which is not the version measured");
  expect(stdout).toMatch(/Cursor: not measured[\s\S]*\[1\] documented at https/);
});
