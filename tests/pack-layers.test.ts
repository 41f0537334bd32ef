import { compile, loadProject } from "@xcaf/core";
import { explain, graph } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../apps/cli/src/reports/graph-formats.js";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { alpha } from "../packages/core/test/helpers.js";
import { agent, documents, head, withBody } from "./support/cli.js";
import { withCode, withPacks } from "./support/packs.js";

const rule = (name, body = `Rule ${name}.`, keys = "") => ({
  [`xcaf/rules/${name}.xcaf`]: withBody("rule", name, body, keys),
});
const context = (name, body, keys = "") => ({ [`xcaf/context/${name}.xcaf`]: withBody("context", name, body, keys) });
const skill = (name, body = `Skill ${name}.`, keys = "") => ({
  [`xcaf/skills/${name}/skill.xcaf`]: withBody("skill", name, body, `description: About ${name}.\n${keys}`),
});
const hooks = (name, command) => head("hooks", name, `events: {Stop: [{hooks: [{command: ${command}}]}]}`);
const team = { ...rule("go/style"), ...rule("go/legacy"), ...rule("docs"), ...skill("triage") };
const namesIn = async (project, blueprint) =>
  (await project.list({ blueprint })).resources.flatMap(({ kind, name }) => (kind === "blueprint" ? [] : name));

describe("only", () => {
  test.each([
    [undefined, ["docs", "go/legacy", "go/style", "triage"]],
    [
      ["skill:triage", "rule:go/*"],
      ["go/legacy", "go/style", "triage"],
    ],
    [["rules:go/*", "!rule:go/legacy"], ["go/style"]],
    [["!rule:go"], ["docs", "triage"]],
    [["triage"], ["triage"]],
    [["rule:*"], ["docs", "go/legacy", "go/style"]],
    [[], []],
  ])("%j takes %j", async (only, names) => {
    expect(await namesIn(withPacks({ team: { files: team, only } }))).toEqual(names);
  });

  test("warns of an entry that matches nothing", async () => {
    const result = await withPacks({ team: { files: team, only: ["skill:triag", "rule:docs"] } }).switchTo();
    expect(withCode(result, "PACK_ITEM_UNKNOWN")).toMatchObject([{ remedy: 'Did you mean "skill:triage"?' }]);
  });

  test("is a way around a file with errors", async () => {
    const files = { ...team, "xcaf/rules/bad.xcaf": "kind: [" };
    expect((await withPacks({ team: { files } }).apply()).diagnostics).toMatchObject([
      { file: "../team/xcaf/rules/bad.xcaf" },
    ]);
    expect((await withPacks({ team: { files, only: ["!rule:bad"] } }).apply()).ok).toBe(true);
  });

  test("warns where it leaves out a skill that is linked, or that an agent needs", async () => {
    const files = {
      ...skill("a", "See [b](../b/SKILL.md)."),
      ...skill("b"),
      "xcaf/agents/w.xcaf": agent("w", "skills: [a, b]"),
    };
    const project = withPacks({ team: { files, only: ["!skill:b"] } });
    expect(withCode(await project.switchTo(), "PACK_LINK_LEFT_OUT")).toHaveLength(2);
    expect(project.read(".claude/agents/w.md")).toContain("skills: [a]");
  });
});

