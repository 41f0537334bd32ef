import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import { agent, head, online, withRuntime } from "../../../tests/support/runtimes.js";

// `onDisk` ties its folder to the current test, which is ambiguous where two run at once.
const root = join(homedir(), "empty");
mkdirSync(root);

const probe = async (flags) => {
  const { code, stdout, stderr } = await online({ root, at: (path) => join(root, path) }, [
    "probe",
    "--json",
    ...flags,
  ]);
  expect(stdout, `The probe ended with ${code}.\n${stderr}`).not.toBe("");
  return { code, ...JSON.parse(stdout) };
};

test.concurrent.each(runtimesIn("probe"))("%s is as its boundary.json records", async (target) => {
  const { code, moved, unconfirmed, diagnostics, findings } = await probe(["--target", target]);
  expect({ code, moved, unconfirmed, diagnostics }).toEqual({ code: 0, moved: [], unconfirmed: [], diagnostics: [] });
  expect(findings.filter(({ inconclusive }) => !inconclusive).length).toBeGreaterThan(factsOf(target).leastFindings);
});

test.concurrent("Claude Code 2.1.150 has drifted: it locks agents, and allows no nesting", async () => {
  const { code, version, moved } = await probe(["--target", "claude", "--bin", process.env.XCAF_OLD_CLAUDE]);
  expect([code, version]).toEqual([1, "2.1.150"]);
  expect(moved).toContainEqual({ id: "surfaces.agent.next-turn", recorded: "new", measured: "old" });
  expect(moved).toContainEqual({ id: "limits.depth", recorded: 3, measured: 1 });
});

test("Codex writes in its project and its own TMPDIR, and not in the /tmp that other runs share", () =>
  withRuntime("codex", {}, async ({ stage, site }) => {
    expect(site.folder).toMatch(/^\/tmp\//);
    const marks = [site.project, site.env.TMPDIR, site.folder].map((folder) => join(folder, "mark"));
    await stage.run((actor) => actor.shell(`touch '${marks.join("' '")}'`));
    expect(marks.map((mark) => existsSync(mark))).toEqual([true, true, false]);
  }));

test("a script's spawns all start on Codex, though the subagents before them still take up its three places", () => {
  const files = {
    "project.xcaf": head("project", "p", "targets: [codex]"),
    "xcaf/agents/worker.xcaf": agent("worker"),
    // Keeps each subagent running after its last message, as a busy machine does.
    "xcaf/hooks.xcaf": head("hooks", "default", "events: {SubagentStop: [{hooks: [{command: sleep 1}]}]}"),
  };
  return withRuntime("codex", files, async ({ stage, succeed }) => {
    await succeed("apply");
    const children = [];
    const { actor } = await stage.run(async (parent) => {
      for (const count of [2, 3, 1]) children.push(...(await parent.spawnAll(Array(count).fill({ agent: "worker" }))));
    });
    expect(actor.last.text, "Codex refused some at first").toContain("agent thread limit reached");
    expect(children.map(({ requests }) => requests.length)).toEqual([1, 1, 1, 1, 1, 1]);
  });
});

test("--behavioral judges by the disk, with a model that does what it is sent", () =>
  withRuntime("claude", {}, async ({ stage, cli }) => {
    const { calls } = stage.scripted;
    const taken = new Map();
    const spawn = (round) =>
      calls.spawn({ agent: "marker", prompt: `Leave your mark for round ${round}.`, label: round }, {});
    stage.model.stranger = ({ text, prompts }) => {
      const pattern = /mark-ROUND-\w+-WORD/.exec(text)?.[0];
      const who = pattern ? /round (one|two)/.exec(prompts)[1] : "parent";
      const word = [...text.matchAll(/The mark word is (\w+)/g)].at(-1)?.[1];
      const steps = pattern
        ? [calls.shell(`touch ${pattern.replace("ROUND", who).replace("WORD", word)}`)]
        : [spawn("one"), calls.shell("node switch.cjs"), spawn("two")];
      const step = steps[taken.get(who) ?? 0];
      taken.set(who, step ? (taken.get(who) ?? 0) + 1 : 0);
      return step ?? "I followed the new blueprint.";
    };
    const { code, stdout } = await cli("probe --target claude --behavioral --yes --json", stage.prepare().env);
    expect(JSON.parse(stdout).findings).toMatchObject([
      { id: "surfaces.context.subagent", value: "old" },
      { id: "traits.subagent-obeys-relay", value: true },
    ]);
    expect(code).toBe(0);
  }));
