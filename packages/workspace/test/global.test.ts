import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codes, head, withBody } from "../../../tests/support/cli.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { globalSources, homeWith, succeeds } from "../../../tests/support/home.js";
import { projectOn } from "./helpers.js";
import { LAST_RELEASE } from "./released-home.js";

const mine = (text = "Be brief.") => ({
  "context/me.xcaf": withBody("context", "me", text),
  "db.xcaf": head("mcp", "db", "command: serve"),
});
const settings = (permissions) => ({ "settings.xcaf": head("settings", "default", `permissions: {${permissions}}`) });
const ALLOWING = settings('allow: ["Bash(ls *)"]');
/** On most runtimes the runner enforces this, and its files say where their folder is. */
const DENYING = settings('deny: ["Bash(rm *)", "Read(.env)"]');
const beside = (home) => projectOn(home.fs, home.at(".."), {});
/** Every file of the home folder and beside it, but for xcaf's own. */
const everything = (home) =>
  Object.fromEntries(Object.entries(beside(home).tree()).filter(([path]) => !/\/\.xcaffold\/|\/$/.test(path)));

describe.each(["home/moved", "outside of home"])("a variable that names %s", (folder) => {
  test.each([
    ["CLAUDE_CONFIG_DIR", "claude", [".claude.json", "CLAUDE.md", "settings.json"]],
    ["CODEX_HOME", "codex", ["AGENTS.md", "config.toml"]],
    ["COPILOT_HOME", "copilot", ["copilot-instructions.md", "mcp-config.json"]],
    ["GEMINI_CLI_HOME", "gemini", [".gemini/GEMINI.md", ".gemini/policies/xcaf.toml", ".gemini/settings.json"]],
    ["OPENCODE_CONFIG_DIR", "opencode", ["AGENTS.md", "opencode.json"]],
    ["XDG_CONFIG_HOME", "opencode", ["opencode/AGENTS.md", "opencode/opencode.json"]],
    ["CURSOR_CONFIG_DIR", "cursor", ["cli-config.json"]],
    ["XDG_CONFIG_HOME", "cursor", ["cursor/cli-config.json"]],
  ])("%s moves the files of %s", async (variable, target, expected) => {
    const home = homeWith(globalSources(target, { ...mine(), ...ALLOWING }));
    const env = { [variable]: beside(home).at(folder) };
    const { changes } = await succeeds(home.apply(env));
    const written = Object.keys(everything(home));
    const moved = written.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : []));
    expect(moved.sort()).toEqual(expected);
    // Only the settings of Cursor's CLI move.
    expect(written.length > moved.length).toBe(target === "cursor");
    expect(changes.filter(({ path }) => !home.fs.existsSync(path.startsWith("/") ? path : home.at(path)))).toEqual([]);
    expect((await succeeds(home.apply(env))).changes).toEqual([]);
    await succeeds(home.status(env));
    expect((await succeeds(home.import(env))).changes).toEqual([]);
    await succeeds(home.clean(env));
    expect(everything(home)).toEqual({});
  });

  test("takes a hook's script and its runner along, whatever the folder is called", async () => {
    const hooks = "events: {PreToolUse: [{matcher: Bash, hooks: [{command: sh .xcaf/hooks/mark.sh}]}]}";
    const home = homeWith(
      globalSources("claude, codex", {
        "hooks/default/hooks.xcaf": head("hooks", "default", `dialect: claude\nartifacts: [mark.sh]\n${hooks}`),
        "hooks/default/mark.sh": 'echo ran >> "$HOME/marks"\n',
      }),
    );
    const at = (name) => beside(home).at(`${folder}/it's "$(a)" \`b\` é/${name}`);
    const env = { CLAUDE_CONFIG_DIR: at("claude"), CODEX_HOME: at("codex") };
    await succeeds(home.apply(env));
    for (const file of [at("claude/settings.json"), at("codex/hooks.json")]) {
      const [{ command }] = JSON.parse(home.fs.readFileSync(file, "utf8")).hooks.PreToolUse[0].hooks;
      const input = JSON.stringify({ cwd: home.root, tool_name: "Bash", tool_input: { command: "ls" } });
      spawnSync("sh", ["-c", command], { cwd: home.root, input, env: { PATH: process.env.PATH, HOME: home.root } });
    }
    expect(home.read("marks")).toBe("ran\nran\n");

    const settings = JSON.parse(home.fs.readFileSync(at("claude/settings.json"), "utf8"));
    settings.hooks.PreToolUse[0].hooks[0].timeout = 7;
    home.fs.writeFileSync(at("claude/settings.json"), JSON.stringify(settings));
    await succeeds(home.import(env));
    expect(Object.values(home.sources()).join()).toContain("timeout: 7");
    expect(Object.values(home.sources()).join()).not.toContain("$(a)");
  });
});

