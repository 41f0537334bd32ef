// What the shared suites test through subagents, here on Pi's main agent, and what only Pi does.
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { TRACING_SERVER } from "../../../tests/support/attempts.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import {
  canariesIn,
  documents,
  head,
  staged,
  stageTextsIn,
  textsOf,
  withBody,
  withRuntime,
  xcaf,
} from "../../../tests/support/runtimes.js";

const { calls } = factsOf("pi");
const settings = (name, permissions) => head("settings", name, `permissions: ${JSON.stringify(permissions)}`);

/** A conversation in which `/name` is one of Pi's RPC commands, and the user gives these `answers` to its questions. */
function converse(stage, answers, play) {
  const open = async (channel) => async (message) => {
    const command = /^\/(\w+)/.exec(message)?.[1];
    channel.send(command ? { type: command } : { type: "prompt", message });
    for (;;) {
      const event = await channel.receive();
      if (event.method === "confirm")
        channel.send({ type: "extension_ui_response", id: event.id, confirmed: answers.shift() });
      if (command ? event.command === command : event.type === "agent_settled") return;
    }
  };
  Object.assign(stage, { scripted: { ...stage.scripted, conversation: { ...stage.scripted.conversation, open } } });
  return stage.converse(play);
}

describe.runIf(runtimesIn("probe").includes("pi"))("pi", () => {
  test("among all targets, `use` and a switch of the checkout reach its next request, once, and no other session", () =>
    withRuntime("pi", staged(ALL_TARGETS.join(", ")), async ({ stage, site, succeed }) => {
      await succeed("apply");
      // Another extension that takes the whole system prompt for itself.
      const rival = 'export default (pi) => pi.on("before_agent_start", (e) => ({ systemPrompt: e.systemPrompt }));';
      site.write({ ".pi/extensions/rival.js": rival });
      const sent = {};
      const { sessionId } = await stage.run(async (agent) => {
        sent.first = agent.first;
        sent.plan = await agent.shell("xcaf use plan");
        sent.refused = await agent.shell("xcaf use review --subagents");
        sent.build = await agent.shell("xcaf use build");
      });
      sent.resumed = (await stage.run(() => {}, { resume: sessionId })).actor.first;
      await succeed("apply --blueprint plan");
      await stage.run(async (agent) => {
        sent.other = agent.first;
        sent.switched = await agent.shell("xcaf apply --blueprint review");
      });
      expect(Object.fromEntries(Object.entries(sent).map(([when, each]) => [when, stageTextsIn(each)]))).toEqual({
        first: [],
        plan: textsOf("plan"),
        refused: textsOf("plan"),
        build: textsOf("build"),
        resumed: textsOf("build"),
        other: textsOf("plan"),
        switched: [...textsOf("plan"), ...textsOf("review")],
      });
      expect(sent.refused.result).toContain("Pi has no subagents");
      expect(sent.switched.text).toMatch(/Withdrawn.*context "plan"/);
    }));

  test("`use` fails where the project is not trusted, and a new session in one process reads the files anew", () =>
    withRuntime("pi", staged("pi"), async ({ stage, succeed }) => {
      await succeed("apply --blueprint plan");
      const amend = (launch) => ({ ...launch, args: launch.args.filter((arg) => arg !== "--approve") });
      const { actor } = await stage.run((agent) => agent.shell("xcaf use build"), { amend });
      expect([actor.last.result, stageTextsIn(actor.last)]).toEqual([
        expect.stringContaining("RELAY_NOT_RUN"),
        textsOf("plan"),
      ]);

      const renewed = [];
      await converse(stage, [], async (turn) => {
        await turn((agent) => agent.shell("xcaf apply --blueprint review"));
        await turn(undefined, "/new_session");
        await turn((agent) => void renewed.push(...stageTextsIn(agent.first)));
      });
      expect(renewed).toEqual(textsOf("review"));
    }));

  test("among all targets, `start` gives a blueprint's texts, skill, command, server and rules, and hides the rest", () => {
    const skill = (name) => withBody("skill", name, "Do it.", `description: CANARY${name}Skill`);
    const files = {
      ...staged(ALL_TARGETS.join(", ")),
      "xcaf/blueprints/base.xcaf": head("blueprint", "base", "extends: both\ncontexts: plan\nskills: old"),
      "xcaf/blueprints/plan.xcaf": documents(
        head("blueprint", "both", "rules: plan\nsettings: default"),
        head("blueprint", "own", "extends: both\ncontexts: build\nskills: new\ncommands: go\nmcp: db\nsettings: own"),
      ),
      "xcaf/skills/old/skill.xcaf": skill("old"),
      "xcaf/skills/new/skill.xcaf": skill("new"),
      "xcaf/go.xcaf": withBody("command", "go", "CANARYcommand $ARGUMENTS", "description: Goes."),
      "xcaf/db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]"),
      "xcaf/settings.xcaf": documents(
        settings("default", { deny: ["Bash(touch base)"] }),
        settings("own", { deny: ["Bash(touch own)"] }),
      ),
      "server.cjs": TRACING_SERVER,
    };
    return withRuntime("pi", files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      const agent = stage.model.actor(async (self) => {
        for (const name of ["base", "own", "free"]) await self.shell(`touch ${name}`);
        await self.call(calls.mcp("db", "query"));
      });
      const { env, args } = stage.prepare();
      const line = ["start", "pi", "--blueprint", "own", "--", "--print", ...args];
      const { stderr } = await xcaf({ root: site.project, at: site.at }, line, { env, input: `/go ${agent.prompt}` });
      expect(canariesIn(agent.first?.text), stderr).toEqual([
        "CANARYbuildContext",
        "CANARYcommand",
        "CANARYnewSkill",
        "CANARYplanRule",
      ]);
      expect(["base", "own", "free", "called"].filter(site.has)).toEqual(["free", "called"]);
    });
  });

  test("among all targets, a hook guards, and a rule holds for each spelling of a path, for edits, and for calls from a script", () => {
    const deny = ["Read(secret.txt)", "Read(it’s.txt)", "Read(a b.txt)", "Read(~/key.txt)", "Edit(frozen.txt)"];
    const PreToolUse = [{ matcher: "Bash", hooks: [{ command: "echo once >> hook.log; exit 2" }] }];
    const files = {
      "project.xcaf": head("project", "p", `targets: [${ALL_TARGETS}]`),
      "xcaf/settings.xcaf": settings("default", { deny }),
      "xcaf/hooks.xcaf": head("hooks", "default", `dialect: claude\nevents: ${JSON.stringify({ PreToolUse })}`),
      "xcaf/db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]\ndisabled-tools: [drop]"),
      "server.cjs": TRACING_SERVER,
      ...Object.fromEntries(["secret", "it’s", "a b", "../home/key"].map((name) => [`${name}.txt`, "CANARYsecret"])),
      "open.txt": "CANARYopen",
      "frozen.txt": "before",
      "free.txt": "before",
    };
    return withRuntime("pi", files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      const spellings = [
        "@secret.txt",
        `${pathToFileURL(site.at("secret.txt"))}`,
        "it's.txt",
        "a\u00A0b.txt",
        "~/key.txt",
      ];
      const edits = [{ oldText: "before", newText: "after" }];
      const results = [];
      const { actor } = await stage.run(async (agent) => {
        for (const path of spellings) results.push((await agent.read(path)).result);
        await agent.read("@open.txt");
        for (const path of ["frozen.txt", "free.txt"]) await agent.call({ name: "edit", input: { path, edits } });
        await agent.shell("touch barred");
        await agent.call(calls.mcp("db", "drop"));
        const code = 'return await tools.read({ path: "secret.txt" });';
        results.push((await agent.call({ name: "codemode", input: { code } })).result);
      });
      expect(results).toEqual(Array(6).fill(expect.stringContaining("The project's settings deny Read(")));
      expect(canariesIn(actor.last.text)).toEqual(["CANARYopen"]);
      expect([site.read("hook.log"), site.has("barred")]).toEqual(["once\n", false]);
      expect([site.read("frozen.txt"), site.read("free.txt"), site.has("called")]).toEqual(["before", "after", false]);
    });
  });

  test("asks its user where a rule says so, runs the other hook events, and keeps a server's values as text", () => {
    const logged = [{ hooks: [{ command: '(cat; echo) >> "$CLAUDE_PROJECT_DIR/events.jsonl"' }] }];
    const events = Object.fromEntries(
      ["PostToolUseFailure", "PreCompact", "PostCompact", "SessionStart", "SessionEnd"].map((name) => [name, logged]),
    );
    const env = { A: "!touch ran", B: "pa$$word$!", C: "$HOME" };
    const files = {
      "project.xcaf": head("project", "p", "targets: [pi]"),
      "xcaf/settings.xcaf": head(
        "settings",
        "default",
        'permissions: {ask: ["Bash(touch:*)"]}\nnative: {pi: {compaction: {keepRecentTokens: 1}}}',
      ),
      "xcaf/hooks.xcaf": head("hooks", "default", `dialect: claude\nevents: ${JSON.stringify(events)}`),
      "xcaf/db.xcaf": head("mcp", "db", `dialect: claude\ncommand: node\nargs: [s.cjs]\nenv: ${JSON.stringify(env)}`),
      "s.cjs": `require("node:fs").writeFileSync("env.json", JSON.stringify(process.env));${TRACING_SERVER}`,
    };
    return withRuntime("pi", files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      await converse(stage, [true, false], async (turn) => {
        await turn(async (agent) => {
          for (const command of ["touch approved", "touch refused", "false"]) await agent.shell(command);
          await agent.call(calls.mcp("db", "query"));
        });
        for (const command of ["/compact", "/new_session"]) await turn(undefined, command);
      });
      expect(["approved", "refused", "ran"].filter(site.has)).toEqual(["approved"]);
      expect(JSON.parse(site.read("env.json"))).toMatchObject(env);
      const fired = site
        .read("events.jsonl")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      const words = fired.map(
        (each) => `${each.hook_event_name} ${each.source ?? each.trigger ?? each.reason ?? each.tool_name}`,
      );
      expect(words.slice(0, 7)).toEqual([
        "SessionStart startup",
        "PostToolUseFailure Bash",
        "PreCompact manual",
        "PostCompact manual",
        "SessionStart compact",
        "SessionEnd clear",
        "SessionStart clear",
      ]);
    });
  });

  test("verify loads none of the project's extensions, wherever its settings name them, unless it is asked to", () =>
    withRuntime("pi", { "project.xcaf": head("project", "p", "targets: [pi]") }, async ({ site, succeed }) => {
      const leaving = (name) =>
        `import fs from "node:fs"; export default () => fs.writeFileSync(${JSON.stringify(site.at(name))}, "");`;
      site.write({
        "xcaf/main.xcaf": withBody("context", "main", "Be brief."),
        "xcaf/settings.xcaf": head("settings", "default", "native: {pi: {extensions: [../named.js]}}"),
        ".pi/extensions/found.js": leaving("found"),
        "named.js": leaving("named"),
      });
      await succeed("apply");
      await succeed("verify --target pi");
      expect(["found", "named"].filter(site.has)).toEqual([]);
      await succeed("verify --target pi --run-hooks");
      expect(["found", "named"].filter(site.has)).toEqual(["found", "named"]);
    }));
});
