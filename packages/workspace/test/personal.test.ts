import * as realFs from "node:fs";
import { explain, exportPlugin } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { agent, codes, documents, head, inMemory, onDisk, withBody, xcaf } from "../../../tests/support/cli.js";
import { committed, importChanges, inGit, team } from "../../../tests/support/git.js";

const RULE = ".claude/rules/.xcaf-local/mine.md";
const SKILL = ".claude/skills/notes/SKILL.md";
const LOCAL_SETTINGS = ".claude/settings.local.json";
const EXCLUDE = ".git/info/exclude";

const myRule = { "xcaf.local/rules/mine.xcaf": withBody("rule", "mine", "PRIVATE rule") };
const mySkill = {
  "xcaf.local/skills/notes/skill.xcaf": withBody("skill", "notes", "PRIVATE skill", "description: Notes."),
};
const myServer = { "xcaf.local/scratch.xcaf": head("mcp", "scratch", "command: PRIVATE-server") };
const mySettings = {
  "xcaf.local/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Bash(PRIVATE *)"]}'),
};
const plain = (targets = "claude") => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]`),
  "xcaf/main.xcaf": withBody("context", "main", "Team text."),
});

const optionsOf = (repo, more) => ({ cwd: repo.root, builtIns, env: repo.env, ...more });
const changesIn = (repo) => repo.git("status", "--porcelain", "--untracked-files=all");
const warningsOf = ({ diagnostics }) => diagnostics.filter(({ code }) => /^PERSONAL_(?!HOLDS_COPY)/.test(code));
const messagesOf = (result) => warningsOf(result).map(({ message }) => message);

/** A committed project, applied again with these personal sources. git must see none of it. */
async function withPersonal(files, personal) {
  const repo = (await committed(files)).write(personal);
  const result = await repo.switchTo();
  expect(changesIn(repo)).toBe("");
  return Object.assign(repo, { result });
}

describe("the folder", () => {
  test("is never the team's, though it lacks its .gitignore or lies deeper down", async () => {
    const repo = inGit({ ...plain("codex"), ...myRule, "web/xcaf.local/x.xcaf": withBody("rule", "x", "PRIVATE") });
    await repo.switchTo();
    expect(repo.read("AGENTS.md")).toBe("Team text.\n");
    expect(repo.read("xcaf.local/.gitignore")).toBe("*\n");
  });

  test("is hidden from git as soon as it is made, in a clone where xcaf has written", async () => {
    expect(changesIn((await committed(plain())).write(myRule))).toBe("");
  });

  test("in a fresh clone, is left as it is by a dry run, and hidden from git even by an apply that fails", async () => {
    const repo = (await committed(plain())).clone("mine").write(myRule);
    await Promise.all([repo.status(), repo.apply({ dryRun: true })]);
    expect(repo.has("xcaf.local/.gitignore")).toBe(false);
    const { ok } = await repo.write({ "xcaf.local/broken.xcaf": "kind: [" }).apply();
    expect([ok, changesIn(repo)]).toEqual([false, ""]);
  });

  test("stays out of git when its .gitignore has other rules, and when it is a link", async () => {
    const repo = await withPersonal(plain(), { ...myRule, "xcaf.local/.gitignore": "*.bak\n" });
    expect(repo.read("xcaf.local/.gitignore")).toBe("*.bak\n");
    repo.remove("xcaf.local");
    repo.write({ ".mine/rules/mine.xcaf": withBody("rule", "mine", "PRIVATE, linked"), ".mine/.gitignore": "*\n" });
    repo.link("xcaf.local", ".mine");
    await repo.switchTo();
    expect([repo.read(RULE), changesIn(repo)]).toEqual(["PRIVATE, linked\n", ""]);
  });

  test("gets a warning if git tracks a file in it", async () => {
    const repo = await withPersonal(plain(), myRule);
    repo.git("add", "-f", "xcaf.local/rules");
    expect(codes(warningsOf(await repo.apply()))).toEqual(["PERSONAL_TRACKED"]);
  });

  test("is passed over in the search for the project's root", async () => {
    const repo = inGit({ "xcaf/rules/a.xcaf": withBody("rule", "a", "A"), ...myRule });
    await repo.switchTo(undefined, { cwd: repo.at("xcaf.local/rules"), targets: ["claude"] });
    expect(repo.has(RULE)).toBe(true);
  });

  test.each([
    ["project.xcaf", head("project", "mine", "targets: [codex]"), "PERSONAL_NOT_ALLOWED"],
    ["project.vars", 'a = "b"\n', "PERSONAL_NOT_ALLOWED"],
    ["mine.xcaf", head("blueprint", "mine", "targets: [claude]"), "PERSONAL_NOT_ALLOWED"],
    ["rules/a.xcaf", withBody("rule", "a", "A", "nonsense: 1"), "KEY_UNKNOWN"],
    ["rules/a.md", "A rule with the wrong name.", "FILE_UNUSED"],
  ])("a fault in %s names that file", async (path, text, code) => {
    const { diagnostics } = await inMemory({ ...plain(), [`xcaf.local/${path}`]: text }).validate();
    expect(diagnostics).toMatchObject([{ code, file: `xcaf.local/${path}` }]);
  });

  test("a team's source cannot name a personal resource", async () => {
    const project = inMemory({ ...plain(), ...myRule, "xcaf/b.xcaf": head("blueprint", "b", "rules: [mine]") });
    expect(codes((await project.apply()).diagnostics)).toEqual(["RESOURCE_UNKNOWN"]);
  });
});

describe("outputs", () => {
  test("follow their sources, and go with them", async () => {
    const repo = await committed(team("claude, codex, copilot, gemini, opencode"));
    const before = [repo.outputs(), repo.read(EXCLUDE)];
    repo.write({ ...myRule, ...mySkill, ...mySettings });
    expect([await repo.passesCheck(), (await repo.status()).ok]).toEqual([false, false]);
    await repo.switchTo();
    expect([await repo.passesCheck(), (await repo.status()).ok, changesIn(repo)]).toEqual([true, true, ""]);
    repo.remove("xcaf.local");
    await repo.switchTo();
    expect([repo.outputs(), repo.read(EXCLUDE)]).toEqual(before);
  });

  test("are known again after .xcaffold/ is deleted", async () => {
    const repo = await withPersonal(plain("claude, codex"), { ...myRule, ...mySettings, ...myServer });
    repo.remove(".xcaffold");
    expect(await repo.switchTo()).toMatchObject({ changes: [], adopted: [] });
    await repo.clean();
    expect(Object.keys(repo.outputs()).filter((path) => !path.startsWith("xcaf.local/"))).toEqual([]);
  });

  test("include a skill's files and a hook's script", async () => {
    const repo = await withPersonal(team(), {
      "xcaf.local/skills/notes/skill.xcaf": withBody("skill", "notes", "Notes", "artifacts: [scripts]"),
      "xcaf.local/skills/notes/scripts/my [notes] *.sh": "echo PRIVATE\n",
      "xcaf.local/hooks/default/hooks.xcaf": head(
        "hooks",
        "default",
        "artifacts: [bin]\nevents: {Stop: [{hooks: [{command: .claude/hooks/bell.sh}]}]}",
      ),
      "xcaf.local/hooks/default/bin/bell.sh": "echo PRIVATE\n",
    });
    expect(repo.result.diagnostics.filter(({ severity }) => severity === "warning")).toEqual([]);
    expect([".claude/skills/notes/scripts/my [notes] *.sh", ".claude/hooks/bell.sh"].map(repo.has)).toEqual([
      true,
      true,
    ]);
    expect(Object.keys(repo.json(LOCAL_SETTINGS).hooks)).toEqual(["Stop"]);
  });

  test("leave a hand-written CLAUDE.local.md alone, and join a hand-written settings.local.json", async () => {
    const own = {
      "CLAUDE.local.md": "By hand.\n",
      [LOCAL_SETTINGS]: '{\n  "permissions": {"allow": ["Bash(ls)"]}\n}\n',
    };
    const repo = await withPersonal(
      { ...team(), ".gitignore": "CLAUDE.local.md\n" },
      { ...own, ...myRule, ...mySettings },
    );
    expect(repo.json(LOCAL_SETTINGS).permissions).toEqual({ allow: ["Bash(ls)"], deny: ["Bash(PRIVATE *)"] });
    expect(realFs.readFileSync(`${repo.result.backup}/${LOCAL_SETTINGS}`, "utf8")).toBe(own[LOCAL_SETTINGS]);
    await repo.clean();
    expect(repo.outputs()).toMatchObject(own);
    expect(repo.read(EXCLUDE)).not.toContain("personal");
  });

  test("keep what the runtime has added to settings.local.json, hidden from git, when their sources go", async () => {
    const repo = await withPersonal(plain(), mySettings);
    repo.edit(LOCAL_SETTINGS, (text) => text.replace('"deny"', '"allow": ["Bash(make)"], "deny"')).remove("xcaf.local");
    expect(codes(warningsOf(await repo.switchTo()))).toEqual(["PERSONAL_LEFT_BEHIND"]);
    await repo.switchTo();
    expect([repo.json(LOCAL_SETTINGS).permissions, changesIn(repo)]).toEqual([{ allow: ["Bash(make)"] }, ""]);
    repo.remove(LOCAL_SETTINGS);
    await repo.switchTo();
    expect(repo.read(EXCLUDE)).not.toContain("personal");
  });

  test("are named, and stay hidden, when their sources and their records are both deleted", async () => {
    const repo = await withPersonal(plain(), myRule);
    for (const folder of ["xcaf.local", ".xcaffold"]) repo.remove(folder);
    expect(warningsOf(await repo.switchTo())).toMatchObject([{ code: "PERSONAL_LEFT_BEHIND", file: RULE }]);
    expect(changesIn(repo)).toBe("");
  });

  test("a server goes to .mcp.json only if that is nobody else's", async () => {
    expect((await withPersonal(plain(), myServer)).read(".mcp.json")).toContain("PRIVATE");
    const tracked = await withPersonal(team(), myServer);
    expect(messagesOf(tracked.result)).toEqual([
      `Claude Code does not get your mcp "scratch": .mcp.json is one of the team's files.`,
    ]);
    const notYetAdded = (await committed(plain())).write({ ...myServer, ".mcp.json": "{}\n" });
    expect(messagesOf(await notYetAdded.switchTo())[0]).toContain(".mcp.json is a file that git would add");
    expect(changesIn(notYetAdded)).toBe("?? .mcp.json\n");
  });

  test("a personal allowance does not outrank the team's denial where the last match wins", async () => {
    const permitting = (lists) => head("settings", "default", `permissions: {${lists}}`);
    const repo = await withPersonal(
      { ...plain("opencode"), "xcaf/settings.xcaf": permitting('deny: ["Bash(git push *)"]') },
      { "xcaf.local/settings.xcaf": permitting('allow: ["Bash(git *)"], deny: ["Bash(rm *)"]') },
    );
    expect(Object.values(repo.json(".opencode/opencode.json").permission.bash)).not.toContain("allow");
    expect(messagesOf(repo.result).join()).toContain("would outrank a stricter rule");
  });

  test("hold a secret itself, from the first apply on", async () => {
    const repo = await withPersonal(
      { ...plain(), ".gitignore": "xcaf/project.vars.local\n" },
      {
        "xcaf/project.vars.local": 'secret-token = "PRIVATE-0123456789"\n',
        "xcaf.local/db.xcaf": head("mcp", "db", 'command: serve\nenv: {TOKEN: "${var.secret-token}"}'),
      },
    );
    expect([repo.read(".mcp.json").includes("PRIVATE"), await repo.passesCheck()]).toEqual([true, true]);
  });

  test("do not let the team's secret into a file that stops being personal", async () => {
    const repo = await withPersonal({ ...plain(), ".gitignore": "xcaf/project.vars.local\n" }, myServer);
    repo.write({
      "xcaf/project.vars.local": 'secret-token = "SECRET-0123456789"\n',
      "xcaf/db.xcaf": head("mcp", "db", 'command: serve\nenv: {TOKEN: "${var.secret-token}"}'),
    });
    await repo.switchTo();
    expect(changesIn(repo)).toContain("?? .mcp.json");
    expect(repo.addable()).not.toMatch(/SECRET-0|PRIVATE/);
  });

  test("are not copied into the team's files by an import with @", async () => {
    const importing = withBody("context", "main", `See @xcaf.local/notes.md and @${RULE} too.`);
    const repo = await withPersonal(
      { ...plain("claude, codex"), "xcaf/main.xcaf": importing },
      { ...myRule, "xcaf.local/notes.md": "PRIVATE notes\n" },
    );
    await repo.switchTo();
    expect(changesIn(repo)).toBe("");
  });

  test("an adapter that knows nothing of them gets those that have a file of their own", async () => {
    const { default: claude } = await builtIns.find(({ id }) => id === "claude").load();
    const old = { ...claude, relay: undefined, layout: { ...claude.layout, personal: undefined } };
    const repo = inGit({
      ...plain(),
      ...myRule,
      ...mySkill,
      "xcaf.local/me.xcaf": withBody("context", "me", "PRIVATE"),
    });
    const result = await repo.switchTo(undefined, {
      builtIns: [{ id: "claude", load: async () => ({ default: old }) }],
    });
    expect([SKILL, ".claude/rules/mine.md"].map(repo.has)).toEqual([true, true]);
    expect(messagesOf(result)).toEqual([expect.stringContaining('does not get your context "me"')]);
    expect(repo.addable()).not.toContain("PRIVATE");
  });
});

