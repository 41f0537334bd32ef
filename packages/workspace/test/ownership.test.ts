import { createHash } from "node:crypto";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { agent, cloneOf, codes, DISKS, head, inMemory, onDisk, simple, stages, withBody } from "./helpers.js";

describe.each(DISKS)("%s", (_, make) => {
  test("a foreign file in the way stops everything, and names the ways out", async () => {
    const project = make({ ...stages(), "CLAUDE.md": "Mine" });
    const before = project.tree();
    expect(await project.apply({ blueprint: "a" })).toMatchObject({
      ok: false,
      files: "unchanged",
      diagnostics: [{ code: "FILE_FOREIGN", file: "CLAUDE.md", remedy: expect.stringMatching(/Import.*--force/) }],
    });
    expect(project.tree()).toEqual(before);
  });

  test.each(["CLAUDE.md", ".claude/rules/a.md", ".claude/agents/worker.md"])(
    "an edit to %s stops a switch, until it is forced",
    async (path) => {
      const project = make(stages());
      await project.switchTo("a");
      const before = project.write({ [path]: "Edited" }).tree();
      expect((await project.apply({ blueprint: "b" })).diagnostics).toMatchObject([
        { code: "FILE_EDITED", file: path },
      ]);
      expect(project.tree()).toEqual(before);

      const { backup } = await project.switchTo("b", { force: true });
      expect(project.read(`${relative(project.root, backup)}/${path}`)).toBe("Edited");
      expect(Object.values(project.outputs())).not.toContain("Edited");
    },
  );

  test("CRLF is not an edit, and a missing output is written again", async () => {
    const project = make(stages());
    await project.switchTo("a");
    project.write({ "CLAUDE.md": "Context a\r\n" }).remove(".claude/rules/a.md");
    expect((await project.switchTo("a")).changes).toMatchObject([{ action: "create", path: ".claude/rules/a.md" }]);
    await project.switchTo("b");
    expect(project.read("CLAUDE.md")).toBe("Context b\n");
  });

  test("a file that means the same is adopted, comes back after a switch, and outlives clean", async () => {
    const mine = {
      "CLAUDE.md": "\nContext a",
      ".claude/rules/a.md": "---\n---\nRule a\n\n",
      ".claude/agents/worker.md": "---\ndescription: 'About worker.'\nname: worker\n---\nYou are worker.",
    };
    const project = make({ ...stages(), ...mine });
    expect((await project.switchTo("a")).adopted).toEqual(Object.keys(mine).sort());
    expect(project.outputs()).toMatchObject(mine);

    await project.switchTo("b");
    expect([project.read("CLAUDE.md"), project.has(".claude/rules/a.md")]).toEqual(["Context b\n", false]);
    await project.switchTo("a");
    expect(project.outputs()).toMatchObject(mine);

    await project.switchTo("b");
    await project.clean();
    expect(project.tree()).toEqual({ ...stages(), ...mine });
  });

  test("hand-written files, keys and hook entries survive apply, switch and clean", async () => {
    const settings = `{
\t"theme":   "dark",
\t"permissions": { "allow": ["Bash(mine)", "Read"], "deny": [] },
\t"hooks": {
\t\t"Stop": [
\t\t\t{ "hooks": [{ "type": "command", "command": "mine" }] }
\t\t]
\t}
}`;
    const files = {
      ".claude/agents/mine.md": "Mine",
      ".claude/rules/mine.md": "Mine",
      ".claude/skills/a/notes.txt": "Mine",
      ".gitignore": "x",
    };
    const project = make({
      ...stages(),
      ...files,
      ".claude/settings.json": settings,
      ".mcp.json": '{"mcpServers":{"mine":{"command":"m"}}}\r\n',
    });
    project.fs.mkdirSync(project.at(".claude/hooks"));
    const before = project.tree();
    for (const [blueprint, stage] of [
      [undefined, "a"],
      ["a", "a"],
      ["b", "b"],
    ]) {
      await project.switchTo(blueprint);
      const { theme, permissions, hooks } = project.json(".claude/settings.json");
      expect([theme, permissions]).toEqual([
        "dark",
        { allow: expect.arrayContaining(["Bash(mine)", `Bash(${stage})`, "Read"]), deny: [] },
      ]);
      expect(permissions.allow).toHaveLength(3);
      expect(hooks.Stop[0].hooks[0].command).toBe("mine");
      expect(project.outputs()).toMatchObject(files);
    }
    expect(Object.keys(project.json(".mcp.json").mcpServers)).toEqual(["mine", "b"]);
    await project.clean();
    expect(project.tree()).toEqual(before);
  });

  test("clean leaves an edited file, and works with broken sources", async () => {
    const project = make(stages());
    await project.switchTo("a");
    project.write({ "CLAUDE.md": "Edited", "project.xcaf": "kind: [" });
    expect(await project.clean()).toMatchObject({ ok: true, diagnostics: [{ code: "FILE_KEPT", file: "CLAUDE.md" }] });
    expect(project.outputs()).toEqual({ "CLAUDE.md": "Edited" });
  });

  test("an asset may turn from a file into a folder and back", async () => {
    const project = make({ ...simple(), "xcaf/skills/s/skill.xcaf": head("skill", "s", "artifacts: [data]") });
    for (const path of ["data", "data/deep/x", "data"]) {
      project.write({ [`xcaf/skills/s/${path}`]: path });
      await project.switchTo();
      expect(project.read(`.claude/skills/s/${path}`)).toBe(path);
      project.remove("xcaf/skills/s/data");
    }
  });

  test.each([".claude", "CLAUDE.md/inside"])("the user's %s in the way is never forced aside", async (path) => {
    const project = make({ ...stages(), [path]: "Mine" });
    const before = project.tree();
    expect(codes((await project.apply({ blueprint: "a", force: true })).diagnostics)).toContain("PATH_BLOCKED");
    expect(project.tree()).toEqual(before);
  });
});

