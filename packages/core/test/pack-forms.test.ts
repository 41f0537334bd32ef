import { readPack } from "@xcaf/core/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compiledPack, packFiles, readers, readTree, runs, skillText } from "../../../tests/support/pack-forms.js";

const CLAUDE = ".claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";
const STANDARD = { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "kit" };
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

const plugin = {
  [CLAUDE]: { name: "kit", description: "Helps." },
  "skills/triage/SKILL.md": skillText("triage", "compatibility: git", "Run ${CLAUDE_PLUGIN_ROOT}/scripts/go.sh."),
  "agents/team/checker.md": skillText("checker", "tools: Read, Grep\nskills: [triage]"),
  "commands/db/reset.md": "---\ndescription: Resets.\n---\nReset $1.\n",
  "hooks/hooks.json": { description: "Guards.", hooks: { Stop: runs("${CLAUDE_PLUGIN_ROOT}/scripts/go.sh") } },
  ".mcp.json": { mcpServers: { db: { command: "serve", env: { API_KEY: "${API_KEY}" }, timeout: 5 } } },
};

describe("skills", () => {
  test("a root skill takes its header's name, its files and its licence, and none of the repository's upkeep", () => {
    const upkeep = ["README.md", "AGENTS.md", "CLAUDE.md", "package.json", ".github/ci.yml", ".gitignore"];
    const pack = compiledPack({
      "SKILL.md": skillText("tidy"),
      ...Object.fromEntries([...upkeep, "LICENSE", "agents/grader.md", "docs/README.md"].map((path) => [path, "Text"])),
    });
    expect([pack.form, pack.notes, pack.copies]).toEqual(["a skill", [], undefined]);
    expect(pack.madeFrom).toEqual({
      "xcaf/skills/tidy/skill.xcaf": "SKILL.md",
      "xcaf/skills/tidy/LICENSE": "LICENSE",
      "xcaf/skills/tidy/agents/grader.md": "agents/grader.md",
      "xcaf/skills/tidy/docs/README.md": "docs/README.md",
    });
    expect(compiledPack({ "SKILL.md": "No header." }).resources).toEqual(["skill kit"]);
  });

  test("a collection may nest them, and the first of one name is taken", () => {
    const folders = ["skills/.curated/a", "skills/.curated/c", "skills/a", "skills/a/samples/inner", "skills/web/b"];
    const pack = compiledPack(Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, skillText("x")])));
    expect([pack.form, pack.resources]).toEqual(["a collection of skills", ["skill a", "skill b", "skill c"]]);
    expect(pack.notes).toEqual(['skills/.curated/a/SKILL.md: the name "a" is taken, by skills/a/SKILL.md']);
  });

  test("with no skills folder they are looked for anywhere, and last in dot folders", () => {
    const hidden = { ".claude/skills/dev/SKILL.md": skillText("dev"), "node_modules/x/SKILL.md": skillText("x") };
    expect(compiledPack({ ...hidden, "pdf/SKILL.md": skillText("pdf") }).resources).toEqual(["skill pdf"]);
    expect(compiledPack(hidden).resources).toEqual(["skill dev"]);
  });

  test("a skill's files keep their paths, bytes and mode, and none becomes a manifest", () => {
    const picture = new Uint8Array([0xff, 0x0d, 0x0a, 0]);
    const pack = compiledPack({
      "skills/a/SKILL.md": skillText("a"),
      "skills/a/examples/run.sh": "#!/bin/sh\n",
      "skills/a/x, y.png": picture,
      "skills/a/more.xcaf": 'kind: mcp\nversion: "1.0"\nname: m\ncommand: serve',
    });
    const written = (name) => pack.build.files.find(({ path }) => path === `.claude/skills/a/${name}`);
    expect([written("examples/run.sh").executable, written("x, y.png").content]).toEqual([true, picture]);
    expect(pack.notes).toEqual(["skills/a/more.xcaf: it would be taken for a manifest"]);
  });
});

