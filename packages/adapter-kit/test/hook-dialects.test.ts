import { exportPlugin } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { documents, head, importIn, inMemory } from "../../../tests/support/cli.js";

const block = (events, keys = "") => head("hooks", "default", `${keys}\nevents: ${JSON.stringify(events)}`);
const running = (command, matcher?, more = {}) => [{ matcher, hooks: [{ command, ...more }] }];

async function applyFor(targets, manifests, files = {}) {
  const project = inMemory({
    "project.xcaf": head("project", "p", `targets: [${targets}]`),
    "xcaf/hooks/default/hooks.xcaf": documents(...[manifests].flat()),
    ...files,
  });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  const warnings = diagnostics.filter(({ severity, code }) => severity === "warning" && code !== "APPROVAL_NEEDED");
  return { ...project, warnings: warnings.map(({ code, message }) => `${code} ${message}`) };
}

const FILES = {
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  cursor: ".cursor/hooks.json",
  copilot: ".github/hooks/xcaf.json",
};
const entriesOf = (project, target) => Object.values(project.json(FILES[target]).hooks).flat();

describe("with no dialect", () => {
  test.each([
    ["gemini", "mcp__a__(create|delete)_.*", "mcp_a_(create|delete)_.*"],
    ["gemini", "^(Edit|Write)$|mcp__a__(b|c)", "replace|write_file|mcp_a_(b|c)"],
    ["gemini", "Web.*", "web_fetch|google_web_search"],
    ["codex", "mcp__my-db__drop-[a-z]+", "mcp__my_db__drop_[a-z]+"],
    ["copilot", "Bash|mcp__db__.*", "Bash|db-.*"],
    ["cursor", "WebFetch|WebSearch", "WebFetch|WebSearch"],
    ["cursor", "mcp__.*", "MCP:.*"],
  ])("for %s, the matcher %s is %s", async (target, matcher, written) => {
    const project = await applyFor(target, block({ PreToolUse: running("exit 2", matcher) }));
    expect([entriesOf(project, target).map((entry) => entry.matcher), project.warnings]).toEqual([[written], []]);
  });

  test.each([
    ["cursor", running("./no.sh", "mcp__db__.*"), /VALUE_CHANGED .*mcp__db__\.\* also takes every other server's/],
    [
      "codex",
      running("./no.sh", "Bash", { if: "Bash(rm *)" }),
      /VALUE_CHANGED .*no\.sh on Bash runs for every call.*Bash\(rm \*\)/,
    ],
  ])("for %s, a guard that will take more calls stays, and is named", async (target, PreToolUse, warning) => {
    const project = await applyFor(target, block({ PreToolUse }));
    expect([entriesOf(project, target).length, project.warnings.join("\n")]).toEqual([
      1,
      expect.stringMatching(warning),
    ]);
  });

  test("for OpenCode, a guard is left out and named", async () => {
    const project = await applyFor("opencode", block({ PreToolUse: running("./no.sh", "Bash") }));
    expect([project.outputs(), project.warnings.join("\n")]).toEqual([
      {},
      expect.stringMatching(/RESTRICTION_UNENFORCED .*no\.sh on Bash is left out/),
    ]);
  });

  test("Gemini gets a group for each lifecycle word, and Copilot its PascalCase events", async () => {
    const events = { SessionStart: running("true", "startup|resume"), PreCompact: running("true") };
    const project = await applyFor("gemini, copilot", block(events));
    const { SessionStart, PreCompress } = project.json(FILES.gemini).hooks;
    expect([SessionStart.map(({ matcher }) => matcher), PreCompress.length]).toEqual([["startup", "resume"], 1]);
    expect(Object.keys(project.json(FILES.copilot).hooks).sort()).toEqual(["PreCompact", "SessionStart"]);
  });

  test("a fallback for the project's folder is translated with it", async () => {
    const project = await applyFor("gemini, codex", block({ Stop: running("${CLAUDE_PROJECT_DIR:-${PWD}}/a") }));
    const commands = ["gemini", "codex"].map((target) => entriesOf(project, target)[0].hooks[0].command);
    expect(commands).toEqual([
      "${GEMINI_PROJECT_DIR:-${PWD}}/a",
      "$(until [ -d .codex ] || [ . -ef / ]; do cd ..; done; pwd)/a",
    ]);
  });

  test.each([
    ["gemini", "Bash", "jq .tool_name", /other names/],
    ["copilot", "Edit", "jq .tool_input.file_path", /in `path`/],
    ["codex", "Edit", "jq .tool_input.file_path", /as a patch/],
    ["codex", "Bash", 'cd "$CLAUDE_PROJECT_DIR"', /not set inside a script/],
    ["codex", "Bash", "jq .tool_input.command", undefined],
    ["gemini", "Bash", "jq .tool_input.command", undefined],
  ])("for %s, a guard on %s with %s in its script gets the warning %s", async (target, matcher, line, why) => {
    const manifest = block({ PreToolUse: running("sh .xcaf/hooks/g.sh", matcher) }, "artifacts: [g.sh]");
    const { warnings } = await applyFor(target, manifest, { "xcaf/hooks/default/g.sh": `#!/bin/sh\n${line}\n` });
    expect(warnings).toEqual(
      why ? [expect.stringMatching(new RegExp(`^RESTRICTION_UNENFORCED .*g\\.sh on .*${why.source}`))] : [],
    );
  });

  test("JSON beside the scripts stays out of the folder where Copilot looks for hooks", async () => {
    const manifest = block({ Stop: running("sh .xcaf/hooks/g.sh") }, "artifacts: [s]");
    const project = await applyFor("copilot", manifest, {
      "xcaf/hooks/default/s/g.sh": "",
      "xcaf/hooks/default/s/d/rules.json": "{}",
    });
    expect(Object.keys(project.outputs()).sort()).toEqual([
      ".github/hook-scripts/d/rules.json",
      ".github/hook-scripts/g.sh",
      FILES.copilot,
    ]);
    expect(entriesOf(project, "copilot")[0].command).toBe("sh .github/hook-scripts/g.sh");
  });
});

test("blocks of one name add up, and each hook keeps its dialect", async () => {
  const of = (name, keys) => block({ PreToolUse: running(`true ${name}`, "Bash") }, keys);
  const project = await applyFor("gemini, codex", [
    of("a", "dialect: claude"),
    of("b", "dialect: gemini"),
    of("c", ""),
    of("d", "dialect: claude"),
  ]);
  expect(project.json(".gemini/xcaf-runner/hooks.json").hooks.map(({ command }) => command)).toEqual([
    "true a",
    "true d",
  ]);
  const direct = entriesOf(project, "gemini").filter(({ matcher }) => matcher);
  expect(direct.map(({ hooks }) => hooks[0].command)).toEqual(["true b", "true c"]);
  expect(project.warnings).toEqual([expect.stringMatching(/^RESTRICTION_UNENFORCED Codex .* is written for gemini/)]);
});

test("a plain guard of Claude Code's dialect draws no warning on any target", async () => {
  const manifest = block({ PreToolUse: running("exit 2", "Bash|Edit|Write|MultiEdit") }, "dialect: claude");
  const { warnings } = await applyFor("codex, copilot, cursor, gemini, opencode, antigravity", manifest);
  expect(warnings).toEqual([]);
});

test.each([
  ["codex", { PreToolUse: [{ command: "a" }] }, /no list of `hooks`.*whole file/],
  ["cursor", { PreToolUse: [{ command: "a" }] }, /no such event.*whole file/],
  ["cursor", { stop: [{ hooks: [{ command: "a" }] }] }, /takes the hook itself/],
  ["cursor", { stop: [{ command: "a", timeout: 0 }] }, /timeout/],
  ["gemini", { BeforeTool: [{ matcher: "(", hooks: [] }] }, /regular expression/],
  ["claude", { PreToolUse: [{ hooks: [{ command: "a" }] }] }, /no `type`/],
  ["copilot", { preToolUse: ["a"] }, /not a map/],
  ["copilot", { preToolUse: [{ bash: "a" }] }, undefined],
  ["cursor", { afterFileEdit: [{ command: "a" }] }, undefined],
  ["claude", { SomeNewEvent: [{ hooks: [{ type: "command", command: "a" }] }] }, undefined],
])("for %s, the native hooks %j get the warning %s", async (target, native, why) => {
  const { warnings } = await applyFor(
    target,
    head("hooks", "default", `native: ${JSON.stringify({ [target]: native })}`),
  );
  expect(warnings).toEqual(why ? [expect.stringMatching(new RegExp(`^RESTRICTION_UNENFORCED .*${why.source}`))] : []);
});

test("in a subfolder of a repository, Copilot's guards are named as unenforced", async () => {
  const manifest = block({ PreToolUse: running("./g.sh", "Bash") }, "dialect: claude");
  const { warnings } = await applyFor("copilot, codex", manifest, { "../.git/HEAD": "ref: refs/heads/main\n" });
  expect(warnings).toEqual([
    expect.stringMatching(/^RESTRICTION_UNENFORCED GitHub Copilot .*g\.sh on Bash.*top of a repository/),
  ]);
});

describe("import", () => {
  const entry = (command, matcher = "", more = {}) => ({ matcher, ...more, hooks: [{ type: "command", command }] });
  const settings = (...PreToolUse) => JSON.stringify({ hooks: { PreToolUse } });

  async function importedWith(files, targets) {
    const project = inMemory(files);
    await importIn(project);
    project.write({ "project.xcaf": project.read("project.xcaf").replace(/^targets:.*/m, `targets: [${targets}]`) });
    const { diagnostics } = await project.switchTo(undefined, { builtIns });
    expect(project.outputs()).toMatchObject(files);
    return {
      ...project,
      diagnostics,
      run: () => project.json(".gemini/xcaf-runner/hooks.json").hooks.map(({ command }) => command),
    };
  }

  test("sets the dialect, and hooks that two runtimes share stay direct in both", async () => {
    const text = settings(entry("./g.sh"));
    const project = await importedWith(
      { ".claude/settings.json": text, ".codex/hooks.json": text },
      "claude, codex, gemini",
    );
    expect([project.run(), project.has(".codex/xcaf-runner")]).toEqual([["./g.sh"], false]);
  });

  test("says so where a guard can be kept only for its own runtime", async () => {
    const files = { ".claude/settings.json": settings(entry("./g.sh", "Bash", { unheard: true })) };
    const { diagnostics } = await importedWith(files, "claude, gemini");
    expect(diagnostics.filter(({ code }) => code === "RESTRICTION_UNENFORCED")).toMatchObject([{ target: "gemini" }]);
  });

  test("takes neither the runner nor its entries, with or without records", async () => {
    const all = builtIns.map(({ id }) => id);
    const project = await importedWith({ ".claude/settings.json": settings(entry("./g.sh")) }, all);
    const sources = () => Object.entries(project.tree()).filter(([path]) => path.startsWith("xcaf/"));
    const before = sources();
    await importIn(project);
    expect(sources()).toEqual(before);
    const outputsOnly = inMemory(project.outputs());
    await importIn(outputsOnly);
    const written = Object.entries(outputsOnly.tree()).filter(([path]) => path.startsWith("xcaf/"));
    expect(written.map(([path]) => path)).toEqual(["xcaf/hooks/default/claude.xcaf"]);
  });

  test("keeps a hook that is added beside the runner's for that runtime, and an edit of the runner's entry stops an apply", async () => {
    const project = await importedWith({ ".claude/settings.json": settings(entry("./g.sh")) }, "claude, gemini");
    const edit = (change) => {
      const values = project.json(FILES.gemini);
      change(values.hooks.BeforeTool);
      project.write({ [FILES.gemini]: JSON.stringify(values) });
    };
    edit((entries) => entries.push(entry("./mine.sh", "write_file")));
    await importIn(project);
    await project.switchTo(undefined, { builtIns });
    expect(project.read("xcaf/hooks/default/claude.xcaf")).toMatch(/native:\n {2}gemini:.*mine\.sh/s);
    expect([project.run(), entriesOf(project, "gemini").length]).toEqual([["./g.sh"], 2]);

    edit(([{ hooks }]) => Object.assign(hooks[0], { timeout: 5000 }));
    await importIn(project);
    expect((await project.apply({ builtIns })).diagnostics.map(({ code }) => code)).toContain("FILE_EDITED");
  });
});

test("an exported plugin has the scripts, found from its own root, and no runner", async () => {
  const events = { Stop: running("${CLAUDE_PROJECT_DIR:-.}/.xcaf/hooks/g.sh") };
  const files = { "xcaf/hooks/default/g.sh": "" };
  const project = await applyFor("claude, codex", block(events, "dialect: claude\nartifacts: [g.sh]"), files);
  await exportPlugin({ fs: project.fs, cwd: project.root, builtIns, env: {}, outputDir: project.at("out") });
  expect(project.json("out/hooks/hooks.json").hooks.Stop[0].hooks[0].command).toBe("${CLAUDE_PLUGIN_ROOT}/hooks/g.sh");
  expect(Object.keys(project.tree()).filter((path) => /^out.*runner/.test(path))).toEqual([]);
});

test("a warning names a hook without quoting its command, which may hold a secret", async () => {
  const command = "KEY=hidden curl https://example.com/hooks/hidden";
  const { warnings } = await applyFor("opencode", block({ PreToolUse: running(command) }));
  expect([warnings.join().includes("hook curl"), warnings.join().includes("hidden")]).toEqual([true, false]);
});