describe("layers", () => {
  test("the project's own resource replaces a pack's, with a note", async () => {
    const project = withPacks({ team: { files: team } }, rule("docs", "Ours."));
    expect(withCode(await project.switchTo(), "PACK_ITEM_REPLACED")).toMatchObject([{ file: "xcaf/rules/docs.xcaf" }]);
    expect(project.read(".claude/rules/docs.md")).toBe("Ours.\n");
  });

  test("an override changes a pack's resource for one target", async () => {
    const own = { "xcaf/rules/go/style/rule.claude.xcaf": "---\nkind: rule\n---\nFor one target.\n" };
    const project = withPacks({ team: { files: team } }, own, "claude, codex");
    await project.switchTo();
    expect(project.read(".claude/rules/go/style.md")).toBe("For one target.\n");
    expect(project.written()).toContain("Rule go/style.");
  });

  test("two packs with one name stop the build, until one is left out or replaced", async () => {
    const other = { files: skill("triage", "Another.") };
    const clash = withPacks({ team: { files: team }, other });
    expect((await clash.apply()).diagnostics).toMatchObject([
      { code: "PACK_CLASH", remedy: expect.stringContaining('"!skill:triage"') },
    ]);
    expect(clash.outputs()).toEqual({});
    await withPacks({ team: { files: team, only: ["!skill:triage"] }, other }).switchTo();
    await withPacks({ team: { files: team }, other }, skill("triage", "Ours.")).switchTo();
  });

  test("a pack's contexts follow the project's, and never lead", async () => {
    const project = withPacks({ team: { files: context("a", "Theirs.", "default: true") } }, context("main", "Ours."));
    await project.switchTo();
    expect(project.read("CLAUDE.md")).toBe("Ours.\n\nTheirs.\n");
  });

  test.each(["default", "ours"])("hooks and denials add up with the project's block %s", async (name) => {
    const blocks = (block, word) => ({
      "xcaf/blocks.xcaf": documents(
        hooks(block, word),
        head("settings", block, `permissions: {deny: ["Bash(${word})"]}`),
      ),
    });
    const packs = {
      a: { files: blocks("default", "a"), allow: true },
      b: { files: blocks("guards", "b"), allow: true },
    };
    const project = withPacks(packs, blocks(name, "own"));
    await project.switchTo();
    const { permissions, hooks: events } = project.json(".claude/settings.json");
    expect(permissions.deny).toEqual(["Bash(a)", "Bash(b)", "Bash(own)"]);
    expect(events.Stop.map((group) => group.hooks[0].command)).toEqual(["a", "b", "own"]);
  });

  test("two packs that set one setting differently clash", async () => {
    const pack = (language) => ({
      files: { "s.xcaf": head("settings", "default", `language: ${language}`) },
      allow: true,
    });
    expect(withCode(await withPacks({ a: pack("en"), b: pack("de") }).apply(), "PACK_CLASH")).toHaveLength(1);
  });

  test("each layer has its own variables, and a pack cannot read the project's or the environment", async () => {
    const files = { ...rule("a", "Say ${var.word}."), "xcaf/project.vars": "word = theirs\n" };
    const own = { ...rule("b", "Say ${var.word}."), "xcaf/project.vars": "word = ours\nmine = x\n" };
    const project = withPacks({ team: { files } }, own);
    await project.switchTo();
    expect([project.read(".claude/rules/a.md"), project.read(".claude/rules/b.md")]).toEqual([
      "Say theirs.\n",
      "Say ours.\n",
    ]);
    for (const token of ["${var.mine}", "${env.HOME}", "${project.p.name}"]) {
      const nosy = { ...rule("a", token), "project.xcaf": head("project", "t", "allowed-env-vars: [HOME]") };
      expect((await withPacks({ team: { files: nosy } }, own, "claude", "allowed-env-vars: [HOME]").apply()).ok).toBe(
        false,
      );
    }
  });

  test("a pack chooses no path, target, adapter, base or further pack", async () => {
    const files = {
      "project.xcaf": head(
        "project",
        "t",
        "targets: [codex]\nadapters: [./a.js]\nextends: global\npacks: [{source: ../x}]",
      ),
      ...rule("a", "Text.", "output: {claude: .husky/pre-commit}\nexcept: [unheard-of]"),
      ...context("b", "More.", "imported-from: {claude: Makefile}"),
    };
    const project = withPacks({ team: { files, allow: true } });
    expect(withCode(await project.switchTo(), "PACK_KEY_IGNORED")).toHaveLength(4);
    expect(Object.keys(project.outputs()).sort()).toEqual([".claude/rules/a.md", "CLAUDE.md"]);
  });

  test("a policy of the project holds for a pack's items", async () => {
    const policy = head("policy", "no-triage", "severity: error\ntarget: skill\ndeny: [{content-contains: [triage]}]");
    const { diagnostics } = await withPacks({ team: { files: team } }, { "xcaf/p.xcaf": policy }).apply();
    expect(diagnostics).toMatchObject([{ code: "POLICY_VIOLATED", file: "../team/xcaf/skills/triage/skill.xcaf" }]);
  });

  test("invisible characters in a pack are warned of at an apply", async () => {
    const files = { "SKILL.md": "---\nname: s\ndescription: S.\n---\nHello\u{e0041}\u{e0042}.\n" };
    expect(withCode(await withPacks({ team: { files } }).switchTo(), "INVISIBLE_CHARACTER")).toMatchObject([
      { file: "pack:team/SKILL.md" },
    ]);
  });

  test("a program that leaves out a listed pack's sources gets an error, and no smaller build", () => {
    const files = [{ path: "project.xcaf", content: head("project", "p", "packs: [{source: ./team}]") }];
    expect(compile(loadProject({ files }), { adapters: [alpha] }).diagnostics).toMatchObject([
      { code: "PACK_NOT_LOADED" },
    ]);
    const packs = [
      { name: "team", prefix: "team/", digest: "d", files: [{ path: "a.xcaf", content: withBody("rule", "a", "A.") }] },
    ];
    expect(compile(loadProject({ files, packs }), { adapters: [alpha] }).files).toMatchObject([
      { sources: ["team/a.xcaf"] },
    ]);
  });
});

