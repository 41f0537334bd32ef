import { explain } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { agent, codes, head, onDisk, stages, withBody } from "../../workspace/test/helpers.js";
import { sent, sessionIn, withdrawn } from "./helpers.js";

async function startedUnder(blueprint, files = {}) {
  const project = onDisk({ ...stages(), ...files });
  await project.switchTo(blueprint);
  const session = sessionIn(project);
  return { project, session, atStart: await session.begin() };
}

const inMode = (mode) => ({ "project.xcaf": head("project", "p", `targets: [claude]\nswitching: ${mode}`) });
const [A, B] = ["a", "b"].map((name) => [`Context ${name}`, `Rule ${name}`]);

describe("relay mode", () => {
  test("a subagent gets what it lacks, and is told what is withdrawn", async () => {
    const { project, session, atStart } = await startedUnder("a");
    expect([atStart, await session.spawn(), sent(await session.spawn("Explore"))]).toEqual(["", "", A]);
    await project.switchTo("b");
    const text = await session.spawn();
    expect([sent(text), withdrawn(text)]).toEqual([B, ['context "a"', 'rule "a"']]);
    expect(withdrawn(await session.spawn("Explore"))).toEqual([]);
    await project.switchTo("a");
    expect(await session.spawn()).toBe("");
  });

  test("the parent is told once for each switch, and its fork not again", async () => {
    const { project, session } = await startedUnder("a");
    await project.switchTo("b");
    expect(await session.tool({ agent_id: "child" })).toBe("");
    expect(sent((await Promise.all([session.tool(), session.tool()])).join())).toEqual(B);
    expect([await session.prompt(), await session.spawn("fork")]).toEqual(["", ""]);
    await project.switchTo("a");
    expect(withdrawn(await session.prompt())).toEqual(['context "b"', 'rule "b"']);
  });

  test("a session holds what is on disk at its first prompt, not at its start", async () => {
    const project = onDisk(stages());
    await project.switchTo("a");
    const session = sessionIn(project);
    await session.start();
    await project.switchTo("b");
    expect([await session.prompt(), await session.spawn()]).toEqual(["", ""]);
    await project.switchTo("a");
    expect(sent(await session.spawn())).toEqual(A);
  });

  test("after a compaction in mid-turn, a later prompt does not retake the note", async () => {
    const { project, session } = await startedUnder("a");
    await session.start("compact");
    await session.fire("Stop");
    await project.switchTo("b");
    await session.prompt();
    expect(sent(await session.spawn())).toEqual(B);
  });

  test("with no note it sends everything, and sessions do not share one", async () => {
    const { project } = await startedUnder("a");
    expect(sent(await sessionIn(project, "../other").spawn())).toEqual(A);
  });

  test("an agent with a blueprint of its own is passed by, and one that omits CLAUDE.md gets everything", async () => {
    const { session } = await startedUnder("all", {
      "xcaf/agents/fixed.xcaf": agent("fixed", "blueprint: b"),
      "xcaf/agents/bare.xcaf": agent("bare", "native: {claude: {omitClaudeMd: true}}"),
      "xcaf/all.xcaf": head("blueprint", "all", 'extends: a\nagents: "*"'),
    });
    expect([await session.spawn("fixed"), sent(await session.spawn("bare"))]).toEqual(["", A]);
  });
});

test("isolated mode writes no instruction file, and sends all to the parent and to each subagent", async () => {
  const { project, session, atStart } = await startedUnder("a", inMode("isolated"));
  expect([project.has("CLAUDE.md"), project.has(".claude/rules"), sent(atStart)]).toEqual([false, false, A]);
  expect(codes((await project.switchTo("b")).diagnostics)).toEqual(["NOT_ISOLATED"]);
  const text = await session.spawn();
  expect([sent(text), withdrawn(text), sent(await session.tool())]).toEqual([B, [], B]);
  expect([await session.start("resume"), sent(await session.start("compact"))]).toEqual(["", B]);
});

test.each(["relay", "isolated"])("in %s mode, the script sends what `explain` predicts", async (mode) => {
  const { project, session } = await startedUnder("a", inMode(mode));
  await project.switchTo("b");
  for (const agent of ["worker", "Explore"]) {
    const { targets } = await explain({ cwd: project.root, builtIns, env: {}, agent, startedUnder: "a" });
    const predicted = targets[0].holds.filter(({ road }) => road === "relay").map(({ text }) => text);
    expect([predicted, sent(await session.spawn(agent))]).toEqual([B, B]);
  }
});

test("files mode takes the relay out again", async () => {
  const { project } = await startedUnder("a");
  await project.switchTo("a", { switching: "files" });
  expect([
    JSON.stringify(project.outputs()).includes("xcaf-relay"),
    project.has(".xcaffold/relay/claude.json"),
  ]).toEqual([false, false]);
});

