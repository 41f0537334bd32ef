import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import { agent, head, staged, withRuntime } from "../../../tests/support/runtimes.js";
import { spawnsIn } from "../src/runs/spawn-logs.js";

/** A subagent that ends with its own label, which is also in its prompt and its task's name. */
const order = (blueprint, { name = "worker", work } = {}) => ({
  agent: name,
  blueprint,
  async script(child) {
    await work?.(child);
    return `From ${child.label}`;
  },
});

/** Some runtimes' spawns return at once, and a parent that ended would take the subagents' last hooks with it. */
const allEnded = (site, count) =>
  vi.waitUntil(() => spawnsIn(site.project).filter(({ endedAt }) => endedAt).length >= count, 10_000);

function recordsOf(site, children, taskOf) {
  const spawns = spawnsIn(site.project);
  expect(new Set(spawns.map(({ id }) => id)).size).toBe(children.length);
  expect(spawns).toHaveLength(children.length);
  return children.map((child) => {
    const spawn = spawns.find(({ task }) => task === taskOf(child));
    expect(spawn?.message, JSON.stringify(spawns)).toBe(`From ${child.label}`);
    expect(spawn.endedAt > spawn.at).toBe(true);
    return spawn;
  });
}

const sectionsOf = (prompt) =>
  [...prompt.matchAll(/^(The .*):\n\n```\n([\s\S]*?)\n```/gm)].map(([, title, text]) => [title, text]);

describe.each(runtimesIn("subagents"))("%s", (target) => {
  const { canNest, inBackground } = factsOf(target);

  test("subagents that run side by side, nested or in the background each have their own record", () => {
    const files = {
      ...staged(target),
      "xcaf/agents/planner/agent.xcaf": agent("planner", "blueprint: plan"),
      "xcaf/blueprints/base.xcaf": head("blueprint", "base", "agents: [worker, planner]"),
    };
    return withRuntime(target, files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      const [children, nested, background] = [[], [], []];
      const nest = async (child) => canNest && nested.push(...(await child.spawnAll([order()])));
      const slow = { work: () => sleep(500) };
      const { sessionId } = await stage.run(async (parent) => {
        children.push(
          ...(await parent.spawnAll([order(undefined, slow), order(), order(undefined, { name: "planner" })])),
        );
        await allEnded(site, 3);
        await parent.shell("xcaf use build --subagents");
        children.push(...(await parent.spawnAll([order("plan", { work: nest }), order("review"), order()])));
        if (inBackground) {
          const child = stage.model.actor(order(undefined, slow).script);
          const prompt = `[blueprint: review]\n${child.prompt}`;
          const { name, input } = stage.scripted.calls.spawn({ agent: "worker", prompt, label: child.label });
          await parent.call({ name, input: { ...input, ...inBackground } });
          background.push(child);
        }
        await allEnded(site, children.length + nested.length + background.length);
      });
      expect(nested).toHaveLength(canNest ? 1 : 0);
      const taskOf = (child) => (target === "codex" ? child.label : child.prompt);
      const records = recordsOf(site, [...children, ...nested, ...background], taskOf);
      expect(
        records.map(({ scope, blueprint, ownBlueprint, parent }) => [scope, blueprint ?? ownBlueprint, parent]),
      ).toEqual([
        ["applied", "base", undefined],
        ["applied", "base", undefined],
        ["agent", "plan", undefined],
        ["marker", "plan", undefined],
        ["marker", "review", undefined],
        ["use", "build", undefined],
        ...nested.map(() => ["use", "build", records[3].id]),
        ...background.map(() => ["marker", "review", undefined]),
      ]);
      expect(new Set(records.map((spawn) => spawn.sessionId))).toEqual(new Set([sessionId]));
    });
  });
});