test.each([
  ["~/codex", "no shell has expanded"],
  ["codex", "a relative path"],
  [process.execPath, "not a folder"],
])("CODEX_HOME=%s is refused, for Codex alone", async (value, why) => {
  const home = homeWith(globalSources("claude, codex", mine()));
  const env = { CODEX_HOME: value };
  for (const run of [home.apply, home.import]) {
    const { ok, diagnostics } = await run(env);
    expect([ok, diagnostics.find(({ code }) => code === "HOME_VARIABLE_INVALID").message]).toEqual([
      false,
      expect.stringContaining(why),
    ]);
  }
  expect(home.config()).toEqual({});
  await succeeds(home.import(env, { targets: ["claude"] }));
  await succeeds(home.apply(env, { targets: ["claude"] }));
});

test("a variable that is empty, or names the usual folder, or a link to it, moves nothing", async () => {
  const home = homeWith(globalSources("codex, opencode", mine()));
  await succeeds(home.apply());
  home.link("../link", home.at(".codex"));
  for (const CODEX_HOME of ["", home.at(".codex/"), home.at("../link")]) {
    const { changes, diagnostics } = await succeeds(home.apply({ CODEX_HOME, XDG_CONFIG_HOME: home.at(".config") }));
    expect([changes, codes(diagnostics).includes("OTHER_FOLDER_KEPT")]).toEqual([[], false]);
  }
});

test("a project's apply ignores the variables", async () => {
  const home = homeWith({
    "repo/project.xcaf": head("project", "p", "targets: [codex]"),
    "repo/me.xcaf": mine()["context/me.xcaf"],
  });
  await succeeds(home.apply({ CODEX_HOME: home.at("moved") }, { global: false, cwd: home.at("repo") }));
  expect([home.has("repo/AGENTS.md"), home.has("moved")]).toEqual([true, false]);
});

