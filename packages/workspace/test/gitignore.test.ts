import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { agent, codes, documents, head, inMemory, simple, withBody } from "../../../tests/support/cli.js";
import { ALL_TARGETS, everyKind } from "../../../tests/support/every-kind.js";
import { committed, importChanges, inGit, team } from "../../../tests/support/git.js";
import { withPacks } from "../../../tests/support/packs.js";

const BEGIN = "# xcaf: begin outputs";
const END = "# xcaf: end outputs";

const ignoring = (files) => ({ ...files, "project.xcaf": `${files["project.xcaf"].trimEnd()}\ngitignore: true\n` });
const turnOff = (project) =>
  project.write({ "project.xcaf": project.read("project.xcaf").replace("gitignore: true", "") });
const listed = (project) => project.read(".gitignore").split(END)[0].match(/^\/.*/gm);
const dirty = (repo) => repo.git("status", "--porcelain", "--untracked-files=all");
const ignored = (repo) =>
  repo
    .git("ls-files", "-z", "--others", "--ignored", "--exclude-standard")
    .split("\0")
    .filter((path) => path && !path.startsWith(".xcaffold/"));
const found = ({ diagnostics }, code) => diagnostics.find((each) => each.code === code);
const rule = (name) => ({ [`xcaf/rules/${name}.xcaf`]: withBody("rule", name, `About ${name}.`) });

