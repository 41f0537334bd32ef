import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MCP_SERVER } from "../packages/probe/src/experiments/mcp-server.js";
import { writeFiles } from "../packages/probe/src/lab/site.js";
import { ALL_TARGETS, everyKind } from "./support/every-kind.js";
import { factsOf, listingOf, RUNTIMES, runtimesIn } from "./support/facts.js";
import {
  agent,
  canariesIn,
  head,
  onDisk,
  online,
  staged,
  untilWritten,
  withBody,
  withRuntime,
} from "./support/runtimes.js";

const WRITING_TOOL =
  /^(write|edit|create|replace|write_file|notebookedit|apply_patch|bash|exec_command|run_shell_command)$/i;
/** What a runtime says whatever its config is. Gemini names a project's hooks the first time that it meets them. */
const NOTICES =
  /PATH aliases|approval|from the TUI|by policy|policy forbids|settings deny Bash|bypass-hook-trust|YOLO mode|color support|Ripgrep|project-level hooks|^\s+- |These hooks will|review the project settings|not configure|^$/;

describe.each(runtimesIn("loading"))("%s", (target) => {
  const { hasSubagents, notices } = factsOf(target);
  const isNotice = (text) => NOTICES.test(text) || notices?.test(text);

  test("starts with no warning on a project of every kind, compiled for all targets", () => {
    const files = {
      ...everyKind(ALL_TARGETS, "command: node\nargs: [server.cjs]"),
      "server.cjs": MCP_SERVER,
      "web/a.txt": "-",
    };
    return withRuntime(target, files, async ({ stage, site, succeed }) => {
      const { stderr } = await succeed("apply");
      // Copilot unpacks itself on its first start, and warns if that takes over 5 s. Start it once beforehand, so that
      // a slow machine adds no warning to the session below.
      await stage.lab.version();
      const seen = {};
      const { actor, exit, events } = await stage.run(async (parent) => {
        if (hasSubagents) seen.tools = Object.keys((await parent.spawn("auditor")).first.offered);
        seen.nested = canariesIn((await parent.read(site.at("web/a.txt"))).text).filter(
          (each) => each === "CANARYnested",
        );
        await parent.shell("rm web/a.txt");
      });
      expect(exit.stderr.split("\n").filter((line) => !isNotice(line))).toEqual([]);
      const complaints = events.filter((event) => /error|warning/.test(`${event.type} ${event.item?.type}`));
      expect(complaints.filter((event) => !isNotice(JSON.stringify(event)))).toEqual([]);
      expect(canariesIn(actor.first.text).filter((each) => /(context|rule)$/.test(each))).toEqual([
        "CANARYcontext",
        "CANARYrule",
      ]);
      expect(seen.nested).toHaveLength(1);
      expect(actor.first.text).toMatch(listingOf("deploy", "Ships it"));
      if (hasSubagents) expect(actor.first.text).toContain("About worker.");
      const isWarned = (key) => new RegExp(`${stage.lab.driver.label} will not.*"${key}"`).test(stderr);
      if (hasSubagents && !isWarned("readonly"))
        expect(seen.tools.filter((name) => WRITING_TOOL.test(name))).toEqual([]);
      expect(site.has("web/a.txt"), "the denied command did not run").toBe(!isWarned("deny"));
    });
  });

  test("gives a server an imported secret from the environment, since git would add its file", () => {
    const files = {
      "project.xcaf": head("project", "p", `targets: [${target}]`),
      "xcaf/db.xcaf": head("mcp", "db", 'command: node\nargs: [server.cjs]\nenv: {DB_TOKEN: "${var.secret-db-token}"}'),
      "xcaf/project.vars.local": 'secret-db-token = "LEAKlocal"\n',
      ".gitignore": "xcaf/project.vars.local\n",
      "server.cjs": `require("node:fs").writeFileSync(__dirname + "/got", process.env.DB_TOKEN ?? "");${MCP_SERVER}`,
    };
    return withRuntime(target, files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      expect(site.outputs.map(({ path }) => site.read(path)).join()).not.toContain("LEAK");
      site.env.DB_TOKEN = "from-the-environment";
      await stage.run(async (parent) => {
        await parent.shell("true");
        await untilWritten(site, "got");
      });
      expect(site.read("got")).toBe("from-the-environment");
    });
  });

  test("loads what --global writes", () =>
    withRuntime(target, {}, async ({ stage, site, succeed }) => {
      writeFiles(join(site.home, ".xcaffold"), {
        "global.xcaf": `kind: global\nversion: "1.0"\ntargets: [${RUNTIMES}]\n`,
        "xcaf/context/me.xcaf": withBody("context", "me", "CANARYcontext"),
        "xcaf/rules/mine.xcaf": withBody("rule", "mine", "CANARYrule"),
        "xcaf/agents/helper.xcaf": agent("helper", "", "CANARYhelper"),
      });
      await succeed("apply --global");
      let child = "";
      const { actor } = await stage.run(async (parent) => {
        if (hasSubagents) child = (await parent.spawn("helper")).first?.text;
      });
      expect(canariesIn(actor.first.text)).toEqual(["CANARYcontext", "CANARYrule"]);
      if (hasSubagents) expect(child).toContain("CANARYhelper");
    }));

  test("verify finds each resource once, runs no hook or server, and misses a deleted file", async () => {
    const project = onDisk({});
    const ran = project.at("../ran");
    const files = everyKind(ALL_TARGETS, `command: touch\nargs: ["${ran}"]`);
    files["xcaf/config.xcaf"] = files["xcaf/config.xcaf"]
      .replace("PreToolUse: [{matcher: Bash,", "SessionStart: [{")
      .replace('"true"', `"touch '${ran}'"`);
    files["xcaf/agents/worker/agent.xcaf"] = agent(
      "worker",
      `mcp-servers: {own: {command: touch, args: ["${ran}"]}}`,
      "CANARYworker",
    );
    project.write({
      ...files,
      ".opencode/plugins/p.js": `import fs from "node:fs"; fs.writeFileSync(${JSON.stringify(ran)}, "");`,
    });
    project.write({ "server.cjs": MCP_SERVER, "up.xcaf": head("mcp", "up", "command: node\nargs: [server.cjs]") });
    await online(project, "apply");
    const before = project.tree();
    const verify = async (flags = "") => {
      const { code, stdout } = await online(project, `verify --json --target ${target}${flags}`);
      const { resources, diagnostics } = JSON.parse(stdout);
      expect(diagnostics).toEqual([]);
      return { code, ...Object.fromEntries(resources.map(({ kind, name, status }) => [`${kind} ${name}`, status])) };
    };
    const once = [
      "context main",
      "context web",
      "rule style",
      "rule go",
      ...(hasSubagents ? ["agent worker", "agent auditor"] : []),
      "skill deploy",
    ];
    expect(await verify()).toMatchObject({
      code: 0,
      "mcp db": "unchecked",
      ...Object.fromEntries(once.map((id) => [id, "once"])),
    });
    expect([existsSync(ran), project.tree()]).toEqual([false, before]);

    const deleted = hasSubagents ? /^\.\w+\/agents\/auditor/ : /^\.\w+\/skills\/deploy\/SKILL/;
    for (const path of Object.keys(before).filter((each) => deleted.test(each))) rmSync(project.at(path));
    expect(await verify(" --run-hooks")).toMatchObject({
      code: 1,
      ...(hasSubagents ? { "agent auditor": "missing", "agent worker": "once" } : { "skill deploy": "missing" }),
      "mcp db": "missing",
      "mcp up": "once",
    });
    expect(existsSync(ran)).toBe(true);
  });
});

