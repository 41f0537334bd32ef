import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import claude from "@xcaf/adapter-claude";
import { compose } from "@xcaf/dispatch";
import { eject, explain } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { cloneOf, codes, documents, head, onDisk, stages, withBody } from "../../workspace/test/helpers.js";
import { sent, sessionIn, withdrawn } from "./helpers.js";

const [A, B] = ["a", "b"].map((name) => [`Context ${name}`, `Rule ${name}`]);
const underA = { "project.xcaf": head("project", "p", "targets: [claude]\ndefault-blueprint: a") };

async function running(files = {}) {
  const project = onDisk({ ...stages(), ...files });
  await project.switchTo();
  const session = sessionIn(project);
  await session.begin();
  return { project, session, use: (blueprint, more) => project.use({ blueprint, env: session.env, ...more }) };
}

describe("a marker", () => {
  test("is served at the call, with what is withdrawn, and not again at the start or to the parent", async () => {
    const { session } = await running(underA);
    const prompt = await session.call("[blueprint: b]\nTask.");
    expect([sent(prompt), withdrawn(prompt)]).toEqual([B, ['context "a"', 'rule "a"']]);
    expect(prompt).toMatch(/\n\n\[blueprint: b\]\nTask\.$/);
    expect([await session.spawn(), await session.tool()]).toEqual(["", ""]);
  });

  test("waits for an unmarked spawn to start, and has a later one served at its call too", async () => {
    const { project, session, use } = await running();
    await use("a");
    expect(await session.call("First.")).toBe("");
    let isAnswered = false;
    const marked = session.call("[blueprint: b]").finally(() => {
      isAnswered = true;
    });
    while (!Object.keys(project.tree()).some((path) => path.endsWith(".served"))) await sleep(20);
    expect(isAnswered).toBe(false);
    expect([sent(await session.spawn()), sent(await marked), sent(await session.call("Third."))]).toEqual([A, B, A]);
    expect([await session.spawn(), await session.spawn()]).toEqual(["", ""]);

    const log = Object.entries(project.tree()).find(([path]) => path.endsWith("spawns.jsonl"))[1];
    const entries = log.trim().split("\n").map(JSON.parse);
    expect(entries.map(({ blueprint, chosenBy }) => `${blueprint} ${chosenBy}`).sort()).toEqual([
      "a use",
      "a use",
      "b marker",
    ]);
  });

  test("whose call was denied does not cost a later subagent its text", async () => {
    const { project, session, use } = await running();
    await use("a");
    await session.call("[blueprint: b]");
    expect([sent(await session.call("Next.")), await session.spawn()]).toEqual([A, ""]);
    // The user's next prompt comes a minute later.
    const ticket = project.at(Object.keys(project.tree()).find((path) => path.endsWith(".served")));
    renameSync(ticket, join(dirname(ticket), `${Date.now() - 60_000}-1.served`));
    await session.prompt();
    expect(sent(await session.spawn())).toEqual(A);
  });

  test("is refused once git has changed the outputs, until use has prepared them anew", async () => {
    const { project, session, use } = await running(underA);
    project.write({ "CLAUDE.md": "Context c\n", "xcaf/context/a.xcaf": withBody("context", "a", "Context c") });
    expect(await session.call("[blueprint: b]")).toMatch(/^xcaf refused this spawn.*Run `xcaf use`/);
    await use();
    expect(sent(await session.call("[blueprint: b]"))).toEqual(B);
  });

  test("is refused for a blueprint that breaks a policy, as use is", async () => {
    const policy = head("policy", "clean", "severity: error\ntarget: output\ndeny: [{content-contains: [Rule b]}]");
    const { session, use } = await running({ "xcaf/policy.xcaf": policy });
    expect(await session.call("[blueprint: b]")).toMatch(/refused.*"b" has an error/);
    expect(codes((await use("b")).diagnostics)).toEqual(["POLICY_VIOLATED"]);
  });

  test("withdraws a scoped rule that the runtime would load, and sends its own with the scope", async () => {
    const scoped = Object.fromEntries(
      ["a", "b"].map((name) => [
        `xcaf/rules/${name}.xcaf`,
        withBody("rule", name, `Rule ${name}`, `paths: ${name}/**`),
      ]),
    );
    const { session, use } = await running({ ...underA, ...scoped });
    const prompt = await session.call("[blueprint: b]");
    expect([withdrawn(prompt), prompt]).toEqual([
      ['context "a"', 'rule "a"'],
      expect.stringContaining("match `b/**`:\n\nRule b"),
    ]);
    expect(await session.call("[blueprint: a]")).toBe("");
    await use("b");
    expect(withdrawn(await session.tool())).toEqual(['context "a"', 'rule "a"']);
    await use(undefined, { reset: true });
    expect([await session.tool(), await session.tool()]).toEqual([
      expect.stringMatching(/Context a[\s\S]*applies again: .claude\/rules\/a.md/),
      "",
    ]);
  });
});

