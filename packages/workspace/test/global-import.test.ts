import * as realFs from "node:fs";
import { describe, expect, test } from "vitest";
import { codes, xcaf } from "../../../tests/support/cli.js";
import { homeWith, succeeds } from "../../../tests/support/home.js";

const markdown = (name, body) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\n${body}\n`;
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const servers = (name) => ({ mcpServers: { [name]: { command: `serve-${name}` } } });

const CONFIG = {
  ".claude/CLAUDE.md": "Text for Claude.\n",
  ".claude/rules/tabs.md": "Use tabs.\n",
  ".claude/agents/helper.md": markdown("helper", "Help."),
  ".claude/commands/ship.md": "Ship $ARGUMENTS.\n",
  ".claude/skills/notes/SKILL.md": markdown("notes", "Take notes."),
  ".claude/skills/notes/run.sh": "echo notes\n",
  ".claude/hooks/guard.sh": "exit 0\n",
  ".claude/settings.json": json({
    permissions: { deny: ["Bash(rm *)"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "sh $HOME/.claude/hooks/guard.sh" }] }] },
  }),
  ".claude.json": json(servers("one")),
  ".codex/AGENTS.md": "Text for Codex.\n",
  ".codex/config.toml": 'model = "big"\n\n[mcp_servers.two]\ncommand = "serve-two"\n',
  ".agents/skills/shared/SKILL.md": markdown("shared", "Share."),
  ".copilot/copilot-instructions.md": "Text for Copilot.\n",
  ".copilot/instructions/go.instructions.md": '---\napplyTo: "**/*.go"\n---\n\nFormat Go.\n',
  ".cursor/mcp.json": json(servers("three")),
  ".gemini/GEMINI.md": "Text for Gemini.\n",
  ".gemini/settings.json": json(servers("four")),
  ".gemini/config/GEMINI.md": "Text for Antigravity.\n",
  ".config/opencode/AGENTS.md": "Text for OpenCode.\n",
};

const STATE = Object.fromEntries(
  `.claude/.credentials.json .claude/history.jsonl .claude/projects/p/session.jsonl .claude/projects/p/memory/MEMORY.md
  .claude/settings.local.json .claude/plugins/cache/p/skills/s/SKILL.md .claude/skills/notes/.env .claude/hooks/audit.log
  .claude/hooks/logs/prompts.json .codex/auth.json .codex/history.jsonl .codex/sessions/rollout.jsonl
  .codex/skills/.system/s/SKILL.md .copilot/config.json .copilot/session-state/s/events.jsonl .cursor/chats/c/store.db
  .gemini/oauth_creds.json .gemini/.env .gemini/tmp/p/chats/s.json .local/share/opencode/auth.json .ssh/id_ed25519
  repo/CLAUDE.md`
    .split(/\s+/)
    .map((path) => [path, "PRIVATE\n"]),
);

const allOfXcaf = (home) =>
  Object.entries(home.tree()).flatMap(([path, text]) => (path.startsWith(".xcaffold/") ? [[path, text]] : []));
const holding = (home, word) => allOfXcaf(home).flatMap(([path, text]) => (text.includes(word) ? path : []));
const pathsOf = (list) => list.map(({ path }) => path);

describe("import --global", () => {
  test("reads every runtime's config, which an apply leaves as it is and writes again in a new home", async () => {
    const home = homeWith(CONFIG);
    const { targets } = await succeeds(home.import());
    expect(targets.toSorted()).toEqual(["antigravity", "claude", "codex", "copilot", "cursor", "gemini", "opencode"]);
    await succeeds(home.apply());
    expect(home.config()).toEqual(CONFIG);
    expect((await succeeds(home.import())).changes).toEqual([]);

    const next = homeWith({ ...home.sources(), ".xcaffold/global.xcaf": home.read(".xcaffold/global.xcaf") });
    await succeeds(next.apply());
    const meaning = (files) =>
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [
          path,
          path.endsWith(".json") ? JSON.parse(text) : text.trim().split(/\n+/),
        ]),
      );
    expect(Object.keys(next.config()).sort()).toEqual(Object.keys(CONFIG).sort());
    expect(meaning(next.config())).toMatchObject(meaning(CONFIG));
  });

  test("opens no credentials, history or sessions, and lists no folder but those of config", async () => {
    const home = homeWith({
      ...CONFIG,
      ...STATE,
      ".claude.json": json({ ...servers("one"), oauthAccount: "PRIVATE", projects: { "/PRIVATE": {} } }),
      ".codex/config.toml": `${CONFIG[".codex/config.toml"]}\n[projects."/PRIVATE"]\ntrust_level = "trusted"\n`,
      ".cursor/cli-config.json": json({ permissions: { allow: ["Shell(ls)"] }, authInfo: "PRIVATE" }),
    });
    const opened = [];
    const spy = (read) => (path, options) => opened.push(path) && read(path, options);
    const fs = { ...realFs, readFileSync: spy(realFs.readFileSync), readdirSync: spy(realFs.readdirSync) };
    const result = await succeeds(home.import({}, { fs }));
    const offLimits = [...Object.keys(STATE), ".claude", ".codex", ".gemini", ".claude/projects", "repo"].map(home.at);
    expect(opened.filter((path) => offLimits.includes(path))).toEqual([]);
    expect(opened).toContain(home.at(".claude/CLAUDE.md"));
    expect(holding(home, "PRIVATE")).toEqual([]);
    expect(JSON.stringify([result.diagnostics, result.leftAlone])).not.toContain("PRIVATE");
  });

  test("follows no link to a runtime's state", async () => {
    const home = homeWith({ ...CONFIG, ...STATE, ".claude.json": json({ oauthAccount: "PRIVATE" }) });
    const links = [
      ".claude/history.jsonl",
      ".claude/projects",
      ".claude.json",
      ".codex/auth.json",
      ".gemini/oauth_creds.json",
      ".gemini",
      "",
    ];
    const paths = links.map((_, index) => `.claude/skills/notes/link${index}`);
    for (const [index, to] of links.entries()) home.link(paths[index], home.at(to));
    const { leftAlone } = await succeeds(home.import());
    expect(pathsOf(leftAlone)).toEqual(expect.arrayContaining(paths));
    expect(holding(home, "PRIVATE")).toEqual([]);
  });

  test("keeps secrets out of all that git would add", async () => {
    const token = (letter) => `ghp_LEAK${letter.repeat(32)}`;
    const files = {
      ".claude.json": json({ mcpServers: { gh: { command: "gh", env: { GITHUB_TOKEN: token("a") } } } }),
      ".claude/settings.json": json({ env: { ANTHROPIC_AUTH_TOKEN: token("b") } }),
      ".claude/CLAUDE.md": `Log in with ${token("c")}.\n`,
      ".claude/skills/s/SKILL.md": markdown("s", "Do it."),
      ".claude/skills/s/login.sh": `TOKEN=${token("d")}\n`,
    };
    const home = homeWith(files);
    const { leftAlone } = await succeeds(home.import());
    expect(leftAlone).toEqual([
      { path: ".claude/skills/s/login.sh", why: expect.stringContaining("may hold a secret") },
    ]);
    await succeeds(home.apply());
    expect(home.config()).toEqual(files);
    expect(holding(home, "LEAK")).toEqual([".xcaffold/xcaf/project.vars.local"]);
    expect(home.read(".xcaffold/xcaf/.gitignore")).toBe("project.vars.local\n");

    const asked = await succeeds(homeWith(files).import({}, { includeIgnored: true }));
    expect(codes(asked.diagnostics)).toContain("SECRET_COPIED");
  });

  test("reads the folders that variables name, into sources that name none", async () => {
    const home = homeWith({
      ".codex/AGENTS.md": "Not in use.\n",
      "../codex/AGENTS.md": "Text for Codex.\n",
      "work/CLAUDE.md": "Text for Claude.\n",
      "work/.claude.json": json(servers("one")),
    });
    const env = { CODEX_HOME: home.at("../codex"), CLAUDE_CONFIG_DIR: home.at("work") };
    const { resources } = await succeeds(home.import(env));
    expect(resources.flatMap(({ from }) => from).sort()).toEqual([
      home.at("../codex/AGENTS.md"),
      "work/.claude.json",
      "work/CLAUDE.md",
    ]);
    expect(Object.values(home.sources()).join()).not.toMatch(/Not in use|work\/|outside|xcaf-test/);
    expect((await succeeds(home.apply(env))).changes).toEqual([]);
  });

  test("a dry run makes no folder, and an empty home is an error that says so", async () => {
    const home = homeWith(CONFIG);
    expect((await succeeds(home.import({}, { dryRun: true }))).changes).not.toEqual([]);
    expect(home.tree()).toEqual(CONFIG);
    const empty = homeWith({ ".profile": "" });
    expect([codes((await empty.import()).diagnostics), empty.tree()]).toEqual([
      ["NOTHING_TO_IMPORT"],
      { ".profile": "" },
    ]);
  });

  test("init --global starts from that config", async () => {
    const home = homeWith(CONFIG);
    const run = (line) => xcaf(home, line, { env: { HOME: home.root } });
    for (const line of ["init --global --yes", "apply --global", "status --global"])
      expect(await run(line)).toMatchObject({ code: 0 });
    expect(holding(home, "Text for Codex.")).toHaveLength(1);
    expect(home.config()).toMatchObject(CONFIG);
  });
});

describe.each([
  [
    "each file is a link",
    {
      ".claude/CLAUDE.md": "../dotfiles/CLAUDE.md",
      ".claude/settings.json": "../dotfiles/settings.json",
      ".claude/skills/s": "../../dotfiles/skills/s",
    },
  ],
  ["the runtime's folder is a link", { ".claude": "dotfiles" }],
  ["the sources are among them too", { ".claude": "dotfiles", ".xcaffold": "sources" }],
  ["two runtimes share a file", { ".claude": "dotfiles", ".codex/AGENTS.md": "../.claude/CLAUDE.md" }],
])("with dotfiles where %s", (_, links) => {
  test("import and apply go through the links, and leave them", async () => {
    const home = homeWith({
      "dotfiles/CLAUDE.md": "Be brief.\n",
      "dotfiles/settings.json": json({ model: "opus" }),
      "dotfiles/skills/s/SKILL.md": markdown("s", "Do it."),
      "sources/README": "",
    });
    for (const [path, to] of Object.entries(links)) home.link(path, to);
    const { resources } = await succeeds(home.import());
    expect(resources.map(({ kind }) => kind).sort()).toEqual(["context", "settings", "skill"]);
    expect((await succeeds(home.apply())).changes).toEqual([]);

    home.write({ "dotfiles/CLAUDE.md": "Be brief.\nBe kind.\n" });
    await succeeds(home.import());
    const source = `.xcaffold/${resources.find(({ kind }) => kind === "context").source}`;
    home.write({ [source]: home.read(source).replace("brief", "short") });
    await succeeds(home.apply());
    expect(home.read("dotfiles/CLAUDE.md")).toBe("Be short.\nBe kind.\n");
    for (const [path, to] of Object.entries(links)) expect(home.tree()[path]).toBe(`-> ${to}`);
  });
});