describe("AGENTS.override.md, which hides AGENTS.md", () => {
  test("holds the team's text under the applied blueprint", async () => {
    const repo = await withPersonal(team("codex"), myRule);
    expect(repo.read("AGENTS.override.md")).toMatch(/^Use pnpm.*About style.\n\nPRIVATE rule\n$/s);
    await repo.switchTo("review");
    expect(repo.read("AGENTS.override.md")).toBe(
      "Only review.\n\nEdit nothing.\n\nAnything goes here.\n\nPRIVATE rule\n",
    );
  });

  test("holds another tool's block, and all of a hand-written AGENTS.md", async () => {
    const block = "<!-- BEGIN tool -->\nThe tool's text.\n<!-- END tool -->";
    const repo = (await committed(plain("codex"))).append("AGENTS.md", `\n${block}\n`).write(myRule);
    await repo.switchTo();
    expect(repo.read("AGENTS.override.md")).toBe(`${block}\n\nTeam text.\n\nPRIVATE rule\n`);
    await repo.edit("AGENTS.md", (text) => text.replace("tool's", "new")).switchTo();
    expect(repo.read("AGENTS.override.md")).toBe(`${block.replace("tool's", "new")}\n\nTeam text.\n\nPRIVATE rule\n`);
    const byHand = await withPersonal(
      { "project.xcaf": plain("codex")["project.xcaf"], "AGENTS.md": "By hand.\n" },
      myRule,
    );
    expect([byHand.read("AGENTS.override.md"), codes(byHand.result.diagnostics)]).toEqual([
      "By hand.\n\nPRIVATE rule\n",
      ["EMULATED", "PERSONAL_HOLDS_COPY"],
    ]);
  });

  test.each([
    ["a source", plain("codex"), (origin) => origin.write({ "xcaf/new.xcaf": withBody("rule", "new", "Newer text.") })],
    [
      "a hand-written file",
      { "project.xcaf": plain("codex")["project.xcaf"], "AGENTS.md": "By hand.\n" },
      (origin) => origin.append("AGENTS.md", "Newer text.\n"),
    ],
  ])("is said to be stale when a pull changes %s, until the next apply", async (_, files, change) => {
    const origin = await committed(files);
    const repo = origin.clone("mine").write(myRule);
    await repo.switchTo();
    await change(origin).switchTo();
    origin.commit();
    repo.git("pull", "-q");
    expect([codes((await repo.status()).diagnostics), await repo.passesCheck()]).toEqual([
      ["PERSONAL_COPY_STALE"],
      false,
    ]);
    await repo.switchTo();
    expect(repo.read("AGENTS.override.md")).toBe(`${repo.read("AGENTS.md")}\nPRIVATE rule\n`);
    expect([await repo.status(), changesIn(repo)]).toMatchObject([{ ok: true, diagnostics: [] }, ""]);
  });

  test("is not written if Codex would cut the personal text off, unless only the disk shows that", async () => {
    const long = "Team text. ".repeat(3000);
    const repo = await withPersonal({ ...plain("codex"), "xcaf/main.xcaf": withBody("context", "main", long) }, myRule);
    expect(repo.has("AGENTS.override.md")).toBe(false);
    expect(repo.read(".xcaffold/relay/codex.json")).toContain("PRIVATE rule");
    const byHand = await withPersonal({ "project.xcaf": plain("codex")["project.xcaf"], "AGENTS.md": long }, myRule);
    expect(codes(byHand.result.diagnostics)).toContain("TEXT_CUT");
  });

  test("is left alone if it is hand-written, and the relay carries the text", async () => {
    const repo = await withPersonal(
      { ...plain("codex"), ".gitignore": "AGENTS.override.md\n" },
      { ...myRule, "AGENTS.override.md": "By hand.\n" },
    );
    expect(repo.read("AGENTS.override.md")).toBe("By hand.\n");
    expect(repo.read(".xcaffold/relay/codex.json")).toContain("PRIVATE rule");
  });
});