describe("use", () => {
  test("changes no output, tells the parent once, and names what needs start", async () => {
    const { project, session, use } = await running();
    const before = [project.outputs(), project.read("xcaf.sum")];
    const { ok, diagnostics } = await use("b");
    expect([ok, project.outputs(), project.read("xcaf.sum")]).toEqual([true, ...before]);
    expect(diagnostics).toMatchObject([
      { code: "NEEDS_START", message: expect.stringContaining('skill "b", mcp "b", its hooks, its settings') },
    ]);
    expect([sent(await session.tool()), await session.tool(), sent(await session.spawn())]).toEqual([B, "", B]);
    expect(await sessionIn(project, "s2").begin()).toBe("");

    await use("a", { subagents: true });
    expect([await session.tool(), sent(await session.spawn())]).toEqual(["", A]);
    await use(undefined, { reset: true });
    expect([withdrawn(await session.tool()), await session.spawn()]).toEqual([['context "b"', 'rule "b"'], ""]);
  });

  test("sends nothing to a subagent that is given more to do", async () => {
    const { session, use } = await running();
    const starting = () => session.fire("SubagentStart", { agent_type: "worker", agent_id: "same" });
    await starting();
    await use("b");
    expect(await starting()).toEqual([]);
  });

  test("outside a session sets a default, which apply --blueprint ends, and a session's own choice outlasts", async () => {
    const { project, session, use } = await running();
    const other = sessionIn(project, "other");
    expect(await project.use({ blueprint: "a" })).toMatchObject({ ok: true, session: undefined, blueprint: "a" });
    expect(sent(await other.begin())).toEqual(A);
    await project.use({ blueprint: "b", session: "s" });
    await project.switchTo();
    const { sessions, defaultChoice } = await project.status();
    expect([defaultChoice, sessions]).toMatchObject([
      "a",
      [
        { id: "other", chosenBy: "default" },
        { id: "s1", blueprint: "b" },
      ],
    ]);

    const { diagnostics } = await project.switchTo("base", { env: session.env });
    expect([codes(diagnostics), await other.spawn(), sent(await session.spawn())]).toEqual([
      ["SESSION_HAS_CHOSEN"],
      "",
      B,
    ]);
    expect((await project.apply({ blueprint: "a", requireLive: true, env: session.env })).ok).toBe(false);
    expect(codes((await use("a", { session: "nope" })).diagnostics)).toEqual(["SESSION_UNKNOWN"]);
  });

  test("serves a blueprint that was written a moment ago, and no edit that was not applied", async () => {
    const { project, session, use } = await running(underA);
    project.remove(".xcaffold/relay/claude.json");
    project.write({
      "xcaf/new.xcaf": head("blueprint", "new", "extends: a\nrules: b"),
      "xcaf/rules/a.xcaf": withBody("rule", "a", "Unapplied."),
    });
    await use();
    expect(await session.spawn("Explore")).not.toContain("Unapplied.");
    expect((await use("new")).ok).toBe(true);
    expect(await session.spawn()).toMatch(/Unapplied\.[\s\S]*Rule b/);
  });

  test("goes on after git has changed the outputs, and the parent is told once to refresh", async () => {
    const { project, session, use } = await running({
      ...underA,
      "xcaf/more.xcaf": head("blueprint", "more", "extends: a\nrules: b"),
    });
    await use("more", { subagents: true });
    project.write({ "CLAUDE.md": "Pulled.\n" });
    expect(sent(await session.spawn())).toEqual(["Rule b"]);
    expect([await session.tool(), await session.tool()]).toEqual([expect.stringContaining("Run `xcaf use`"), ""]);
  });

  test("whose blueprint is deleted blocks no spawn, and the parent is told", async () => {
    const { project, session, use } = await running({ "xcaf/once.xcaf": head("blueprint", "once", "rules: b") });
    await use("once", { subagents: true });
    project.remove("xcaf/once.xcaf");
    await project.switchTo();
    expect([await session.call("Task."), await session.spawn(), await session.tool()]).toEqual([
      "",
      "",
      expect.stringContaining('no blueprint "once"'),
    ]);
  });

  test("outlasts /clear, and is not taken over by another process's session", async () => {
    const { project, use } = await running();
    await use("b");
    const [cleared, stranger] = ["cleared", "stranger"].map((id) => sessionIn(project, id));
    expect(await stranger.fire("SessionStart", { source: "clear" }, { env: { CLAUDE_PID: "78" } })).toEqual([]);
    expect(sent(await cleared.start("clear"))).toEqual(B);
  });

  test("in a clone writes what an apply would, in a folder that git ignores", async () => {
    const { project } = await running(underA);
    const clone = cloneOf(project, onDisk);
    const session = sessionIn(clone);
    await session.begin();
    expect(clone.read(".xcaffold/.gitignore")).toBe("*\n");
    await clone.use({ env: session.env });
    for (const name of ["claude.json", "claude.blueprints.json"])
      expect(clone.read(`.xcaffold/relay/${name}`)).toBe(project.read(`.xcaffold/relay/${name}`));
    expect([await session.tool(), await session.spawn()]).toEqual(["", ""]);
  });

  test.each([
    ["the relay has not run", "RELAY_NOT_RUN", () => {}, { CLAUDE_CODE_SESSION_ID: "elsewhere" }],
    ["the relay has not run since a resume", "RELAY_NOT_RUN", () => {}, { CLAUDE_PID: "78" }],
    ["the project has no relay", "RELAY_NOT_INSTALLED", (project) => project.switchTo("a", { switching: "files" })],
    [
      "the script is the first release's",
      "RELAY_NOT_INSTALLED",
      (project) => project.write({ ".claude/hooks/xcaf-relay.cjs": "// Old." }),
    ],
    [
      "the runtime is no target",
      "RELAY_NOT_INSTALLED",
      () => {},
      { CLAUDE_CODE_SESSION_ID: "", CODEX_SESSION_ID: "x" },
    ],
  ])("fails, and chooses nothing, where %s", async (_, code, prepare, env) => {
    const { project, session, use } = await running();
    await prepare(project);
    const { ok, diagnostics } = await use("b", { builtIns, env: { ...session.env, ...env } });
    expect([ok, codes(diagnostics), Object.keys(project.tree()).filter((path) => path.includes("choice"))]).toEqual([
      false,
      [code],
      [],
    ]);
  });

  test("in a session that another started, switches the inner one", async () => {
    const project = onDisk(stages("claude, codex"));
    await project.switchTo(undefined, { builtIns });
    const outer = sessionIn(project);
    await outer.begin();
    const options = { builtIns, blueprint: "a", env: { ...outer.env, CODEX_SESSION_ID: "inner" } };
    expect(codes((await project.use(options)).diagnostics)).toEqual(["RELAY_NOT_RUN"]);
    const [{ command }] = project.json(".codex/hooks.json").hooks.SessionStart[0].hooks;
    execFileSync("sh", ["-c", command], { cwd: project.at("xcaf/rules"), input: '{"session_id":"inner"}' });
    expect((await project.use(options)).session).toMatchObject({ id: "inner", target: "codex" });
  });

  test("leaves nothing behind after eject", async () => {
    const { project, use } = await running();
    await use("a");
    await project.use({ blueprint: "b" });
    await eject({ cwd: project.root, builtIns, env: {} });
    expect(project.has(".xcaffold")).toBe(false);
  });
});

