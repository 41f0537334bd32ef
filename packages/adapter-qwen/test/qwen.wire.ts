// What is particular to Qwen Code. The shared suites test the rest.
import { expect, test } from "vitest";
import { TRACING_SERVER } from "../../../tests/support/attempts.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { runtimesIn } from "../../../tests/support/facts.js";
import {
  agent,
  canariesIn,
  commitWithoutTrust,
  head,
  staged,
  withBody,
  withRuntime,
} from "../../../tests/support/runtimes.js";

const onQwen = test.runIf(runtimesIn("scopes").includes("qwen"));
const PLAN = ["CANARYplanContext", "CANARYplanRule", "CANARYplanScoped"];
const planIn = ({ text }) => canariesIn(text).filter((canary) => canary.includes("plan"));

const AGENTS = {
  "db.expert": ["", "Look in ${HOME}."],
  brief: ["tools: []", "Go."],
  careful: ["disallowed-tools: [Bash, mcp__old_db__drop]", "Be careful."],
};

const files = {
  ...staged(ALL_TARGETS),
  ...Object.fromEntries(Object.entries(AGENTS).map(([name, rest]) => [`xcaf/${name}.xcaf`, agent(name, ...rest)])),
  "xcaf/blueprints/base.xcaf": head(
    "blueprint",
    "base",
    `agents: [worker, ${Object.keys(AGENTS)}]\nmcp: [old.db]\nrules: [sub]`,
  ),
  "xcaf/rules/sub.xcaf": withBody("rule", "sub", "CANARYsub", "paths: sub/**\ntargets: {qwen: {}}"),
  "xcaf/rules/review.xcaf": withBody("rule", "review", "Return a Promise<T>."),
  "xcaf/db.xcaf": head("mcp", "old.db", "command: node\nargs: [server.cjs]"),
  "server.cjs": TRACING_SERVER,
};

onQwen("qwen: among all targets, each kind of subagent starts and gets its marker's text once", () =>
  withRuntime("qwen", files, async ({ stage, site, succeed, json }) => {
    await succeed("apply");
    const settings = site.read(".qwen/settings.json");
    const read = (self) => self.read(site.at("sub/file.txt"));
    const seen = {};
    await stage.run(async (parent) => {
      const marked = async (agent, script, blueprint = "plan") =>
        (await parent.spawnAll([{ agent, blueprint, script }]))[0];
      seen.expert = await marked("db-expert", read);
      seen.builtIn = await marked("general-purpose", read);
      seen.withNoCall = await marked("Explore");
      seen.fork = await marked(undefined, read);
      seen.brief = await marked("brief", undefined, "review");
      seen.careful = await parent.spawn("careful");
    });

    expect(seen.expert.requests.map(planIn)).toEqual([PLAN, PLAN]);
    expect(seen.expert.first.text).toContain("Look in $\\{HOME}.");
    for (const name of ["builtIn", "withNoCall", "fork"])
      expect(seen[name].requests.map(planIn), name).toEqual([[], PLAN]);
    const [{ holds }] = (await json("explain general-purpose --target qwen --blueprint plan --scope spawn")).targets;
    expect(holds.flatMap(planIn)).toEqual([]);

    expect(seen.brief.first.offered).toEqual({});
    const offered = Object.keys(seen.careful.first.offered).join();
    expect(offered.match(/run_shell|monitor|read_file|old_db__(query|drop)/g).sort()).toEqual([
      "old_db__query",
      "read_file",
    ]);
    expect(site.read(".qwen/settings.json")).toBe(settings);

    // Two limits that the manual states: a scoped rule goes only to the first agent that needs it, and a hook's text is escaped.
    expect([seen.expert, seen.builtIn].map(({ last }) => last.text.includes("CANARYsub"))).toEqual([true, false]);
    expect(seen.brief.first.text).toContain("Promise&lt;T&gt;");
  }),
);

onQwen("qwen: dispatch starts the project's servers only with --trust, and applies its allow list", () => {
  const project = {
    "project.xcaf": head("project", "p", "targets: [qwen]"),
    "settings.xcaf": head("settings", "default", 'permissions: {allow: ["Bash(touch listed:*)", mcp__db]}'),
    "db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]"),
    "server.cjs": TRACING_SERVER,
  };
  return withRuntime("qwen", project, async ({ stage, site, succeed, cli }) => {
    await succeed("apply");
    const { prompt } = stage.model.actor(async (self) => {
      for (const name of ["listed", "other"]) await self.shell(`touch ${name}`);
      await self.call({ name: "write_file", input: { file_path: site.at("written"), content: "x" } });
      await self.call({ name: "mcp__db__query", input: {} });
    });
    const env = commitWithoutTrust(stage);
    const dispatch = (...flags) => cli(["dispatch", "--target", "qwen", "--prompt", prompt, ...flags], env);
    expect((await dispatch()).stderr).toContain("TRUST_NEEDED");
    await dispatch("--trust");
    expect(["listed", "other", "written", "called"].filter(site.has)).toEqual(["listed", "called"]);
  });
});

onQwen("qwen: a session's blueprint outlasts /compress", () =>
  withRuntime("qwen", staged("qwen"), async ({ stage, succeed }) => {
    await succeed("apply");
    let after = {};
    await stage.converse(async (turn) => {
      await turn(async (parent) => {
        await parent.shell("xcaf use plan; echo CANARYhistory; seq 900");
        // The scripted model gives its last message again when it is asked for a summary.
        return "<state_snapshot>Nothing is left to do.</state_snapshot>";
      });
      await turn(undefined, "/compress");
      after = (await turn(() => {})).first;
    });
    expect(canariesIn(after.text)).toEqual(PLAN);
  }),
);
