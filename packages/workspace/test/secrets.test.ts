import { describe, expect, test } from "vitest";
import { codes, head, simple, withBody, xcaf } from "../../../tests/support/cli.js";
import { committed, inGit } from "../../../tests/support/git.js";

// In pieces, so that no scanner takes this file for a leak.
const TOKEN = ["ghp", "LEAK0123456789abcdefghij"].join("_");
const servers = (a) => JSON.stringify({ mcpServers: { a } });
const listing = (targets) => ({ "project.xcaf": head("project", "p", `targets: [${targets}]`) });

async function imported(files, ignored = Object.keys(files).join("\n"), options = {}) {
  const repo = inGit({ ...files, ".gitignore": ignored });
  const result = await repo.import(options);
  expect([result.ok, result.pending], JSON.stringify(result.diagnostics)).toEqual([true, []]);
  return Object.assign(repo, { result });
}

const inSettings = (values) => [".claude/settings.json", JSON.stringify(values)];

test.each([
  ["an env value", ".mcp.json", servers({ command: "x", env: { DB_PASS: "LEAKhunter2" } })],
  [
    "an env value with no telling name",
    ".mcp.json",
    servers({ command: "x", env: { ACME: "LEAK4f9a0c1d2e3b4a5f6c7d" } }),
  ],
  [
    "an argument",
    ".mcp.json",
    servers({
      command: "docker",
      args: ["-e", "API_TOKEN=LEAKone", "--header", "X-API-Key: LEAKtwo", "--password", "LEAKthree"],
    }),
  ],
  ["a URL's password", ".mcp.json", servers({ command: "x", args: ["postgres://app:LEAKpw@db/shop"] })],
  ["a URL's query", ".mcp.json", servers({ type: "http", url: "https://x.example/mcp?a=1&access_token=LEAKq" })],
  ["a URL's path", ".mcp.json", servers({ type: "http", url: "https://x.example/s/LEAK4f9a0c1d2e3b4a5f6c7d/mcp" })],
  [
    "a header",
    ".cursor/mcp.json",
    servers({ url: "https://x.example", headers: { Authorization: "Basic LEAKdXNlcg==" } }),
  ],
  ["a TOML table", ".codex/config.toml", `[mcp_servers.a]\ncommand = "x"\nenv = { GH = "${TOKEN}" }\n`],
  ["a provider", "opencode.json", JSON.stringify({ provider: { acme: { options: { apiKey: "LEAKkey" } } } })],
  ["a key", "opencode.json", JSON.stringify({ permission: { bash: { [`gh --token ${TOKEN}`]: "allow" } } })],
  ["a setting", ...inSettings({ apiKeyHelper: `echo ${TOKEN}`, env: { NPM_TOKEN: "LEAKnpm" } })],
  [
    "an allow rule",
    ...inSettings({
      permissions: { allow: ["Bash(PGPASSWORD=LEAKpg psql:*)", "Bash(curl -u me:LEAKcurl https://x.example)"] },
    }),
  ],
  ["a deny rule", ...inSettings({ permissions: { deny: [`Bash(echo ${TOKEN})`] } })],
  [
    "a hook's command",
    ...inSettings({ hooks: { Stop: [{ hooks: [{ type: "command", command: "notify --api-key 'LEAK hook'" }] }] } }),
  ],
  [
    "a hook's header",
    ...inSettings({
      hooks: {
        Stop: [
          { hooks: [{ type: "http", url: "https://x.example", headers: { Authorization: "Bearer LEAKbearer" } }] },
        ],
      },
    }),
  ],
  [
    "an agent's server",
    ".claude/agents/w.md",
    "---\nname: w\ndescription: W\nmcpServers:\n  a: {command: x, env: {API_KEY: LEAKagent}}\n---\nWork.\n",
  ],
  ["a text", "CLAUDE.md", `Log in with ${TOKEN}.\n`],
])("a secret in %s stays in its ignored file, and out of git", async (_, path, text) => {
  const repo = await imported({ [path]: text });
  await repo.switchTo();
  expect([repo.result.ignored, repo.result.resources.length > 0, repo.read(path), await repo.passesCheck()]).toEqual([
    [path],
    true,
    text,
    true,
  ]);
  expect(codes(repo.result.diagnostics)).toContain("SECRET_MOVED");
  expect(repo.addable()).not.toContain("LEAK");
  repo.remove(path);
  await repo.switchTo();
  expect(repo.read(path).match(/LEAK/g)).toEqual(text.match(/LEAK/g));
});

test("what only looks like a secret stays in the source", async () => {
  const env = {
    MAX_THINKING_TOKENS: "9000",
    TOKEN: "${TOKEN}",
    KEY_FILE: "./key.pem",
    TOKEN_URL: "https://x.example",
    MODEL: "claude-sonnet-4-5-20250929",
    API_KEY: "<your key>",
  };
  const args = ["image@sha256:4f9a0c1d2e3b4a5f6c7d4f9a0c1d2e3b", "--auth", "oauth"];
  const allow = ["Bash(gh auth token:*)", "Bash(gh secret list)", "Read(./secrets/**)"];
  const repo = await imported(
    {
      ".mcp.json": servers({ command: "x", args, env }),
      ".claude/settings.json": JSON.stringify({ permissions: { allow } }),
    },
    "",
  );
  expect([repo.result.diagnostics, repo.result.ignored]).toEqual([[], []]);
});

