import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agent, codes, DISKS, documents, head, inMemory, simple, stages, watching, withBody } from "./helpers.js";

const failure = (code) => Object.assign(new Error(code), { code });

test("A, then B, then A gives A's bytes", async () => {
  const pool = ["p", "q", "r"];
  const some = fc.shuffledSubarray(pool);
  const stage = fc.record({
    agents: some,
    rules: some,
    contexts: some,
    skills: some,
    mcp: some,
    allow: some,
    keys: fc.subarray(["model", "language"]),
    events: fc.shuffledSubarray(["Stop", "PreToolUse"]),
  });
  const manifests = (name, { allow, keys, events, ...lists }) =>
    documents(
      head(
        "blueprint",
        name,
        [
          `settings: ${name}\nhooks: ${name}`,
          ...Object.entries(lists).map(([key, names]) => `${key}: [${names}]`),
        ].join("\n"),
      ),
      head(
        "settings",
        name,
        [
          `permissions: {allow: [${allow.map((entry) => `Bash(${entry})`)}]}`,
          ...keys.map((key) => `${key}: ${name}`),
        ].join("\n"),
      ),
      head("hooks", name, `events: {${events.map((event) => `${event}: [{hooks: [{command: ${name}}]}]`)}}`),
    );
  const resources = pool.flatMap((name) => [
    [`xcaf/agents/${name}.xcaf`, agent(name, `rules: [${name}]`)],
    [`xcaf/mcp/${name}.xcaf`, head("mcp", name, "command: x")],
    ...["rule", "skill", "context"].map((kind) => [
      `xcaf/${kind}s/${name}.xcaf`,
      withBody(kind, name, `${kind} ${name}`),
    ]),
  ]);
  const mine = fc.constantFrom({}, { ".claude/settings.json": '{\n    "permissions": {"allow": ["Read"]}\n}' });
  await fc.assert(
    fc.asyncProperty(
      stage,
      stage,
      mine,
      fc.constantFrom("relay", "isolated", "files"),
      async (a, b, files, switching) => {
        const project = inMemory({
          "project.xcaf": head("project", "p", `targets: [claude, alpha, beta]\nswitching: ${switching}`),
          ...Object.fromEntries(resources),
          ...files,
          "xcaf/a.xcaf": manifests("a", a),
          "xcaf/b.xcaf": manifests("b", b),
        });
        const untouched = project.tree();
        await project.switchTo("a");
        const first = project.outputs();
        await project.switchTo("b");
        await project.switchTo("a");
        expect(project.outputs()).toEqual(first);
        await project.clean();
        expect(project.tree()).toEqual(untouched);
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});

describe.each(DISKS)("%s", (_, make) => {
  test("a second apply touches nothing, not even the lock", async () => {
    const project = make(stages());
    await project.switchTo("a");
    const calls = [];
    await project.switchTo("a", { fs: watching(project.fs, (name) => calls.push(name)) });
    expect(calls).toEqual([]);
  });

  test("a switch leaves unchanged files and their folders alone, replaces by rename and deletes last", async () => {
    const project = make(stages());
    await project.switchTo("a");
    const calls = [];
    const fs = watching(project.fs, (name, ...args) => calls.push([name, name === "renameSync" ? args[1] : args[0]]));
    await project.switchTo("b", { fs });
    const outputs = calls.filter(([, path]) => !path.includes(".xcaffold"));
    const methods = outputs.map(([name]) => name);
    expect(outputs.filter(([, path]) => /agents|hooks/.test(path))).toEqual([]);
    expect(outputs.filter(([name, path]) => name === "writeFileSync" && !path.endsWith(".xcaf-tmp"))).toEqual([]);
    expect(methods.indexOf("unlinkSync")).toBeGreaterThan(methods.lastIndexOf("renameSync"));
  });
});

describe("a failing disk", () => {
  async function failing(fsOf) {
    const project = inMemory(stages());
    await project.switchTo("a");
    const before = project.tree();
    return { project, before, result: await project.apply({ blueprint: "b", fs: fsOf(project.fs) }) };
  }

  test("a read-only folder is found before anything is written", async () => {
    const accessSync = (path) => {
      if (path.endsWith("rules")) throw failure("EROFS");
    };
    const { project, before, result } = await failing((fs) => ({ ...fs, accessSync }));
    expect([result.ok, result.files, project.tree()]).toEqual([false, "unchanged", before]);
  });

  test("a full disk leaves all as it was", async () => {
    const { project, before, result } = await failing((fs) =>
      watching(fs, (name, path) => {
        if (name === "writeFileSync" && path.includes("skills/b")) throw failure("ENOSPC");
      }),
    );
    expect([codes(result.diagnostics), result.files, project.tree()]).toEqual([["IO_FAILED"], "unchanged", before]);
  });

  test("a failure in mid-commit says so, and so does status, until the next apply", async () => {
    const { project, result } = await failing((fs) =>
      watching(fs, (name, _, to) => {
        if (name === "renameSync" && to.endsWith("CLAUDE.md")) throw failure("EIO");
      }),
    );
    expect(result.files).toBe("partly-changed");
    expect(codes((await project.status()).diagnostics)).toContain("INTERRUPTED");
    await project.switchTo();
    expect((await project.status()).ok).toBe(true);
  });

  test.each([
    ["renameSync", "EPERM", 2, "changed"],
    ["unlinkSync", "EBUSY", 2, "changed"],
    ["renameSync", "EPERM", Infinity, "partly-changed"],
  ])("a file in use is waited for: %s gives %s %d times", async (call, code, times, files) => {
    let left = times;
    const { result } = await failing((fs) =>
      watching(fs, (name, path) => {
        if (name === call && path.includes("rules") && left-- > 0) throw failure(code);
      }),
    );
    expect([result.files, left > 0]).toEqual([files, times === Infinity]);
  });

  test("any two crashes in a row lose nothing", async () => {
    const files = { ...stages(), "CLAUDE.md": "Context a", ".claude/settings.json": '{ "language": "a", "mine": 1 }' };
    const crashingAt = (fs, step) => {
      let left = step;
      // A dead process leaves its lock behind too, but this one's id would keep it alive.
      return watching(fs, (_, path) => {
        if (!/[\\/]lock\./.test(path) && left-- <= 0) throw failure("EIO");
      });
    };
    const reference = inMemory(files);
    await reference.switchTo("a");
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.constantFrom("a", "b", "base"), fc.nat(45)), { minLength: 2, maxLength: 2 }),
        async (crashes) => {
          const project = inMemory(files);
          await project.switchTo("a");
          for (const [blueprint, step] of crashes) await project.apply({ blueprint, fs: crashingAt(project.fs, step) });
          await project.switchTo("a");
          expect(project.outputs()).toEqual(reference.outputs());
          await project.clean();
          expect(project.outputs()).toEqual(inMemory(files).outputs());
        },
      ),
      { seed: 4, numRuns: 150 },
    );
  });
});