describe("a Claude Code plugin", () => {
  test("reaches the other runtimes, and keys with no field reach only its own", () => {
    const pack = compiledPack(plugin);
    expect(pack).toMatchObject({ form: "a Claude Code plugin", manifest: CLAUDE, description: "Helps.", notes: [] });
    expect(pack.resources).toEqual(["agent checker", "command db/reset", "hooks default", "mcp db", "skill triage"]);
    expect(pack.output(".claude/skills/triage/SKILL.md")).toContain("compatibility: git");
    expect(pack.output(".agents/skills/triage/SKILL.md")).toMatch(
      /triage.\n---\s+Run .xcaf-packs\/kit\/scripts\/go.sh/,
    );
    expect(pack.output(".codex/xcaf-runner/hooks.json")).toContain('.xcaf-packs/kit\\"/scripts/go.sh');
    expect(pack.source("commands/db/reset/command.xcaf")).toContain("dialect: claude");
    expect(pack.claimed(".codex/config.toml", "db")).toEqual([{ command: "serve", env_vars: ["API_KEY"] }]);
    expect(pack.claimed(".mcp.json", "db")).toEqual([plugin[".mcp.json"].mcpServers.db]);
    expect(pack.files.map(({ content }) => content).join()).not.toMatch(/^(output|imported-from|except):/m);
  });

  test("needs no manifest", () => {
    const { [CLAUDE]: _, ...bare } = plugin;
    expect(compiledPack(bare).files).toEqual(compiledPack(plugin).files);
  });

  test("its manifest adds skills, hooks and servers, and replaces commands and agents", () => {
    const pack = compiledPack({
      ...plugin,
      [CLAUDE]: {
        skills: "./more/",
        commands: ["./extra/ship.md", "./gone"],
        agents: [],
        hooks: ["./hooks/hooks.json", { SessionStart: runs("date") }],
        mcpServers: "${CLAUDE_PLUGIN_ROOT}/servers.json",
      },
      "more/SKILL.md": skillText("more"),
      "extra/ship.md": "Ship.",
      "servers.json": { web: { type: "http", url: "https://example.com/mcp" } },
    });
    expect(pack.resources).toEqual([
      "command ship",
      "hooks default",
      "mcp db",
      "mcp web",
      "skill more",
      "skill triage",
    ]);
    expect(["Stop", "SessionStart"].map((event) => pack.claimed(".claude/settings.json", event).length)).toEqual([
      1, 1,
    ]);
    expect(pack.notes).toEqual(matching(/^gone: .*missing/, /^agents\/team\/checker.md/, /^commands\/db\/reset.md/));
  });

  test("what has no equivalent is named", () => {
    const pack = compiledPack({
      [CLAUDE]: { lspServers: {}, userConfig: { region: { default: "eu" } } },
      "bin/tool": "#!/bin/sh\n",
      ".mcp.json": { db: { command: "serve", args: ["${user_config.region}"], env: { KEY: "${user_config.key}" } } },
      "hooks/hooks.json": { hooks: { Stop: [...runs("say ${user_config.key}"), ...runs("x", { asyncRewake: true })] } },
    });
    expect(pack.claimed(".mcp.json", "db")).toEqual([{ command: "serve", args: ["eu"], env: { KEY: "${KEY}" } }]);
    expect(pack.notes).toEqual(
      matching(/Stop needs \$\{user/, /its default/, /variable KEY/, /only Claude Code gets/, /^bin\/:/, /lspServers/),
    );
  });

  test("the copy has its files, but none that a runtime or git would obey", () => {
    const obeyed = ["CLAUDE.md", "docs/AGENTS.md", "GEMINI.md", ".cursor/rules/a.mdc", ".gitignore"];
    const { copies } = compiledPack({
      ...Object.fromEntries([...obeyed, ".claude/hooks/a.sh", "scripts/go.sh"].map((path) => [path, "#!/bin/sh\n"])),
      "commands/go.md": "Run $CLAUDE_PLUGIN_ROOT/scripts/go.sh",
    });
    expect(copies.map(({ path }) => path)).toEqual([".claude/hooks/a.sh", "commands/go.md", "scripts/go.sh"]);
    expect(copies.at(-1).executable).toBe(true);
  });

  test("what looks like xcaf's own token is text, and what looks like a secret stays", () => {
    const text = "${var.x} ${env.HOME} ${skill.a.description} $${var.y} ${HOME}";
    const token = `ghp_${"a1B2".repeat(9)}`;
    const pack = compiledPack({
      "skills/a/SKILL.md": skillText("a", `note: ${text}`, text),
      ".mcp.json": { db: { command: "serve", args: ["${var.x}"], env: { TOKEN: token } } },
      "hooks/hooks.json": { hooks: { Stop: runs("echo '${var.x}'") } },
    });
    expect(pack.output(".claude/skills/a/SKILL.md").split(text)).toHaveLength(3);
    expect(pack.claimed(".mcp.json", "db")).toEqual([{ command: "serve", args: ["${var.x}"], env: { TOKEN: token } }]);
    expect(pack.claimed(".claude/settings.json", "Stop")).toEqual(runs("echo '${var.x}'"));
  });
});

describe("the other forms", () => {
  test("a Codex plugin", () => {
    const pack = compiledPack({
      ".codex-plugin/plugin.json": { skills: "./skills/", mcpServers: "./.mcp.json" },
      ".app.json": {},
      "skills/a/SKILL.md": skillText("a", "version: 2"),
      "skills/a/agents/openai.yaml": "interface: {}\n",
      "hooks/hooks.json": { hooks: { Stop: runs("python3 ${PLUGIN_ROOT}/stop.py") } },
      ".mcp.json": {
        mcp_servers: {
          db: { command: "serve", env: { API_KEY: "${API_KEY}" }, startup_timeout_sec: 5, note: [null] },
          web: { type: "http", url: "https://example.com/mcp", bearer_token_env_var: "TOKEN" },
        },
      },
    });
    expect([pack.form, pack.notes]).toEqual(["a Codex plugin", matching(/^\.app\.json/)]);
    expect(pack.source("hooks/default/hooks.xcaf")).toContain("dialect: codex");
    expect(pack.claimed(".claude/settings.json", "Stop")[0].hooks[0].command).toMatch(
      /python3 "\$\{?CLAUDE_PROJECT_DIR\}?\/.xcaf-packs\/kit"\/stop.py$/,
    );
    expect(pack.claimed(".codex/config.toml", "db")).toMatchObject([{ env_vars: ["API_KEY"], startup_timeout_sec: 5 }]);
    expect(pack.claimed(".mcp.json", "web")).toEqual([
      { type: "http", url: "https://example.com/mcp", headers: { Authorization: "Bearer ${TOKEN}" } },
    ]);
  });

  test("a Cursor plugin", () => {
    const pack = compiledPack({
      ".cursor-plugin/plugin.json": { name: "kit", commands: "prompts" },
      "rules/go.mdc": "---\nglobs: **/*.go\nalwaysApply: false\n---\nUse gofmt.\n\n@../docs/go.md\n",
      "docs/go.md": "Tabs.",
      "prompts/ship.txt": "Ship.",
      "agents/checker.md": skillText("checker", "readonly: true"),
      "hooks/hooks.json": { version: 1, hooks: { stop: [{ command: "./scripts/stop.sh" }] } },
      "mcp.json": { mcpServers: { db: { command: "serve", env: { A: "${env:A}", B: "${B}" } } } },
    });
    expect(pack.resources).toEqual(["agent checker", "command ship", "hooks default", "mcp db", "rule go"]);
    expect(pack.output(".claude/rules/go.md")).toMatch(/\*\*\/\*\.go.*Use gofmt\.\n\nTabs\./s);
    expect(JSON.stringify(pack.claimed(".gemini/settings.json", "AfterAgent"))).toContain('kit\\"/scripts/stop.sh');
    expect(pack.claimed(".codex/config.toml", "db")).toEqual([{ command: "serve", env_vars: ["A", "B"] }]);
  });

  test("a Gemini CLI extension", () => {
    const server = { command: "node", args: ["${extensionPath}${/}server.js"], trust: true };
    const pack = compiledPack({
      "gemini-extension.json": {
        contextFileName: ["ONE.md", "docs/two.md"],
        excludeTools: ["run_shell_command"],
        mcpServers: { db: server, web: { httpUrl: "https://example.com/mcp" } },
      },
      "ONE.md": "One, by @alice.\n@./docs/part.md\n@../../.env\n",
      "docs/two.md": "Two. See @more.md too.",
      "docs/part.md": "Part.\n@../ONE.md",
      "docs/more.md": "More.",
      "commands/git/log.toml": 'description = "Logs."\nprompt = "Show {{args}}"',
      "hooks/hooks.json": {
        hooks: { BeforeTool: runs("${extensionPath}/guard.sh", { name: "guard", timeout: 5000 }) },
      },
    });
    expect(pack.resources).toEqual(["command git/log", "context kit", "hooks default", "mcp db", "mcp web"]);
    expect(pack.source("context/kit/context.xcaf")).toContain(
      "One, by @alice.\nPart.\n\n`../../.env`\n\nTwo. See `more.md` too.\n\nMore.\n",
    );
    expect(pack.output(".claude/commands/git/log.md")).toContain("Show $ARGUMENTS");
    expect(pack.claimed(".claude/settings.json", "PreToolUse")).toMatchObject([{ hooks: [{ timeout: 5 }] }]);
    expect(pack.claimed(".gemini/settings.json", "db")).toEqual([
      { command: "node", args: ["./.xcaf-packs/kit/server.js"], env: { extensionPath: "./.xcaf-packs/kit" } },
    ]);
    expect(pack.notes).toEqual(matching(/^ONE.md: it imports ..\/..\/.env/, /excludeTools/));
  });

  test("an Agent Plugins package", () => {
    const pack = compiledPack({
      "plugin.json": STANDARD,
      "skills/a/SKILL.md": skillText("a"),
      "com.example.client/agents/x.md": "X",
      "mcp.json": { mcpServers: { web: { type: "streamable-http", url: "https://example.com/mcp" } } },
    });
    expect([pack.form, pack.notes]).toEqual(["an Agent Plugins package", matching(/^com.example.client\//)]);
    expect(pack.claimed(".mcp.json", "web")).toEqual([{ type: "http", url: "https://example.com/mcp" }]);
    expect(compiledPack({ "plugin.json": "{", "skills/a/SKILL.md": skillText("a") }).form).toBe("a skill");
  });

  test.each([
    ["rules/go/style.md", "paths: ['*.go']"],
    ["rules/go/style.mdc", "globs: '*.go'"],
  ])("a bare %s", (path, scope) => {
    const pack = compiledPack({ [path]: `---\n${scope}\n---\nUse gofmt.`, "rules/README.md": "About these." });
    expect([pack.resources, pack.notes]).toEqual([["rule go/style"], []]);
    expect(pack.source("rules/go/style/rule.xcaf")).toContain('paths: ["*.go"]');
  });

  test("an outsider's reader adds a form, and a reader with none is passed over", () => {
    const [cursor, claude] = ["cursor", "claude"].map((id) => readers.find(({ adapter }) => adapter.id === id));
    const form = { label: "an Acme kit", manifest: "acme.json", skills: { from: "abilities", to: ".cursor/skills" } };
    const own = [
      { ...claude, reader: { ...claude.reader, packForms: undefined } },
      { ...cursor, reader: { ...cursor.reader, packForms: [form] } },
    ];
    const files = packFiles({ "acme.json": {}, "abilities/a/SKILL.md": skillText("a") });
    expect(readPack("kit", files, own)).toMatchObject({ form: "an Acme kit", files: [{ path: /skills\/a/ }] });
  });
});

describe("several manifests", () => {
  const all = {
    ...plugin,
    ".cursor-plugin/plugin.json": {},
    "gemini-extension.json": "{ broken",
    "plugin.json": STANDARD,
    "GEMINI.md": "Context.",
    "rules/go.mdc": "---\nalwaysApply: true\n---\nGo.",
  };

  test("one is read, and what only the others use is named", () => {
    const pack = compiledPack(all);
    const unread = [".cursor-plugin/plugin.json", "GEMINI.md", "gemini-extension.json", "plugin.json", "rules/go.mdc"];
    expect([pack.manifest, pack.leftOut.map(({ path }) => path).sort()]).toEqual([CLAUDE, unread]);
  });

  test("the order of readers and files, line endings and a BOM make no difference", () => {
    const saved = packFiles(all).map(({ path, content }) => [
      path,
      `\ufeff${new TextDecoder().decode(content).replaceAll("\n", "\r\n")}`,
    ]);
    const other = readPack("kit", packFiles(Object.fromEntries(saved)).reverse(), readers.toReversed());
    expect({ ...other, copies: undefined }).toEqual({ ...readTree(all), copies: undefined });
  });
});

describe("a marketplace", () => {
  const two = { "plugins/a/skills/a/SKILL.md": skillText("a"), "plugins/b/extra/go.md": "Go." };
  const remote = { name: "far", source: { source: "github", repo: "acme/far" } };

  test("with one plugin of its own is read as that plugin, whose entry may be its manifest", () => {
    const entry = { name: "b", source: "b", strict: false, commands: "./extra" };
    const pack = compiledPack({
      ...two,
      [MARKETPLACE]: { metadata: { pluginRoot: "./plugins" }, plugins: [entry, remote] },
    });
    expect(pack).toMatchObject({
      form: "a Claude Code plugin, from the marketplace's plugins/b",
      manifest: MARKETPLACE,
    });
    expect(pack.madeFrom).toEqual({ "xcaf/commands/go/command.xcaf": "plugins/b/extra/go.md" });
    expect(pack.notes).toEqual([`${MARKETPLACE}: its plugin "far" is not in this pack (acme/far)`]);
  });

  test("with several is ambiguous", () => {
    const plugins = ["a", "b"].map((name) => ({ name, source: { source: "local", path: `./plugins/${name}/` } }));
    expect(readTree({ ...two, ".agents/plugins/marketplace.json": { plugins } })).toEqual({
      kind: "ambiguous",
      plugins: ["a", "b"].map((name) => ({ name, path: `plugins/${name}` })),
    });
  });

  test("whose plugins share its root gives all of them", () => {
    const plugins = [
      { name: "a", source: "./", skills: ["./plugins/a/skills/a"] },
      { name: "b", source: "./", commands: ["./plugins/b/extra"] },
    ];
    expect(compiledPack({ ...two, [MARKETPLACE]: { plugins } }).resources).toEqual(["command go", "skill a"]);
  });

  test("with only remote plugins is empty, and names them", () => {
    expect(readTree({ [MARKETPLACE]: { plugins: [remote] } })).toMatchObject({ kind: "empty", leftOut: [{}] });
  });
});

describe("bad input", () => {
  test.each(["../other", "./a/../../b", "/etc", "~/x", "C:\\x", "..\\x", "${CLAUDE_PLUGIN_ROOT}/../x"])(
    "a manifest that names %s is refused",
    (path) => {
      for (const key of ["skills", "commands", "hooks", "mcpServers"])
        expect(readTree({ [CLAUDE]: { [key]: [path] } })).toMatchObject({ kind: "refused", path: CLAUDE });
    },
  );

  test("so are a marketplace that does, and a broken manifest", () => {
    const listing = (source) => ({ [MARKETPLACE]: { plugins: [{ name: "a", source }] } });
    expect(readTree(listing("../a"))).toMatchObject({ kind: "refused", path: MARKETPLACE });
    expect(readTree({ ...listing("./a"), [`a/${CLAUDE}`]: "{\n,," })).toEqual({
      kind: "refused",
      path: `a/${CLAUDE}`,
      why: "it is not valid JSON, at line 2",
    });
  });

  test("one bad skill, agent, command, hook or server stops no other", () => {
    const pack = compiledPack({
      "skills/good/SKILL.md": skillText("good", "metadata: [not, a, map]"),
      "skills/bad/SKILL.md": new Uint8Array([0xff, 0xfe]),
      "skills/huge/SKILL.md": skillText("huge", "", "word ".repeat(500_000)),
      "agents/notes.md": "No header.",
      "agents/good.md": skillText("good", "skills: [absent]\nmaxTurns: many"),
      "commands/a-b.md": "One.",
      "commands/a/b.md": "Two.",
      "hooks/hooks.json": { hooks: { Stop: [...runs("date"), ...runs(""), 7, ...runs("$CLAUDE_PLUGIN_ROOT/../x")] } },
      ".mcp.json": {
        good: { command: "serve" },
        none: {},
        list: { command: "serve", args: "one" },
        out: { command: "${CLAUDE_PLUGIN_ROOT}/../serve" },
      },
    });
    expect(pack.resources).toEqual(["agent good", "command a-b", "hooks default", "mcp good", "skill good"]);
    expect(pack.notes.sort()).toEqual(
      matching(
        /"list" has a wrong `args`/,
        /"none" has neither/,
        /"out" names a path outside/,
        /^agents\/notes.md: it lacks/,
        /^commands\/a\/b.md: the name/,
        /has no `command`/,
        /is not a map/,
        /Stop names a path outside/,
        /^skills\/bad.*not UTF-8/,
        /^skills\/huge.*2 MB/,
      ),
    );
  });

  const name = fc.constantFrom(
    "a",
    "A",
    "a/b",
    "a-b",
    "a-command",
    "a b",
    "é",
    "a.xcaf",
    "__proto__",
    "-",
    "memory",
    "x:y",
  );
  const word = fc.oneof(name, fc.constantFrom("", "${var.x}", "${PLUGIN_ROOT}", "./x", "Bash(", "**", "---", "http"));
  const value = fc.oneof(
    word,
    fc.array(word, { maxLength: 2 }),
    fc.dictionary(name, word),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const keys = (names) => fc.dictionary(fc.constantFrom(...names.split(" ")), value, { maxKeys: 3 });
  const header = keys("name description tools skills model paths globs hooks mcpServers metadata agent context memory");
  const markdown = fc.tuple(name, header, word).map(([id, more, body]) => {
    const lines = Object.entries({ name: id, description: "D", ...more }).map(
      ([key, each]) => `${key}: ${JSON.stringify(each)}`,
    );
    return `---\n${lines.join("\n")}\n---\n${body}`;
  });
  const places = ["skills/*/SKILL.md", "skills/a/*", "agents/*.md", "commands/*.md", "rules/*.md", "GEMINI.md"];
  const path = fc.tuple(fc.constantFrom(...places), name).map(([place, id]) => place.replace("*", id));
  const withCommand = (names) => keys(names).map((more) => ({ command: "serve", ...more }));
  const handlers = fc.array(withCommand("command type timeout matcher args if shell"), { maxLength: 2 });
  const groups = fc.oneof(
    handlers,
    fc.tuple(word, handlers).map(([matcher, hooks]) => [{ matcher, hooks }]),
  );
  const anyPack = fc.record({
    manifest: fc.constantFrom(
      "none",
      CLAUDE,
      ".codex-plugin/plugin.json",
      ".cursor-plugin/plugin.json",
      "gemini-extension.json",
    ),
    texts: fc.dictionary(path, markdown, { maxKeys: 6 }),
    mcpServers: fc.dictionary(name, withCommand("type args env cwd url headers oauth"), { maxKeys: 2 }),
    hooks: fc.dictionary(fc.constantFrom("Stop", "stop", "PreToolUse", "BeforeTool", "New"), groups, { maxKeys: 2 }),
  });

  test("whatever a pack holds, what is read compiles for every target", () => {
    const check = ({ manifest, texts, mcpServers, hooks }) =>
      void compiledPack({
        ...texts,
        [manifest]: { mcpServers },
        "hooks/hooks.json": { hooks },
        "skills/sound/SKILL.md": skillText("sound"),
      });
    fc.assert(fc.property(anyPack, check), { seed: 14, numRuns: Number(process.env.XCAF_PACK_RUNS ?? 40) });
  });
});