describe("a file that git ignores", () => {
  const files = {
    ".claude/deploy.pem": "LEAK",
    ".claude/skills/s/SKILL.md": "---\nname: s\ndescription: S\n---\nShip.\n",
    ".claude/skills/s/token.txt": "LEAK",
    ".claude/hooks/notify.sh": `curl -H "Authorization: Bearer ${TOKEN}"`,
    ".claude/settings.json": JSON.stringify({
      hooks: { Stop: [{ hooks: [{ type: "command", command: ".claude/hooks/notify.sh" }] }] },
    }),
  };
  const copies = [".claude/deploy.pem", ".claude/hooks/notify.sh", ".claude/skills/s/token.txt"];

  test.each([
    [".gitignore", "**/.clau*/"],
    [".claude/.gitignore", "*"],
    [".git/info/exclude", ".claude"],
    ["../home/.config/git/ignore", ".claude/"],
  ])("by %s is never copied as it is, and the report says so", async (path, rule) => {
    const repo = inGit(files).write({ [path]: rule });
    const { stdout } = await xcaf(repo, "import", { env: repo.env });
    expect(stdout).toMatch(
      /Read though git ignores them.*\n {2}\.claude\/settings\.json\n {2}\.claude\/skills\/s\/SKILL\.md\n/,
    );
    for (const copy of copies) expect(stdout).toContain(`${copy}: git ignores it`);
    await repo.switchTo();
    expect([repo.addable().includes("LEAK"), repo.outputs()]).toMatchObject([false, files]);
  });

  test("is copied when asked, with a warning if it holds a secret", async () => {
    const { result } = await imported(files, ".claude/", { includeIgnored: true });
    expect([result.ignored, result.diagnostics]).toMatchObject([
      Object.keys(files).sort(),
      [{ code: "SECRET_COPIED", file: copies[1] }],
    ]);
  });

  test("and that is tracked all the same is like any other", async () => {
    const repo = inGit({ "CLAUDE.md": "Mine", ".claude/notes.txt": "Notes" })
      .commit()
      .write({ ".gitignore": ".claude/" });
    expect(await repo.import()).toMatchObject({ ignored: [], passedThrough: [{ path: ".claude/notes.txt" }] });
  });

  test("keeps a secret that an edit adds to it out of the source", async () => {
    const repo = await imported({ ".mcp.json": servers({ command: "x", env: { GH: TOKEN } }), "CLAUDE.md": "Hello\n" });
    repo.write({
      ".mcp.json": servers({ command: "x", env: { GH: `${TOKEN}2` } }),
      "CLAUDE.md": `Hello\nUse ${TOKEN}3\n`,
    });
    expect(await repo.import()).toMatchObject({ ok: true, pending: [] });
    expect(repo.addable()).not.toContain("LEAK");
  });
});