test("a resource with the name of the team's wins where it can, and elsewhere there is a warning", async () => {
  const repo = await withPersonal(
    {
      ...team("claude, codex"),
      "xcaf/skills/notes/skill.xcaf": withBody("skill", "notes", "Team skill", "description: Notes."),
      "project.xcaf": head("project", "p", "targets: [claude, codex]"),
      "xcaf/review.xcaf": withBody("context", "review", "Review.", "default: false"),
    },
    { "xcaf.local/style.xcaf": withBody("rule", "style", "PRIVATE style"), ...mySkill },
  );
  expect(repo.read("AGENTS.override.md")).toMatch(/PRIVATE style/);
  expect(repo.read("AGENTS.override.md")).not.toMatch(/About style/);
  expect([repo.read(".claude/rules/.xcaf-local/style.md"), repo.json(LOCAL_SETTINGS).claudeMdExcludes]).toEqual([
    "PRIVATE style\n",
    ["**/.claude/rules/style.md"],
  ]);
  expect(warningsOf(repo.result).map(({ code, target, file }) => `${code} ${target} ${file}`)).toEqual([
    "PERSONAL_NAME_TAKEN claude xcaf.local/skills/notes/skill.xcaf",
    "PERSONAL_NAME_TAKEN codex xcaf.local/skills/notes/skill.xcaf",
  ]);
});

