import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { codes, head, stages, withBody } from "../../../tests/support/cli.js";
import { committed, importChanges, inGit } from "../../../tests/support/git.js";

const SETTINGS = ".claude/settings.json";
const oldHook = { hooks: [{ type: "command", command: "echo old" }] };
const CONFIG = {
  "CLAUDE.md": "Use pnpm.\n",
  [SETTINGS]: JSON.stringify({
    permissions: { allow: ["Bash(ls:*)", "Bash(make:*)"], deny: ["WebFetch"] },
    hooks: { Stop: [oldHook] },
  }),
  ".mcp.json": '{"mcpServers":{"gone":{"command":"b"}}}',
};

async function importedToday(files = CONFIG) {
  const repo = inGit(files);
  await repo.import();
  return repo.commit();
}

/** The records of CONFIG, as the first release wrote them after an import. */
function firstRecords() {
  const sha256 = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;
  const claim = (key, json, surface, entry) => ({
    adopted: true,
    entry,
    hash: sha256(json),
    key,
    surface,
    targets: ["claude"],
  });
  const hash = sha256("Use pnpm.\n");
  const ownership = {
    files: { "CLAUDE.md": { adopted: hash, rendered: hash, surface: "context", targets: ["claude"] } },
    sharedFiles: {
      [SETTINGS]: {
        claims: [
          claim(["hooks", "Stop"], '{"hooks":[{"command":"echo old","type":"command"}]}', "hooks", true),
          claim(["permissions", "allow"], '"Bash(ls:*)"', "settings", true),
          claim(["permissions", "allow"], '"Bash(make:*)"', "settings", true),
          claim(["permissions", "deny"], '"WebFetch"', "settings", true),
        ],
        format: "json",
      },
      ".mcp.json": { claims: [claim(["mcpServers", "gone"], '{"command":"b"}', "mcp")], format: "json" },
    },
    version: 1,
  };
  const restrictions = ["deny WebFetch"];
  const instructions = "sha256:ea11f1400572c24419bbb330fc7a010256e72af537af24a5cad5fa8a63bb44d8";
  const state = {
    ...ownership,
    foundEmpty: [],
    links: {},
    originals: {},
    serial: 1,
    targets: { claude: { at: "2026-12-01T00:00:00Z", restrictions } },
  };
  return { sum: { ...ownership, targets: { claude: { instructions, restrictions } } }, state };
}

async function importedByFirstRelease() {
  const repo = await importedToday();
  const { sum, state } = firstRecords();
  repo.remove(".xcaffold/renderings");
  return repo
    .write({ "xcaf.sum": JSON.stringify(sum, null, 2), ".xcaffold/state.json": JSON.stringify(state) })
    .commit();
}

function revoke(repo) {
  repo.edit("xcaf/hooks/default/claude.xcaf", (text) => text.replace("old", "new"));
  repo
    .edit("xcaf/settings/default/settings.xcaf", (text) => text.replace(", Bash(make:*)", ""))
    .remove("xcaf/mcp/gone");
  return repo;
}

const REVOKED = [
  {
    permissions: { allow: ["Bash(ls:*)"], deny: ["WebFetch"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "echo new" }] }] },
  },
  { mcpServers: {} },
];
const configOf = (repo) => [repo.json(SETTINGS), repo.json(".mcp.json")];