describe("the list", () => {
  test("has every blueprint's outputs, and no switch, target or personal source changes it", async () => {
    const repo = await committed(ignoring(team()));
    expect(listed(repo)).toEqual(["/.claude/rules/style.md", "/.claude/rules/yolo.md", "/CLAUDE.md"]);
    const text = repo.read(".gitignore");
    const mine = head("blueprint", "mine", "extends: build\nrules: [mine]");
    repo.write({ "xcaf.local/mine.xcaf": withBody("rule", "mine", "Mine."), "xcaf.local/blueprint.xcaf": mine });
    for (const flags of [
      {},
      { blueprint: "review" },
      { targets: ["gemini"] },
      { switching: "files" },
      { blueprint: "mine" },
    ]) {
      await repo.switchTo(undefined, flags);
      expect(repo.read(".gitignore")).toBe(text);
    }
    expect(repo.json(".xcaffold/state.json").personal).toContainEqual(expect.stringContaining("mine"));
  });

  test("is not changed by personal sources on any target, and git sees nothing of them", async () => {
    const repo = await committed(ignoring(everyKind(ALL_TARGETS)));
    await repo.write({ "xcaf.local/mine.xcaf": withBody("rule", "mine", "Mine.") }).switchTo();
    expect([Object.values(repo.outputs()).join().includes("Mine."), dirty(repo)]).toEqual([true, ""]);
  });

  test("covers a target that only a blueprint has", async () => {
    const other = { "xcaf/g.xcaf": head("blueprint", "g", "targets: [gemini]\ncontexts: [main]") };
    expect(listed(await committed(ignoring({ ...simple(), ...other })))).toEqual(["/CLAUDE.md", "/GEMINI.md"]);
  });

  test("leaves out what comes from one user's global sources", async () => {
    const project = inMemory(
      ignoring({ ...simple(), "project.xcaf": head("project", "p", "targets: [claude]\nextends: global") }),
    );
    await project.write({ "../home/.xcaffold/mine.xcaf": withBody("rule", "mine", "Mine.") }).switchTo();
    expect([project.has(".claude/rules/mine.md"), listed(project)]).toEqual([true, ["/CLAUDE.md"]]);
  });

  test("shows in a dry run, a check and status", async () => {
    const repo = await committed(simple());
    repo.write(ignoring(simple()));
    expect((await repo.apply({ dryRun: true })).changes).toMatchObject([{ action: "create", path: ".gitignore" }]);
    expect(found(await repo.apply({ check: true }), "OUT_OF_DATE").file).toBe(".gitignore");
    expect((await repo.status()).targets[0].pending).toMatchObject([{ path: ".gitignore" }]);
    expect(repo.has(".gitignore")).toBe(false);
    await repo.switchTo();
    expect([await repo.passesCheck(), (await repo.status()).ok]).toEqual([true, true]);
  });

  test("keeps odd names as text, and ignores no file beside an output", async () => {
    const names = ["#x", "!x", "a[1]", "a*", "b?", "space ", "é ü"];
    const beside = ["a1", "ab", "bc", "space", "mine.md"].map((name) => `.claude/skills/s/files/${name}`);
    const repo = inGit(
      ignoring({
        ...simple(),
        "xcaf/skills/s/skill.xcaf": withBody("skill", "s", "S.", "description: S.\nartifacts: files"),
        ...Object.fromEntries(names.map((name) => [`xcaf/skills/s/files/${name}`, "-"])),
        ...Object.fromEntries(
          [...beside, ".claude/skills/own/SKILL.md", "sub/CLAUDE.md"].map((path) => [path, "Mine"]),
        ),
      }),
    );
    await repo.switchTo();
    const outputs = [
      ...names.map((name) => `.claude/skills/s/files/${name}`),
      ".claude/skills/s/SKILL.md",
      "CLAUDE.md",
    ];
    expect(ignored(repo).sort()).toEqual(outputs.sort());
    expect(await repo.commit().clone("ci").passesCheck()).toBe(true);
  });

  test("leaves shared files in git, with what they run and what an agent edits", async () => {
    const run = "sh .claude/skills/deploy/scripts/run.sh";
    const hooks = `dialect: claude\nartifacts: [stop.sh]\nevents: {Stop: [{hooks: [{command: .xcaf/hooks/stop.sh}, {command: ${run}}]}]}`;
    const repo = await committed(
      ignoring({
        ...everyKind(["claude", "codex"]),
        "xcaf/config.xcaf": documents(head("mcp", "db", "command: serve"), head("blueprint", "b")),
        "xcaf/hooks/default/hooks.xcaf": head("hooks", "default", hooks),
        "xcaf/hooks/default/stop.sh": "true\n",
      }),
    );
    const tracked = repo.git("ls-files", ".claude", ".codex", ".mcp.json", "xcaf.sum").trim().split("\n");
    expect(tracked).toMatchInlineSnapshot(`
      [
        ".claude/agent-memory/auditor/MEMORY.md",
        ".claude/agent-memory/auditor/notes.md",
        ".claude/hooks/stop.sh",
        ".claude/hooks/xcaf-relay.cjs",
        ".claude/settings.json",
        ".claude/skills/deploy/scripts/run.sh",
        ".codex/config.toml",
        ".codex/hooks.json",
        ".codex/hooks/stop.sh",
        ".codex/hooks/xcaf-relay.cjs",
        ".codex/xcaf-runner/hooks.json",
        ".codex/xcaf-runner/run.cjs",
        ".mcp.json",
        "xcaf.sum",
      ]
    `);
  });

  test("leaves a pack's copied scripts in git", async () => {
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "sh ${CLAUDE_PLUGIN_ROOT}/stop.sh" }] }] };
    const files = {
      ".claude-plugin/plugin.json": '{"name": "kit"}',
      "hooks/hooks.json": JSON.stringify({ hooks }),
      "skills/s/SKILL.md": "---\nname: s\ndescription: S.\n---\nDo it.\n",
      "stop.sh": "true\n",
    };
    const project = withPacks({ kit: { files, allow: true } }, {}, "claude", "gitignore: true");
    await project.switchTo();
    expect([project.has(".xcaf-packs/kit/stop.sh"), listed(project)]).toEqual([true, ["/.claude/skills/s/SKILL.md"]]);
  });

  test("leaves a document in git that is an output only because a runtime's settings name it", async () => {
    const repo = inGit({
      "opencode.json": '{"instructions": ["CONTRIBUTING.md"]}',
      "CONTRIBUTING.md": "Be kind.\n",
      "AGENTS.md": "Be brief.\n",
    });
    await repo.import({ targets: ["opencode"] });
    await repo.append("project.xcaf", "gitignore: true\n").switchTo();
    expect((await repo.status()).targets[0].files).toContain("CONTRIBUTING.md");
    expect(listed(repo)).toEqual(["/AGENTS.md"]);
  });

  test("names the file that a link leads to, and not the link", async () => {
    const repo = inGit(ignoring({ ...simple(), "project.xcaf": head("project", "p", "targets: [claude, codex]") }));
    repo.link("CLAUDE.md", "AGENTS.md");
    await repo.switchTo();
    expect(listed(repo)).toEqual(["/AGENTS.md"]);
    const clone = repo.commit().clone("clone");
    await clone.switchTo();
    expect([clone.read("CLAUDE.md"), dirty(clone)]).toEqual([repo.read("AGENTS.md"), ""]);
  });

  test("warns of a hand-written file where another blueprint has an output", async () => {
    const repo = await committed(ignoring(team()));
    repo.write({ ".claude/rules/yolo.md": "A rule that I wrote by hand.\n" });
    expect(found(await repo.switchTo(), "OWN_FILE_IGNORED").file).toBe(".claude/rules/yolo.md");
    repo.git("add", "--force", ".claude/rules/yolo.md");
    expect(codes((await repo.switchTo()).diagnostics).filter((code) => /IGNORED|TRACKED/.test(code))).toEqual([]);
  });

  test("warns of the outputs that a runtime skips, until a `!` line lets them into git", async () => {
    const skipped = async (repo) =>
      (await repo.switchTo()).diagnostics.flatMap(({ code, target }) =>
        code === "IGNORED_OUTPUT_SKIPPED" ? target : [],
      );
    const repo = inGit(ignoring(everyKind(ALL_TARGETS)));
    expect(await skipped(repo)).toEqual(["antigravity", "gemini"]);
    expect(await skipped(repo.append(".gitignore", "!/.agents/rules/**\n!/.*/skills/*/scripts/**\n"))).toEqual([]);
  });

  test("needs targets in the sources, and is not written to another folder", async () => {
    const project = inMemory(ignoring({ ...simple(), "project.xcaf": head("project", "p") }));
    expect(found(await project.apply({ targets: ["claude"] }), "GITIGNORE_NO_TARGETS")).toBeDefined();
    await project.write(ignoring(simple())).switchTo(undefined, { outputDir: "out" });
    expect([project.has(".gitignore"), project.has("out/.gitignore")]).toEqual([false, false]);
  });

  test("does not count as a safe place for a secret", async () => {
    const repo = inGit(
      ignoring({
        ...simple("The key is ${var.secret-key}."),
        "xcaf/project.vars.local": 'secret-key = "LEAK-0123456789"\n',
      }),
    );
    await repo.write(ignoring(simple())).switchTo();
    repo.write(ignoring(simple("The key is ${var.secret-key}.")));
    expect(codes((await repo.apply()).diagnostics)).toContain("SECRET_EXPOSED");
    await repo.append(".gitignore", "/CLAUDE.md\n").switchTo();
    await turnOff(repo).switchTo();
    expect([repo.read("CLAUDE.md").includes("LEAK"), ignored(repo)]).toEqual([true, ["CLAUDE.md"]]);
  });
});