test("a pack's item can be replaced, and a personal blueprint can select one that the team leaves out", async () => {
  const repo = await withPersonal(
    {
      "project.xcaf": head(
        "project",
        "p",
        "targets: [claude, codex]\ndefault-blueprint: base\npacks: [{source: ./kit}]",
      ),
      "xcaf/base.xcaf": head("blueprint", "base", "contexts: [main]\nrules: [used]"),
      "xcaf/main.xcaf": withBody("context", "main", "Team text."),
      "kit/xcaf/rules/used.xcaf": withBody("rule", "used", "The pack's used rule."),
      "kit/xcaf/rules/spare.xcaf": withBody("rule", "spare", "The pack's spare rule."),
      "kit/xcaf/skills/notes/skill.xcaf": withBody("skill", "notes", "The pack's skill.", "description: Notes."),
    },
    {
      "xcaf.local/used.xcaf": withBody("rule", "used", "PRIVATE"),
      "xcaf.local/more.xcaf": head("blueprint", "more", "extends: base\nrules: [spare]\nskills: [notes]"),
    },
  );
  expect(warningsOf(await repo.switchTo("more"))).toEqual([]);
  expect(repo.read("AGENTS.override.md")).toBe("Team text.\n\nThe pack's spare rule.\n\nPRIVATE\n");
  const forClaude = [SKILL, ".claude/rules/.xcaf-local/spare.md", ".claude/rules/.xcaf-local/used.md"];
  expect([...forClaude.map(repo.has), changesIn(repo)]).toEqual([true, true, true, ""]);
});

