import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { head, importIn, inMemory } from "./support/cli.js";
import { carried, written } from "./support/translated.js";

const ENTRIES = {
  claude: (project) => project.json(".mcp.json").mcpServers,
  copilot: (project) => project.json(".mcp.json").mcpServers,
  codex: (project) => JSON.parse(JSON.stringify(parseToml(project.read(".codex/config.toml")).mcp_servers)),
  cursor: (project) => project.json(".cursor/mcp.json").mcpServers,
  gemini: (project) => project.json(".gemini/settings.json").mcpServers,
  opencode: (project) => project.json("opencode.json").mcp,
};
const entryOf = (project, id, name = "db") => ENTRIES[id](project)[name];
const argsOf = (project, id) => entryOf(project, id).args ?? entryOf(project, id).command.slice(1);
const servers = (path, db, key = "mcpServers") => ({ [path]: JSON.stringify({ [key]: { db } }) });
const source = (keys, name = "db") => ({ "xcaf/db.xcaf": head("mcp", name, keys) });

describe("a variable in a server", () => {
  test.each([
    ["${LEVEL:-info}", "claude", "${LEVEL:-info}"],
    ["${LEVEL:-info}", "gemini", "${LEVEL:-info}"],
    ["${LEVEL:-info}", "codex", "info", "default of LEVEL"],
    ["${LEVEL:-info}", "opencode", "info", "default of LEVEL"],
    ["--root=${workspaceFolder}/a", "cursor", "--root=${workspaceFolder}/a"],
    ["--root=${workspaceFolder}/a", "claude", "--root=./a"],
    ["${workspaceFolder}${pathSeparator}a", "codex", "./a"],
    ["file://${workspaceFolder}", "gemini", "file://${workspaceFolder}", "workspaceFolder"],
    ["${workspaceFolderBasename}", "opencode", "${workspaceFolderBasename}", "workspaceFolderBasename"],
    ["${userHome}/a", "copilot", "${HOME}/a"],
    ["${userHome}/a", "opencode", "{env:HOME}/a"],
    ["${env:KEY}", "opencode", "{env:KEY}"],
    ["${env:KEY}", "gemini", "${KEY}"],
    ["${env:KEY}", "claude", "${env:KEY}", "Write ${env.KEY}"],
    ["${KEY}", "opencode", "${KEY}", "Write ${env.KEY}"],
    ["$KEY", "gemini", "$KEY"],
    ["$KEY", "claude", "$KEY", "does not expand"],
    ["?$filter=1", "claude", "?$filter=1"],
    ["{file:key.txt}", "opencode", "{file:key.txt}"],
    ["{file:key.txt}", "codex", "{file:key.txt}", "{file:…}"],
    ["${input:key}", "gemini", "${input:key}", "Only VS Code"],
  ])("%s for %s", async (value, id, expected, warning) => {
    const project = await written(source(`command: serve\nargs: ["${value}"]`), id);
    expect(argsOf(project, id)).toEqual([expected]);
    expect(project.warned(id)).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test("is translated in each key", async () => {
    const local = 'command: "${BIN:-node}"\ncwd: "${workspaceFolder}/a"\nenv: {A: "${A:-1}", B: "${B:-}"}';
    const remote = 'url: "${URL:-https://example.com}/mcp"\nheaders: {X: "${env:X}"}';
    const project = await written({ ...source(local), "xcaf/web.xcaf": head("mcp", "web", remote) }, "opencode");
    expect(ENTRIES.opencode(project)).toEqual({
      db: { type: "local", command: ["node"], cwd: "./a", environment: { A: "1", B: "{env:B}" } },
      web: { type: "remote", url: "https://example.com/mcp", headers: { X: "{env:X}" } },
    });
  });

  test("is left to a shell or a server that expands it itself", async () => {
    for (const keys of ['command: sh\nargs: [-c, "${A:-1} $HOME"]', 'command: x\nargs: ["${A}"]\nenv: {A: a}']) {
      const project = await written(source(keys), "codex");
      expect([argsOf(project, "codex").at(-1), project.warned("codex")]).toEqual([expect.stringContaining("${A"), []]);
    }
  });

  test("is a reference on every target if Gemini had it as $NAME", async () => {
    const files = servers(".gemini/settings.json", { command: "serve", env: { KEY: "$KEY" } });
    const project = await carried(files, "claude, codex, gemini");
    expect(["claude", "gemini"].map((id) => entryOf(project, id).env.KEY)).toEqual(["${KEY}", "$KEY"]);
    expect(entryOf(project, "codex").env_vars).toEqual(["KEY"]);
  });

  test("that Claude Code's file had in an editor's form stays there as it is", async () => {
    const args = ["${workspaceFolder}/a", "${env:KEY}"];
    const project = await carried(
      servers(".mcp.json", { command: "serve", args }),
      "claude, copilot, cursor, opencode",
    );
    expect(["claude", "cursor", "opencode"].map((id) => argsOf(project, id))).toEqual([
      args,
      args,
      ["./a", "{env:KEY}"],
    ]);
  });
});

test("an edit of a translated server leaves its source's variables as they are", async () => {
  const project = await written(source('command: serve\nargs: ["${workspaceFolder}/a", one]'), "claude");
  project.write({ ".mcp.json": project.read(".mcp.json").replace('"one"', '"two"') });
  expect((await importIn(project)).ok).toBe(true);
  expect(project.read("xcaf/db.xcaf")).toContain('["${workspaceFolder}/a", two]');
});

test("a secret that is a variable's default reaches no file that git adds", async () => {
  const token = `ghp_${"a1".repeat(18)}`;
  const files = servers(".mcp.json", { command: "serve", env: { TOKEN: `\${TOKEN:-${token}}` } });
  const project = await carried({ ...files, ".gitignore": ".mcp.json\n" }, "claude, opencode");
  expect(project.read("opencode.json") + project.read("xcaf/mcp/db/mcp.xcaf")).not.toContain(token);
});

describe("plain text in a server", () => {
  test("is escaped for the runtimes that would expand it", async () => {
    const files = servers(".mcp.json", { command: "serve", args: ["$HOME", "{env:A}"], env: { P: "a$b" } });
    const project = await carried(files, "claude, copilot, gemini, opencode");
    expect(entryOf(project, "gemini")).toMatchObject({
      args: ["${XCAF_UNSET:-$}HOME", "{env:A}"],
      env: { P: "a${XCAF_UNSET:-\\$}b" },
    });
    expect(argsOf(project, "opencode")).toEqual(["$HOME", "{{env:XCAF_UNSET}env:A}"]);
    expect(["claude", "gemini", "opencode"].flatMap(project.warned)).toEqual([]);
    expect(project.warned("copilot")).toContainEqual(expect.stringContaining("$NAME for a variable"));
  });

  test("keeps a server from OpenCode, if it would be read as a file", async () => {
    const project = await carried(servers(".mcp.json", { command: "serve", args: ["{file:a}"] }), "claude, opencode");
    expect(project.has("opencode.json")).toBe(false);
    expect(project.warned("opencode")).toContainEqual(expect.stringMatching(/^VALUE_DROPPED.*\{file:/));
  });

  test.each([".mcp.json", ".gemini/settings.json"])(
    "in a secret from %s reaches no file that git adds",
    async (path) => {
      const files = servers(path, { command: "serve", env: { DB_PASSWORD: "open$esame-1234" } });
      const project = await carried({ ...files, ".gitignore": `${path}\n` }, "claude, codex, gemini, opencode");
      const holding = Object.entries(project.tree()).filter(
        ([file, text]) => !file.startsWith(".xcaffold/") && /esame/.test(text),
      );
      expect(holding.map(([file]) => file).sort()).toEqual([path, "xcaf/project.vars.local"]);
    },
  );
});

describe("signing in", () => {
  test("each runtime gets the OAuth options in its own shape", async () => {
    const keys = 'url: https://example.com\noauth: {client-id: abc, scopes: "read, write"}';
    const project = await written(source(keys), "claude, codex, copilot, cursor, gemini, opencode");
    const scopes = ["read", "write"];
    expect(Object.fromEntries(Object.keys(ENTRIES).map((id) => [id, entryOf(project, id)]))).toMatchObject({
      claude: { oauth: { clientId: "abc", scopes: "read write" } },
      codex: { oauth: { client_id: "abc" }, scopes },
      copilot: { oauthClientId: "abc", oauthScopes: scopes },
      cursor: { auth: { CLIENT_ID: "abc", scopes } },
      gemini: { oauth: { clientId: "abc", scopes } },
      opencode: { oauth: { clientId: "abc", scope: "read write" } },
    });
    expect(Object.keys(ENTRIES).flatMap(project.warned)).toEqual([]);
  });

  test.each([
    [".cursor/mcp.json", "cursor", { url: "https://example.com", auth: { CLIENT_ID: "abc", scopes: ["a", "b"] } }],
    [
      "opencode.json",
      "opencode",
      { type: "remote", url: "https://example.com", oauth: { clientId: "abc", scope: "a b" } },
    ],
    [
      ".gemini/settings.json",
      "gemini",
      { httpUrl: "https://example.com", oauth: { enabled: true, clientId: "abc", scopes: ["a", "b"] } },
    ],
  ])("they are imported from %s", async (path, id, entry) => {
    const project = await carried(servers(path, entry, id === "opencode" ? "mcp" : undefined), `claude, ${id}`);
    expect([entryOf(project, "claude").oauth, project.warned("claude")]).toEqual([
      { clientId: "abc", scopes: "a b" },
      [],
    ]);
  });

  test.each([
    [".cursor/mcp.json", "cursor", { command: "serve", envFile: ".env" }, "envFile"],
    [".mcp.json", "claude", { type: "http", url: "https://example.com", headersHelper: "./h.sh" }, "headersHelper"],
  ])("a key that only %s has is a warning for the others", async (path, id, entry, key) => {
    const project = await carried(servers(path, entry), `codex, ${id}`);
    expect(project.warned(id)).toEqual([]);
    expect(project.warned("codex")).toEqual([expect.stringMatching(`^SIGN_IN_NOT_CARRIED.*native.${id}.${key}`)]);
  });
});

describe("a server's name that Codex refuses", () => {
  test("is changed, and an edit of that entry goes back to its source", async () => {
    const project = await written(source("command: serve", "Team Db"), "codex");
    expect([Object.keys(ENTRIES.codex(project)), project.warned("codex")]).toEqual([["Team_Db"], []]);
    project.write({ ".codex/config.toml": project.read(".codex/config.toml").replace('"serve"', '"start"') });
    expect(await importIn(project)).toMatchObject({ ok: true, resources: [] });
    expect(project.read("xcaf/db.xcaf")).toContain("command: start");
  });

  test("is a warning if the other name is taken, or if Codex's own file had it", async () => {
    const twins = { ...source("command: a", "a b"), "xcaf/twin.xcaf": head("mcp", "a_b", "command: b") };
    const found = { ".codex/config.toml": '[mcp_servers."a b"]\ncommand = "a"\n' };
    for (const project of [await written(twins, "codex"), await carried(found, "codex")]) {
      expect(entryOf(project, "codex", "a b")).toEqual({ command: "a" });
      expect(project.warned("codex")).toEqual([expect.stringContaining("does not start")]);
    }
  });
});

describe("VS Code's servers", () => {
  const db = {
    type: "stdio",
    command: "node",
    args: ["${workspaceFolder}/db.js"],
    env: { A: "${env:A}", B: "${input:b}" },
  };
  const text = `// Ours.\n${JSON.stringify({ inputs: [{ id: "b", type: "promptString" }], servers: { db } })}`;

  test("stay where they are, and reach the other targets", async () => {
    const project = await carried({ ".vscode/mcp.json": text }, "claude, copilot");
    expect(project.read(".vscode/mcp.json")).toBe(text);
    expect(entryOf(project, "claude")).toMatchObject({ args: ["./db.js"], env: { A: "${A}" } });
    expect(project.warned("claude")).toEqual([expect.stringContaining("${input:b}")]);
    expect(project.warned("copilot")).toEqual([]);
  });

  test("come with a warning that Copilot's CLI lacks them", async () => {
    const project = await carried({ ".vscode/mcp.json": text }, "copilot");
    expect(project.warned("copilot")).toEqual([expect.stringMatching(/^SERVER_EDITOR_ONLY/)]);
  });

  test("take an edit back, and change with their source", async () => {
    const project = await carried({ ".vscode/mcp.json": text }, "claude, copilot");
    project.write({ ".vscode/mcp.json": text.replace("db.js", "new.js") });
    expect(await importIn(project)).toMatchObject({ ok: true, resources: [] });
    await project.switchTo(undefined, { builtIns });
    expect(argsOf(project, "claude")).toEqual(["./new.js"]);
  });

  test("are not imported twice", async () => {
    const project = inMemory({ ".vscode/mcp.json": text, ...servers(".github/mcp.json", { command: "node" }) });
    const { resources, leftAlone } = await importIn(project);
    expect(resources).toMatchObject([{ name: "db", from: [".github/mcp.json"] }]);
    expect(leftAlone).toEqual([{ path: ".vscode/mcp.json", why: expect.stringContaining(".github/mcp.json") }]);
  });
});