describe("asking first", () => {
  test('"no" changes nothing', async () => {
    const project = inMemory(stages());
    expect(await project.apply({ confirm: async () => false })).toMatchObject({
      ok: true,
      declined: true,
      files: "unchanged",
    });
    expect(project.tree()).toEqual(stages());
  });

  test("a file that appears while the question is open is not overwritten", async () => {
    const project = inMemory(simple());
    const result = await project.apply({
      force: true,
      confirm: async () => Boolean(project.write({ "CLAUDE.md": "Mine" })),
    });
    expect([codes(result.diagnostics), project.read("CLAUDE.md")]).toEqual([["CHANGED_MEANWHILE"], "Mine"]);
  });
});

test("deleting the applied blueprint and its text breaks neither status nor the next apply", async () => {
  const task = {
    "xcaf/task.xcaf": head("blueprint", "task", "extends: base\ncontexts: [task]"),
    "xcaf/context/task.xcaf": withBody("context", "task", "T"),
  };
  const project = inMemory({ ...stages(), ...task });
  await project.switchTo("task");
  for (const path of Object.keys(task)) project.remove(path);
  expect(await project.status()).toMatchObject({
    ok: true,
    targets: [{ blueprint: "task" }],
    diagnostics: [{ code: "BLUEPRINT_GONE" }],
  });
  project.write({ "CLAUDE.md": "Edited" });
  expect((await project.status()).targets[0].drift).toEqual([{ kind: "edited", path: "CLAUDE.md" }]);
  await project.write({ "CLAUDE.md": "T\n" }).switchTo();
  expect(project.has("CLAUDE.md")).toBe(false);
});

describe("several targets", () => {
  const blueprintsOf = async (project) =>
    Object.fromEntries((await project.status()).targets.map(({ id, blueprint }) => [id, blueprint]));

  test("--target takes along an applied target that shares files with it, and no other", async () => {
    const project = inMemory(stages("alpha, beta, loner"));
    await project.switchTo("a");
    const { targets } = await project.switchTo("b", { targets: ["beta"] });
    expect(targets).toMatchObject([
      { id: "alpha", joined: true },
      { id: "beta", joined: false },
    ]);
    expect(await blueprintsOf(project)).toEqual({ alpha: "b", beta: "b", loner: "a" });
    expect([project.read(".loner/all.md"), (await project.status()).ok]).toEqual(["Context a\n\nRule a\n", true]);
  });

  test("a target gets the files that it relies on, though their own target is not applied", async () => {
    const project = inMemory(stages("alpha, beta"));
    await project.switchTo("a", { targets: ["alpha"] });
    expect([project.read("BETA.md"), project.has(".beta")]).toEqual(["Context a\n\nRule a\n", false]);
  });

  test("cleaning one target keeps what another still needs", async () => {
    const project = inMemory(stages("alpha, beta"));
    await project.switchTo("a");
    await project.clean({ targets: ["beta"] });
    expect([project.has("BETA.md"), project.has(".beta")]).toEqual([true, false]);
    await project.clean();
    expect(project.outputs()).toEqual({});
  });

  test("a plain apply removes a target that left the list, but not one that was never on it", async () => {
    const project = inMemory(stages("claude, loner"));
    await project.switchTo();
    await project.switchTo(undefined, { targets: ["beta"] });
    await project.write(stages("claude")).switchTo();
    expect([project.has(".loner"), project.has(".beta"), Object.keys(project.json("xcaf.sum").targets)]).toEqual([
      false,
      true,
      ["claude"],
    ]);
  });

  test("a blueprint inherits its targets", async () => {
    const more = documents(
      head("blueprint", "parent", "targets: [loner]"),
      head("blueprint", "child", "extends: parent\nrules: [a]"),
    );
    const project = inMemory({ ...stages(), "xcaf/more.xcaf": more });
    await project.switchTo("child");
    expect(project.outputs()).toEqual({ ".loner/all.md": "Rule a\n" });
  });
});