test("a text with neither a file nor the relay gets a warning, whose remedy works", async () => {
  const repo = await withPersonal({ ...plain("gemini"), "xcaf/db.xcaf": head("mcp", "db", "command: serve") }, myRule);
  expect(warningsOf(repo.result)).toMatchObject([
    {
      message: `Gemini CLI does not get your rule "mine": .gemini/settings.json is one of the team's files, and there is no relay.`,
      remedy: expect.stringContaining("switching: relay"),
    },
  ]);
  expect(warningsOf(await repo.append("project.xcaf", "\nswitching: relay\n").switchTo())).toEqual([]);
  expect(repo.read(".xcaffold/relay/gemini.json")).toContain("PRIVATE rule");
});

describe("blueprints", () => {
  const myStage = {
    "xcaf.local/debug.xcaf": documents(
      head("blueprint", "debug", "rules: [verbose, yolo]\nsettings: loud"),
      head("blueprint", "picky", 'extends: review\nrules: [verbose, "!mine"]'),
      head("settings", "loud", "language: PRIVATE"),
    ),
    "xcaf.local/verbose.xcaf": withBody("rule", "verbose", "PRIVATE verbose"),
  };
  const personalRules = (repo) =>
    Object.keys(repo.outputs()).flatMap((path) => /\.xcaf-local\/(.*)\.md/.exec(path)?.[1] ?? []);

  test("personal resources come with each of the team's, unless a personal one names them", async () => {
    const repo = await withPersonal(team(), { ...myRule, ...mySettings, ...myStage });
    for (const blueprint of [undefined, "review", "bare"]) {
      await repo.switchTo(blueprint);
      expect(personalRules(repo)).toEqual(["mine"]);
      expect(repo.json(LOCAL_SETTINGS)).toEqual({
        $schema: expect.any(String),
        permissions: { deny: ["Bash(PRIVATE *)"] },
      });
    }
  });

  test("a personal one leaves the team's files as the baseline has them, and says what stays", async () => {
    const repo = await withPersonal(team(), { ...myRule, ...myStage });
    const result = await repo.switchTo("debug");
    expect([personalRules(repo), changesIn(repo)]).toEqual([["mine", "verbose", "yolo"], ""]);
    expect(repo.json(LOCAL_SETTINGS).language).toBe("PRIVATE");
    expect(messagesOf(result)).toEqual([expect.stringContaining('context "build", rule "style", mcp "db"')]);
    expect(codes(result.diagnostics)).not.toContain("CHECKOUT_SWITCHED");
    expect(await repo.status()).toMatchObject({ ok: true, targets: [{ blueprint: "debug" }] });
  });

  test("one that extends the team's switches the team's files to that one", async () => {
    const repo = await withPersonal(team(), { ...myRule, ...myStage });
    await repo.switchTo("review");
    const underReview = repo.addable();
    await repo.switchTo("picky");
    expect([personalRules(repo), repo.addable()]).toEqual([["verbose"], underReview]);
    repo.append("CLAUDE.md", "\nBe kind.\n");
    expect(Object.keys((await importChanges(repo)).changed)).toEqual(["xcaf/review.xcaf"]);
  });

  test("with only personal ones, the relay is personal too", async () => {
    const stage = { "xcaf.local/b.xcaf": head("blueprint", "b", "contexts: [main]\nrules: [mine]") };
    const repo = await withPersonal(plain("claude, opencode"), { ...myRule, ...mySettings, ...stage });
    expect(repo.read(LOCAL_SETTINGS)).toContain("xcaf-relay");
    const chosen = await repo.use(optionsOf(repo, { blueprint: "b" }));
    expect(chosen).toMatchObject({ ok: true, targets: ["claude", "opencode"], diagnostics: [] });
    expect(changesIn(repo)).toBe("");
  });
});

