import { cpSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { inGit } from "../../../tests/support/git.js";
import { diskWithCoarseClock } from "./coarse-clock.js";
import { codes, head, IS_WINDOWS, inMemory, onDisk, projectOn, stages, watching, withBody } from "./helpers.js";

const CACHE = ".xcaffold/cache";

/** Runs a command with the cache, and says whether it had to load an adapter, as every compile does. */
async function cached(project, command, more) {
  let compiled = false;
  const watched = builtIns.map((builtIn) => ({
    ...builtIn,
    load() {
      compiled = true;
      return builtIn.load();
    },
  }));
  const result = await project[command]({ cacheVersion: "1", builtIns: watched, ...more });
  return { ...result, compiled };
}

/** Switches between the two stages until both switches are cached, and ends on `a`. */
async function warmedUp(project) {
  for (const blueprint of ["a", "b", "a", "b", "a"])
    expect((await cached(project, "apply", { blueprint })).ok).toBe(true);
  return project;
}

describe("what is answered from the cache", () => {
  const withKeys = (keys) => ({
    "project.xcaf": head("project", "p", `targets: [claude, codex]\ndefault-blueprint: base\n${keys}`),
  });
  test.each([
    ["three targets", stages("claude, cursor, copilot")],
    ["outputs that git ignores", { ...stages(), ...withKeys("gitignore: true") }],
    ["personal sources", { ...stages(), "xcaf.local/rules/mine.xcaf": withBody("rule", "mine", "Mine") }],
    [
      "a pack",
      { ...stages(), ...withKeys("packs: [{source: ./pack}]"), "pack/xcaf/p.xcaf": withBody("rule", "p", "P") },
    ],
    ["settings of the user's own", { ...stages(), ".claude/settings.json": '{ "theme": "dark" }\n' }],
  ])("a repeated switch, status and use, in a repository with %s", async (_, files) => {
    const repo = await warmedUp(inGit(files).commit());
    expect(await cached(repo, "apply", { blueprint: "b" })).toMatchObject({
      ok: true,
      files: "changed",
      compiled: false,
    });
    for (const [command, more] of [["status"], ["use", { blueprint: "a" }]]) {
      const first = await cached(repo, command, { env: repo.env, ...more });
      expect(first).toMatchObject({ ok: true, compiled: true });
      expect(await cached(repo, command, { env: repo.env, ...more })).toEqual({ ...first, compiled: false });
    }
    expect(repo.git("status", "--porcelain")).not.toContain(".xcaffold");
  });

  test("it outlasts new code, a touched source and a switch there and back", async () => {
    const project = await warmedUp(onDisk({ ...stages(), "src/main.js": "" }));
    await cached(project, "status");
    project.write({ "src/new.js": "", "notes.txt": "", "xcaf/rules/a.xcaf": project.read("xcaf/rules/a.xcaf") });
    for (const blueprint of ["b", "a"]) expect((await cached(project, "apply", { blueprint })).compiled).toBe(false);
    expect(await cached(project, "status")).toEqual({ ...(await project.status({ builtIns })), compiled: false });
  });

  test("a cached switch ends a default choice that was made since", async () => {
    const project = await warmedUp(inMemory(stages()));
    await project.use({ blueprint: "a" });
    expect((await cached(project, "apply", { blueprint: "b" })).compiled).toBe(false);
    expect((await project.status()).defaultChoice).toBeUndefined();
  });

  test("a switch warns the session that it does not reach, and no other", async () => {
    const project = await warmedUp(inMemory(stages()));
    const inSession = { env: { HOME: "/repos/home", CLAUDE_CODE_SESSION_ID: "unseen" } };
    const runs = [];
    for (const more of [inSession, inSession, {}]) {
      const { compiled, diagnostics } = await cached(project, "apply", { blueprint: "b", ...more });
      runs.push([compiled, codes(diagnostics).includes("RELAY_NOT_RUN")]);
      await cached(project, "apply", { blueprint: "a" });
    }
    expect(runs).toEqual([
      [true, true],
      [false, true],
      [true, false],
    ]);
  });

  test("a cached switch reads the files that it replaces or deletes, and no source", async () => {
    const { fs, tick } = diskWithCoarseClock();
    const project = projectOn(fs, "/repos/project", stages());
    for (const blueprint of ["a", "b", "a"]) {
      tick();
      await cached(project, "apply", { blueprint });
    }
    const read = [];
    const readFileSync = (path, options) => read.push(path) && fs.readFileSync(path, options);
    const { changes, compiled } = await cached(project, "apply", { blueprint: "b", fs: { ...fs, readFileSync } });
    const replaced = changes.filter(({ action }) => action !== "create").map(({ path }) => project.at(path));
    expect([compiled, replaced.length > 2]).toEqual([false, true]);
    expect(read).toEqual(expect.arrayContaining(replaced));
    expect(read.filter((path) => path.endsWith(".xcaf"))).toEqual([]);
  });

  test("an edit of a file that a switch replaces is seen even if the disk's times hide it", async () => {
    const { fs, tick } = diskWithCoarseClock();
    const project = projectOn(fs, "/repos/project", stages());
    const stats = new Map();
    const stuck = (path, options) => (path.endsWith("CLAUDE.md") && stats.get(path)) || fs.lstatSync(path, options);
    await cached(project, "apply", { blueprint: "a" });
    tick();
    await project.use({ reset: true });
    stats.set(project.at("CLAUDE.md"), fs.lstatSync(project.at("CLAUDE.md")));
    await cached(project, "apply", { blueprint: "b" });
    await cached(project, "apply", { blueprint: "a" });
    project.write({ "CLAUDE.md": "Context X\n" });
    const refused = await cached(project, "apply", { blueprint: "b", fs: { ...fs, lstatSync: stuck } });
    expect([codes(refused.diagnostics), project.read("CLAUDE.md")]).toEqual([["FILE_EDITED"], "Context X\n"]);
  });

  test("what git tracks is asked again", async () => {
    const repo = inGit({ ...stages(), "xcaf.local/rules/mine.xcaf": withBody("rule", "mine", "Mine") });
    await warmedUp(repo);
    repo.git("add", "-f", "xcaf.local/rules/mine.xcaf");
    expect(codes((await cached(repo, "apply", { blueprint: "b" })).diagnostics)).toContain("PERSONAL_TRACKED");
  });

  test("a cached switch that fails halfway says so, and the next apply finishes it", async () => {
    const [project, cold] = [await warmedUp(onDisk(stages())), onDisk(stages())];
    const fs = watching(project.fs, (name, _, to) => {
      if (name === "renameSync" && to.endsWith("CLAUDE.md")) throw Object.assign(new Error("Full"), { code: "ENOSPC" });
    });
    const failed = await cached(project, "apply", { blueprint: "b", fs });
    expect(failed).toMatchObject({ ok: false, files: "partly-changed", compiled: false });
    expect(await cached(project, "apply", { blueprint: "b" })).toMatchObject({ ok: true, compiled: true });
    await cold.switchTo("b");
    expect(project.outputs()).toEqual(cold.outputs());
  });

  test("a switch that someone is asked about is planned anew, and a no changes nothing", async () => {
    const project = await warmedUp(inMemory(stages()));
    const before = project.outputs();
    expect(await cached(project, "apply", { blueprint: "b", confirm: async () => false })).toMatchObject({
      declined: true,
    });
    expect(project.outputs()).toEqual(before);
  });
});

describe("what is not used", () => {
  test.each([
    ["under another version", { cacheVersion: "2" }],
    ["with no version", { cacheVersion: undefined }],
    ["with XCAF_NO_CACHE", { env: { HOME: "/repos/home", XCAF_NO_CACHE: "1" } }],
    ["with --force", { force: true }],
  ])("the cache %s", async (_, more) => {
    const project = await warmedUp(inMemory(stages()));
    expect(await cached(project, "apply", { blueprint: "b", ...more })).toMatchObject({ ok: true, compiled: true });
  });

  test("a cache that came with a copy of the checkout, even to the same path", async () => {
    const project = await warmedUp(onDisk(stages()));
    cpSync(project.root, project.at("../copy"), { recursive: true, preserveTimestamps: true });
    renameSync(project.root, project.at("../original"));
    renameSync(project.at("../copy"), project.root);
    expect(await cached(project, "apply", { blueprint: "b" })).toMatchObject({ ok: true, compiled: true });
  });

  test("the cache of the project above, for one inside it that has not been applied", async () => {
    const outer = await warmedUp(onDisk({ ...stages(), "inner/xcaf/rules/r.xcaf": withBody("rule", "r", "R") }));
    const cwd = outer.at("inner");
    outer.write({ "inner/project.xcaf": head("project", "inner", "targets: [claude]") });
    for (let run = 0; run < 2; run++)
      expect(await cached(outer, "status", { cwd })).toMatchObject({ project: "inner" });
    expect(outer.has("inner/.xcaffold")).toBe(false);
  });
});

describe("the cache's files", () => {
  test.each([
    ["a dry run", "apply", { blueprint: "b", dryRun: true }],
    ["a check", "apply", { check: true }],
    ["an apply with nothing to do", "apply", {}],
    ["a switch that is declined", "apply", { blueprint: "b", confirm: async () => false }],
    ["an apply that fails", "apply", { blueprint: "none" }],
    ["a call with no version", "status", { cacheVersion: undefined }],
  ])("%s leaves none", async (_, command, more) => {
    const project = onDisk(stages());
    await project.apply();
    const before = project.tree();
    await cached(project, command, more);
    expect(project.tree()).toEqual(before);
  });

  test("none is written where git would add it", async () => {
    const project = onDisk(stages());
    await project.apply();
    expect((await cached(project.write({ ".xcaffold/.gitignore": "*.json\n" }), "status")).ok).toBe(true);
    expect(project.has(CACHE)).toBe(false);
  });

  test.skipIf(IS_WINDOWS)("none is written through a link", async () => {
    const project = onDisk({ ...stages(), "../elsewhere/kept": "" });
    await project.apply();
    expect((await cached(project.link(CACHE, "../../elsewhere"), "status")).ok).toBe(true);
    expect(readdirSync(project.at("../elsewhere"))).toEqual(["kept"]);
  });

  test.each([
    ["a file in the folder's place", (project) => project.write({ [CACHE]: "" }).fs],
    ["a disk that cannot be written", ({ fs }) => watching(fs, () => fs.readFileSync("/no such file"))],
  ])("status works with %s", async (_, spoil) => {
    const project = onDisk(stages());
    await project.apply();
    expect(await cached(project, "status", { fs: spoil(project) })).toMatchObject({ ok: true, diagnostics: [] });
  });

  test.skipIf(IS_WINDOWS)("only their owner can read them, and `clean` removes them", async () => {
    const project = onDisk(stages());
    const before = project.tree();
    await warmedUp(project);
    const modes = readdirSync(project.at(CACHE)).map((name) => statSync(project.at(`${CACHE}/${name}`)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600]);
    await project.clean();
    expect(project.tree()).toEqual(before);
  });

  test("the oldest go once there are 64, and a file that is not xcaf's stays", async () => {
    const project = onDisk(stages());
    await project.apply();
    const old = Array.from({ length: 70 }, (_, index) => `${CACHE}/${`${index}`.padStart(32, "0")}`);
    project.write(Object.fromEntries([...old, `${CACHE}/notes`].map((path) => [path, ""])));
    for (const path of old) project.fs.utimesSync(project.at(path), 1, 1);
    await cached(project, "status");
    expect([readdirSync(project.at(CACHE)).length, project.has(`${CACHE}/notes`)]).toEqual([65, true]);
    expect((await cached(project, "status")).compiled).toBe(false);
    rmSync(project.at(CACHE), { recursive: true });
    expect(await cached(project, "status")).toMatchObject({ ok: true, compiled: true });
  });
});