test("each text is stored once, and status says when a blueprint's has changed", async () => {
  const { project } = await running({
    "xcaf/more.xcaf": documents(...["c", "d"].map((name) => head("blueprint", name, "extends: a"))),
  });
  expect(sent(project.read(".xcaffold/relay/claude.blueprints.json")).sort()).toEqual([...A, ...B].sort());
  const { ok, diagnostics } = await project.write({ "xcaf/rules/b.xcaf": withBody("rule", "b", "New.") }).status();
  expect([ok, codes(diagnostics)]).toEqual([true, ["BLUEPRINT_TEXTS_BEHIND"]]);
});

test("--require-live fails where the relay has not run, also at a second try", async () => {
  const { project } = await running({ "xcaf/text.xcaf": head("blueprint", "text", "extends: base\nrules: b") });
  const options = { blueprint: "text", env: { CLAUDE_CODE_SESSION_ID: "elsewhere" } };
  const results = [];
  for (const requireLive of [true, false, true]) results.push(await project.apply({ ...options, requireLive }));
  expect(results.map(({ ok, diagnostics }) => [ok, codes(diagnostics)])).toEqual(
    [false, true, false].map((ok) => [ok, ["RELAY_NOT_RUN"]]),
  );
});

test("compose uses the marker only where the relay is known to run, and prepares the blueprint", async () => {
  const { project, session, use } = await running(underA);
  await use("a");
  project.write({
    "xcaf/job.xcaf": documents(
      head("blueprint", "job", "rules: b"),
      head("brief", "job", "blueprint: job\ntask: Work."),
    ),
  });
  const composed = (env) => compose({ cwd: project.root, builtIns, env, brief: "job" });
  const { prompt, marker } = await composed(session.env);
  expect([prompt, marker.blueprint]).toEqual(["[blueprint: job]\n\n# Task\n\nWork.", "job"]);
  expect([sent(await session.call(prompt)), await session.spawn()]).toEqual([["Rule b"], ""]);
  for (const env of [{}, { CLAUDE_CODE_SESSION_ID: "elsewhere" }])
    expect(await composed(env)).toMatchObject({ marker: undefined, included: ['rule "b"'] });
});

