import claude from "@xcaf/adapter-claude";
import codex from "@xcaf/adapter-codex";
import copilot from "@xcaf/adapter-copilot";
import cursor from "@xcaf/adapter-cursor";
import gemini from "@xcaf/adapter-gemini";
import { translatePermissions } from "@xcaf/adapter-kit";
import opencode from "@xcaf/adapter-opencode";
import { describe, expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { buildWith } from "../packages/adapter-kit/src/testing/build.js";
import { applied } from "../packages/adapter-kit/test/helpers.js";
import { agent, head, importIn, inMemory } from "./support/cli.js";

const settings = (permissions, native = {}) =>
  head("settings", "default", `permissions: ${JSON.stringify(permissions)}\nnative: ${JSON.stringify(native)}`);
const server = (name, keys = "") => ({ [`${name}.xcaf`]: head("mcp", name, `command: serve\n${keys}`) });

/** `warned` has a letter for each warning: Unenforced, Changed or Dropped. */
async function withRules(adapter, permissions, files = {}, native = undefined) {
  const project = await applied(adapter, {
    "s.xcaf": settings(permissions, native && { [adapter.id]: native }),
    ...files,
  });
  const codes = { U: "RESTRICTION_UNENFORCED", C: "VALUE_CHANGED", D: "VALUE_DROPPED" };
  const notes = Object.entries(codes).flatMap(([letter, code]) => project.said(code).map((text) => ({ letter, text })));
  const entries = Object.values(permissions).flat();
  for (const { text } of notes)
    expect(
      entries.some((entry) => text.includes(entry)),
      text,
    ).toBe(true);
  const jsonAt = (path) => (project.has(path) ? project.json(path) : {});
  return { ...project, jsonAt, warned: notes.map(({ letter }) => letter).join("") };
}

/** OpenCode's rules in the order of the file. */
const rulesIn = ({ permission = {} }) =>
  Object.entries(permission).flatMap(([tool, rules]) =>
    typeof rules === "string"
      ? `${tool}=${rules}`
      : Object.entries(rules).map(([key, rule]) => `${tool}(${key})=${rule}`),
  );

describe("OpenCode", () => {
  test.each([
    ["deny", "Edit(a.txt)", "edit(a.txt) | edit(a.txt/*) | edit(*/a.txt) | edit(*/a.txt/*)", ""],
    ["deny", "Edit(**/*.key)", "edit(*.key) | edit(*.key/*)", ""],
    ["deny", "Edit(.env*)", "edit(.env*) | edit(*/.env*)", ""],
    ["deny", "Edit(/gen/**)", "edit(gen/*)", ""],
    ["deny", "Edit(gen/**)", "edit(gen/*) | edit(*/gen/*)", ""],
    ["allow", "Edit(gen/**)", "edit(gen/*)", ""],
    ["deny", "Edit(src/**/*.ts)", "edit(src/*.ts) | edit(src/*.ts/*)", ""],
    ["deny", "Read(/gen/)", "read(gen/*) | edit(gen/*)", ""],
    ["ask", "Read(/gen/)", "read(gen/*)", ""],
    ["deny", "Read(~/.ssh/**)", "external_directory(~/.ssh/*)", ""],
    ["deny", "Edit(~/.zsh*)", "edit(.zsh*) | edit(*/.zsh*)", "C"],
    ["deny", "Edit(//etc/**)", "edit(etc/*) | edit(*/etc/*)", "C"],
    ["allow", "Read(~/notes/**)", "", "D"],
    ["deny", "Edit(/*.lock)", "edit(*.lock) | edit(*.lock/*)", "C"],
    ["allow", "Edit(/*.lock)", "", "D"],
    ["deny", "Edit(/v[12]/)", "edit(v?/*)", "C"],
    ["deny", "Write(/gen/**)", "edit(gen/*)", "C"],
    ["deny", "Read(!.env.example)", "", "C"],
    ["deny", "Edit", "edit(*)", "C"],
    ["allow", "Read", "", ""],
    ["allow", "Read(/.env*)", "read(.env*)", ""],
    ["deny", "Bash(*)", "bash(*)", ""],
    ["deny", "Bash(make)", "bash(make)", ""],
    ["deny", "Bash(git * main *)", "bash(git * main **)", ""],
    ["allow", "Bash(echo $?)", "", "D"],
    ["deny", "Bash(rm -rf /*:*)", "bash(rm -rf /* *)", "C"],
    ["deny", "Bash(cd:*)", "", ""],
    ["ask", "Bash(cd:*)", "", "U"],
    ["deny", 'Bash(grep "a|b":*)', 'bash(grep "a|b" *)', ""],
    [
      "allow",
      "WebFetch(domain:a.example)",
      ["http", "https"].map((s) => `webfetch*(${s}://a.example) | webfetch*(${s}://a.example/*)`).join(" | "),
      "",
    ],
    ["allow", "WebFetch(domain:*.a.example)", "", "D"],
    ["deny", "Agent(Explore)", "task(explore)", ""],
    ["deny", "Skill(review:*)", "skill(review*)", ""],
    ["deny", "Web*", "webfetch | websearch", ""],
    ["deny", "Grep(secrets/**)", "", "U"],
    ["deny", "NotebookEdit", "", ""],
    ["deny", "CronCreate", "", ""],
  ])("%s %s", async (decision, entry, rules, warned) => {
    const project = await withRules(opencode, { [decision]: [entry] });
    const written = rulesIn(project.jsonAt("opencode.json")).map((rule) => rule.replace(`=${decision}`, ""));
    expect([written.join(" | "), project.warned]).toEqual([rules, warned]);
  });

  test("Edit beside Write, whole or with one path, draws no warning", async () => {
    const { warned } = await withRules(opencode, { ask: ["Edit", "Write"], deny: ["Write(/a/)", "Edit(/a/)"] });
    expect(warned).toBe("");
  });

  test("a denial with the key of a grant comes after all grants", async () => {
    const project = await withRules(opencode, {
      allow: ["Bash(git push *)", "Bash(git:*)"],
      deny: ["Bash(git push:*)"],
    });
    expect(rulesIn(project.json("opencode.json"))).toEqual(["bash(git *)=allow", "bash(git push *)=deny"]);
  });

  test("a server's denial comes after the grant of one of its tools, and warns of a longer name", async () => {
    const project = await withRules(opencode, { allow: ["mcp__db__query"], deny: ["mcp__db"] }, server("db_admin"));
    expect([rulesIn(project.json("opencode.json")), project.warned]).toEqual([["db_query=allow", "db_*=deny"], "C"]);
  });

  test("a restriction of all tools beats a grant", async () => {
    const project = await withRules(opencode, { allow: ["Bash(ls)"], ask: ["*"], deny: ["Bash(rm:*)"] });
    expect(rulesIn(project.json("opencode.json"))).toEqual(["*=ask", "bash(rm *)=deny"]);
  });

  test("a default under native does not outrank a denial", async () => {
    const native = { permission: { "*": "allow", bash: { "*": "allow", "git push *": "deny" } } };
    const project = await withRules(opencode, { ask: ["Bash(git:*)"], deny: ["Bash(rm:*)"] }, {}, native);
    expect([rulesIn(project.json("opencode.json")), project.warned]).toEqual([
      ["*=allow", "bash(*)=allow", "bash(git *)=ask", "bash(git push *)=deny", "bash(rm *)=deny"],
      "",
    ]);
  });

  test.each([
    [{ permission: { bash: "allow" } }, "C"],
    [{ permission: { bash: { "rm *": null } } }, "C"],
    [{ permission: { bash: "deny" } }, ""],
    [{ agent: { build: { permission: { bash: "ask" } } } }, "C"],
    [{ agent: { build: { tools: { bash: true } } } }, "C"],
    [{ agent: { build: { permission: { bash: { "*": "allow", "rm *": "deny" } } } } }, ""],
    [{ agent: { build: { permission: { bash: { "git *": "allow" }, edit: "allow" } } } }, ""],
  ])("native %j beside a denial", async (native, warned) => {
    expect((await withRules(opencode, { deny: ["Bash(rm:*)"] }, {}, native)).warned).toBe(warned);
  });

  test.each([{ ask: ["Bash(rm:*)"] }, { deny: ["Bash"] }])(
    "native undoes %j, which the runner lacks",
    async (rules) => {
      expect((await withRules(opencode, rules, {}, { permission: { bash: "allow" } })).warned).toBe("U");
    },
  );

  test("an agent's own map is warned of if it is native, and follows the project's if it is written", async () => {
    const project = await withRules(
      opencode,
      { ask: ["mcp__db__d*"], deny: ["Bash(rm:*)"] },
      {
        ...server("db"),
        "a.xcaf": agent("a", "native: {opencode: {permission: {bash: allow}}}"),
        "b.xcaf": agent("b", "tools: [mcp__db__query, mcp__db__drop]"),
      },
    );
    expect(project.said("VALUE_CHANGED")).toEqual([expect.stringMatching(/Bash\(rm:\*\).*agent "a".*still denies/)]);
    expect(project.header(".opencode/agents/b.md").permission).toMatchObject({ db_query: "allow", db_drop: "ask" });
  });

  test("the order holds in a file that the user and later applies change, and clean gives the file back", async () => {
    const mine =
      '{\n  "permission": {\n    "bash": {\n      "*": "ask",\n      // Never.\n      "git push *": "deny"\n    }\n  }\n}\n';
    const project = inMemory({ "project.xcaf": head("project", "p", "targets: [opencode]"), "opencode.json": mine });
    const rulesAfter = async (permissions) => {
      await project.write({ "s.xcaf": settings(permissions) }).switchTo(undefined, { builtIns });
      return [...project.read("opencode.json").matchAll(/"(.*)": "(allow|ask|deny)"/g)].map(
        ([, key, rule]) => `${key}=${rule}`,
      );
    };
    const allow = ["Bash(git reset:*)", "Bash(git:*)"];
    expect(await rulesAfter({ allow })).toEqual(["*=ask", "git *=allow", "git push *=deny", "git reset *=allow"]);
    const denying = { allow, deny: ["Bash(git reset *)"] };
    await rulesAfter(denying);
    project.write({
      "opencode.json": project.read("opencode.json").replace(/("git reset \*": "deny")/, '$1,\n      "g*": "allow"'),
    });
    expect((await rulesAfter(denying)).slice(-2)).toEqual(["g*=allow", "git reset *=deny"]);
    const settled = project.read("opencode.json");
    await rulesAfter(denying);
    expect(project.read("opencode.json")).toBe(settled);
    await project.clean({ builtIns });
    expect(project.read("opencode.json")).toBe(mine.replace('"deny"', '"deny",\n      "g*": "allow"'));
  });

  test("a wildcard that the user puts after xcaf's map does not outrank it", async () => {
    const project = await withRules(opencode, { deny: ["Bash(rm:*)"] });
    const { permission, ...rest } = project.json("opencode.json");
    project.write({ "opencode.json": JSON.stringify({ ...rest, permission: { ...permission, "*": "allow" } }) });
    await project.switchTo(undefined, { builtIns, targets: ["opencode"] });
    expect(rulesIn(project.json("opencode.json"))).toEqual(["*=allow", "bash(rm *)=deny"]);
  });

  test("an imported file keeps its own order", async () => {
    const text = JSON.stringify({ permission: { bash: { "echo a*": "deny", "echo ab": "allow", "*": "ask" } } });
    const project = inMemory({ "opencode.json": text });
    await importIn(project);
    await project.switchTo(undefined, { builtIns });
    expect(project.read("opencode.json")).toBe(text);
    project.remove("opencode.json");
    await project.switchTo(undefined, { builtIns });
    expect(rulesIn(project.json("opencode.json"))).toEqual(rulesIn(JSON.parse(text)));
  });
});

describe("Cursor", () => {
  test.each([
    ["allow", "Bash(make)", [], "D"],
    ["allow", "Bash(make test)", ["Shell(make:test)"], ""],
    ["allow", "Bash(make:*)", ["Shell(make)"], ""],
    ["allow", "Bash(git status:*)", ["Shell(git:status)", "Shell(git:status *)"], ""],
    ["allow", "Bash(git * main)", ["Shell(git:* main)"], ""],
    ["allow", "Bash(* --version)", [], "D"],
    ["allow", "Edit(src/**)", ["Write(src/**)"], ""],
    ["allow", "Write(src/**)", [], "D"],
    ["allow", "WebFetch(domain:a.example)", ["WebFetch(a.example)"], ""],
    ["allow", "mcp__my_db__query", ["Mcp(my.db:query)"], ""],
    ["ask", "Bash(git push:*)", [], "U"],
    ["deny", "Bash(make)", ["Shell(make)"], "UC"],
    ["deny", "Bash(curl * | sh)", [], "U"],
    ["deny", "Edit(/gen/**)", ["Write(gen/**)"], "U"],
    ["deny", "Edit(//etc/**)", ["Write(/etc/**)"], "U"],
    ["deny", "Read(./.env)", ["Read(**/.env)", "Read(**/.env/**)", "Write(**/.env)", "Write(**/.env/**)"], "U"],
    ["deny", "Agent(worker)", [], "U"],
    ["deny", "CronCreate", [], ""],
  ])("%s %s", async (decision, entry, entries, warned) => {
    const project = await withRules(cursor, { [decision]: [entry] }, server("my.db"));
    const { allow = [], deny = [] } = project.jsonAt(".cursor/cli.json").permissions ?? {};
    expect([{ allow, deny }, project.warned]).toEqual([
      { allow: [], deny: [], ...(entries[0] && { [decision]: entries }) },
      warned,
    ]);
  });

  test("the editor gets the prefixes and tools that no restriction cuts into", async () => {
    const allow = ["Bash(git:*)", "Bash(npm test:*)", "Bash(make all)", "mcp__db", "mcp__web__get"];
    const project = await withRules(cursor, { allow, ask: ["mcp__db__drop"], deny: ["Bash(git push:*)"] });
    expect(project.json(".cursor/permissions.json")).toEqual({
      terminalAllowlist: ["npm test"],
      mcpAllowlist: ["web:get"],
    });
  });
});

describe("Gemini CLI", () => {
  const matches = ({ commandRegex }, command) =>
    new RegExp(`^(?:${commandRegex})`).test(JSON.stringify(command).slice(1));
  const policyOf = async (permissions, files) => {
    const project = await withRules(gemini, permissions, files);
    const path = ".gemini/policies/xcaf.toml";
    return { rules: project.has(path) ? project.toml(path).rule : [], warned: project.warned };
  };

  test.each([
    ["Bash(make)", ["make"], ["make all", "makes", "A=1 make"]],
    ['Bash(echo "a.b")', ['echo "a.b"'], ['echo "axb"']],
    ["Bash(git * main)", ["git push origin main"], ["git main", "git push main --force"]],
  ])("the grant %s is no broader", async (entry, taken, others) => {
    const { rules } = await policyOf({ allow: [entry] });
    expect([...taken, ...others].filter((command) => matches(rules[0], command))).toEqual(taken);
  });

  test("no pattern has a repeated group, for which it would skip the rule", async () => {
    const { rules } = await policyOf({
      deny: ["Bash(echo (a)* b)", "Bash(rm:*)", "WebFetch(domain:*.a.example)", "Skill(a:*)"],
    });
    expect(rules).toHaveLength(6);
    expect(rules.filter((rule) => /\)[*+?{]/.test(rule.commandRegex ?? rule.argsPattern))).toEqual([]);
  });

  test.each([
    ["deny", "mcp__my_db", [], "U"],
    ["deny", "mcp__my_db__drop", [{ toolName: "mcp_my_db_drop" }], ""],
    ["deny", "mcp__*", [{ mcpName: "*", toolName: "*" }], ""],
    ["deny", "Agent", [{ toolName: ["invoke_agent"] }], ""],
    ["allow", "WebFetch(domain:a.example)", [], "D"],
    ["allow", "MultiEdit", [], ""],
    ["deny", "CronCreate", [], ""],
  ])("%s %s", async (decision, entry, rules, warned) => {
    expect(await policyOf({ [decision]: [entry] }, server("my db"))).toMatchObject({ rules, warned });
  });
});

describe("Codex and Copilot", () => {
  test("Codex disables what is denied of the project's servers, and web search", async () => {
    const deny = ["mcp__db__drop", "mcp__old", "mcp__users-own", "WebSearch", "WebFetch"];
    const project = await withRules(codex, { deny }, { ...server("db", "disabled-tools: [wipe]"), ...server("old") });
    expect(project.toml(".codex/config.toml")).toMatchObject({
      web_search: "disabled",
      mcp_servers: { db: { disabled_tools: ["wipe", "drop"] }, old: { enabled: false } },
    });
    expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringContaining("mcp__users-own")]);
  });

  test("Copilot names each rule that it does not enforce", async () => {
    const project = await withRules(copilot, {
      allow: ["Read"],
      deny: ["Bash(rm:*)", "Edit(/gen/**)", "CronCreate", "mcp__db"],
    });
    expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringContaining("Bash(rm:*)")]);
    expect(project.json(".github/copilot/settings.json")).toEqual({ disabledMcpServers: ["db"] });
  });

  test.each([
    ["acceptEdits", "VALUE_DROPPED"],
    ["plan", "RESTRICTION_UNENFORCED"],
  ])("the mode %s is %s", async (mode, code) => {
    expect((await applied(codex, { "s.xcaf": settings({ "default-mode": mode }) })).said(code)).toHaveLength(1);
  });
});