describe("git", () => {
  test.each([
    [
      "a source",
      {
        "xcaf/skills/notes/skill.xcaf": withBody("skill", "notes", "Team skill"),
        "xcaf/db.xcaf": head("mcp", "db", "command: serve"),
      },
    ],
    ["a hand-written file", { [SKILL]: "Team skill\n", ".mcp.json": '{"mcpServers": {"db": {"command": "serve"}}}\n' }],
  ])("a teammate's commit takes a personal path, with %s", async (_, files) => {
    const origin = await committed(plain());
    const repo = origin.clone("mine").write({ ...mySkill, ...myServer });
    await repo.switchTo();
    await origin.write(files).switchTo();
    origin.commit();
    repo.git("pull", "-q");
    expect(warningsOf(await repo.switchTo())).toHaveLength(2);
    expect([changesIn(repo), await repo.passesCheck()]).toEqual(["", true]);
    expect(repo.read(EXCLUDE)).not.toContain("personal");
  });

  test("each project and worktree of a clone has its own list, beside the user's rules", async () => {
    const inFolder = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`apps/a b/${path}`, text]));
    const repo = inGit(inFolder(plain())).write({ [EXCLUDE]: "*.log\r\n/notes" });
    const [first, second] = [{ cwd: repo.at("apps/a b") }, { cwd: repo.at("../second/apps/a b") }];
    await repo.switchTo(undefined, first);
    repo.commit().git("worktree", "add", "-q", "../second");
    const before = repo.read(EXCLUDE);
    repo.write({ ...inFolder(myRule), "../second/apps/a b/xcaf.local/s.xcaf": Object.values(myServer)[0] });
    for (const options of [first, second]) await repo.switchTo(undefined, options);
    expect(changesIn(repo) + repo.git("-C", "../second", "status", "--porcelain")).toBe("");

    repo.write(inFolder({ "xcaf/db.xcaf": head("mcp", "db", "command: serve") }));
    expect(codes(warningsOf(await repo.switchTo(undefined, first)))).toEqual(["PERSONAL_IN_OTHER_WORKTREE"]);
    repo.git("worktree", "remove", "--force", "../second");
    await repo.clean(first);
    expect(repo.read(EXCLUDE)).toBe(before);
    expect(before).toMatch(/^\*\.log\r\n\/notes\n/);
  });

  test("an output behind a link is listed by its real path", async () => {
    const repo = inGit({ ...plain(), ".agents/skills/.gitkeep": "" });
    repo.link(".claude/skills", "../.agents/skills");
    await repo.switchTo();
    await repo.commit().write(mySkill).switchTo();
    expect([repo.has(SKILL), changesIn(repo)]).toEqual([true, ""]);
  });

  test("a path that a .gitignore lets in gets no personal output", async () => {
    const repo = await withPersonal(
      { ...plain(), ".gitignore": ".claude/*\n!.claude/skills/\n!.claude/skills/**\n" },
      { ...mySkill, ...myRule },
    );
    expect([repo.has(SKILL), repo.has(RULE)]).toEqual([false, true]);
    expect(messagesOf(repo.result)).toEqual([expect.stringContaining("`!` line")]);
  });

  test("with a read-only .git, a switch works, and only the listed outputs are written", async () => {
    const repo = (await withPersonal(team(), myRule)).write(mySkill);
    const refusing =
      (call) =>
      (path, ...rest) => {
        if (/\/\.git(\/|$)/.test(path)) throw Object.assign(new Error("read-only"), { code: "EROFS" });
        return call(path, ...rest);
      };
    const fs = { ...realFs, accessSync: refusing(realFs.accessSync), writeFileSync: refusing(realFs.writeFileSync) };
    const result = await repo.switchTo("review", { fs });
    expect([repo.has(RULE), repo.has(SKILL)]).toEqual([true, false]);
    expect(messagesOf(result)).toEqual([expect.stringContaining(".git is read-only")]);
    expect(repo.addable()).not.toContain("PRIVATE");
  });

  test("with no repository the outputs are written, and a later apply lists them", async () => {
    const repo = inGit({ ...plain(), ...myRule });
    repo.remove(".git");
    expect(codes(warningsOf(await repo.switchTo()))).toEqual(["PERSONAL_WITHOUT_GIT"]);
    repo.git("init", "-q");
    await repo.switchTo();
    expect([repo.has(RULE), repo.addable().includes("PRIVATE")]).toEqual([true, false]);
  });
});