describe.each([
  ["by this release", importedToday],
  ["by this release, in a clone", async () => (await importedToday()).clone("mate")],
  ["by the first release", importedByFirstRelease],
  ["by the first release, in a clone", async () => (await importedByFirstRelease()).clone("mate")],
])("what was imported %s", (_, open) => {
  test("passes the check as it is, and an apply changes no tracked file", async () => {
    const repo = await open();
    expect(await repo.passesCheck()).toBe(true);
    await repo.switchTo();
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("changes and goes with its source, and clean says that it hands it back", async () => {
    const repo = revoke(await open());
    expect([await repo.passesCheck(), (await repo.import()).changes]).toEqual([false, []]);
    await repo.switchTo();
    expect([configOf(repo), await repo.passesCheck()]).toEqual([REVOKED, true]);
    expect(codes((await repo.clean()).diagnostics)).toEqual(["ORIGINAL_RESTORED", "ORIGINAL_RESTORED"]);
    expect(repo.outputs()).toEqual(CONFIG);
  });

  test("goes with a blueprint that omits it, and comes back with its own bytes", async () => {
    const repo = (await open()).write({
      "project.xcaf": head("project", "p", "targets: [claude]\nswitching: files"),
      "xcaf/lean.xcaf": `${head("blueprint", "lean", "settings: none")}---\n${head("settings", "none", "model: opus")}`,
    });
    const { targets } = await repo.switchTo("lean");
    expect(configOf(repo)).toEqual([
      { permissions: {}, hooks: { Stop: [oldHook] }, model: "opus" },
      { mcpServers: {} },
    ]);
    expect(targets[0].report.changes.map(({ surface }) => surface)).toContain("mcp");
    await repo.switchTo();
    expect(repo.outputs()).toEqual(CONFIG);
  });
});

test("an entry that the first release left behind when its source went is found through git", async () => {
  const repo = revoke(await importedByFirstRelease());
  const { sum } = firstRecords();
  delete sum.sharedFiles[".mcp.json"];
  sum.sharedFiles[SETTINGS].claims = sum.sharedFiles[SETTINGS].claims.filter((_, index) => index % 2 === 1);
  const mate = repo
    .write({ "xcaf.sum": JSON.stringify(sum) })
    .commit()
    .clone("mate");
  await mate.switchTo();
  expect(configOf(mate)).toEqual(REVOKED);
});

test.each([
  [".codex/config.toml", '[mcp_servers.keep]\ncommand = "a"\n\n[mcp_servers.gone]\ncommand = "b"\n'],
  [
    "opencode.json",
    '{"mcp": {"keep": {"type": "local", "command": ["a"]}, "gone": {"type": "local", "command": ["b"]}}}',
  ],
  [".gemini/settings.json", '{"mcpServers": {"gone": {"command": "b"}, "keep": {"command": "a"}}}'],
  [".cursor/mcp.json", '{"mcpServers": {"gone": {"command": "b"}, "keep": {"command": "a"}}}'],
])("an imported server in %s goes with its source", async (path, text) => {
  const repo = await importedToday({ [path]: text });
  repo.remove("xcaf/mcp/gone");
  await repo.switchTo();
  expect(repo.read(path).match(/keep|gone/g)).toEqual(["keep"]);
  await repo.clean();
  expect(repo.read(path)).toBe(text);
});

test("a permission that was listed twice is revoked whole", async () => {
  const repo = await importedToday({ [SETTINGS]: '{"permissions": {"allow": ["Read", "Grep", "Read"]}}' });
  await repo
    .write({ "xcaf/settings/default/settings.xcaf": head("settings", "default", "permissions: {allow: [Grep]}") })
    .switchTo();
  expect(repo.json(SETTINGS).permissions.allow).toEqual(["Grep"]);
});

test("what was never imported stays when a source that had it too goes, with a warning", async () => {
  const allowing = (list) => ({ "xcaf/s.xcaf": head("settings", "default", `permissions: {allow: [${list}]}`) });
  const repo = await committed({
    "project.xcaf": head("project", "p", "targets: [claude]"),
    ...allowing("Read, Grep"),
    [SETTINGS]: '{"permissions": {"allow": ["Read"]}}',
  });
  const mate = repo.clone("mate").write(allowing("Glob"));
  expect(codes((await mate.switchTo()).diagnostics)).toEqual(["FILE_KEPT"]);
  expect(mate.json(SETTINGS).permissions.allow).toEqual(["Read", "Glob"]);
});

test("clean says when it puts back a file whose source has changed since, and not after a mere switch", async () => {
  const switched = (await importedToday()).write({ "xcaf/bare.xcaf": head("blueprint", "bare") });
  await switched.switchTo("bare");
  expect([(await switched.clean()).diagnostics, switched.outputs()]).toEqual([[], CONFIG]);

  const edited = await importedToday();
  await edited.write({ "xcaf/context/main/context.xcaf": withBody("context", "main", "A year later.") }).switchTo();
  expect((await edited.clean({ dryRun: true })).diagnostics).toMatchObject([
    { code: "ORIGINAL_RESTORED", file: "CLAUDE.md", remedy: expect.stringContaining("xcaf eject") },
  ]);
});

describe.each([
  ["not yet committed", (repo) => repo],
  ["committed", (repo) => repo.commit()],
])("after a clean that is %s", (_, settle) => {
  async function cleanedAYearLater() {
    const repo = await importedToday();
    repo.append("xcaf/context/main/context.xcaf", "\nA year later.\n");
    repo.edit("xcaf/mcp/gone/mcp.xcaf", (text) => `${text}args: [later]\n`);
    repo.edit("xcaf/hooks/default/claude.xcaf", (text) => text.replace("echo old", "echo old later"));
    await repo.switchTo();
    await repo.commit().clean();
    expect(repo.outputs()).toEqual(CONFIG);
    return settle(repo);
  }

  test("import does not take the day-one files for edits, however often it runs", async () => {
    const repo = await cleanedAYearLater();
    for (const _ of [1, 2]) expect((await importChanges(repo)).changed).toEqual({});
  });

  test("an addition to a day-one file does not undo the year", async () => {
    const repo = await cleanedAYearLater();
    await repo.append("CLAUDE.md", "Added.\n").import();
    expect(repo.read("xcaf/context/main/context.xcaf")).toContain("A year later.");
  });

  test("the warning's advice brings today's outputs back", async () => {
    const repo = await cleanedAYearLater();
    await repo.switchTo(undefined, { force: true });
    await repo.eject();
    expect([repo.read("CLAUDE.md"), repo.json(".mcp.json").mcpServers.gone.args, repo.json(SETTINGS).hooks]).toEqual([
      "Use pnpm.\n\nA year later.\n",
      ["later"],
      { Stop: [{ hooks: [{ type: "command", command: "echo old later" }] }] },
    ]);
  });
});

describe.each([
  ["claude", SETTINGS],
  ["gemini", ".gemini/settings.json"],
  ["cursor", ".cursor/hooks.json"],
  ["codex", ".codex/hooks.json"],
])("a hook that is edited by hand for %s", (target, path) => {
  const hook = "events: {PreToolUse: [{matcher: Bash, hooks: [{type: command, command: ./deploy.sh}]}]}";
  const open = () =>
    committed({
      "project.xcaf": head("project", "p", `targets: [${target}]`),
      "xcaf/h.xcaf": head("hooks", "default", hook),
    });
  const edited = (repo) => repo.edit(path, (text) => text.replace("deploy.sh", "deploy.sh --dry"));
  const commands = (repo) => repo.read(path).match(/deploy\.sh[^"]*/g);

  test("stops an apply, in a clone too, and import takes it back", async () => {
    const origin = await open();
    for (const repo of [edited(origin.clone("mate")), edited(origin)]) {
      expect([codes((await repo.apply()).diagnostics), (await repo.status()).ok]).toEqual([
        expect.arrayContaining(["FILE_EDITED"]),
        false,
      ]);
      expect((await repo.import()).updated).toEqual([path]);
      await repo.switchTo();
      expect([commands(repo), repo.read("xcaf/h.xcaf").match(/deploy\.sh[^}]*/g)]).toEqual([
        ["deploy.sh --dry"],
        ["deploy.sh --dry"],
      ]);
    }
  });

  test("is replaced by force, after a backup", async () => {
    const repo = edited(await open());
    expect([(await repo.switchTo(undefined, { force: true })).backup, commands(repo)]).toEqual([
      expect.any(String),
      ["deploy.sh"],
    ]);
  });
});

test("a hook of the user's is not taken for an edit of one that was deleted", async () => {
  const mine = { hooks: [{ type: "command", command: "mine" }] };
  const repo = await committed({
    "project.xcaf": head("project", "p", "targets: [claude]"),
    "xcaf/h.xcaf": head("hooks", "default", "events: {Stop: [{hooks: [{command: echo old}]}]}"),
    [SETTINGS]: JSON.stringify({ hooks: { Stop: [mine] } }),
  });
  await repo.write({ [SETTINGS]: JSON.stringify({ hooks: { Stop: [mine] } }) }).switchTo();
  expect(repo.json(SETTINGS).hooks.Stop).toEqual([mine, oldHook]);
});

test("two runtimes' settings that set one key do not clash when a third target is added", async () => {
  const repo = await importedToday({ ".gemini/settings.json": '{"model": {"name": "pro"}}' });
  await repo.write({ [SETTINGS]: '{"model": "opus"}' }).import();
  expect((await repo.edit("project.xcaf", (text) => text.replace("]", ", codex]")).apply()).ok).toBe(true);
});

test("a new runtime's settings and hooks join the blocks that the blueprint selects", async () => {
  const repo = await committed(stages());
  const hooks = { BeforeTool: [{ hooks: [{ type: "command", command: "mine" }] }] };
  await repo.write({ ".gemini/settings.json": JSON.stringify({ ui: { theme: "x" }, hooks }) }).import();
  await repo.switchTo();
  expect((await repo.import()).changes).toEqual([]);
  await repo.edit("xcaf/settings/a/settings.xcaf", (text) => text.replace("theme: x", "theme: y")).switchTo();
  expect(repo.json(".gemini/settings.json").ui).toEqual({ theme: "y" });
});
