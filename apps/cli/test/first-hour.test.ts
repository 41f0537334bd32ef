// What a new user is told, from the first import to the eject.
import { expect, test } from "vitest";
import { agent, head, onDisk, withBody, xcaf } from "../../../tests/support/cli.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";

const withTargets = (project, targets) =>
  project.write({ "project.xcaf": project.read("project.xcaf").replace(/^targets:.*/m, `targets: [${targets}]`) });

const IMPORTABLE = {
  ".claude/settings.json": '{"permissions": {"allow": ["Read"]}}\n',
  ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nBe brief.\n",
};

test("a target can be added after init has allowed its commands beside imported settings", async () => {
  const project = onDisk(IMPORTABLE);
  for (const line of ["init -y --allow-commands", "apply"])
    expect(await xcaf(project, line)).toMatchObject({ code: 0 });
  expect(project.read(".cursor/cli.json")).toContain("xcaf");
  withTargets(project, "claude, cursor, gemini");
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0 });
  expect(project.read(".gemini/policies/xcaf.toml")).toContain('commandPrefix = "xcaf use"');
});

test("two settings that come to meet in a new target say which, and what to do", async () => {
  const settings = (except, tool) =>
    head("settings", "default", `except: [${except}]\npermissions: {allow: [${tool}]}`);
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [claude, cursor, gemini]"),
    "a.xcaf": settings("claude", "Read"),
    "b.xcaf": settings("cursor", "Grep"),
  });
  expect((await xcaf(project, "apply")).stderr).toContain("Both apply to gemini. Add it to the `except` of one");
});

test("what init writes gives no warning of anything dropped, on any target", async () => {
  const project = onDisk({});
  await xcaf(project, `init --target ${ALL_TARGETS} --allow-commands`);
  const { code, stderr } = await xcaf(project, "apply");
  expect([code, stderr.match(/.*(VALUE_DROPPED|FIELD_UNSUPPORTED|PLACEHOLDER_).*/g)]).toEqual([0, null]);
});

test("only an apply after the first tells of a running session, in words that also fit a removal", async () => {
  const project = onDisk(IMPORTABLE);
  await xcaf(project, "init -y");
  expect((await xcaf(project, "apply")).stdout).not.toContain("already running");
  project.fs.rmSync(project.at("xcaf/commands/delegate.xcaf"));
  const { stdout } = await xcaf(project, "apply");
  expect(stdout).toContain(
    "If Claude Code is already running, the changes take effect:\n  with the next subagent: command",
  );
  expect(stdout).toContain("If Cursor is already running, the changes take effect:\n  perhaps only after a restart");
});

test("no target advises a tier of models that it has just dropped", async () => {
  const tiers = ["flagship", "balanced", "fast"];
  const project = onDisk({
    "project.xcaf": head("project", "p", `targets: [${ALL_TARGETS}]`),
    "settings.xcaf": head("settings", "default", "model: balanced"),
    ...Object.fromEntries(tiers.map((tier) => [`${tier}.xcaf`, agent(tier, `model: ${tier}`)])),
  });
  const { diagnostics } = JSON.parse((await xcaf(project, "validate --json")).stdout);
  const dropped = diagnostics.filter(({ code }) => code === "VALUE_DROPPED").map(({ message }) => message);
  expect(dropped.length).toBeGreaterThan(0);
  expect(dropped.filter((message) => /^"(\w+)".*Use [^.]*(?<!-)\1/.test(message))).toEqual([]);
});

test("use in a project with no blueprints says so once", async () => {
  const project = onDisk({ "project.xcaf": head("project", "p", "targets: [claude, codex]"), "a.xcaf": agent("a") });
  await xcaf(project, "apply");
  const { code, stderr } = await xcaf(project, "use review");
  expect([code, stderr.match(/error.*/g)]).toEqual([1, [expect.stringContaining("has no blueprints")]]);
});

test("status does not call a project up to date beside a warning, or out of date where there is none", async () => {
  expect((await xcaf(onDisk({}), "status")).stderr).not.toContain("up to date");
  const project = onDisk({});
  for (const line of ["init --target claude", "apply"]) await xcaf(project, line);
  project.fs.rmSync(project.at(".xcaffold/relay"), { recursive: true });
  const { stdout, stderr } = await xcaf(project, "status");
  expect([stderr, stdout]).toEqual([expect.stringContaining("RELAY_IDLE"), expect.stringContaining("see the warning")]);
});

test("eject does not repeat the warnings that an apply has shown", async () => {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [cursor]"),
    "a.xcaf": withBody("agent", "a", "Work.", "description: Works.\ncolor: red"),
  });
  expect((await xcaf(project, "apply")).stderr).toContain("FIELD_UNSUPPORTED");
  expect((await xcaf(project, "eject")).stderr).not.toContain("FIELD_UNSUPPORTED");
});

test("for a runtime with no subagents, apply, use and boundary speak of its one agent", async () => {
  const project = onDisk({});
  for (const line of ["init --target pi", "apply"]) await xcaf(project, line);
  const said = [];
  for (const line of ["use review", "apply --blueprint build", "boundary --target pi"])
    said.push((await xcaf(project, line)).stdout);
  expect(said).toEqual([
    expect.stringMatching(/gets blueprint review\.\n$/),
    expect.stringContaining("with the next request: context (by relay)"),
    expect.stringContaining("the agent also gets the new context"),
  ]);
});
