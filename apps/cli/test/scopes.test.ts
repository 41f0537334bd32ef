import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { cli, documents, head, onDisk, stages, xcaf } from "../../../tests/support/cli.js";

const env = { PATH: process.env.PATH };

/** An applied project, with a script that stands in for the runtime. */
async function withRuntime(script, files = {}, targets = "claude") {
  const project = onDisk({ ...stages(targets), ...files, "../runtime": `#!${process.execPath}\n${script}` });
  project.fs.chmodSync(project.at("../runtime"), 0o755);
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  return project;
}

const START = "start claude --blueprint b --bin ../runtime";

describe("start", () => {
  test("passes on the arguments, the input and the exit code, and no other session's id", async () => {
    const project = await withRuntime(`
      const input = require("fs").readFileSync(0, "utf8");
      console.log(JSON.stringify({ args: process.argv.slice(2), input, env: process.env }));
      process.exit(7);`);
    const before = project.outputs();
    const line = [...START.split(" "), "--", "-p", "two words", "--json", "--", "last"];
    const { code, stdout } = await xcaf(project, line, {
      input: "typed",
      env: { ...env, CODEX_SESSION_ID: "outer", MY_LOGIN: "kept" },
    });
    const ran = JSON.parse(stdout);
    expect([code, ran.input, ran.env.MY_LOGIN, ran.env.CODEX_SESSION_ID]).toEqual([7, "typed", "kept", undefined]);
    expect(ran.args.map((arg) => arg.split("=")[0])).toEqual([
      "-p",
      "two words",
      "--json",
      "--add-dir",
      "--settings",
      "--mcp-config",
      "--",
      "last",
    ]);
    expect(project.outputs()).toEqual(before);
  });

  test.each([
    ["SIGTERM", 143],
    ["SIGINT", 130],
    ["SIGHUP", 129],
  ])("passes on %s, and exits with %i", async (signal, code) => {
    const project = await withRuntime('console.log("up"); setTimeout(() => {}, 60_000);');
    const child = spawn(process.execPath, [cli, ...START.split(" ")], { cwd: project.root, env });
    await once(child.stdout, "data");
    child.kill(signal);
    expect(await once(child, "close")).toEqual([code, null]);
  });

  test("says so if the relay never ran, and removes from the overlay what the blueprint has lost", async () => {
    const project = await withRuntime("");
    const skill = ".xcaffold/overlays/claude/b/.claude/skills/b/SKILL.md";
    expect([(await xcaf(project, START, { env })).stderr, project.has(skill)]).toEqual([
      expect.stringContaining("START_NOT_SERVED"),
      true,
    ]);
    await xcaf(project.write({ "xcaf/b.xcaf": project.read("xcaf/b.xcaf").replace("skills: b\n", "") }), START, {
      env,
    });
    expect(project.has(skill)).toBe(false);
  });

  test("--dry-run prints a command that a shell can run, writes nothing, and shows no secret", async () => {
    const files = {
      "xcaf/project.vars.local": "secret-key = hunter2hunter2\n",
      "xcaf/odd.xcaf": documents(
        head("blueprint", "odd", "mcp: odd"),
        head("mcp", "odd", 'command: "it\'s $x"\nenv: {KEY: "${var.secret-key}"}'),
      ),
    };
    const project = await withRuntime(
      "console.log(JSON.stringify([process.argv.slice(2), process.env.XCAF_LAUNCH]))",
      files,
      "codex",
    );
    const before = project.tree();
    const { stdout } = await xcaf(project, "start codex --blueprint odd --bin ../runtime --dry-run -- exec");
    const [args, launch] = JSON.parse(execFileSync("sh", ["-c", stdout]));
    expect([project.tree(), JSON.parse(launch).blueprint]).toEqual([before, "odd"]);
    expect(args).toEqual(["exec", expect.stringMatching(/^--config=mcp_servers.odd=.*"it's \$x".*"KEY"="\*\*\*"/)]);
  });

  test("names a restriction of the baseline that the blueprint, or an applied one, lifts", async () => {
    const files = {
      "project.xcaf": head("project", "p", "targets: [claude]\ndefault-blueprint: strict"),
      "xcaf/strict.xcaf": documents(
        ...["strict", "loose"].map((name) => head("blueprint", name, `settings: ${name}\nhooks: a`)),
        head("settings", "strict", "sandbox: {enabled: true}\npermissions: {deny: [WebFetch]}"),
        head("settings", "loose", "sandbox: {enabled: false}\ndisable-all-hooks: true"),
      ),
    };
    const project = await withRuntime("", files);
    const warnings = async (blueprint) =>
      (await xcaf(project, `start claude --blueprint ${blueprint} --dry-run`)).stderr;
    expect(await warnings("loose")).toMatch(
      /will lack disable-all-hooks[\s\S]*may not hold in this session: the sandbox\./,
    );
    expect(await warnings("b")).not.toContain("OVERLAY_LIFTS");
    await xcaf(project, "apply --blueprint a");
    expect(await warnings("b")).toContain("may not hold in this session: deny WebFetch; the sandbox.");
  });

  test.each([
    ["start claude", "BLUEPRINT_NEEDED"],
    ["start claude --blueprint c", "RESOURCE_UNKNOWN"],
    ["start cursor --blueprint b", "SCOPE_UNSUPPORTED"],
    ["start claude --blueprint b --bin ../nothing", "RUNTIME_MISSING"],
    ["use c", "RESOURCE_UNKNOWN"],
    ["use b --reset", "USAGE"],
  ])("%s fails with %s", async (line, code) => {
    const { stdout, ...result } = await xcaf(await withRuntime(""), `${line} --json`, { env });
    expect([result.code, JSON.parse(stdout).diagnostics[0].code]).toEqual([1, code]);
  });
});

