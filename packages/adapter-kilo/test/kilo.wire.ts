// What is particular to Kilo. The family's logic is tested on OpenCode, and Kilo starts slowly, so sessions are few.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import {
  agent,
  canariesIn,
  commitWithoutTrust,
  documents,
  head,
  staged,
  stageTextsIn,
  textsOf,
  withBody,
  withRuntime,
} from "../../../tests/support/runtimes.js";
import { MCP_SERVER } from "../../probe/src/experiments/mcp-server.js";

const linesOf = (path) => (existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n") : []);

/** Notes each command that it is asked about in the session's folder, and refuses one with "guarded" in it. */
const GUARD = `const { cwd, tool_input } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
require("node:fs").appendFileSync(cwd + "/asked", tool_input.command + "\\n");
process.exit(tool_input.command.includes("guarded") ? 2 : 0);`;

const guarded = {
  "guard.cjs": GUARD,
  "xcaf/hooks.xcaf": head(
    "hooks",
    "default",
    `dialect: claude\nevents: {PreToolUse: [{matcher: Bash, hooks: [{command: 'node "$CLAUDE_PROJECT_DIR/guard.cjs"'}]}]}`,
  ),
};

const inBackground = (command) => ({ name: "background_process", input: { action: "start", command } });

// A server that takes a variable makes Kilo skip opencode.json.
test.each([
  ["reads", "plain"],
  ["skips", "${env.DB_KEY}"],
])("among all targets, where Kilo %s opencode.json, each text, server and guard counts once", (_, key) => {
  const files = {
    ...staged(ALL_TARGETS),
    ...guarded,
    "xcaf/blueprints/base.xcaf": head(
      "blueprint",
      "base",
      "agents: [worker, reader]\nrules: [all]\nmcp: [db]\nhooks: default\nsettings: default",
    ),
    "xcaf/rules/all.xcaf": withBody("rule", "all", "CANARYall"),
    "xcaf/agents/reader.xcaf": agent("reader", "readonly: true"),
    "xcaf/config.xcaf": documents(
      head("mcp", "db", `command: node\nargs: [server.cjs]\nenv: {DB_KEY: "${key}"}`),
      head("settings", "default", 'permissions: {deny: ["Bash(touch denied:*)", "Read(secret.txt)"]}'),
    ),
    "server.cjs": `require("node:fs").appendFileSync(__dirname + "/started", process.env.DB_KEY + "\\n");${MCP_SERVER}`,
    "secret.txt": "CANARYsecret",
  };
  return withRuntime("kilo", files, async ({ stage, site, succeed }) => {
    await succeed("apply");
    site.env.DB_KEY = "inherited";
    const commands = ["touch free", "touch guarded", "xcaf use build --subagents"];
    let children = [];
    const { actor } = await stage.run(async (parent) => {
      for (const command of [...commands, "touch denied"]) await parent.shell(command);
      for (const name of ["guarded", "denied"]) await parent.call(inBackground(`touch ${name}`));
      await parent.read(site.at("secret.txt"));
      children = await parent.spawnAll([{ agent: "worker" }, { agent: "worker", blueprint: "plan" }]);
      await parent.spawn("reader", (reader) => reader.call(inBackground("touch written")));
    });
    expect(canariesIn(actor.last.text)).toEqual(["CANARYall"]);
    expect(children.map(({ first }) => stageTextsIn(first))).toEqual([textsOf("build"), textsOf("plan")]);
    expect(["free", "guarded", "denied", "written"].filter(site.has)).toEqual(["free"]);
    expect(linesOf(site.at("asked")).filter((each) => !each.includes("denied"))).toEqual([
      ...commands,
      "touch guarded",
      "touch written",
    ]);
    expect(linesOf(site.at("started"))).toEqual([key === "plain" ? key : "inherited"]);
  });
});

test("in a linked worktree, where Kilo loads the main checkout's plugins too, a guard and the relay act once", () => {
  const files = { ...staged(["kilo"]), ...guarded };
  files["xcaf/blueprints/base.xcaf"] += "hooks: default\n";
  return withRuntime("kilo", files, async ({ stage, site, succeed }) => {
    await succeed("apply");
    commitWithoutTrust(stage);
    const folder = join(site.folder, "linked");
    site.git("worktree", "add", "--quiet", folder);
    await succeed(["apply", "--config", folder]);
    let children = [];
    const script = async (parent) => {
      await parent.shell("true");
      children = await parent.spawnAll([{ agent: "worker", blueprint: "plan" }]);
    };
    await stage.run(script, { folder });
    expect([linesOf(join(folder, "asked")), stageTextsIn(children[0].first)]).toEqual([["true"], textsOf("plan")]);
  });
});

test("Kilo treats {env:…} and {file:…} as the warnings say", () => {
  const rule = (name, text) => ({ [`xcaf/rules/${name}.xcaf`]: withBody("rule", name, `CANARY${name} ${text}.`) });
  const files = {
    "project.xcaf": head("project", "p", "targets: [kilo]"),
    "kilo.json": JSON.stringify({ instructions: ["unlisted.md"], username: "{env:HOME}" }),
    "opencode.json": JSON.stringify({ instructions: ["listed.md"] }),
    "unlisted.md": "CANARYunlisted here.",
    "listed.md": "CANARYlisted here.",
    ...rule("skipped", "{env:HOME}"),
    ...rule("filled", "{file:none.txt}"),
    ...rule("kept", "${env:HOME}"),
  };
  return withRuntime("kilo", files, async ({ stage, succeed, json }) => {
    await succeed("apply");
    const { actor } = await stage.run(() => {});
    expect(actor.first.text.match(/CANARY\w+ .*?\./g).sort()).toEqual([
      "CANARYfilled .",
      "CANARYkept ${env:HOME}.",
      "CANARYlisted here.",
    ]);
    const { diagnostics } = await json("validate");
    expect(diagnostics.filter(({ code }) => code === "VALUE_CHANGED").map(({ message }) => message)).toEqual([
      expect.stringMatching(/"filled".*takes it out/),
      expect.stringMatching(/"skipped".*skips the whole file/),
    ]);
  });
});

test("a child is blocked at a command that Kilo asks about, and --allow lifts that but no deny rule", () => {
  const files = {
    "project.xcaf": head("project", "p", "targets: [kilo]"),
    // Not one of xcaf's rules, so the runner does not back it.
    "kilo.json": JSON.stringify({ $schema: "-", permission: { bash: { "node barred *": "deny" } } }),
    ...Object.fromEntries(["work", "barred"].map((name) => [name, `require("fs").writeFileSync("${name}.done", "")`])),
  };
  return withRuntime("kilo", files, async ({ stage, site, cli, succeed }) => {
    await succeed("apply");
    const env = commitWithoutTrust(stage);
    async function dispatch(...flags) {
      const { prompt } = stage.model.actor(async (self) => {
        for (const command of ["node barred", "node work"]) await self.shell(command);
      });
      return JSON.parse((await cli(["dispatch", ...flags, "--prompt", prompt, "--json"], env)).stdout).runs[0];
    }
    const first = await dispatch();
    expect([first.status, first.denied.map(({ allow }) => allow)]).toEqual(["blocked", [undefined, ["Bash(node:*)"]]]);
    await dispatch("--allow", "Bash(node:*)");
    expect(["work.done", "barred.done"].filter(site.has)).toEqual(["work.done"]);
  });
});