describe("between two applies", () => {
  test("a changed variable leaves the other folder as it is, and says how to reach it", async () => {
    const home = homeWith({ ...globalSources("codex", mine()), "../work/config.toml": 'model = "mine"\n' });
    const work = { CODEX_HOME: home.at("../work") };
    await succeeds(home.apply());
    const usual = home.config();
    home.write(globalSources("codex", mine("Be kind.")));
    const kept = (await succeeds(home.apply(work))).diagnostics.find(({ code }) => code === "OTHER_FOLDER_KEPT");
    expect(kept.remedy).toContain("without CODEX_HOME");
    expect([home.config(), home.read("../work/AGENTS.md")]).toEqual([usual, "Be kind.\n"]);

    home.write({ "../work/AGENTS.md": "Be kind.\nTyped by hand.\n" });
    await succeeds(home.clean());
    expect(home.config()).toEqual({});
    expect(codes((await home.apply(work)).diagnostics)).toContain("FILE_EDITED");
    await succeeds(home.import(work));
    expect(home.read(".xcaffold/xcaf/context/me.xcaf")).toContain("Typed by hand.");
    await succeeds(home.clean(work));
    // What was imported is handed back.
    expect(everything(home)).toEqual({
      "work/AGENTS.md": "Be kind.\nTyped by hand.\n",
      "work/config.toml": 'model = "mine"\n',
    });
  });

  test.each([
    ["moved", "renameSync"],
    ["copied", "cpSync"],
  ])("the outputs in a folder that was %s by hand are still xcaf's", async (how, call) => {
    const old = { "old.xcaf": withBody("command", "old", "Old."), "gone.xcaf": head("mcp", "gone", "command: gone") };
    const home = homeWith(globalSources("opencode, gemini", { ...mine(), ...DENYING, ...old }));
    await succeeds(home.apply());
    home.fs.mkdirSync(home.at("../new"));
    home.fs[call](home.at(".gemini"), home.at("../new/.gemini"), { recursive: true });
    home.fs[call](home.at(".config/opencode"), home.at("../new/opencode"), { recursive: true });
    const env = { GEMINI_CLI_HOME: home.at("../new"), XDG_CONFIG_HOME: home.at("../new") };
    for (const path of Object.keys(old)) home.remove(`.xcaffold/xcaf/${path}`);
    home.write(globalSources("opencode, gemini", mine("Be kind.")));

    const { diagnostics } = await succeeds(home.apply(env));
    expect(codes(diagnostics).includes("OTHER_FOLDER_KEPT")).toBe(how === "copied");
    expect(home.read("../new/.gemini/GEMINI.md")).toBe("Be kind.\n");
    await succeeds(home.clean(env));
    expect(Object.keys(everything(home)).filter((path) => path.startsWith("new/"))).toEqual([]);
  });

  test("an output that no variable moves still goes with its source", async () => {
    const skill = { "skills/s/skill.xcaf": withBody("skill", "s", "Do it.", "description: S.") };
    const home = homeWith(globalSources("codex", { ...mine(), ...skill }));
    await succeeds(home.apply({ CODEX_HOME: home.at("../one") }));
    home.remove(".xcaffold/xcaf/skills");
    const { changes } = await succeeds(home.apply({ CODEX_HOME: home.at("../two") }));
    expect(changes.flatMap(({ action, path }) => (action === "delete" ? path : []))).toEqual([
      ".agents/skills/s/SKILL.md",
    ]);
  });

  test("a key of the user's in the new folder stays theirs, though xcaf wrote the same in the old one", async () => {
    const own = '[mcp_servers.db]\ncommand = "serve"\n';
    const home = homeWith({ ...globalSources("codex", mine()), "../work/config.toml": own });
    await succeeds(home.apply());
    home.remove(".xcaffold/xcaf/db.xcaf");
    await succeeds(home.apply({ CODEX_HOME: home.at("../work") }));
    expect(home.read("../work/config.toml")).toBe(own);
  });

  test("a file of the user's in the new folder is not replaced, but with --force and a backup", async () => {
    const home = homeWith({ ...globalSources("codex", mine()), "../work/AGENTS.md": "By hand.\n" });
    const work = { CODEX_HOME: home.at("../work") };
    await succeeds(home.apply());
    const refusal = (await home.apply(work)).diagnostics.find(({ code }) => code === "FILE_FOREIGN");
    expect(refusal.file).toBe(home.at("../work/AGENTS.md"));
    const { backup } = await succeeds(home.apply(work, { force: true }));
    expect(Object.values(projectOn(home.fs, backup, {}).tree())).toContain("By hand.\n");
  });

  test("any history of variables ends with only the user's own files", async () => {
    const VARIABLES = [
      "CLAUDE_CONFIG_DIR",
      "CODEX_HOME",
      "COPILOT_HOME",
      "GEMINI_CLI_HOME",
      "XDG_CONFIG_HOME",
      "OPENCODE_CONFIG_DIR",
    ];
    const places = fc.array(fc.constantFrom("", "inside", "../outside"), { minLength: 6, maxLength: 6 });
    const steps = fc.array(fc.tuple(places, fc.constantFrom("apply", "apply", "clean")), {
      minLength: 2,
      maxLength: 4,
    });
    const skill = { "skills/s/skill.xcaf": withBody("skill", "s", "Do it.", "description: S.") };
    async function play(history) {
      const home = homeWith({
        ".claude/settings.json": '{ "model": "mine" }\n',
        "../outside/CODEX_HOME/config.toml": '# Mine\nmodel = "mine"\n',
      });
      const before = everything(home);
      const envOf = (chosen) =>
        Object.fromEntries(
          VARIABLES.map((name, index) => [name, chosen[index] && home.at(`${chosen[index]}/${name}`)]),
        );
      for (const [index, [chosen, command]] of history.entries()) {
        home.write(globalSources(ALL_TARGETS, { ...mine(`Text ${index}`), ...skill, ...DENYING }));
        await succeeds(home[command](envOf(chosen)));
        if (command === "apply") await succeeds(home.apply(envOf(chosen), { check: true }));
      }
      for (const [chosen] of history) await succeeds(home.clean(envOf(chosen)));
      expect(everything(home)).toEqual(before);
    }
    await fc.assert(fc.asyncProperty(steps, play), {
      seed: 14,
      numRuns: Number(process.env.XCAF_HOME_RUNS ?? 5),
      endOnFailure: true,
    });
  });

  test.each([false, true])("the last release's state opens, with a variable set first: %s", async (isSet) => {
    const home = homeWith({ ...LAST_RELEASE, ...globalSources("claude, codex", mine("Be kind.")) });
    const work = { CODEX_HOME: home.at("../work"), CLAUDE_CONFIG_DIR: home.at("work") };
    if (isSet) {
      await succeeds(home.apply(work));
      await succeeds(home.clean(work));
      expect(home.config()).toEqual(
        Object.fromEntries(Object.entries(LAST_RELEASE).filter(([path]) => !path.startsWith(".xcaffold"))),
      );
    }
    const { changes } = await succeeds(home.apply());
    expect(changes.map(({ action, path }) => `${action} ${path}`)).toEqual([
      "update .claude/CLAUDE.md",
      "update .codex/AGENTS.md",
    ]);
    await succeeds(home.clean());
    expect(everything(home)).toEqual({ "home/.codex/config.toml": 'model = "mine"\n' });
  });
});
