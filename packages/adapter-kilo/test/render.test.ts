import { describe, expect, test } from "vitest";
import { written } from "../../../tests/support/translated.js";
import { agent, applied, documents, head, withBody } from "../../adapter-kit/test/helpers.js";
import kilo from "../src/index.js";

const CONFIG = ".kilo/kilo.jsonc";
const denials = head("settings", "default", 'permissions: {deny: ["Bash(rm:*)"]}');

test("writes its own folder, and nothing of OpenCode's", async () => {
  const project = await applied(kilo, {
    "r.xcaf": withBody("rule", "r", "Rule"),
    "a.xcaf": agent("a"),
    "s.xcaf": denials,
    "b.xcaf": head("blueprint", "b", "rules: [r]"),
  });
  expect(project.json(CONFIG)).toEqual({
    $schema: "https://app.kilo.ai/config.json",
    instructions: [".kilo/rules/**/*.md"],
    permission: { bash: { "rm *": "deny" } },
  });
  const ours = Object.keys(project.tree()).filter((path) => !/xcaf(fold\/|\.sum|$)/.test(path));
  expect(ours.sort()).toEqual([
    ".kilo/agents/a.md",
    CONFIG,
    ".kilo/plugins/xcaf-relay.js",
    ".kilo/plugins/xcaf-runner.js",
    ".kilo/rules/r.md",
    ".kilo/xcaf-relay.cjs",
    ".kilo/xcaf-runner/hooks.json",
    ".kilo/xcaf-runner/run.cjs",
  ]);
});

describe("no variable of a server reaches a project's config, which Kilo would then skip", () => {
  const withServer = (keys) => applied(kilo, { "m.xcaf": head("mcp", "db", keys), "s.xcaf": denials });

  test("one that is passed on under its own name is inherited", async () => {
    const project = await withServer('command: serve\nenv: {KEY: "${env.KEY}", MODE: ro}');
    expect(project.json(CONFIG).mcp.db).toEqual({ type: "local", command: ["serve"], environment: { MODE: "ro" } });
    expect(project.said("VALUE_DROPPED")).toEqual([]);
  });

  test.each([
    'command: serve\nenv: {KEY: "${env.OTHER}"}',
    'command: serve\nargs: ["${env.KEY}"]',
    'command: serve\nargs: ["{env:KEY}"]\ndialect: claude',
    'url: https://example.com\nheaders: {Authorization: "Bearer ${env.KEY}"}',
    'url: https://example.com\nheaders: {Authorization: "{file:key}"}',
    'url: https://example.com\noauth: {client-id: "${env.KEY}"}',
  ])("a server with %j is left out, with a warning", async (keys) => {
    const project = await withServer(keys);
    expect(Object.keys(project.json(CONFIG))).toEqual(["$schema", "permission"]);
    expect(project.said("VALUE_DROPPED")).toEqual([expect.stringContaining("may not refer to variables")]);
  });

  test("one under native is written, with a warning", async () => {
    const project = await withServer('command: serve\nnative: {kilo: {environment: {A: "{env:B}"}}}');
    expect(project.json(CONFIG).mcp.db.environment).toEqual({ A: "{env:B}" });
    expect(project.said("VALUE_CHANGED")).toEqual([expect.stringContaining("skips the whole config")]);
  });
});

test("a setting that would make Kilo skip its config gets a warning", async () => {
  const native = 'native: {kilo: {username: "{env:USER}", snapshot: often}}';
  const project = await applied(kilo, { "s.xcaf": head("settings", "default", native) });
  expect(project.said("RESTRICTION_UNENFORCED")).toEqual([expect.stringContaining("skips the whole config")]);
  expect(project.said("VALUE_CHANGED")).toEqual([expect.stringMatching(/snapshot.*skip the whole file/)]);
});

test.each([
  ["Set {env:KEY}.", [/skips the whole file.*Write \$\{env:KEY\}/]],
  ["See {file:a.txt}.", [/fills in \{file:a.txt\}/]],
  ["Set ${env:KEY}.", []],
  ["Example:\n  // {env:KEY}", []],
])("the text %j gets the warnings %s", async (body, warnings) => {
  const project = await applied(kilo, { "r.xcaf": withBody("rule", "r", body) });
  expect(project.said("VALUE_CHANGED")).toEqual(warnings.map((each) => expect.stringMatching(each)));
});

test("an agent with the name of a main agent gets a warning", async () => {
  const project = await applied(kilo, { "a.xcaf": documents(agent("debug")), "b.xcaf": agent("debugger") });
  expect(project.said("VALUE_CHANGED")).toEqual([expect.stringMatching(/"debug".*built-in main agent/)]);
});

test.each(["kilo", "opencode"])("a command with dialect: %s is written as it is", async (dialect) => {
  const project = await written({ "c.xcaf": withBody("command", "c", "Fix $1", `dialect: ${dialect}`) }, ["kilo"]);
  expect([project.prompt(".kilo/commands/c.md"), project.warned("kilo")]).toEqual(["Fix $1", []]);
});

describe("beside OpenCode, whose opencode.json Kilo reads", () => {
  const BOTH = ["kilo", "opencode"];
  const files = {
    "r.xcaf": withBody("rule", "r", "Rule"),
    "m.xcaf": head("mcp", "db", "command: serve"),
    "s.xcaf": denials,
  };

  test("a rule is in one file, which both list", async () => {
    const project = await written({ ...files, "xcaf.local/mine.xcaf": withBody("rule", "mine", "Mine") }, BOTH);
    expect(Object.keys(project.tree()).filter((path) => path.includes("/rules/"))).toEqual([
      ".opencode/rules/r.md",
      ".opencode/rules/xcaf-local/mine.md",
    ]);
    expect(project.json(CONFIG).instructions).toContain(".opencode/rules/**/*.md");
    expect([...project.warned("kilo"), ...project.warned("opencode")]).toEqual([]);
  });

  test("beside other targets, OpenCode's rules are not listed", async () => {
    expect((await written(files, ["kilo", "claude"])).json(CONFIG).instructions).toEqual([".kilo/rules/**/*.md"]);
  });

  test.each([
    ["rule", { "r.xcaf": withBody("rule", "r", "Rule", "except: [kilo]") }, 'the rule "r" from .opencode/rules/r.md'],
    ["server", { "m.xcaf": head("mcp", "db", "command: serve\nexcept: [kilo]") }, '"db" from opencode.json'],
    [
      "setting",
      { "s.xcaf": head("settings", "default", "native: {opencode: {plugin: [p], permission: {bash: allow}}}") },
      'the settings "plugin", "permission.bash" from opencode.json',
    ],
  ])("a %s that is only for OpenCode gets a warning", async (_, own, words) => {
    const project = await written({ ...files, ...own }, BOTH);
    expect(project.warned("kilo")).toEqual([expect.stringContaining(words)]);
  });
});