describe("at", () => {
  const service = (word) => ({
    ...context("main", `About ${word}.`),
    ...rule("style", `Style of ${word}.`, 'paths: ["*.go", src/**]'),
  });

  test("contexts, globs and always-on rules start in the folder", async () => {
    const files = { ...service("api"), ...rule("always"), ...rule("asked", "Asked.", "activation: model-decided") };
    const project = withPacks({ api: { files, at: "./packages/api/" } }, {}, "claude, cursor");
    await project.switchTo();
    expect(project.written()).not.toContain("alwaysApply: true");
    expect(project.read("packages/api/CLAUDE.md")).toBe("About api.\n");
    expect(project.read(".claude/rules/style.md")).toContain("paths: [packages/api/**/*.go, packages/api/src/**]");
    expect(project.read(".claude/rules/always.md")).toContain("paths: [packages/api/**]");
    expect(project.read(".cursor/rules/asked.mdc")).not.toContain("packages/api");
  });

  test("texts of one name for different folders are all kept, and a blueprint can choose by folder", async () => {
    const own = {
      ...context("main", "About all."),
      "xcaf/b.xcaf": head("blueprint", "b", "contexts: [main, web/*]\nrules: [web/*]"),
    };
    const project = withPacks(
      { api: { files: service("api"), at: "api" }, web: { files: service("web"), at: "web" } },
      own,
    );
    await project.switchTo();
    expect(["", "api/", "web/"].map((folder) => project.read(`${folder}CLAUDE.md`))).toEqual([
      "About all.\n",
      "About api.\n",
      "About web.\n",
    ]);
    expect(await namesIn(project, "b")).toEqual(["main", "web/main", "web/style"]);
  });

  test("one pack can be listed for two folders", async () => {
    const files = { ...service("go"), ...skill("lint") };
    const project = withPacks({ go: { files, at: "a" }, again: { files, source: "../go", name: "again", at: "b" } });
    expect(await namesIn(project)).toEqual(["a/main", "a/style", "b/main", "b/style", "lint"]);
  });

  test("links and imports start in the folder", async () => {
    const files = rule("style", "Read [it](docs/a.md).\n\n@docs/a.md");
    const project = withPacks(
      { api: { files, at: "api" } },
      { "api/docs/a.md": "Of api.", "docs/a.md": "Of the root." },
      "codex",
    );
    await project.switchTo();
    expect(project.read("AGENTS.md")).toMatch(/\(api\/docs\/a\.md\)[\s\S]*Of api\./);
  });

  test.each(["../out", "/abs", ".git/hooks"])("%s is refused", async (at) => {
    expect(withCode(await withPacks({ api: { files: rule("a"), at } }).apply(), "PATH_UNSAFE")).toHaveLength(1);
  });
});

describe("where an item came from", () => {
  const own = {
    "xcaf/agents/w.xcaf": agent("w"),
    "xcaf/b.xcaf": head("blueprint", "b", 'agents: [w]\nrules: ["pack:team", "!go/*"]\nskills: [triage]'),
  };

  test("list, graph and explain name the pack", async () => {
    const project = withPacks({ team: { files: team } }, own);
    const options = { fs: project.fs, cwd: project.root, builtIns, env: {}, blueprint: "b" };
    const { resources } = await project.list({ blueprint: "b" });
    expect(resources.map(({ name, pack }) => [name, pack])).toEqual([
      ["docs", "team"],
      ["triage", "team"],
      ["w", undefined],
    ]);
    const drawn = await graph(options);
    for (const format of Object.values(FORMATS)) expect(format(drawn).join("\n")).toMatch(/triage .{1,4}pack team/);
    const [{ packs, holds }] = (await explain({ ...options, agent: "w" })).targets;
    expect(packs).toEqual({ 'rule "docs"': "team", 'skill "triage"': "team" });
    expect(holds.flatMap(({ sources }) => sources)).toContain("../team/xcaf/rules/docs.xcaf");
  });

  test("a warning about a file that the user cannot edit says what they can do", async () => {
    const files = { "skills/a/SKILL.md": "---\nname: a\ndescription: A.\nuser-invocable: false\n---\nText.\n" };
    const project = withPacks({ team: { files } }, {}, "codex");
    const [{ file, remedy }] = withCode(await project.apply(), "FIELD_UNSUPPORTED");
    expect(file).toBe("pack:team/skills/a/SKILL.md");
    expect(remedy).toMatch(/FIELD_UNSUPPORTED:codex to `accept`.*override.*`only`/);
  });

  test.each([
    [undefined, ["pack:team/hooks/hooks.json"]],
    [["!skill:b"], ["pack:team/hooks/hooks.json"]],
    [["skill:a"], []],
  ])("with only: %j, an apply warns of %j, which cannot be read", async (only, named) => {
    const files = {
      ".claude-plugin/plugin.json": "{}",
      ".cursor-plugin/plugin.json": "{}",
      "hooks/hooks.json": "{ broken",
      "skills/a/SKILL.md": "---\ndescription: A.\n---\nText.\n",
    };
    const result = await withPacks({ team: { files, only } }).apply();
    expect([result.ok, withCode(result, "PACK_PART_LOST").map(({ file }) => file)]).toEqual([true, named]);
  });

  test("validate says when no blueprint takes anything of a pack", async () => {
    const blueprint = { "xcaf/b.xcaf": head("blueprint", "b") };
    const project = withPacks({ team: { files: team } }, blueprint, "claude", "default-blueprint: b");
    expect(withCode(await project.validate(), "PACK_UNSELECTED")).toHaveLength(1);
  });
});

