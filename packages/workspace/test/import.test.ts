import { readMarkdown } from "@xcaf/core/internal";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import {
  agent,
  cloneOf,
  codes,
  head,
  IS_WINDOWS,
  importIn,
  inMemory,
  onDisk,
  simple,
  stages,
  withBody,
  xcaf,
} from "../../../tests/support/cli.js";
import { sourcesOf } from "../../../tests/support/git.js";

const agentFile = (keys, body = "Review it.") => `---\nname: rev\ndescription: Reviews.\n${keys}\n---\n${body}\n`;

/**
 * Imports, and checks that no file of the runtime's changes, then or at the next apply, and that nothing is left to
 * import.
 */
async function imported(files, { make = inMemory, prepare, ...options } = {}) {
  const project = make(files);
  prepare?.(project);
  const before = project.outputs();
  const result = await importIn(project, options);
  expect([result.ok, result.pending], JSON.stringify(result.diagnostics)).toEqual([true, []]);
  expect((await project.switchTo(undefined, { builtIns })).changes).toEqual([]);
  expect(project.outputs()).toEqual(before);
  expect(await importIn(project, options)).toMatchObject({ ok: true, changes: [] });
  const header = (path) => readMarkdown(project.read(path).replace(/^(?!---)([\s\S]*)/, "---\n$1---\n")).header;
  return { ...project, ...result, header };
}

async function rebuilt(project, target) {
  const copy = inMemory(sourcesOf(project));
  await copy.switchTo(undefined, { builtIns, targets: target && [target] });
  return copy.outputs();
}