test("apply --blueprint, status and --check say that git will see a switch, unless it ignores the outputs", async () => {
  const project = await withRuntime("");
  execFileSync("git", ["init", "--quiet"], { cwd: project.root });
  const warnings = async (line) => (await xcaf(project, line, { env })).stderr;
  for (const line of ["apply --blueprint b", "status"])
    expect(await warnings(line)).toMatch(/CHECKOUT_SWITCHED.* 5 of the files.*\n.*`xcaf use b`/);
  expect(await warnings("apply --check")).toContain('BLUEPRINT_APPLIED: The blueprint "b"');
  project.write({ ".gitignore": "CLAUDE.md\n.claude/\n.mcp.json\n" });
  expect([await warnings("apply --blueprint a"), await warnings("apply"), await warnings("status")]).toEqual([
    "",
    "",
    "",
  ]);
});

test("use lists the blueprints with their descriptions, and says when it sets the default", async () => {
  const project = onDisk({});
  for (const line of ["init --target claude", "apply"]) await xcaf(project, line);
  expect((await xcaf(project, "use")).stdout).toMatch(/review +Check a change, and edit nothing\./);
  expect((await xcaf(project, "use build")).stdout).toMatch(/no agent.s session. By default.*blueprint build/);
  expect((await xcaf(project, "status")).stdout).toContain("has not chosen gets blueprint build");
});

const allowed = (project) =>
  project.has(".claude/settings.json") && project.json(".claude/settings.json").permissions?.allow;

test("init allows use only when asked, beside imported settings, and for the targets that can", async () => {
  const project = onDisk({ ".claude/settings.json": '{"permissions":{"allow":["Read"]}}\n', "CLAUDE.md": "Hello.\n" });
  expect((await xcaf(project, "init -y --target claude,copilot")).stdout).toContain("--allow-commands");
  await xcaf(project, "apply");
  expect(allowed(project)).toEqual(["Read"]);
  expect((await xcaf(project, "init --upgrade --allow-commands")).stdout).toContain(
    "no rule that allows its commands for copilot.",
  );
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  expect((await xcaf(project, "init --upgrade --allow-commands")).stdout).toContain("Already up to date.");
  expect(allowed(project)).toEqual(expect.arrayContaining(["Read", "Bash(xcaf use:*)", "Bash(xcaf status:*)"]));
  expect(allowed(project).join()).not.toMatch(/apply|start|dispatch/);
});

test("init allows use for a target that the imported settings are not for", async () => {
  const project = onDisk({ ".claude/settings.json": '{"language":"en"}\n', "GEMINI.md": "Hello.\n" });
  for (const line of ["init -y --allow-commands", "apply"])
    expect(await xcaf(project, line)).toMatchObject({ code: 0 });
  expect(project.read("project.xcaf")).toContain("gemini:own");
  expect(project.read(".claude/settings.json")).toContain("Bash(xcaf use:*)");
  expect(project.read(".gemini/policies/xcaf.toml")).toContain('commandPrefix = "xcaf use"');
});