describe.each(runtimesIn("transcripts"))("%s", (target) => {
  const { calls, hasSubagents } = factsOf(target);

  test("a slice of a session has what the user and the main agent said, and nothing else", () =>
    withRuntime(target, staged(target), async ({ stage, site, succeed }) => {
      await succeed("apply");
      const long = "Far more than a pipe holds. ".repeat(5000).trim();
      let live = "";
      const first = await stage.run(
        async (parent) => {
          live = (await parent.shell("xcaf compose --task Review. --from session && xcaf use build")).result;
          if (hasSubagents) await parent.spawn("worker", () => "A subagent's answer.");
          await parent.call(calls.write(site.at("sub/new.txt")));
          return long;
        },
        // Qwen Code takes one --approval-mode, and its scripted one already allows a write.
        { said: "Look at @sub/file.txt first.", grant: target === "qwen" ? undefined : ["Write"] },
      );
      expect(live, "in the session's first call").toContain("Look at @sub/file.txt first.");
      const { sessionId } = first;
      const second = await stage.run(() => "It is done.", { said: "Then mend it.", resume: sessionId });
      const flags = `--from session:${sessionId.slice(0, -4)} --include prompt,message,files --max-chars 200000`;
      const { stdout } = await succeed(`compose --task Review. ${flags}`);
      expect(sectionsOf(stdout.replace(long, "LONG"))).toEqual([
        ["The user said", `Look at @sub/file.txt first. ${first.actor.prompt}`],
        ["The agent said", "LONG"],
        ["The user said", `Then mend it. ${second.actor.prompt}`],
        ["The agent said", "It is done."],
        ["The agent's file tools changed", "sub/new.txt"],
      ]);
    }));
});

test("on Claude Code, a slice has no turn that the user took back, and needs no relay", () =>
  withRuntime("claude", { "project.xcaf": head("project", "p", "targets: [claude]") }, async ({ stage }) => {
    const { sessionId: resume, events } = await stage.run(() => "First answer.");
    await stage.run(() => "Taken back.", { resume });
    const { uuid } = events.find(({ type }) => type === "assistant");
    const amend = (launch) => ({ ...launch, args: [...launch.args, `--resume-session-at=${uuid}`] });
    const command = "xcaf compose --task Review. --from session --include message";
    const { actor } = await stage.run((parent) => parent.shell(command), { resume, amend });
    expect(sectionsOf(actor.last.result)).toEqual([["The agent said", "First answer."]]);
  }));

test("with Codex's older spawn tool, a subagent's task is its message", () => {
  const files = { ...staged("codex"), "xcaf/settings.xcaf": head("settings", "default", "model: gpt-scripted") };
  return withRuntime("codex", files, async ({ stage, site, succeed }) => {
    await succeed("apply");
    let children = [];
    await stage.run(async (parent) => {
      children = await parent.spawnAll([order(), order("plan"), { ...order("review"), agent: undefined }]);
      await allEnded(site, 3);
    });
    const records = recordsOf(site, children, ({ prompt }) => prompt);
    expect(records.map(({ blueprint }) => blueprint)).toEqual(["base", "plan", "review"]);
  });
});

test("on OpenCode, where nesting is allowed, a subagent's subagent has its parent", () => {
  const files = {
    ...staged("opencode"),
    "xcaf/agents/worker/agent.xcaf": agent("worker", "native: {opencode: {permission: {task: allow}}}"),
    "opencode.json": JSON.stringify({ subagent_depth: 2 }),
  };
  return withRuntime("opencode", files, async ({ stage, site, succeed }) => {
    await succeed("apply");
    const children = [];
    const work = async (child) => children.push(...(await child.spawnAll([order()])));
    await stage.run(async (parent) => children.push(...(await parent.spawnAll([order("plan", { work })]))));
    const [inner, outer] = recordsOf(site, children, ({ prompt }) => prompt);
    expect([inner.parent, outer.parent]).toEqual([outer.id, undefined]);
  });
});

test("an agent dispatches a child with a slice of its own session", () =>
  withRuntime("claude", staged("claude"), async ({ stage, succeed }) => {
    await succeed("apply");
    const child = stage.model.actor(() => "Reviewed.");
    // The model picks a script by the last tag in a prompt, so the slice leaves out the parent's prompts.
    const { sessionId } = await stage.run(() => "The cause is the cache.");
    const command = `xcaf dispatch --prompt '${child.prompt}' --target claude --from session --include message`;
    await stage.run((parent) => parent.shell(command), { resume: sessionId });
    expect(child.first?.text).toContain("The cause is the cache.");
  }));