describe("a first import", () => {
  test("gives a real resource, with unknown keys under native and tokens kept as prose", async () => {
    const body = "Use ${HOME}, ${var.x}, $${y} and ${agent.a.b}.";
    const project = await imported({
      ".claude/agents/team/Code Review.md": agentFile("tools: Read, Bash(make:*)\nmodel: sonnet\ncategory: qa", body),
    });
    expect(project.header("xcaf/agents/rev/agent.xcaf")).toEqual({
      kind: "agent",
      version: "1.0",
      name: "rev",
      description: "Reviews.",
      tools: ["Read", "Bash(make:*)"],
      model: "balanced",
      "imported-from": { claude: ".claude/agents/team/Code Review.md" },
      output: { claude: ".claude/agents/team/Code Review.md" },
      native: { claude: { category: "qa" } },
    });
    expect((await rebuilt(project))[".claude/agents/team/Code Review.md"]).toContain(body);
  });

  test("makes one resource of what several runtimes hold, and a new target gets everything", async () => {
    const skill = (keys, body) => `---\nname: ship\ndescription: Ships.\n${keys}---\n${body}\n`;
    const project = await imported({
      ".claude/skills/ship/SKILL.md": skill("allowed-tools: Read Grep\n", "Ship it."),
      ".cursor/skills/ship/SKILL.md": skill("", "Ship it, slowly."),
      ".cursor/rules/style.mdc": "---\nalwaysApply: true\n---\nBe neat.\n",
      "CLAUDE.md": "Same text.\n",
      "AGENTS.md": "Same text.\n",
    });
    expect(Object.keys(sourcesOf(project)).sort()).toEqual([
      "project.xcaf",
      "xcaf/context/main/context.xcaf",
      "xcaf/rules/style/rule.xcaf",
      "xcaf/skills/ship/skill.cursor.xcaf",
      "xcaf/skills/ship/skill.xcaf",
    ]);
    expect(project.header("xcaf/rules/style/rule.xcaf").except).toEqual(["claude"]);
    const added = Object.values(await rebuilt(project, "gemini")).join();
    for (const text of ["Same text.", "Be neat.", "Ship it."]) expect(added).toContain(text);
  });

  test.skipIf(IS_WINDOWS)("keeps clashing names, packages, links, artifacts and executable bits", async () => {
    const project = await imported(
      {
        ".claude/agents/a/rev.md": agentFile("", "First."),
        ".claude/agents/b/rev.md": agentFile("", "Second."),
        ".claude/commands/db/status.md": "Database.\r\n",
        ".claude/commands/ci/status.md": "\ufeffBuild.",
        ".claude/skills/build/SKILL.md": "No header.\n",
        ".claude/skills/build/examples/run.sh": "#!/bin/sh\n",
        "apps/web/.claude/rules/ui.md": "---\npaths: *.tsx\n---\nUI.\n",
        "build/AGENTS.md": "Nested.\n",
        "AGENTS.md": "Root.\n",
      },
      {
        make: onDisk,
        prepare(made) {
          made
            .link("CLAUDE.md", "AGENTS.md")
            .link(".agents/skills", "../.claude/skills")
            .link(".claude/rules", "../nowhere")
            .link(".claude/hooks", "/usr");
          made.fs.chmodSync(made.at(".claude/skills/build/examples/run.sh"), 0o755);
        },
      },
    );
    expect(project.passedThrough).toEqual([]);
    expect(project.leftAlone).toEqual([
      { path: ".claude/hooks", why: "it links outside the project" },
      { path: ".claude/rules", why: "it is a link to nothing" },
    ]);
    expect(project.header("xcaf/rules/apps/web/ui/rule.xcaf").paths).toEqual(["apps/web/**/*.tsx"]);
    expect(project.fs.statSync(project.at("xcaf/skills/build/examples/run.sh")).mode & 0o100).toBe(0o100);
    expect(Object.keys(await rebuilt(project))).toEqual(
      expect.arrayContaining([
        ".claude/agents/b/rev.md",
        ".claude/skills/build/examples/run.sh",
        "apps/web/.claude/rules/ui.md",
        "build/AGENTS.md",
      ]),
    );
  });

  test("one bad file stops no other, and each that is left is named with why", async () => {
    const project = await imported({
      "CLAUDE.md": "Fine.",
      "CLAUDE.local.md": "Mine.",
      ".claude/settings.local.json": "{}",
      ".claude/settings.json": "{ nope",
      ".claude/rules/wide.md": Buffer.from("\ufeffWide", "utf16le"),
      ".claude/agents/README.md": "About these.",
      ".claude/agents/twice.md": agentFile("", "---\na: b\n---\nA second header."),
      ".gemini/settings.json": '{ // mine\n "mcpServers": {"db": {"command": "serve", "trust": true},},\n}',
    });
    expect(Object.fromEntries(project.leftAlone.map(({ path, why }) => [path, why]))).toEqual({
      ".claude/rules/wide.md": "it is not UTF-8 text",
      ".claude/settings.json": "it is not valid JSON, at line 1",
      ".claude/settings.local.json": "it is personal",
      "CLAUDE.local.md": "it is personal",
    });
    expect(project.passedThrough.map(({ path }) => path)).toEqual([
      ".claude/agents/README.md",
      ".claude/agents/twice.md",
    ]);
    expect(project.header("xcaf/mcp/db/mcp.xcaf")).toMatchObject({
      command: "serve",
      native: { gemini: { trust: true } },
    });
    expect(JSON.stringify(sourcesOf(project))).not.toContain("Mine.");
  });

  test.each([{}, { "GEMINI.md": "Fine.\n" }])(
    "says what is wrong with a runtime's only file, beside %j",
    async (more) => {
      const { stdout } = await xcaf(onDisk({ ".mcp.json": "{broken", ...more }), "import");
      expect(stdout).toMatch(/\.mcp\.json: it is not valid JSON, at line 1/);
    },
  );

  test("hooks and settings become portable where they can, and stay verbatim where they cannot", async () => {
    const guard = {
      matcher: "Bash",
      hooks: [{ type: "command", command: "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh" }],
    };
    const odd = { hooks: [{ type: "agent", prompt: "Check.", extra: 1 }] };
    const permissions = { allow: ["Bsh(x)"], deny: ["Bash(rm:*)"] };
    const project = await imported({
      ".claude/settings.json": JSON.stringify({
        permissions,
        hooks: { PreToolUse: [guard], Stop: [odd] },
        future: { a: 1 },
      }),
      ".claude/hooks/guard.sh": "exit 0\n",
    });
    expect(project.header("xcaf/settings/default/settings.xcaf")).toMatchObject({
      permissions: { deny: ["Bash(rm:*)"] },
      native: { claude: { permissions: { allow: ["Bsh(x)"] }, future: { a: 1 } } },
    });
    expect(project.header("xcaf/hooks/default/claude.xcaf").native).toEqual({ claude: { Stop: [odd] } });
    const gemini = await rebuilt(project, "gemini");
    expect([gemini[".gemini/hooks/guard.sh"], gemini[".gemini/xcaf-runner/hooks.json"]]).toEqual([
      "exit 0\n",
      expect.stringContaining("$CLAUDE_PROJECT_DIR/.gemini/hooks/guard.sh"),
    ]);
  });

  test("a literal secret goes to a file that git ignores, with a warning, and is never printed", async () => {
    const server = {
      command: "serve",
      args: ["--api-key", "hunter2hunter2"],
      env: { DB_PASSWORD: "s3cr3t", TOKEN: "${TOKEN}", MODE: "x" },
    };
    const files = { ".mcp.json": JSON.stringify({ mcpServers: { db: server } }) };
    const project = await imported(files);
    const { "xcaf/project.vars.local": _, ...committed } = sourcesOf(project);
    expect(JSON.stringify(committed)).not.toMatch(/hunter2|s3cr3t/);
    expect([codes(project.diagnostics), committed["xcaf/.gitignore"]]).toEqual([
      ["SECRET_MOVED", "SECRET_MOVED"],
      "project.vars.local\n",
    ]);
    expect(project.header("xcaf/mcp/db/mcp.xcaf").env.TOKEN).toBe("${env.TOKEN}");
    expect(JSON.stringify(await xcaf(onDisk(files), "import --dry-run --verbose"))).not.toMatch(/hunter2|s3cr3t/);
  });

  test("empty lists and repeats in settings are no edit, and hide none", async () => {
    const settings = (...allow) => ({
      ".claude/settings.json": JSON.stringify({ permissions: { allow, deny: [] }, env: {} }),
    });
    const project = await imported(settings("Read", "Read"));
    expect(await importIn(project.write(settings("Read", "Read", "Grep")))).toMatchObject({ ok: true, pending: [] });
    expect(project.header("xcaf/settings/default/settings.xcaf").permissions).toEqual({
      allow: ["Read", "Read", "Grep"],
      deny: [],
    });
  });

  test.skipIf(IS_WINDOWS)("two links to one file give one resource", async () => {
    const prepare = (made) => ["a", "b"].map((name) => made.link(`.claude/agents/${name}.md`, "../../src/rev.md"));
    const project = await imported({ "src/rev.md": agentFile("") }, { make: onDisk, prepare });
    expect(project.resources).toHaveLength(1);
  });

  test("filters, a dry run and a no", async () => {
    const files = {
      "CLAUDE.md": "Root.",
      ".claude/agents/rev.md": agentFile(""),
      ".claude/rules/a.md": "A",
      ".claude/rules/b.md": "B",
    };
    const { resources, leftAlone } = await imported(files, { only: { agent: true, rule: "b" } });
    expect([resources.map(({ name }) => name), leftAlone.map(({ path }) => path)]).toEqual([
      ["b", "rev"],
      [".claude/rules/a.md", "CLAUDE.md"],
    ]);
    for (const options of [{ dryRun: true }, { confirm: async () => false }]) {
      const project = inMemory(files);
      expect([(await importIn(project, options)).changes.length, project.tree()]).toEqual([5, files]);
    }
    expect(codes((await importIn(inMemory({}))).diagnostics)).toEqual(["NOTHING_TO_IMPORT"]);
  });

  test("a source can be edited at once", async () => {
    const project = inMemory({ "CLAUDE.md": "Old." });
    await importIn(project);
    project.write({ "xcaf/context/main/context.xcaf": withBody("context", "main", "New.") });
    await project.switchTo();
    expect(project.read("CLAUDE.md")).toBe("New.\n");
  });
});