describe("the user's own lines", () => {
  const OWN = ["dist/\n*.log\n", "dist/\r\n*.log\r\n", "dist/\n*.log", "\uFEFFdist/\r\n", "\n\n", "", undefined];
  const WAYS_OUT = {
    "turning the key off": (repo) => turnOff(repo).apply(),
    clean: (repo) => repo.clean(),
    eject: (repo) => repo.eject(),
  };

  test.each(Object.keys(WAYS_OUT))("come back byte for byte after %s, in any clone", async (way) => {
    for (const own of OWN) {
      const repo = await committed(ignoring({ ...simple(), ...(own !== undefined && { ".gitignore": own }) }));
      const text = repo.read(".gitignore");
      expect(text.endsWith(own?.replace("\uFEFF", "") ?? "")).toBe(true);
      expect(/(?<!\r)\n/.test(text)).toBe(!own?.includes("\r"));
      expect(ignored(repo)).toEqual(["CLAUDE.md"]);
      const clone = repo.clone("clone");
      expect((await WAYS_OUT[way](clone)).ok).toBe(true);
      expect(clone.tree()[".gitignore"]).toBe(own);
    }
  });

  test("stay in a file that xcaf made, and the list stays where they have moved it", async () => {
    const project = inMemory(ignoring(simple()));
    await project.switchTo();
    project.write({ ".gitignore": `above\n${project.read(".gitignore").trimEnd()}`, ...rule("new") });
    await project.switchTo();
    expect(project.read(".gitignore")).toMatch(/^above\n# xcaf: begin.*new\.md.*end outputs$/s);
    await project.clean();
    expect(project.read(".gitignore")).toBe("above");
  });

  test("move out of the list if they were typed into it", async () => {
    const own = ["*.log", "/.env", "/dist/", "# Why", "/.claude/settings.local.json", "/NOTES.md"];
    const repo = await committed(ignoring(team()));
    repo.write({ "NOTES.md": "Private" }).edit(".gitignore", (text) => text.replace(END, [...own, END].join("\n")));
    repo.edit("xcaf/blueprints.xcaf", (text) => text.replace("rules: [yolo]", ""));
    expect(found(await repo.switchTo(), "GITIGNORE_LINES_MOVED").message).toContain(own.join(", "));
    expect(repo.read(".gitignore").split(`${END}\n`)[1]).toBe(`${own.join("\n")}\n`);
    expect(listed(repo)).toEqual(["/.claude/rules/style.md", "/CLAUDE.md"]);
  });

  test("can keep an output in git", async () => {
    const repo = await committed(ignoring({ ...simple(), ".gitignore": "!/CLAUDE.md\n" }));
    expect(repo.git("ls-files", "CLAUDE.md")).toBe("CLAUDE.md\n");
    expect((await repo.switchTo()).diagnostics).toEqual([]);
  });

  test.each([
    ["no end", `${BEGIN}\n/CLAUDE.md\nmine\n`, 1],
    ["no beginning", `mine\n${END}\n`, 2],
    ["its end first", `${END}\nmine\n${BEGIN}\n`, 1],
    ["two lists", `${BEGIN}\n${END}\nmine\n${BEGIN}\n${END}\n`, 4],
    ["a conflict over its end", `${BEGIN}\n<<<<<<< a\n/a.md\n${END}\n=======\nmine\n>>>>>>> b\n`, 1],
  ])("are left alone if the list has %s", async (_, text, line) => {
    const project = inMemory(ignoring({ ...simple(), ".gitignore": text }));
    const refused = await project.apply({ force: true });
    expect([refused.ok, found(refused, "GITIGNORE_LIST_BROKEN").line]).toEqual([false, line]);
    expect(found(await turnOff(project).switchTo(), "GITIGNORE_LIST_BROKEN").severity).toBe("warning");
    expect([(await project.clean()).ok, project.read(".gitignore")]).toEqual([true, text]);
  });

  test("are left alone in a file that git would not read", async () => {
    const linked = inMemory(ignoring({ ...simple(), shared: "mine\n" })).link(".gitignore", "shared");
    const wide = inMemory(ignoring({ ...simple(), ".gitignore": Buffer.from("\uFEFFmine\n", "utf16le") }));
    for (const project of [linked, wide]) {
      const before = project.tree();
      expect(codes((await project.apply()).diagnostics)).toEqual(["GITIGNORE_UNUSABLE"]);
      expect(project.tree()).toEqual(before);
    }
  });
});

describe("in a team", () => {
  test.each([[[]], [["--config", "core.autocrlf=true"]]])(
    "a clone passes the check, and stays clean: %j",
    async (flags) => {
      const files = { ...everyKind(ALL_TARGETS), "xcaf/b.xcaf": head("blueprint", "b", "rules: [go]") };
      const clone = (await committed(ignoring(files))).clone("clone", ...flags);
      const checked = await clone.apply({ check: true });
      expect([checked.ok, checked.changes]).toEqual([true, []]);
      expect(checked.targets.flatMap(({ report }) => report.changes)).toEqual([]);
      expect(found(checked, "IGNORED_OUTPUTS_UNWRITTEN")).toBeDefined();
      await clone.switchTo();
      expect([dirty(clone), clone.has("AGENTS.md")]).toEqual(["", true]);
      clone.remove("AGENTS.md");
      expect(await clone.passesCheck()).toBe(false);
    },
  );

  test.each([
    ["changed", { "xcaf/context/main.xcaf": withBody("context", "main", "Changed") }],
    ["added", rule("new")],
  ])("the check fails in a clone if a source was %s with no apply", async (_, change) => {
    const repo = await committed(ignoring(simple()));
    expect(await repo.write(change).commit().clone("ci").passesCheck()).toBe(false);
  });

  test("tracked outputs get a command that untracks them, and nothing else", async () => {
    const repo = await committed({
      ...simple(),
      ...rule("style"),
      "xcaf/context/odd.xcaf": withBody("context", "odd", "Odd.", 'path: "it\'s [a] $dir"'),
      "it's [a] $dir/code.js": "-",
      "xcaf/worker.xcaf": agent("worker"),
      ".claude/rules/own.md": "By hand.\n",
    });
    const teammate = repo.clone("teammate");
    await teammate.switchTo();
    const { message, remedy } = found(await repo.write(ignoring(simple())).switchTo(), "OUTPUTS_TRACKED");
    expect(message).toContain("4 outputs");
    execFileSync("sh", ["-c", remedy.slice(remedy.indexOf("git --"))], { cwd: repo.root, env: repo.env });
    expect([ignored(repo).length, repo.git("ls-files", ".claude", "it*")]).toEqual([
      4,
      ".claude/rules/own.md\nit's [a] $dir/code.js\n",
    ]);
    expect((await repo.commit().switchTo()).diagnostics).toEqual([]);
    teammate.git("pull", "-q");
    await teammate.switchTo();
    expect([dirty(teammate), ignored(teammate)]).toEqual(["", ignored(repo)]);
  });

  test("a clone of an imported project stays clean", async () => {
    const repo = inGit({
      "CLAUDE.md": "Be brief.",
      ".claude/agents/a.md": "---\ndescription:   A.\nname: a\n---\nAct.\n",
    });
    await repo.import();
    await repo.append("project.xcaf", "gitignore: true\n").switchTo();
    const clone = repo.commit().clone("clone");
    expect(await clone.passesCheck()).toBe(true);
    await clone.switchTo();
    expect([dirty(clone), ignored(clone)]).toEqual(["", [".claude/agents/a.md", "CLAUDE.md"]]);
  });

  test.each([
    ["merge by themselves", "z", false],
    ["conflict as neighbours, which an apply mends", "b", true],
  ])("two branches' new outputs %s", async (_, name, conflicts) => {
    const repo = await committed(ignoring({ ...simple(), ...rule("m"), ".gitignore": "dist/\n" }));
    repo.git("checkout", "-qb", "other");
    await repo.write(rule("a")).switchTo();
    repo.append(".gitignore", "*.log\n").commit().git("checkout", "-q", "main");
    await repo.write(rule(name)).switchTo();
    expect(repo.commit().tryGit("merge", "other").status !== 0).toBe(conflicts);
    expect(found(await repo.switchTo(), "GITIGNORE_CONFLICT_MENDED") !== undefined).toBe(conflicts);
    expect(listed(repo)).toEqual([...["a", "m", name].sort().map((each) => `/.claude/rules/${each}.md`), "/CLAUDE.md"]);
    expect(repo.read(".gitignore").split(END)[1]).toBe("\ndist/\n*.log\n");
  });

  test("a pull that removes a source removes its ignored output", async () => {
    const repo = await committed(ignoring({ ...simple(), ...rule("old") }));
    const clone = repo.clone("clone");
    await clone.switchTo();
    repo.remove("xcaf/rules/old.xcaf");
    await repo.switchTo();
    repo.commit();
    clone.git("pull", "-q");
    await clone.switchTo();
    expect([dirty(clone), ignored(clone)]).toEqual(["", ["CLAUDE.md"]]);
  });

  test("import takes back edits of ignored outputs", async () => {
    const repo = await committed(ignoring(everyKind(["claude"])));
    const edited = ["CLAUDE.md", "web/CLAUDE.md", ".claude/agents/worker.md", ".claude/skills/deploy/scripts/run.sh"];
    for (const path of edited) repo.append(path, "More.\n");
    const { ok, changed } = await importChanges(repo);
    expect([ok, Object.values(changed).filter((text) => text.includes("More.")).length]).toEqual([true, 4]);
    await repo.switchTo();
    for (const path of edited) expect(repo.read(path)).toContain("More.");
  });

  test("cleaning one of two targets keeps the list", async () => {
    const repo = await committed(ignoring(team("claude, gemini")));
    await repo.clean({ targets: ["gemini"] });
    expect(listed(repo)).toContain("/GEMINI.md");
    await repo.clean({ targets: ["claude"] });
    expect(repo.has(".gitignore")).toBe(false);
  });
});