describe("it does nothing, and does not fail,", () => {
  test.each([
    ["when another runtime fires it", { env: { CLAUDE_CODE_SESSION_ID: "" } }],
    ["without Node", { env: { PATH: "/nowhere" } }],
    ["on a payload that is not JSON", { input: "{" }],
  ])("%s", async (_, options) => {
    const { session } = await startedUnder("a");
    expect([await session.spawn("Explore", options), sent(await session.spawn("Explore"))]).toEqual(["", A]);
  });

  test.each([".xcaffold", ".claude/hooks"])("without %s", async (path) => {
    const { project, session } = await startedUnder("a");
    project.remove(path);
    expect([await session.begin(), await session.spawn("Explore"), project.has(".claude/hooks")]).toEqual([
      "",
      "",
      path !== ".claude/hooks",
    ]);
  });

  test("after a checkout has changed an output, or brought one back", async () => {
    const rulesOnly = {
      "xcaf/r.xcaf": head("blueprint", "r", "rules: [b]"),
      "project.xcaf": head("project", "p", "targets: [claude]\ndefault-blueprint: a"),
    };
    const { project, session } = await startedUnder(undefined, rulesOnly);
    await project.switchTo("r");
    expect(sent(await session.spawn())).toEqual(["Rule b"]);
    project.write({ "CLAUDE.md": "Context a\n" });
    expect(await session.spawn()).toBe("");
    await project.switchTo("b");
    project.write({ "CLAUDE.md": "Another branch" });
    expect(await session.spawn()).toBe("");
  });

  test("after a checkout has changed text that only the relay carries", async () => {
    const project = {
      "project.xcaf": head("project", "p", "targets: [claude]\nswitching: isolated\ndefault-blueprint: a"),
    };
    const branch = await startedUnder(undefined, { ...project, "xcaf/rules/a.xcaf": withBody("rule", "a", "Other") });
    const here = await startedUnder(undefined, project);
    here.project.write({ "xcaf.sum": branch.project.read("xcaf.sum") });
    expect(await here.session.spawn()).toBe("");
  });
});

describe("long text", () => {
  const contextOf = (body) => ({ "xcaf/context/b.xcaf": withBody("context", "b", body) });

  test("comes whole, in numbered pieces, through hooks that no switch changes", async () => {
    const body = `${'A "line" of text, é.\n'.repeat(1500)}${"😀".repeat(12_000)}`;
    const { project, session } = await startedUnder("a", contextOf(body));
    const relayOf = () => [
      project.read(".claude/hooks/xcaf-relay.cjs"),
      project.json(".claude/settings.json").hooks.SubagentStart,
    ];
    const installed = relayOf();
    await project.switchTo("b");
    const pieces = await session.fire("SubagentStart", { agent_type: "worker" });
    expect(relayOf()).toEqual(installed);
    expect(pieces.filter((piece) => piece.length > 10_000 || !piece.isWellFormed())).toEqual([]);
    expect(pieces.map((piece) => /part (\d+) of/.exec(piece)[1])).toEqual(pieces.map((_, index) => `${index + 1}`));
    expect(pieces.map((piece) => piece.slice(piece.indexOf("\n\n") + 2)).join("")).toContain(body);
  });

  test("in a scoped rule takes more hooks only where use would have to send it", async () => {
    const hooksUnder = async (baseline) => {
      const project = onDisk({
        ...stages(),
        "project.xcaf": head("project", "p", `targets: [claude]\ndefault-blueprint: ${baseline}`),
        "xcaf/rules/b.xcaf": withBody("rule", "b", "word ".repeat(6000), "paths: b/**"),
      });
      await project.switchTo();
      return project.json(".claude/settings.json").hooks.PostToolUse[0].hooks.length;
    };
    expect([await hooksUnder("b"), await hooksUnder("a")]).toEqual([2, 5]);
  });

  test("that cannot fit is reported at apply, and to the agent", async () => {
    const project = onDisk({ ...stages(), ...contextOf("word ".repeat(70_000)) });
    expect(codes((await project.switchTo("b")).diagnostics)).toEqual(["RELAY_OVERFLOW"]);
    expect(await sessionIn(project).spawn()).toMatch(/\[Cut: .*\]$/);
  });
});

test("another tool's marked block does not stop the relay, whenever it is written", async () => {
  const block = (text) => `\n<!-- BEGIN:kit -->\n${text}\n<!-- END:kit -->\n`;
  const project = onDisk(stages());
  await project.switchTo("a");
  const session = sessionIn(project);
  await session.begin();
  await project.write({ "CLAUDE.md": `Context a\n${block("Before.")}` }).switchTo("b");
  expect(sent(await session.spawn())).toEqual(["Context b", "Rule b"]);
  project.write({ "CLAUDE.md": `Context b\n${block("Àfter.")}`, ".claude/rules/b.md": `${block("New.")}\nRule b\n` });
  expect(sent(await session.spawn())).toEqual(["Context b", "Rule b"]);
  project.write({ "CLAUDE.md": `Context a\n${block("Restored by git.")}` });
  expect(await session.spawn()).toBe("");
});