describe("importing again", () => {
  async function afterEdit(files, path, edit) {
    const project = inMemory({ ...simple(), ...files });
    await project.switchTo(undefined, { builtIns });
    const before = sourcesOf(project);
    project.write({ [path]: edit(project.has(path) ? project.read(path) : "") });
    const edited = project.read(path);
    const result = await importIn(project);
    if (result.ok) await project.switchTo(undefined, { builtIns });
    expect(project.read(path)).toBe(edited);
    const changed = Object.fromEntries(
      Object.entries(sourcesOf(project)).filter(([source, text]) => before[source] !== text),
    );
    return { ...project, ...result, changed };
  }
  const withVariable = {
    "xcaf/project.vars": "db = Postgres",
    "xcaf/a.xcaf": agent("a", "# Why.\nmodel: fast", "Use ${var.db}.\nBe kind."),
  };

  test("brings back keys and text, and keeps comments and variables", async () => {
    const edit = (text) => text.replace("haiku", "opus\nmood: calm").replace("Be kind.", "Be firm: ${var.not}.");
    expect((await afterEdit(withVariable, ".claude/agents/a.md", edit)).changed).toEqual({
      "xcaf/a.xcaf": agent(
        "a",
        "# Why.\nmodel: flagship\nnative:\n  claude:\n    mood: calm",
        "Use ${var.db}.\nBe firm: $${var.not}.",
      ),
    });
  });

  test("an edit goes to the override that set it, and an artifact's to the artifact", async () => {
    const files = {
      "xcaf/skills/s/skill.xcaf": withBody("skill", "s", "Base.", "artifacts: notes.txt"),
      "xcaf/skills/s/skill.claude.xcaf": "---\n---\nFor Claude.\r\n",
      "xcaf/skills/s/notes.txt": "One",
    };
    expect((await afterEdit(files, ".claude/skills/s/SKILL.md", (text) => `${text}More.\n`)).changed).toEqual({
      "xcaf/skills/s/skill.claude.xcaf": "---\r\n---\r\nFor Claude.\r\nMore.\r\n",
    });
    expect((await afterEdit(files, ".claude/skills/s/notes.txt", () => "Two")).changed).toEqual({
      "xcaf/skills/s/notes.txt": "Two",
    });
  });

  test("edits of shared files come back, beside the relay's hooks", async () => {
    const files = {
      "project.xcaf": head("project", "p", "targets: [claude]\nswitching: relay"),
      "xcaf/s.xcaf": head("settings", "default", "permissions: {deny: [WebFetch]}"),
      "xcaf/m.xcaf": head("mcp", "db", "command: serve"),
    };
    const denying = await afterEdit(files, ".claude/settings.json", (text) =>
      text.replace('"WebFetch"', '"WebFetch", "Bash(rm:*)"'),
    );
    expect(denying.changed).toEqual({ "xcaf/s.xcaf": expect.stringMatching(/deny: \[WebFetch, "?Bash\(rm:\*\)"?\]/) });
    const serving = await afterEdit(
      files,
      ".mcp.json",
      () => '{"mcpServers": {"db": {"command": "other"}, "new": {"command": "x"}}}',
    );
    expect(serving.changed).toEqual({
      "xcaf/m.xcaf": expect.stringContaining("command: other"),
      "xcaf/mcp/new/mcp.xcaf": expect.any(String),
    });
  });

  test("says why it cannot, where the edited part comes from a variable, and changes nothing", async () => {
    const result = await afterEdit(withVariable, ".claude/agents/a.md", (text) => text.replace("Postgres", "Other"));
    expect([result.ok, result.changed, result.leftAlone]).toEqual([
      false,
      {},
      [{ path: ".claude/agents/a.md", why: expect.stringMatching(/variable/) }],
    ]);
  });

  test.each([
    ["another target's copy is out of date", {}],
    [
      "another edit cannot be brought back",
      { ".claude/rules/a.md": "Mine", "xcaf/rules/a.xcaf": withBody("rule", "a", "Newer") },
    ],
  ])("a file whose edit came back no longer stops a switch, though %s", async (_, more) => {
    const project = onDisk({ ...stages("claude, gemini"), ".git/HEAD": "" });
    await project.switchTo("a", { builtIns });
    const gemini = project.read("GEMINI.md");
    project.write({
      "CLAUDE.md": "Edited\n",
      ".claude/settings.json": project.read(".claude/settings.json").replace('"a"', '"c"'),
      ...more,
    });
    const { stdout } = await xcaf(project, "import");
    expect(stdout).toContain("`xcaf apply --blueprint a` will now change");
    expect([stdout.includes(".git"), project.read("GEMINI.md")]).toEqual([false, gemini]);

    const { diagnostics } = await project.apply({ blueprint: "b", builtIns });
    const inTheWay = diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file);
    expect(inTheWay).toEqual(Object.keys(more).slice(0, 1));
    await project.switchTo("a", { builtIns, force: true });
    expect([project.read("CLAUDE.md"), project.read("GEMINI.md")]).toEqual([
      "Edited\n",
      expect.stringContaining("Edited"),
    ]);
  });

  test.each(["claude", "claude, copilot"])(
    "a hand-written file joins the base blueprint of a project for %s",
    async (targets) => {
      const project = inMemory(stages(targets));
      await project.switchTo(undefined, { builtIns });
      project.write({ "CLAUDE.md": "Mine\n", ".claude/rules/mine.md": "My rule\n" });
      expect(await importIn(project)).toMatchObject({ ok: true, pending: [] });
      expect(project.read("xcaf/base.xcaf")).toContain("rules: [mine]\ncontexts: [main]");
      await project.switchTo("a", { builtIns });
      expect([project.read("CLAUDE.md"), project.read(".claude/rules/mine.md")]).toEqual([
        expect.stringContaining("Mine"),
        "My rule\n",
      ]);
    },
  );

  test("what was committed in mid-switch gets no second source", async () => {
    const original = inMemory(stages());
    for (const blueprint of [undefined, "a"]) await original.switchTo(blueprint);
    const project = cloneOf(original).write({ ".claude/rules/a.md": "Edited" });
    const { ok, resources, leftAlone } = await importIn(project);
    expect([ok, resources]).toEqual([false, []]);
    expect(Object.fromEntries(leftAlone.map(({ path, why }) => [path, why]))).toMatchObject({
      "CLAUDE.md": expect.stringContaining("`xcaf apply --blueprint a` takes it over"),
      ".mcp.json#mcpServers.a": expect.stringContaining("`xcaf apply --blueprint a` takes it over"),
      ".claude/rules/a.md": expect.stringContaining("differs from xcaf/rules/a.xcaf"),
    });
  });

  test("works after the applied blueprint was deleted", async () => {
    const project = inMemory({ ...stages(), "xcaf/once.xcaf": head("blueprint", "once", "extends: base") });
    await project.switchTo("once");
    project.remove("xcaf/once.xcaf");
    project.write({ ".claude/rules/new.md": "New" });
    expect(await importIn(project)).toMatchObject({ ok: true, resources: [{ kind: "rule", name: "new" }] });
  });

  test("names an edited file whose source is gone, and no untouched one", async () => {
    const project = inMemory({ ...simple(), "xcaf/a.xcaf": agent("a"), "xcaf/b.xcaf": agent("b") });
    await project.switchTo();
    for (const name of "ab") project.remove(`xcaf/${name}.xcaf`);
    expect(await importIn(project.write({ ".claude/agents/a.md": "Edited" }))).toMatchObject({
      ok: false,
      leftAlone: [{ path: ".claude/agents/a.md", why: expect.stringContaining("no longer has its source") }],
    });
  });

  test("never undoes an edit of the source", async () => {
    const project = inMemory({ ...simple(), "xcaf/m.xcaf": head("mcp", "db", "command: old") });
    await project.switchTo();
    project.write({ ...simple("Changed"), "xcaf/m.xcaf": head("mcp", "db", "command: new") });
    const before = project.tree();
    await importIn(project);
    expect(project.tree()).toEqual(before);
  });

  test("a second runtime's files join the project, and stay as they are", async () => {
    const project = await imported({ "CLAUDE.md": "Claude.", ".claude/settings.json": '{"model": "opus"}' });
    project.write({ "GEMINI.md": "Gemini.", ".gemini/settings.json": '{"ui": {"theme": "x"}}' });
    const before = project.outputs();
    expect(await importIn(project)).toMatchObject({ ok: true, targets: ["claude", "gemini"], pending: [] });
    await project.switchTo(undefined, { builtIns });
    expect([project.outputs(), (await importIn(project)).changes]).toEqual([before, []]);
  });
});
