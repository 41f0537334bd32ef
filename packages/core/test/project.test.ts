import { describe, expect, test } from "vitest";
import { agent, alpha, beta, build, codes, documents, head, inputOf, names, withBody } from "./helpers.js";

const hook = (command) => `events:\n  Stop:\n    - hooks: [{command: ${command}}]`;
const commandsOf = (hooks) => hooks.events.Stop.flatMap((group) => group.hooks.map(({ command }) => command));

describe("overrides", () => {
  const base = {
    "xcaf/agents/a/agent.xcaf": agent("a", "model: fast\ncolor: red\ntools: [Read]\nskills: []\nreadonly: true"),
  };
  const overridden = (text, options) => inputOf({ ...base, "xcaf/agents/a/agent.alpha.xcaf": text }, options).agents[0];

  test("replace what they set and keep the rest, for their target only", () => {
    const text = "---\nmodel: flagship\nreadonly: false\n---\nOther body";
    expect(overridden(text)).toMatchObject({ model: "flagship", readonly: false, color: "red", body: "Other body" });
    expect(overridden(text, { adapter: beta })).toMatchObject({ model: "fast", body: "You are a." });
  });

  test.each(["tools: []", "tools:", "tools: null"])("%j clears", (text) =>
    expect(overridden(text).tools).toBeUndefined(),
  );

  test("merge maps by key", () => {
    const files = {
      "xcaf/mcp/m/mcp.xcaf": head("mcp", "m", "env: {A: 1, B: 2}"),
      "xcaf/mcp/m/mcp.alpha.xcaf": "env: {B: 3}",
    };
    expect(inputOf(files).mcp[0].env).toEqual({ A: "1", B: "3" });
  });

  test("reach a nested rule, by an alias of the target", () => {
    const files = {
      "xcaf/rules/go/x/rule.xcaf": withBody("rule", "go/x", "base"),
      "xcaf/rules/go/x/rule.b2.xcaf": "---\n---\nother",
    };
    expect(inputOf(files, { adapter: beta }).rules[0].body).toBe("other");
  });

  test.each([
    ["xcaf/agents/a/agent.alpha.xcaf", "modle: x", "KEY_UNKNOWN"],
    ["xcaf/agents/a/agent.alpha.xcaf", "skills: [nope]", "RESOURCE_UNKNOWN"],
    ["xcaf/agents/a/agent.gamma.xcaf", "model: x", "TARGET_UNKNOWN"],
    ["xcaf/agents/b/agent.alpha.xcaf", "model: x", "OVERRIDE_WITHOUT_BASE"],
  ])("%s with %j is %s", (file, text, code) =>
    expect(build({ ...base, [file]: text }).errors).toMatchObject([{ code, file }]),
  );
});

test.each([
  ["targets: {alpha: {}}", ["alpha"]],
  ["targets: {b2: }", ["beta"]],
  ["targets: {alpha: {skip-synthesis: true}, beta: {}}", ["beta"]],
  ["except: alpha", ["beta"]],
  ["native: {alpha: {a: 1}}", ["alpha", "beta"]],
])("with %s an agent goes to %j", (keys, targets) => {
  expect(
    build({ "a.xcaf": agent("a", keys) }, { adapters: [alpha, beta] }).files.flatMap((file) => file.targets),
  ).toEqual(targets);
});

describe("settings and hooks", () => {
  test("blocks of one name add up, with the hooks and servers inside settings", () => {
    const { settings, hooks, mcp } = inputOf({
      "1.xcaf": documents(
        head("hooks", "default", hook("one")),
        head("settings", "default", "env: {A: a}\nmd-excludes: [x]"),
      ),
      "2.xcaf": documents(head("hooks", "default", hook("two")), head("mcp", "m", "command: outer")),
      "3.xcaf": head(
        "settings",
        "default",
        `env: {B: b}\nmd-excludes: [x, y]\nmcp-servers: {m: {command: inner}}\n${hook("three").replace("events", "hooks")}`,
      ),
    });
    expect(settings).toMatchObject({ env: { A: "a", B: "b" }, "md-excludes": ["x", "y"] });
    expect(commandsOf(hooks)).toEqual(["one", "two", "three"]);
    expect(mcp).toMatchObject([{ command: "inner" }]);
  });

  test("a block for another target adds nothing", () => {
    const files = {
      "h.xcaf": documents(
        head("hooks", "default", `except: alpha\n${hook("one")}`),
        head("hooks", "default", hook("two")),
      ),
    };
    expect(commandsOf(inputOf(files).hooks)).toEqual(["two"]);
  });

  test("differing values conflict", () => {
    const files = { "1.xcaf": head("settings", "s", "model: a"), "2.xcaf": head("settings", "s", "model: b") };
    expect(build(files).errors).toMatchObject([{ code: "DEFINED_TWICE", file: "2.xcaf", line: 4 }]);
  });

  test("the choice is `default`, else the only one, else none with a warning", () => {
    const blocks = (...all) => ({ "s.xcaf": documents(...all.map((name) => head("settings", name))) });
    expect(inputOf(blocks("a", "default")).settings.name).toBe("default");
    expect(inputOf(blocks("a")).settings.name).toBe("a");
    expect(codes(build(blocks("a", "b")).warnings)).toEqual(["SINGLETON_UNCHOSEN"]);
  });
});

