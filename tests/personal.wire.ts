import { describe, expect, test } from "vitest";
import { MCP_SERVER } from "../packages/probe/src/experiments/mcp-server.js";
import { factsOf, listingOf, RUNTIMES, runtimesIn } from "./support/facts.js";
import { agent, canariesIn, head, online, untilWritten, withBody, withRuntime } from "./support/runtimes.js";

const team = (targets, more = {}) => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]`),
  "xcaf/context/main.xcaf": withBody("context", "main", "CANARYteamContext"),
  "xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYteamRule"),
  "go/a.txt": "-\n",
  ...more,
});

const TEXTS = {
  "xcaf.local/context/me.xcaf": withBody("context", "me", "CANARYmyContext"),
  "xcaf.local/rules/mine.xcaf": withBody("rule", "mine", "CANARYmyRule"),
};
const EACH_ONCE = ["CANARYmyContext", "CANARYmyRule", "CANARYteamContext", "CANARYteamRule"];

/** Commits the team's sources and outputs, and then applies with `personal`. git must see nothing of that. */
const withPersonal = (target, files, personal, play) =>
  withRuntime(target, files, async (runtime) => {
    const { site, succeed } = runtime;
    await succeed("apply");
    site.git("add", "-A");
    site.git("commit", "-qm", "The team's harness");
    site.write(personal);
    const { stderr } = await succeed("apply");
    expect(site.git("status", "--porcelain", "--untracked-files=all")).toBe("");
    await play({ ...runtime, stderr });
  });

describe.each(runtimesIn("personal"))("%s", (target) => {
  const { hasSubagents, getsPersonalTextsWithoutRelay } = factsOf(target);

  test("as the only target, is sent the personal texts and the team's, once each", () => {
    const scoped = { "xcaf.local/rules/go.xcaf": withBody("rule", "go", "CANARYmyScoped", "paths: go/**") };
    return withPersonal(target, team(target), { ...TEXTS, ...scoped }, async ({ stage, site }) => {
      let afterRead = "";
      const { actor } = await stage.run(async (parent) => {
        afterRead = (await parent.read(site.at("go/a.txt"))).text;
      });
      expect(canariesIn(actor.first.text).filter((each) => each !== "CANARYmyScoped")).toEqual(EACH_ONCE);
      expect(canariesIn(afterRead)).toEqual([...EACH_ONCE, "CANARYmyScoped"].sort());
    });
  });

  const server = { "xcaf/db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]"), "server.cjs": MCP_SERVER };
  const blueprint = { "xcaf/all.xcaf": head("blueprint", "all", 'contexts: ["*"]\nrules: ["*"]') };
  test.each([
    ["only texts", {}],
    ["a server and a blueprint", { ...server, ...blueprint }],
  ])("among all runtimes, where the team has %s, is sent each text once", (what, more) =>
    withPersonal(target, team(RUNTIMES, more), TEXTS, async ({ stage, stderr }) => {
      const isWarned = !getsPersonalTextsWithoutRelay && !what.includes("blueprint");
      expect(stderr.includes(`${stage.lab.driver.label} does not get your`)).toBe(isWarned);
      const { actor } = await stage.run((parent) => parent.shell("true"));
      expect(canariesIn(actor.first.text)).toEqual(isWarned ? EACH_ONCE.slice(2) : EACH_ONCE);
    }),
  );

  test("gets a personal skill, agent and server, and obeys a personal hook and denial", () => {
    const hook =
      "events: {PreToolUse: [{matcher: Bash, hooks: [{type: command, command: 'touch \"$CLAUDE_PROJECT_DIR/hook-ran\"'}]}]}";
    const personal = {
      "xcaf.local/skills/notes/skill.xcaf": withBody("skill", "notes", "Take notes.", "description: About my notes."),
      "xcaf.local/agents/helper.xcaf": agent("helper", "", "CANARYmyAgent"),
      "xcaf.local/db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]"),
      "xcaf.local/hooks.xcaf": head("hooks", "default", `dialect: claude\n${hook}`),
      "xcaf.local/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Bash(rm *)"]}'),
    };
    const server = { "server.cjs": `require("node:fs").writeFileSync(__dirname + "/server-ran", "-");${MCP_SERVER}` };
    return withPersonal(target, team(target, server), personal, async ({ stage, site, stderr }) => {
      let child = "";
      const { actor } = await stage.run(async (parent) => {
        if (hasSubagents) child = (await parent.spawn("helper")).first?.text;
        await parent.shell("true");
        await untilWritten(site, "server-ran");
        await parent.shell("rm go/a.txt");
      });
      expect(actor.first.text).toMatch(listingOf("notes", "About my notes"));
      if (hasSubagents) expect(child).toContain("CANARYmyAgent");
      expect([site.has("server-ran"), site.has("hook-ran")]).toEqual([true, true]);
      expect(site.has("go/a.txt"), "the denied command did not run").toBe(!/will not (fully )?enforce/.test(stderr));
    });
  });
});

describe.each(runtimesIn("personal-logic"))("%s", (target) => {
  test("serves a personal blueprint with a marker and `use`, in a project that has no other", () => {
    const personal = {
      "xcaf.local/context/debug.xcaf": withBody("context", "debug", "CANARYdebug", "default: false"),
      "xcaf.local/debug.xcaf": head("blueprint", "debug", "contexts: [main, debug]\nrules: [style]"),
    };
    const files = team(target, { "xcaf/agents/worker.xcaf": agent("worker") });
    return withPersonal(target, files, { ...TEXTS, ...personal }, async ({ stage }) => {
      let [marked, child] = ["", ""];
      const { actor } = await stage.run(async (parent) => {
        marked = (await parent.spawnAll([{ agent: "worker", blueprint: "debug" }]))[0].first?.text;
        await parent.shell("xcaf use debug --subagents");
        child = (await parent.spawn("worker")).first?.text;
      });
      expect(canariesIn(actor.first.text)).toEqual(EACH_ONCE);
      for (const text of [marked, child]) expect(canariesIn(text)).toEqual(["CANARYdebug", ...EACH_ONCE]);
    });
  });
});

test.each(["claude", "opencode"])("%s keeps the team's denial beside a personal one", (target) => {
  const denying = (command) => head("settings", "default", `permissions: {deny: ["Bash(${command} *)"]}`);
  const files = team(target, { "xcaf/settings.xcaf": denying("rm") });
  return withPersonal(target, files, { "xcaf.local/settings.xcaf": denying("touch") }, async ({ stage, site }) => {
    await stage.run(async (parent) => {
      for (const command of ["mkdir allowed", "rm go/a.txt", "touch denied"]) await parent.shell(command);
    });
    expect(["allowed", "go/a.txt", "denied"].map((path) => site.has(path))).toEqual([true, true, false]);
  });
});

test.each(["claude", "codex"])("%s is sent a personal rule in place of the team's of that name", (target) => {
  const files = team(target, {
    "xcaf/rules/go.xcaf": withBody("rule", "go", "CANARYteamScoped", "paths: go/**"),
    "xcaf/worker.xcaf": agent("worker"),
  });
  const personal = {
    "xcaf.local/rules/style.xcaf": withBody("rule", "style", "CANARYmyRule"),
    "xcaf.local/rules/go.xcaf": withBody("rule", "go", "CANARYmyScoped", "paths: go/**"),
  };
  return withPersonal(target, files, personal, async ({ stage, site }) => {
    let [afterRead, child] = ["", ""];
    await stage.run(async (parent) => {
      child = (await parent.spawn("worker")).first?.text;
      afterRead = (await parent.read(site.at("go/a.txt"))).text;
    });
    expect(canariesIn(afterRead)).toEqual(["CANARYmyRule", "CANARYmyScoped", "CANARYteamContext"]);
    expect(canariesIn(child).filter((each) => each !== "CANARYmyScoped")).toEqual([
      "CANARYmyRule",
      "CANARYteamContext",
    ]);
  });
});

test("codex gets personal texts by the relay where AGENTS.override.md is the team's", () => {
  const files = team("codex", {
    "xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYteamRule", "output: {codex: AGENTS.override.md}"),
  });
  files["xcaf/context/main.xcaf"] = withBody(
    "context",
    "main",
    "CANARYteamContext",
    "output: {codex: AGENTS.override.md}",
  );
  const scoped = { "xcaf.local/rules/go.xcaf": withBody("rule", "go", "CANARYmyScoped", "paths: go/**") };
  return withPersonal(
    "codex",
    { ...files, "xcaf/worker.xcaf": agent("worker") },
    { ...TEXTS, ...scoped },
    async ({ stage, site }) => {
      let child = "";
      const { actor } = await stage.run(async (parent) => {
        child = (await parent.spawn("worker")).first?.text;
      });
      expect(site.read("AGENTS.override.md")).not.toContain("CANARYmy");
      for (const text of [actor.first.text, child])
        expect(canariesIn(text)).toEqual([...EACH_ONCE, "CANARYmyScoped"].sort());
    },
  );
});

test.each(["claude", "codex"])("`verify` finds the personal texts on %s, also under a personal blueprint", (target) => {
  const stage = { "xcaf.local/b.xcaf": head("blueprint", "b", "contexts: [main]\nrules: [style]") };
  return withPersonal(target, team(target), { ...TEXTS, ...stage }, async ({ site }) => {
    for (const flags of ["", " --blueprint b"]) {
      const { code, stdout } = await online(
        { root: site.project, at: site.at },
        `verify --target ${target}${flags} --json`,
      );
      expect(code, stdout).toBe(0);
      expect(
        JSON.parse(stdout)
          .resources.map(({ name }) => name)
          .sort(),
      ).toEqual(["main", "me", "mine", "style"]);
    }
  });
});
