import { describe, expect, test } from "vitest";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import { agent, canariesIn, staged, withRuntime } from "../../../tests/support/runtimes.js";

// Codex's sandbox keeps `.agents/` read-only, so an apply from its shell could not switch Antigravity's rules.
const ALL = ALL_TARGETS.filter((id) => id !== "antigravity").join(", ");
const textOf = (blueprint) => [`CANARY${blueprint}Context`, `CANARY${blueprint}Rule`];

describe.each(runtimesIn("switch"))("%s", (target) => {
  const alone = runtimesIn("switch-logic").includes(target) ? [["relay", target]] : [];
  describe.each([...alone, ["relay", ALL], ["isolated", ALL]])("in %s mode, with the targets %s", (mode, targets) => {
    test("each switch reaches the next subagent and the parent, as explain predicts", () =>
      withRuntime(target, staged(targets, `switching: ${mode}`), async ({ stage, succeed, json }) => {
        async function check(parent, blueprint, startedUnder, { agents = ["worker"], lost = "" } = {}) {
          for (const name of agents) {
            const child = await parent.spawn(name);
            const sent = canariesIn(child.first?.text);
            const [{ holds }] = (await json(`explain ${name} --target ${target} --started-under ${startedUnder}`))
              .targets;
            const where = `${name} under ${blueprint}`;
            expect(sent, where).toEqual(
              canariesIn(holds.map(({ text }) => text).join(" ")).filter((each) => each !== lost),
            );
            const served = factsOf(target).relaysLateToBuiltIns ? canariesIn(child.last.text) : sent;
            for (const canary of textOf(blueprint))
              expect(
                served.filter((each) => each === canary),
                where,
              ).toHaveLength(1);
            const others = sent.filter((each) => /(Context|Rule)$/.test(each) && !each.includes(blueprint));
            if (mode === "isolated") expect(others, where).toEqual([]);
          }
          // Codex has no relay, and its parent keeps the text that it started with.
          if (target !== "codex")
            expect(canariesIn(parent.last.text)).toEqual(expect.arrayContaining(textOf(blueprint)));
        }

        await succeed("apply --blueprint plan");
        const first = await stage.run(async (parent) => {
          await check(parent, "plan", "plan");
          await parent.shell("xcaf apply --blueprint build");
          await check(parent, "build", "plan", { agents: ["worker", ...(stage.scripted.builtInAgents ?? [])] });
          await parent.shell("xcaf apply --blueprint plan");
          await check(parent, "plan", "plan");
          await parent.shell("cd sub && xcaf apply --blueprint review");
          // Claude Code looks for an agent's memory from the folder that the parent is in.
          await check(parent, "review", "plan", { lost: "CANARYmemory" });
        });
        await succeed("apply --blueprint review");
        const resumed = await stage.run(
          async (parent) => {
            await check(parent, "review", "review");
            await parent.shell("xcaf apply --blueprint build");
            await check(parent, "build", "review");
          },
          { resume: first.sessionId },
        );
        expect([first.actor.hasFinished, resumed.actor.hasFinished, resumed.sessionId]).toEqual([
          true,
          true,
          first.sessionId,
        ]);
      }));
  });
});

describe.each(runtimesIn("switch-logic"))("%s", (target) => {
  test.each(factsOf(target).resets)("a switch still arrives after %s", (command) =>
    withRuntime(target, staged(target), async ({ stage, succeed }) => {
      const sent = [];
      const spawning = async (parent) => {
        sent.push(canariesIn((await parent.spawn("worker")).first?.text), canariesIn(parent.last.text));
      };
      let afterwards = "";
      await succeed("apply --blueprint plan");
      await stage.converse(async (turn) => {
        await turn(async (parent) => void (await parent.shell("xcaf apply --blueprint build; echo CANARYhistory")));
        await turn(undefined, command);
        afterwards = (await turn(spawning)).first.text;
        await succeed("apply --blueprint plan");
        await turn(spawning);
      });
      expect(stage.trouble).toBe("");
      expect(afterwards, "the history is gone").not.toContain("CANARYhistory");
      for (const [index, blueprint] of ["build", "plan"].entries()) {
        const [child, parent] = sent.slice(index * 2);
        expect(child.filter((each) => textOf(blueprint).includes(each))).toEqual(textOf(blueprint));
        if (target !== "codex") expect(parent).toEqual(expect.arrayContaining(textOf(blueprint)));
      }
    }),
  );

  test("two agents with blueprints of their own each hold only that text", () => {
    const fixed = Object.fromEntries(
      ["plan", "review"].map((name) => [`xcaf/agents/${name}.xcaf`, agent(name, `blueprint: ${name}`)]),
    );
    const base = staged(ALL)["xcaf/blueprints/base.xcaf"].replace("[worker]", "[plan, review]");
    return withRuntime(
      target,
      { ...staged(ALL), ...fixed, "xcaf/blueprints/base.xcaf": base },
      async ({ stage, succeed }) => {
        await succeed("apply");
        const sent = {};
        await stage.run(async (parent) => {
          for (const name of ["plan", "review"]) sent[name] = canariesIn((await parent.spawn(name)).first?.text);
        });
        expect(sent).toEqual(
          Object.fromEntries(["plan", "review"].map((name) => [name, [...textOf(name), `CANARY${name}Scoped`]])),
        );
      },
    );
  });
});

test("--require-live returns only once Claude Code's watcher has seen a new skill", () => {
  const files = staged("claude");
  files["xcaf/skills/late/skill.xcaf"] = '---\nversion: "1.0"\ndescription: CANARYlate\n---\nLate.\n';
  files["xcaf/blueprints/build.xcaf"] += "skills: [late]\n";
  return withRuntime("claude", files, async ({ stage, succeed }) => {
    await succeed("apply");
    let sent = "";
    await stage.run(async (parent) => {
      await parent.shell("xcaf apply --blueprint build --require-live");
      sent = (await parent.spawn("worker")).first?.text;
    });
    expect(sent).toContain("CANARYlate");
  });
});

test("Copilot's parent gets its text once, even if the start hook is slower than the prompt hook", () =>
  withRuntime("copilot", staged("copilot"), async ({ stage, site, succeed }) => {
    await succeed("apply --blueprint plan");
    const script = ".github/hooks/xcaf-relay.cjs";
    const slowStart = 'if (process.argv[3] === "sessionStart") require("node:child_process").execSync("sleep 0.15");\n';
    site.write({ [script]: slowStart + site.read(script) });
    expect(canariesIn((await stage.run(() => {})).actor.first.text)).toEqual(textOf("plan"));
  }));