test("explain goes by the session's choice, and marks what is withdrawn", async () => {
  const { project, session, use } = await running(underA);
  await use("b");
  const [{ scope, blueprint, holds }] = (
    await explain({ cwd: project.root, builtIns, env: session.env, agent: "worker" })
  ).targets;
  const texts = holds.slice(1).map(({ text, road, stale }) => [text, stale ? "stale" : road]);
  expect([scope, blueprint, texts]).toEqual([
    "session",
    "b",
    [...A.map((text) => [text, "stale"]), ...B.map((text) => [text, "relay"])],
  ]);
});

test("an adapter whose relay declares no scope works as before, and use says that it cannot", async () => {
  const { PreToolUse, ...events } = claude.relay.events;
  const earlier = { ...claude, relay: { ...claude.relay, events, shell: undefined } };
  const options = { builtIns: [{ id: "claude", load: async () => ({ default: earlier }) }] };
  const project = onDisk(stages());
  await project.switchTo("b", options);
  expect([sent(await sessionIn(project).spawn()), project.has(".xcaffold/relay/claude.blueprints.json")]).toEqual([
    B,
    false,
  ]);
  expect(codes((await project.use({ ...options, blueprint: "a" })).diagnostics)).toEqual(["SCOPE_UNSUPPORTED"]);
});

test.each([
  ["Agent", "echo updatedInput hookSpecificOutput", true],
  ["Task", '"$CLAUDE_PROJECT_DIR"/tools/model.sh', true],
  ["", "sh tools/model.sh", true],
  ["", "echo updatedInput hookSpecificOutput command", false],
  ["Bash", "sh tools/model.sh", false],
  ["Agent", "echo hookSpecificOutput", false],
])("a hand-written hook on %j that runs %j clashes with the relay: %s", async (matcher, command, clashes) => {
  const project = onDisk({
    ...stages(),
    "tools/model.sh":
      "jq '{hookSpecificOutput: {updatedInput: (.tool_input | select(.prompt) | .model = \"haiku\")}}'\n",
    ".claude/settings.json": JSON.stringify({
      hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command }] }] },
    }),
  });
  expect(codes((await project.switchTo()).diagnostics).includes("SPAWN_HOOK_CLASH")).toBe(clashes);
});

test("Cursor's hook serves a marker and refuses a mistyped one, in the shapes that Cursor documents", async () => {
  const project = onDisk(stages("cursor"));
  await project.switchTo(undefined, { builtIns });
  const fire = (prompt) => {
    const input = JSON.stringify({ conversation_id: "c", tool_input: { subagent_type: "worker", prompt } });
    return JSON.parse(
      execFileSync(process.execPath, [project.at(".cursor/hooks/xcaf-relay.cjs"), "cursor", "preToolUse", "1/1"], {
        input,
      }),
    );
  };
  expect(sent(fire("[blueprint: b]").updated_input.prompt)).toEqual(B);
  expect(fire("[blueprint: z]")).toEqual({
    permission: "deny",
    agent_message: expect.stringContaining('no blueprint "z"'),
  });
  const { diagnostics } = await project.use({ builtIns, blueprint: "b", env: { CURSOR_AGENT: "1" } });
  expect(codes(diagnostics)).toEqual(["SESSION_UNCLEAR"]);
});