describe("a new target", () => {
  const withToken = (server = { command: "x", env: { GITHUB_TOKEN: TOKEN } }) =>
    imported({ ".mcp.json": servers(server) });

  test.each([
    ["codex", ".codex/config.toml", 'env_vars = [ "GITHUB_TOKEN" ]'],
    ["cursor", ".cursor/mcp.json", '"${env:GITHUB_TOKEN}"'],
    ["gemini", ".gemini/settings.json", '"${GITHUB_TOKEN}"'],
    ["opencode", "opencode.json", '"{env:GITHUB_TOKEN}"'],
  ])("such as %s gets a reference, and so does a clone that lacks the value", async (target, path, reference) => {
    const repo = (await withToken()).write(listing(`claude, ${target}`));
    expect(codes((await repo.switchTo()).diagnostics)).toContain("SECRET_REFERENCED");
    expect([repo.read(path), repo.read(".mcp.json")]).toEqual([
      expect.stringContaining(reference),
      expect.stringContaining(TOKEN),
    ]);
    expect(repo.addable()).not.toContain("LEAK");

    const mate = repo.commit().clone("mate");
    await mate.switchTo();
    expect([mate.git("status", "--porcelain"), mate.json(".mcp.json").mcpServers.a.env]).toEqual([
      "",
      { GITHUB_TOKEN: "${GITHUB_TOKEN}" },
    ]);
  });

  test("gets a bearer token by reference, and two secrets under one key stay apart", async () => {
    const mcpServers = {
      a: { type: "http", url: "https://x.example", headers: { Authorization: `Bearer ${TOKEN}` } },
      b: { command: "x", env: { TOKEN: "LEAKb" } },
      c: { command: "x", env: { TOKEN: "LEAKc" } },
    };
    const repo = (await imported({ ".mcp.json": JSON.stringify({ mcpServers }) })).write(listing("claude, gemini"));
    await repo.switchTo();
    expect(repo.read(".gemini/settings.json").match(/(Bearer )?\$\{\w+\}/g)).toEqual([
      "Bearer ${A_AUTHORIZATION}",
      "${B_TOKEN}",
      "${C_TOKEN}",
    ]);
  });

  test.each([
    ["codex", ".codex/config.toml", () => withToken({ command: "x", args: ["--token", TOKEN] })],
    ["antigravity", ".agents/mcp_config.json", withToken],
    [
      "gemini",
      ".gemini/xcaf-runner/hooks.json",
      () =>
        imported({
          ".claude/settings.json": JSON.stringify({
            hooks: { PreToolUse: [{ hooks: [{ type: "command", command: `notify ${TOKEN}` }] }] },
          }),
        }),
    ],
  ])(
    "such as %s, where no reference would work, stops the apply until git ignores its file",
    async (target, path, open) => {
      const repo = (await open()).write(listing(`claude, ${target}`));
      const { ok, diagnostics } = await repo.apply({ force: true });
      expect([ok, diagnostics.filter(({ severity }) => severity === "error")]).toMatchObject([
        false,
        [{ code: "SECRET_EXPOSED", file: path }],
      ]);
      expect(JSON.stringify(diagnostics)).not.toContain("LEAK");
      await repo.append(".gitignore", `\n${path}`).switchTo();
      expect([repo.read(path).includes(TOKEN), repo.addable().includes("LEAK")]).toEqual([true, false]);
    },
  );

  test("whose file was given the value loses it once git would add that file", async () => {
    const repo = (await withToken()).write({ ...listing("claude, cursor"), ".gitignore": ".mcp.json\n.cursor/" });
    await repo.switchTo();
    await repo.write({ ".gitignore": ".mcp.json" }).switchTo();
    expect(repo.addable()).not.toContain("LEAK");
  });

  test("and a plugin gets a reference too", async () => {
    const repo = await withToken();
    expect((await xcaf(repo, "export --output plugin", { env: repo.env })).code).toBe(0);
    expect([repo.read("plugin/.mcp.json").includes("${GITHUB_TOKEN}"), repo.addable().includes("LEAK")]).toEqual([
      true,
      false,
    ]);
  });
});

test("a tracked file keeps the secret that it had, through a switch too, and gets no new one", async () => {
  const text = servers({ command: "x", env: { GH: TOKEN } });
  const repo = (await imported({ ".mcp.json": text }, ""))
    .write({ "xcaf/none.xcaf": head("blueprint", "none") })
    .commit();
  for (const blueprint of ["none", undefined]) await repo.switchTo(blueprint);
  expect(repo.read(".mcp.json")).toBe(text);

  const mate = repo.clone("mate");
  expect([(await mate.import()).ok, mate.read("xcaf/project.vars.local")]).toEqual([
    true,
    repo.read("xcaf/project.vars.local"),
  ]);
  await repo.edit("xcaf/project.vars.local", (vars) => vars.replace("LEAK", "NEWER")).switchTo();
  expect(repo.addable()).not.toContain("NEWER");
});

test("a backup is ignored wherever it is, and its sources are not read", async () => {
  const repo = await committed({
    ...simple("One\nTwo"),
    "project.xcaf": head("project", "p", "targets: [claude]\nbackup-dir: backups"),
  });
  expect((await repo.write({ "CLAUDE.md": "One\n" }).import()).backup).toContain("backups");
  await repo.write({ "CLAUDE.md": "LEAK" }).switchTo(undefined, { force: true });
  expect([repo.addable().includes("LEAK"), await repo.passesCheck(), (await repo.import()).changes]).toEqual([
    false,
    true,
    [],
  ]);
});

test("a secret whose variable is gone is backed up before a reference takes its place", async () => {
  const repo = await imported({ ".mcp.json": servers({ command: "x", env: { GH: TOKEN } }) });
  repo.remove("xcaf/project.vars.local");
  const { backup } = await repo.switchTo();
  expect(repo.fs.readFileSync(`${backup}/.mcp.json`, "utf8")).toContain(TOKEN);
});

test("--check does not advise committing a file that git ignores, be it missing or out of date", async () => {
  const repo = await imported({ ".mcp.json": servers({ command: "x", env: { GH: TOKEN } }) });
  await repo.switchTo();
  const mate = repo.commit().clone("mate");
  repo.edit("xcaf/project.vars.local", (vars) => vars.replace("LEAK", "NEWER"));
  for (const clone of [mate, repo]) {
    clone.write({ "xcaf/new.xcaf": withBody("context", "new", "New.") });
    const stale = (await clone.apply({ check: true })).diagnostics.filter(({ code }) => code === "OUT_OF_DATE");
    const advice = Object.fromEntries(stale.map(({ file, remedy }) => [file, remedy]));
    expect(advice).toMatchObject({
      ".mcp.json": "Run `xcaf apply`. git ignores this file, so each clone writes its own.",
      "CLAUDE.md": "Run `xcaf apply`, and commit the result.",
    });
  }
});