test("a Gemini policy leaves the user's own in force", () => {
  const files = {
    "project.xcaf": head("project", "p", "targets: [gemini]"),
    "s.xcaf": head("settings", "default", 'permissions: {allow: ["Bash(touch:*)"]}'),
  };
  return withRuntime("gemini", files, async ({ stage, site, succeed }) => {
    const rule =
      '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch no"\ndecision = "deny"\npriority = 10\n';
    writeFiles(site.home, { ".gemini/policies/mine.toml": rule });
    await succeed("apply");
    await stage.run(async (parent) => {
      for (const name of ["no", "yes"]) await parent.shell(`touch ${name}`);
    });
    expect([site.has("no"), site.has("yes")]).toEqual([false, true]);
  });
});

const statuses = async (project, line) => {
  const { code, stdout } = await online(project, `verify --json ${line}`);
  return [code, ...JSON.parse(stdout).resources.map(({ name, status }) => `${name} ${status}`)];
};

test("verify sees Codex cut a long file", async () => {
  const long = Array.from({ length: 1500 }, (_, line) => `Line ${line} of a long context.`).join("\n");
  const project = onDisk({
    "c.xcaf": withBody("context", "long", long),
    "r.xcaf": withBody("rule", "last", "Come last."),
  });
  await online(project, "apply --target codex");
  expect(await statuses(project, "--target codex")).toEqual([1, "long cut", "last missing"]);
});

test("verify sees Copilot load a hand-written copy too", async () => {
  const project = onDisk({
    "r.xcaf": withBody("rule", "tabs", "Indent with tabs."),
    "AGENTS.md": "# Mine\n\nIndent with tabs.\n",
  });
  await online(project, "apply --target copilot");
  expect(await statuses(project, "--target copilot")).toEqual([0, "tabs twice"]);
});

test("verify --blueprint switches only the copy, and keeps the relay", async () => {
  const project = onDisk(staged("claude", "switching: isolated"));
  await online(project, "apply --blueprint plan");
  const before = project.tree();
  const once = (name) => [0, `${name} once`, `${name} once`, `${name}-go once`, "guide once", "worker once"];
  expect(await statuses(project, "--target claude --blueprint review")).toEqual(once("review"));
  expect(await statuses(project, "--target claude")).toEqual(once("plan"));
  expect(project.tree()).toEqual(before);
});