describe("shared files", () => {
  const settings = ".claude/settings.json";
  const edit = (project, change) =>
    project.write({ [settings]: JSON.stringify({ ...project.json(settings), ...change }) });

  test("drift is judged by value", async () => {
    const project = inMemory(stages());
    await project.switchTo("a");
    edit(project, { theme: "dark" });
    expect((await project.switchTo("a")).changes).toEqual([]);
    edit(project, { language: "edited" });
    expect((await project.apply({ blueprint: "b" })).diagnostics).toMatchObject([
      { code: "FILE_EDITED", message: expect.stringContaining('"language"') },
    ]);
    await project.switchTo("b", { force: true });
    expect(project.json(settings)).toMatchObject({ language: "b", theme: "dark" });
  });

  test.each(['{"language": "mine"}', '{"permissions": "all"}'])("the user's %s is in the way", async (text) => {
    const project = inMemory({ ...stages(), [settings]: text });
    expect(codes((await project.apply()).diagnostics)).toEqual(["FILE_FOREIGN"]);
    expect(project.outputs()).toEqual({ [settings]: text });
  });

  test("a key that was there first gets its value back", async () => {
    const project = inMemory({ ...stages(), [settings]: '{ "language": "a" }' });
    await project.switchTo("a");
    await project.switchTo("b");
    expect(project.json(settings).language).toBe("b");
    await project.clean();
    expect(project.outputs()).toEqual({ [settings]: '{ "language": "a" }' });
  });

  test("a file that xcaf made stays if the user has added to it", async () => {
    const project = inMemory(stages());
    await project.switchTo("a");
    edit(project, { theme: "dark" });
    await project.clean();
    expect(Object.keys(project.json(settings))).toEqual(["$schema", "theme"]);
  });

  test.each(['{\n  "a": 1\n  "b": 2\n}', "[]"])("%j cannot be parsed, and stops even a forced apply", async (text) => {
    const project = inMemory({ ...stages(), [settings]: text });
    expect((await project.apply({ force: true })).diagnostics).toMatchObject([
      { code: "SHARED_FILE_INVALID", file: settings, line: text === "[]" ? 1 : 3 },
    ]);
    expect(project.outputs()).toEqual({ [settings]: text });
  });

  test("a comment is kept, with a warning where the runtime would ignore the file for it", async () => {
    const project = inMemory({ ...stages(), [settings]: '{\n  // why\n  "a": 1\n}\n' });
    expect(codes((await project.switchTo("a")).diagnostics)).toEqual(["SHARED_FILE_NOT_STRICT"]);
    expect(project.read(settings)).toContain('// why\n  "a": 1,\n');
  });

  test("TOML keeps its comments and the user's tables", async () => {
    const toml = '# mine\nmodel = "x"  # why\n\n[servers.mine]\ncommand = "m"\n';
    const project = inMemory({ ...stages("beta"), ".beta/config.toml": toml });
    await project.switchTo("a");
    await project.switchTo("b");
    expect(project.read(".beta/config.toml")).toBe(`${toml}\n[servers.b]\ncommand = "serve-b"\n`);
    await project.clean();
    expect(project.outputs()).toEqual({ ".beta/config.toml": toml });
  });

  test("a pass-through file takes the place of claims, and gives it back", async () => {
    const project = inMemory({ ...simple(), "xcaf/s.xcaf": head("settings", "s", "language: a") });
    await project.switchTo();
    const claimed = project.outputs();
    await project.write({ "xcaf/provider/claude/settings.json": '{"raw":1}' }).switchTo();
    expect(project.read(settings)).toBe('{"raw":1}');
    project.remove("xcaf/provider");
    await project.switchTo();
    expect(project.outputs()).toEqual(claimed);
  });
});

