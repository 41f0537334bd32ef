import { describe, expect, test } from "vitest";
import { agent, cloneOf, head, inMemory, watching, withBody } from "./helpers.js";

const RECORD = ".xcaffold/seen-warnings.json";

/** The fake targets have no colours. */
const colored = (name, keys = "") => ({ [`xcaf/${name}.xcaf`]: agent(name, `${keys}\ncolor: red`) });
const manifest = (keys = "", targets = "loner") => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]\n${keys}`),
});
const twoStages = () => ({
  ...manifest("default-blueprint: one"),
  ...colored("a"),
  ...colored("b"),
  ...colored("both"),
  "xcaf/one.xcaf": head("blueprint", "one", "agents: [a, both]"),
  "xcaf/two.xcaf": head("blueprint", "two", "agents: [b, both]"),
});

/** The file of each new warning. */
async function newIn(project, options) {
  const { diagnostics } = await project.apply({ showsWarnings: true, ...options });
  const shown = diagnostics.filter(({ severity, seen, accepted }) => severity === "warning" && !seen && !accepted);
  return shown.map(({ file, code }) => file?.replace(/^xcaf\/|\.xcaf$/g, "") ?? code);
}

describe("a warning is new", () => {
  test("once in each clone", async () => {
    const project = inMemory({ ...manifest(), ...colored("a") });
    expect([await newIn(project), await newIn(project)]).toEqual([["a"], []]);
    const clone = cloneOf(project);
    expect([await newIn(clone), await newIn(clone)]).toEqual([["a"], []]);
  });

  test("once, whatever the switches", async () => {
    const project = inMemory(twoStages());
    const shown = [];
    for (const blueprint of [undefined, "two", undefined, "two", "one"])
      shown.push(await newIn(project, { blueprint }));
    expect(shown).toEqual([["a", "both"], ["b"], [], [], []]);
  });

  test("once for each target, when they are applied apart", async () => {
    const project = inMemory({ ...manifest("", "loner, beta"), ...colored("a") });
    const shown = [];
    for (const targets of [["loner"], ["beta"], ["loner"], undefined]) shown.push(await newIn(project, { targets }));
    expect(shown).toEqual([["a"], ["a"], [], []]);
  });

  test("again when it comes back, though another blueprint had it too", async () => {
    const project = inMemory(twoStages());
    for (const blueprint of ["two", "one"]) await newIn(project, { blueprint });
    expect(await newIn(project.write({ "xcaf/both.xcaf": agent("both") }))).toEqual([]);
    expect(await newIn(project.write(colored("both")))).toEqual(["both"]);
  });

  test("again when it is no longer accepted, and after a clean", async () => {
    const project = inMemory({ ...manifest("accept: [FIELD_UNSUPPORTED]"), ...colored("a") });
    expect([await newIn(project), await newIn(project.write(manifest()))]).toEqual([[], ["a"]]);
    await project.clean();
    expect([project.has(RECORD), await newIn(project)]).toEqual([false, ["a"]]);
  });

  test.each([
    ["a dry run", { dryRun: true }],
    ["a check", { check: true }],
    ["a no", { confirm: async () => false }],
    ["an apply whose caller shows nothing", { showsWarnings: undefined }],
  ])("still after %s", async (_, options) => {
    const project = inMemory({ ...manifest(), ...colored("a") });
    await newIn(project);
    const before = project.write(colored("b")).read(RECORD);
    expect([await newIn(project, options), project.read(RECORD)]).toEqual([["b"], before]);
    expect(await newIn(project)).toEqual(["b"]);
  });

  test("still after an apply that failed", async () => {
    const project = inMemory({ ...manifest(), ...colored("a"), ".loner/agents/a.md": "Mine." });
    expect([await newIn(project), project.has(".xcaffold")]).toEqual([["a"], false]);
    expect(await newIn(project, { force: true })).toEqual(["a"]);
  });

  test("for a rule that is added to those that are not enforced", async () => {
    const denying = (rules) => ({ "xcaf/s.xcaf": head("settings", "default", `permissions: {deny: [${rules}]}`) });
    const project = inMemory({ ...manifest(), ...denying("Bash(kill 1)") });
    await newIn(project);
    const { diagnostics } = await project.write(denying("Bash(kill 2), Bash(kill 1)")).apply();
    expect(diagnostics.filter(({ seen }) => !seen)).toMatchObject([{ message: expect.stringContaining("kill 2") }]);
  });

  test("beside others with the same words", async () => {
    const header = (name) => withBody("rule", name, "---\nname: x\n---\nText.");
    const project = inMemory({ ...manifest(), "xcaf/a.xcaf": header("a") });
    await newIn(project);
    expect(await newIn(project.write({ "xcaf/b.xcaf": header("b") }))).toEqual(["b"]);
  });
});

test("a warning is not new when its line moves, or a size in it changes", async () => {
  const long = (bytes) => ({ "xcaf/c.xcaf": withBody("context", "c", "x".repeat(bytes)) });
  const project = inMemory({ ...manifest("", "beta"), ...colored("a"), ...long(6000) });
  expect(await newIn(project)).toEqual(["a", "c"]);
  expect(await newIn(project.write({ ...colored("a", "# A comment.\n\n"), ...long(7000) }))).toEqual([]);
});

describe("the record", () => {
  test("has a version and no text, and an apply with nothing new writes nothing", async () => {
    const project = inMemory({ ...manifest(), ...colored("a") });
    await newIn(project);
    expect(project.json(RECORD)).toEqual({
      version: 1,
      shown: [{ target: "loner", hashes: [expect.stringMatching(/^[0-9a-f]{12}$/)] }],
    });
    const writes = [];
    await newIn(project, { fs: watching(project.fs, (name) => writes.push(name)) });
    expect(writes).toEqual([]);
  });

  test("lies with the outputs", async () => {
    const project = inMemory({ ...manifest(), ...colored("a") });
    const options = { outputDir: "../out" };
    expect([await newIn(project, options), await newIn(project, options)]).toEqual([["a"], []]);
    expect(project.has(".xcaffold")).toBe(false);
  });

  test.each([
    ["is not JSON", (project) => project.write({ [RECORD]: "<<<<<<<" }), []],
    ["has another shape", (project) => project.write({ [RECORD]: '{"version": 1, "shown": 7}' }), []],
    ["is from a newer xcaf", (project) => project.write({ [RECORD]: '{"version": 2}' }), ["a"]],
    ["is a folder", (project) => project.write({ [`${RECORD}/file`]: "" }), ["a"]],
    ["is a link to a file of the user's", (project) => project.link(RECORD, "../notes.md"), ["a"]],
  ])("fails no apply if it %s", async (_, damage, secondTime) => {
    const project = damage(inMemory({ ...manifest(), ...colored("a"), "notes.md": "Mine." }));
    expect(await project.apply({ showsWarnings: true })).toMatchObject({ ok: true });
    expect([await newIn(project), project.read("notes.md")]).toEqual([secondTime, "Mine."]);
  });

  test("fails no apply if it cannot be written", async () => {
    const project = inMemory({ ...manifest(), ...colored("a") });
    await project.apply();
    const fs = watching(project.fs, () => {
      throw Object.assign(new Error("read-only"), { code: "EROFS" });
    });
    expect(await project.apply({ showsWarnings: true, fs })).toMatchObject({ ok: true });
  });
});