describe("import", () => {
  const plugin = {
    ".claude-plugin/plugin.json": '{"name": "team"}',
    "skills/triage/SKILL.md": "---\nname: triage\ndescription: Sorts.\n---\nSort the issues.\n",
    "skills/triage/notes.md": "Some notes.\n",
    ".mcp.json": '{"mcpServers": {"db": {"command": "serve"}}}',
    "hooks/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "their-stop hook"}]}]}}',
  };
  async function applied(files, own) {
    const project = withPacks({ team: { files, allow: true } }, own);
    await project.switchTo();
    return project;
  }
  const change = (project, path, from, to) => project.write({ [path]: project.read(path).replace(from, to) });

  test.each([
    [".claude/skills/triage/SKILL.md", "Sort the", "Close the"],
    [".claude/skills/triage/notes.md", "Some", "Other"],
    [".mcp.json", "serve", "serve-too"],
    [".claude/settings.json", "their-stop hook", "their-stop hook now"],
  ])("an edit of %s stays where it is, and the message says how to override", async (path, from, to) => {
    const project = await applied(plugin);
    const before = change(project, path, from, to).tree();
    const { leftAlone } = await project.import();
    expect(leftAlone).toMatchObject([{ path, why: expect.stringMatching(/the pack "team".*same kind and name/) }]);
    const withoutRecords = (tree) => Object.entries(tree).filter(([each]) => !each.startsWith(".xcaffold"));
    expect(withoutRecords(project.tree())).toEqual(withoutRecords(before));
    expect(withCode(await project.apply(), "FILE_EDITED")).toMatchObject([
      { remedy: expect.stringContaining('the pack "team"') },
    ]);
  });

  test("in a joined file, only an edit of the project's own text is taken", async () => {
    const project = await applied(context("team", "Their words here."), context("main", "Our words here."));
    change(project, "CLAUDE.md", "Our words", "Our new words");
    await project.import();
    expect(project.read("xcaf/context/main.xcaf")).toContain("Our new words");
    change(project, "CLAUDE.md", "Their words", "Their new words");
    expect((await project.import()).leftAlone).toMatchObject([
      { why: expect.stringContaining("edit ../team/xcaf/context/team.xcaf itself") },
    ]);
    expect(project.read("../team/xcaf/context/team.xcaf")).not.toContain("new");
  });

  test.each([
    ["no hooks", {}],
    ["hooks", { "xcaf/hooks.xcaf": hooks("default", "ours") }],
  ])("a hook added beside a pack's goes to a project that has %s, and the pack's does not", async (_, own) => {
    const project = await applied(plugin, own);
    const settings = project.json(".claude/settings.json");
    settings.hooks.Stop.push({ hooks: [{ type: "command", command: "added by hand" }] });
    project.write({ ".claude/settings.json": JSON.stringify(settings) });
    expect((await project.import()).leftAlone).toEqual([]);
    const sources = Object.entries(project.tree())
      .flatMap(([path, text]) => (path.startsWith("xcaf/") ? text : []))
      .join();
    expect(sources).toContain("added by hand");
    expect(sources).not.toContain("their-stop");
    await project.switchTo();
    expect(project.json(".claude/settings.json").hooks).toEqual(settings.hooks);
  });

  test.each([
    ["no settings", {}],
    ["other settings", { "xcaf/s.xcaf": head("settings", "default", "language: de") }],
    ["permissions", { "xcaf/s.xcaf": head("settings", "default", "permissions: {allow: [Glob]}") }],
  ])("a permission added beside a pack's goes to a project that has %s", async (_, own) => {
    const project = await applied({ "s.xcaf": head("settings", "default", "permissions: {allow: [WebSearch]}") }, own);
    change(project, ".claude/settings.json", '"WebSearch"', '"WebSearch", "Grep"');
    expect((await project.import()).leftAlone).toEqual([]);
    const sources = Object.entries(project.tree())
      .flatMap(([path, text]) => (path.startsWith("xcaf/") ? text : []))
      .join();
    expect([sources.includes("Grep"), sources.includes("WebSearch")]).toEqual([true, false]);
  });
});