describe("xcaf.sum", () => {
  test("lets a fresh clone edit a source and apply", async () => {
    const origin = inMemory({
      ...simple(),
      "xcaf/rules/r.xcaf": withBody("rule", "r", "R"),
      "xcaf/s.xcaf": head("settings", "s", "language: a"),
    });
    await origin.switchTo();
    const clone = cloneOf(origin);
    expect(await clone.apply({ check: true })).toMatchObject({ ok: true });
    clone.write(simple("Changed"));
    for (const path of ["xcaf/rules/r.xcaf", "xcaf/s.xcaf"]) clone.remove(path);
    await clone.switchTo();
    expect(clone.outputs()).toEqual({ "CLAUDE.md": "Changed\n" });
  });

  test("is left alone by a switch, checked by --check, and the same after any history", async () => {
    const project = inMemory(stages());
    await project.switchTo("b");
    expect(project.has("xcaf.sum")).toBe(false);
    await project.switchTo();
    const baseline = project.read("xcaf.sum");
    await project.switchTo("b");
    expect([project.read("xcaf.sum"), (await project.apply({ check: true })).ok]).toEqual([baseline, false]);

    const fresh = inMemory(stages());
    await fresh.switchTo();
    expect(fresh.read("xcaf.sum")).toBe(baseline);
    expect(baseline).not.toMatch(/\d{4}-\d\d-\d\dT|Bash\(a\)/);
    fresh.remove("xcaf.sum");
    expect((await fresh.apply({ check: true })).diagnostics).toMatchObject([{ code: "OUT_OF_DATE", file: "xcaf.sum" }]);
  });

  test("a checkout of the baseline over a switch is no edit", async () => {
    const project = inMemory(stages());
    await project.switchTo();
    const baseline = project.outputs();
    await project.switchTo("b");
    await project.write(baseline).switchTo();
    expect(project.outputs()).toEqual(baseline);
  });

  test("a file that the user writes where the baseline has one, while it is switched away, is the user's", async () => {
    const project = inMemory({ ...simple(), "xcaf/b.xcaf": head("blueprint", "bare") });
    await project.switchTo();
    await project.switchTo("bare");
    await project.write({ "CLAUDE.md": "Mine" }).switchTo("bare");
    await project.clean();
    expect(project.outputs()).toEqual({ "CLAUDE.md": "Mine" });
  });

  test("carries adoption to a clone", async () => {
    const origin = inMemory({ ...simple(), "CLAUDE.md": "Hello" });
    await origin.switchTo();
    const clone = cloneOf(origin);
    expect(await clone.apply({ check: true })).toMatchObject({ ok: true });
    await clone.clean();
    expect(clone.outputs()).toEqual({ "CLAUDE.md": "Hello" });
  });

  const hashOf = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;
  const sumWith = (path) =>
    JSON.stringify({
      version: 1,
      targets: {},
      sharedFiles: {},
      files: { [path]: { targets: ["claude"], surface: "rule", rendered: hashOf("x") } },
    });

  test.each([
    ["{ cut off", "RECORD_UNREADABLE"],
    ['{"version": 3}', "RECORD_TOO_NEW"],
    [sumWith("../outside"), "RECORD_UNREADABLE"],
    [sumWith(".git/HEAD"), "RECORD_UNREADABLE"],
  ])("%s stops the apply", async (text, code) => {
    const project = inMemory({ ...simple(), "xcaf.sum": text });
    expect([codes((await project.apply()).diagnostics), project.read("xcaf.sum")]).toEqual([[code], text]);
  });

  test("what xcaffold's state lists is xcaf's to replace", async () => {
    const old = {
      "CLAUDE.md": "Old",
      ".claude/mcp.json": "{}",
      ".claude/settings.json": '{"language":"old","stale":true}',
    };
    const artifacts = Object.entries(old).map(([path, text]) => ({
      path: path === "CLAUDE.md" ? `root:${path}` : path.slice(8),
      hash: hashOf(text),
    }));
    const state = {
      ".xcaffold/project.xcaf.state": JSON.stringify({ version: 1, targets: { claude: { artifacts } } }),
    };
    const project = onDisk({ ...simple(), ...old, ...state, "xcaf/s.xcaf": head("settings", "s", "language: new") });
    await project.switchTo();
    expect(Object.keys(project.outputs()).sort()).toEqual([".claude/settings.json", "CLAUDE.md"]);
    expect(project.json(".claude/settings.json")).toEqual({ $schema: expect.any(String), language: "new" });
  });
});

test("memory that its agent has edited blocks nothing, and is never replaced or removed", async () => {
  const sources = {
    "xcaf/agents/m/agent.xcaf": agent("m"),
    "xcaf/agents/m/memory/a.md": "Seed",
    "xcaf/b.xcaf": head("blueprint", "bare"),
  };
  const project = inMemory({ ...simple(), ...sources });
  const index = ".claude/agent-memory/m/MEMORY.md";
  await project.switchTo();
  project.write({ [index]: "Learnt" });
  expect((await project.status()).ok).toBe(true);
  await project.write({ "xcaf/agents/m/memory/b.md": "More" }).switchTo();
  await project.switchTo("bare");
  await project.switchTo();
  await project.clean();
  expect(project.outputs()).toEqual({ [index]: "Learnt" });
});