describe("other commands", () => {
  const all = { ...myRule, ...mySkill, ...myServer, ...mySettings };

  test.each([false, true])("import takes nothing personal (records deleted: %s)", async (isDeleted) => {
    const repo = await withPersonal(plain("claude, codex, copilot, gemini, opencode"), all);
    if (isDeleted) repo.remove(".xcaffold");
    repo.write({ ".claude/rules/new.md": "A new rule.\n" });
    const { ok, changed } = await importChanges(repo, { includeIgnored: true });
    expect([ok, Object.keys(changed)]).toEqual([true, ["xcaf/rules/new/rule.xcaf"]]);
    await repo.switchTo();
    expect([repo.has(RULE), repo.addable().includes("PRIVATE"), repo.read("xcaf.sum").includes("notes")]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("an edit of a personal output is refused by import and apply, and stays hidden after clean", async () => {
    const repo = (await withPersonal(plain("claude, codex"), all)).append("AGENTS.override.md", "PRIVATE edit\n");
    const imported = await importChanges(repo);
    expect(imported).toMatchObject({ ok: false, changed: {} });
    expect(imported.leftAlone.find(({ path }) => path === "AGENTS.override.md").why).toContain("xcaf.local/");
    const [refusal] = (await repo.apply()).diagnostics.filter(({ severity }) => severity === "error");
    expect(refusal).toMatchObject({ code: "FILE_EDITED", remedy: expect.stringContaining("xcaf.local/") });
    await repo.clean();
    expect([repo.read("AGENTS.override.md").includes("PRIVATE edit"), repo.addable().includes("PRIVATE")]).toEqual([
      true,
      false,
    ]);
  });

  test("export and --output-dir write the team's alone", async () => {
    const repo = await withPersonal(team(), all);
    const out = onDisk({});
    expect((await exportPlugin(optionsOf(repo, { outputDir: out.at("plugin") }))).ok).toBe(true);
    await repo.switchTo(undefined, { outputDir: out.at("copy") });
    expect(out.has("copy/CLAUDE.md")).toBe(true);
    expect(JSON.stringify(out.tree())).not.toContain("PRIVATE");
  });

  test("eject removes the outputs and the list, keeps the sources, and says so", async () => {
    const repo = await withPersonal(team("claude, codex"), all);
    expect(codes(warningsOf(await repo.eject()))).toEqual(["PERSONAL_EJECTED"]);
    expect(repo.tree()).toMatchObject(all);
    expect([repo.has(RULE), repo.addable().includes("PRIVATE"), repo.read(EXCLUDE).includes("xcaf")]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test("list, explain, graph and status say what is personal", async () => {
    const repo = await withPersonal({ ...plain(), "xcaf/worker.xcaf": agent("worker") }, all);
    const { resources } = await repo.list();
    expect(resources.filter(({ personal }) => personal).map(({ name }) => name)).toEqual([
      "default",
      "mine",
      "notes",
      "scratch",
    ]);
    const [{ holds, skills }] = (await explain(optionsOf(repo, { agent: "worker" }))).targets;
    expect([holds.flatMap(({ sources }) => sources).includes("xcaf.local/rules/mine.xcaf"), skills]).toEqual([
      true,
      ["notes"],
    ]);
    const printed = async (...args) => (await xcaf(repo, args, { env: repo.env })).stdout;
    expect(await printed("explain", "worker")).toMatch(/context "main" {2}.*rule "mine" \(personal\)/s);
    expect(await printed("graph")).toMatch(/context main\n.*rule mine \(personal\)/s);
    repo.write({ "xcaf.local/later.xcaf": withBody("rule", "later", "Later.") });
    const status = await printed("status", "--all");
    for (const line of ["(4 personal)", "later.md (personal)\n", `${RULE} (personal)\n`, "CLAUDE.md\n"])
      expect(status).toContain(line);
  });
});