test.each([opencode, cursor])("at the user level, a grant from / is dropped for $id", (adapter) => {
  const { diagnostics } = buildWith(
    adapter,
    { "s.xcaf": settings({ allow: ["Edit(/gen/**)", "Edit(src/**)"] }) },
    { scope: "global" },
  );
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/Edit\(\/gen.*user level/)]);
});

test("an outside adapter gets a note on each rule that it has nothing for", () => {
  const notes = [];
  const spot = {
    below: () => spot,
    drop: (entry) => void notes.push(entry),
    unenforced: (why) => void notes.push(why),
  };
  const permissions = { allow: ["Read", "Bash(ls)"], deny: ["Read(.env)", "CronCreate", "Bash(*)"] };
  const written = translatePermissions(
    permissions,
    ({ name, pattern }) => (name === "Bash" ? pattern : undefined),
    spot,
  );
  expect([written, notes]).toEqual([
    ["ls", "*"],
    ["Read", "It has no rule for Read(.env).", "It has no rule for CronCreate."],
  ]);
});

describe("Claude Code", () => {
  const SETTINGS = ".claude/settings.json";

  test.each([
    [{ deny: ["*", "Web*", "mcp__*", "Bash(echo (a))", "Agent(model:opus)", "Read(!a)"] }, []],
    [{ allow: ["Edit:*"], deny: ["NewTool(x)"] }, ["PERMISSION_TOOL_UNKNOWN", "PERMISSION_TOOL_UNKNOWN"]],
    [{ allow: ["Read"], deny: ["Read"] }, ["PERMISSION_CONFLICT"]],
    [{ deny: ["Write(a)"] }, ["RESTRICTION_UNENFORCED"]],
    [{ deny: ["Write(a)", "Edit(a)"] }, []],
  ])("takes %j", async (permissions, codes) => {
    const project = inMemory({ "s.xcaf": settings(permissions), "a.xcaf": agent("a", "disallowed-tools: [Read]") });
    const { diagnostics } = await project.switchTo(undefined, { targets: [claude.id] });
    expect(diagnostics.filter(({ severity }) => severity === "warning").map(({ code }) => code)).toEqual(codes);
    expect(project.json(SETTINGS).permissions).toEqual(permissions);
  });

  test("a list under native that displaces a denial is warned of", async () => {
    const { warned } = await withRules(
      claude,
      { deny: ["WebFetch", "Bash(rm:*)"] },
      {},
      { permissions: { deny: ["WebFetch"] } },
    );
    expect(warned).toBe("U");
  });

  test("an imported entry that is no rule keeps no other from another target", async () => {
    const text = JSON.stringify({ permissions: { deny: ["bash(x)", "Bash()", "Bash(rm:*)"] } });
    const project = inMemory({ [SETTINGS]: text });
    await importIn(project);
    await project.switchTo(undefined, { builtIns, targets: ["claude", "opencode"] });
    expect([project.read(SETTINGS), rulesIn(project.json("opencode.json"))]).toEqual([text, ["bash(rm *)=deny"]]);
  });

  test("only the wrong part goes, and the language's value stands in for a wrong one under native", async () => {
    const native = {
      claude: { permissions: { deny: "Read" }, worktree: { baseRef: "main", sparsePaths: ["a", 1] }, future: 1 },
    };
    const project = await applied(claude, { "s.xcaf": settings({ deny: ["WebFetch"] }, native) });
    const { $schema: _, ...written } = project.json(SETTINGS);
    expect(written).toEqual({ permissions: { deny: ["WebFetch"] }, worktree: { sparsePaths: ["a"] }, future: 1 });
    expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringContaining('"Read" as permissions.deny')]);
    expect(project.said("VALUE_DROPPED")).toHaveLength(2);
  });

  test.each([
    [{ permissions: { deny: "WebFetch" } }, { permissions: { deny: ["WebFetch"] } }],
    [{ cleanupPeriodDays: "30" }, { cleanupPeriodDays: 30 }],
    [{ statusLine: { command: "date" } }, { statusLine: { type: "command", command: "date" } }],
  ])("the language can read the imported %j, so apply corrects it", async (found, corrected) => {
    const project = inMemory({ [SETTINGS]: JSON.stringify(found) });
    await importIn(project);
    const { diagnostics } = await project.switchTo(undefined, { builtIns });
    expect(diagnostics.filter(({ message }) => message.includes("ignores the whole file"))).toHaveLength(1);
    expect(project.json(SETTINGS)).toEqual(corrected);
  });

  test.each([
    [{ worktree: { baseRef: "WRONG" } }],
    [{ autoMode: { allow: "WRONG" } }],
    [{ model: ["WRONG"] }],
    [{ statusLine: { type: "WRONG", command: "date" } }],
    [{ sandbox: { enabled: true, excludedCommands: ["a", { WRONG: 1 }, "b"] } }],
    [{ permissions: { deny: ["WebFetch"], defaultMode: "WRONG" } }],
    [{ permissions: undefined, tui: "WRONG" }],
  ])("import keeps %j in the source and warns, and apply takes it out of the file", async (wrong) => {
    const found = { permissions: { deny: ["WebFetch"] }, ...wrong };
    const project = inMemory({ [SETTINGS]: JSON.stringify(found) });
    const isWarned = ({ diagnostics }) =>
      diagnostics.some(({ message }) => /WRONG.*ignores the whole file/.test(message));
    await importIn(project);
    expect(project.read("xcaf/settings/default/settings.xcaf")).toContain("WRONG");
    expect(project.read(SETTINGS)).toBe(JSON.stringify(found));
    expect(isWarned(await project.switchTo(undefined, { builtIns }))).toBe(true);
    expect(project.read(SETTINGS)).not.toContain("WRONG");
    expect(project.json(SETTINGS).permissions?.deny).toEqual(found.permissions?.deny);
  });
});

test.each([
  [
    opencode,
    { instructions: "a.md", permission: { webfetch: { "*": "ask" }, bash: "never" }, future: 1, model: null },
    3,
  ],
  [codex, { sandbox_mode: "none", approval_policy: { granular: {} }, future: 1 }, 1],
  [gemini, { model: "pro", context: { fileName: ["A.md"] } }, 1],
  [copilot, { disableAllHooks: "yes" }, 1],
  [cursor, { permissions: { allow: [["Shell(ls)"]] } }, 1],
])("a setting of the wrong shape under native gets a warning, case %#", async (adapter, native, count) => {
  const project = await applied(adapter, { "s.xcaf": settings({}, { [adapter.id]: native }) });
  expect(project.said("VALUE_CHANGED").filter((message) => message.includes("but takes"))).toHaveLength(count);
});
