import { explain } from "@xcaf/workspace";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import {
  agent,
  cloneOf,
  codes,
  documents,
  head,
  inMemory,
  onDisk,
  stages,
  withBody,
  xcaf,
} from "../../../tests/support/cli.js";

const child = (name, keys) => head("blueprint", name, `extends: base\n${keys}`);
const layered = (target, keys = "") => ({
  ...stages(target),
  "project.xcaf": head("project", "p", `targets: [${target}]\ndefault-blueprint: base\n${keys}`),
  "xcaf/agents/extra.xcaf": agent("extra", "tools: [Read]\nskills: [a]"),
  "xcaf/rules/go.xcaf": withBody("rule", "go", "Go", "paths: go/**"),
  "xcaf/more.xcaf": documents(
    child("text", "contexts: a\nrules: [a, go]"),
    child("other", "contexts: b"),
    child("staffed", "agents: extra\ncontexts: a"),
    child("served", "mcp: a"),
    child("strict", "settings: strict\nhooks: guard"),
    head("settings", "strict", 'permissions: {deny: ["Bash(rm:*)"]}'),
    head("hooks", "guard", "events: {PreToolUse: [{matcher: Bash, hooks: [{command: guard}]}]}"),
  ),
});

async function reportOf(files, from, to, more) {
  const project = inMemory(files);
  await project.switchTo(from, { builtIns });
  const { report } = (await project.switchTo(to, { builtIns, ...more })).targets[0];
  const reaches = report.changes.map(
    ({ surface, reach, byRelay }) => `${surface} ${reach}${byRelay ? " by relay" : ""}`,
  );
  return { ...report, reaches };
}

describe("the switch report", () => {
  test.each([
    ["claude", "", "text", ["context subagent by relay", "rule subagent by relay", "scoped-rule subagent"]],
    ["claude", "switching: isolated", "other", ["context subagent by relay"]],
    ["claude", "switching: files", "other", ["context restart"]],
    ["claude", "", "staffed", ["agent turn", "context subagent by relay", "skill delayed"]],
    ["claude", "", "served", ["mcp restart"]],
    ["copilot", "", "staffed", ["agent restart", "context subagent by relay", "skill restart"]],
    ["codex", "", "other", ["context subagent"]],
    ["cursor", "", "other", ["context unknown by relay"]],
    ["claude", "", "base", []],
  ])("of %s with %j, from the base to %s", async (target, keys, to, reaches) => {
    expect((await reportOf(layered(target, keys), "base", to)).reaches).toEqual(reaches);
  });

  test("does not count on a relay that this apply installs", async () => {
    const { reaches } = await reportOf(layered("gemini", "switching: files"), "base", "other", { switching: "relay" });
    expect(reaches).toEqual(["context restart by relay", "relay restart"]);
  });

  test("names lifted restrictions, of a deleted blueprint and in a fresh clone too", async () => {
    const lifted = ["deny Bash(rm:*)", 'the PreToolUse hook on Bash in "guard"'];
    const project = inMemory(layered("claude"));
    await project.switchTo("strict");
    project.remove("xcaf/more.xcaf");
    expect((await project.switchTo("a")).targets[0].report.lifted).toEqual(lifted);

    const origin = inMemory({
      ...layered("claude"),
      "project.xcaf": head("project", "p", "targets: [claude]\ndefault-blueprint: strict"),
    });
    await origin.switchTo();
    expect((await cloneOf(origin).switchTo("a")).targets[0].report.lifted).toEqual(lifted);
  });

  test("is printed, and --require-live refuses what would not arrive", async () => {
    const project = onDisk(layered("claude"));
    await xcaf(project, "apply");
    const before = project.tree();
    const refused = await xcaf(project, "apply --blueprint served --require-live");
    expect([refused.code, project.tree()]).toEqual([1, before]);
    expect(refused.stderr).toMatch(/NOT_LIVE: The mcp change .* needs a restart/);
    const { code, stdout } = await xcaf(project, "apply --blueprint other --require-live");
    expect([code, stdout]).toEqual([0, expect.stringContaining("with the next subagent: context (by relay)")]);
  });

  test("validate warns of a child that adds what a target locks, and of no other", async () => {
    const { diagnostics } = await inMemory(layered("claude")).validate();
    const warned = diagnostics
      .filter(({ code }) => code === "BLUEPRINT_LOCKED")
      .map(({ message }) => /"(\w+)".* its (.*)\./.exec(message).slice(1).join(": "));
    expect(warned).toEqual(["a: mcp", "b: mcp", "served: mcp", "staffed: agent"]);
  });
});

describe("explain", () => {
  async function explained(target, options, applied) {
    const project = inMemory(layered(target));
    if (applied) await project.switchTo(applied, { builtIns });
    const result = await explain({ fs: project.fs, cwd: project.root, builtIns, env: {}, agent: "worker", ...options });
    const [found] = result.targets;
    return {
      ...result,
      ...found,
      roads: found?.holds.map(({ id, road, stale }) => `${id} ${road}${stale ? " stale" : ""}`),
    };
  }

  test.each([
    [
      "claude",
      { blueprint: "staffed", agent: "extra" },
      ['agent "extra" file', 'skill "a" preload', 'context "a" file'],
    ],
    ["claude", { blueprint: "other", agent: "Explore" }, ['context "b" relay']],
    [
      "claude",
      { blueprint: "other", startedUnder: "staffed" },
      ['agent "worker" file', 'context "a" file stale', 'context "b" relay'],
    ],
    ["copilot", { blueprint: "text" }, ['agent "worker" file', 'context "a" relay', 'rule "a" relay']],
    ["codex", { blueprint: "text" }, ['agent "worker" file', 'context "a" file', 'rule "a" file', 'rule "go" file']],
  ])("on %s with %j", async (target, options, roads) =>
    expect((await explained(target, options)).roads).toEqual(roads),
  );

  test("goes by the applied blueprint, and says what is missing", async () => {
    expect(await explained("claude", {}, "text")).toMatchObject({
      blueprint: "text",
      tokens: 4 + 3 + 2,
      lacks: [{ id: 'rule "go"', arrives: "on-demand" }],
      doesNotCross: ["history", "skills-the-parent-loaded"],
    });
  });

  test("says when a tool list is not enforced", async () => {
    const { tools } = await explained("codex", { blueprint: "staffed", agent: "extra" });
    expect(tools).toMatchObject({ granted: ["Read"], unenforced: [expect.stringContaining("will not enforce")] });
  });

  test("a mistyped agent gets a suggestion", async () => {
    const { diagnostics } = await explained("claude", { agent: "wroker" });
    expect([codes(diagnostics), diagnostics[0].remedy]).toEqual([["AGENT_UNKNOWN"], 'Did you mean "worker"?']);
  });
});

test("list --blueprint shows sizes", async () => {
  expect((await xcaf(onDisk(layered("claude")), "list --blueprint")).stdout).toMatch(/text +6 resources +~5 tokens/);
});