describe("contexts", () => {
  const context = (name, rest) => ({ [`${name}.xcaf`]: withBody("context", name, name.toUpperCase(), rest) });

  test("the default leads, others follow by name, and `default: false` stays out", () => {
    const files = {
      ...context("b"),
      ...context("a"),
      ...context("z", "default: true"),
      ...context("c", "default: false"),
    };
    expect(build(files).text).toEqual({ "ALPHA.md": "Z\n\nA\n\nB\n" });
  });

  test("two need a default, unless a blueprint chooses them", () => {
    const files = { ...context("a"), ...context("b"), "bp.xcaf": head("blueprint", "bp", "contexts: [b, a]") };
    expect(codes(build(files).errors)).toEqual(["CONTEXT_AMBIGUOUS"]);
    expect(build(files, { blueprint: "bp" }).text).toEqual({ "ALPHA.md": "A\n\nB\n" });
  });
});

describe("files under xcaf/", () => {
  const skill = { "xcaf/skills/s/skill.xcaf": head("skill", "s", "artifacts: [scripts, examples, notes.md]") };
  const assets = {
    "xcaf/skills/s/scripts/deep/run.sh": { content: "echo ${var.none}", executable: true },
    "xcaf/skills/s/examples/agent.xcaf": "not: [a manifest",
    "xcaf/skills/s/notes.md": "n",
  };

  test("assets may be nested, executable, loose or manifests, and are not expanded", () => {
    expect(inputOf({ ...skill, ...assets }).skills[0].assets).toMatchObject([
      { path: "scripts/deep/run.sh", content: "echo ${var.none}", executable: true },
      { path: "examples/agent.xcaf", executable: false },
      { path: "notes.md" },
    ]);
  });

  test("none is dropped in silence", () => {
    const strays = {
      "xcaf/skills/s/extra/a.md": "a",
      "xcaf/rules/r.md": "r",
      "xcaf/rules/empty.xcaf": "",
      "xcaf/system.xcaf": head("system", "x"),
    };
    const { warnings } = build({ ...skill, ...assets, ...strays, "xcaf/.DS_Store": "x" });
    expect(warnings.map(({ file }) => file).sort()).toEqual(Object.keys(strays).sort());
  });

  test("a listed artifact and a hook's script must exist", () => {
    const files = {
      ...skill,
      "xcaf/skills/s/notes.md": "n",
      "h.xcaf": head("hooks", "h", hook("sh xcaf/hooks/h/gone.sh")),
    };
    expect(codes(build(files).errors)).toEqual(["ASSET_MISSING", "ASSET_MISSING", "ASSET_MISSING"]);
  });

  test("pass-through files are copied as they are, whatever the blueprint, and replace generated ones", () => {
    const { text, warnings } = build(
      {
        "a.xcaf": agent("a"),
        "b.xcaf": head("blueprint", "b", "agents: [a]"),
        "xcaf/extras/alpha/x.txt": "old",
        "xcaf/provider/alpha/x.txt": "${var.raw}",
        "xcaf/provider/alpha/agents/a.md": "mine",
        "xcaf/provider/beta/y.txt": "y",
      },
      { blueprint: "b" },
    );
    expect([text, codes(warnings)]).toEqual([
      { ".alpha/agents/a.md": "mine", ".alpha/x.txt": "${var.raw}" },
      ["OUTPUT_REPLACED"],
    ]);
  });

  test("memory comes from Markdown files and from manifests", () => {
    const { memory } = inputOf({
      "xcaf/agents/a/agent.xcaf": agent("a"),
      "xcaf/agents/a/memory/plain.md": "First line\n${var.none}",
      "xcaf/agents/a/memory/titled.md": "---\nname: Title\ndescription: About\n---\nText",
      "m.xcaf": withBody("memory", "a/written", "Kept"),
    });
    expect(memory).toMatchObject([
      { name: "a/plain", description: "First line", body: "First line\n${var.none}" },
      { name: "a/titled", title: "Title", description: "About", body: "Text" },
      { name: "a/written", body: "Kept" },
    ]);
    expect(codes(build({ "m.xcaf": withBody("memory", "loose", "x") }).warnings)).toEqual(["MEMORY_WITHOUT_AGENT"]);
  });
});

describe("project extends", () => {
  const global = (rest) => `kind: global\nversion: "1.0"\n${rest}`;
  const from = (bases) => ({
    sources: { base: (path) => bases[path] && { id: path, files: [{ path, content: bases[path] }] } },
  });
  const project = { "project.xcaf": head("project", "p", "extends: base.xcaf") };

  test("a child replaces a resource, adds hooks after the base's and wins in settings", () => {
    const base = global(
      `agents: {a: {description: base, model: x}, b: {description: base}}\nsettings: {model: x, language: fr}\n${hook("base").replace("events", "hooks")}`,
    );
    const own = {
      ...project,
      "a.xcaf": agent("a"),
      "s.xcaf": documents(head("settings", "default", "model: y"), head("hooks", "default", hook("child"))),
    };
    // The base lies inside the project, so the scan finds it too.
    const { agents, settings, hooks } = inputOf({ ...own, "base.xcaf": base }, from({ "base.xcaf": base }));
    expect([names(agents), agents[0].model, commandsOf(hooks)]).toEqual([["a", "b"], undefined, ["base", "child"]]);
    expect(settings).toMatchObject({ model: "y", language: "fr" });
  });

  test("a missing base, a circle and too long a chain are refused", () => {
    const chain = Object.fromEntries(
      Array.from({ length: 12 }, (_, i) => [i ? `${i}.xcaf` : "base.xcaf", global(`extends: ${i + 1}.xcaf`)]),
    );
    expect(codes(build(project, from({})).errors)).toEqual(["BASE_NOT_FOUND"]);
    expect(
      codes(
        build(project, from({ "base.xcaf": global("extends: b.xcaf"), "b.xcaf": global("extends: base.xcaf") })).errors,
      ),
    ).toEqual(["CIRCULAR"]);
    expect(codes(build(project, from(chain)).errors)).toEqual(["LIMIT_EXCEEDED"]);
  });
});
