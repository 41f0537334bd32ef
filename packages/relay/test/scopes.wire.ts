import { describe, expect, test } from "vitest";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import { agent, head, staged, stageTextsIn, textsOf, withBody, withRuntime } from "../../../tests/support/runtimes.js";

const ALL = ALL_TARGETS.join(", ");
const worker = (blueprint, script) => ({ agent: "worker", blueprint, script });

/** Runs `play` on a baseline that is committed, and then checks that git has nothing to see. */
const inRepository = (target, files, play) =>
  withRuntime(target, files, async (tools) => {
    const { site, succeed, stage } = tools;
    await succeed("apply");
    site.git("add", "--all");
    site.git("commit", "--quiet", "--message=Start");
    await play(tools);
    expect([stage.trouble, site.git("status", "--porcelain")]).toEqual(["", ""]);
  });

describe.each(runtimesIn("scopes"))("%s", (target) => {
  const alone = runtimesIn("scopes-logic").includes(target) ? [target] : [];
  test.each([...alone, ALL])("marked and unmarked spawns in one message each hold their own text, with %s", (targets) =>
    inRepository(target, staged(targets), async ({ stage, json }) => {
      const sent = [];
      const { actor, sessionId } = await stage.run(async (parent) => {
        await parent.shell("cd sub && xcaf use build --subagents");
        for (const orders of [
          [worker(), worker("plan"), worker("review")],
          [worker("review"), worker(), worker("base")],
        ])
          sent.push(...(await parent.spawnAll(orders)).map(({ first }) => stageTextsIn(first)));
      });
      expect(sent).toEqual([...["build", "plan", "review", "review", "build"].map(textsOf), []]);
      expect(stageTextsIn(actor.last), "the parent").toEqual([]);

      for (const flags of [`--session ${sessionId}`, "--blueprint build --scope spawn"]) {
        const [{ holds }] = (await json(`explain worker --target ${target} ${flags}`)).targets;
        expect(stageTextsIn({ text: holds.map(({ text }) => text).join(" ") })).toEqual(sent[0]);
      }
    }),
  );

  test("a marker serves the built-in agents, and a subagent's own subagent gets the session's blueprint", () =>
    inRepository(target, staged(target), async ({ stage }) => {
      const builtIns = stage.scripted.builtInAgents ?? [];
      const [marked, nested] = [[], []];
      await stage.run(async (parent) => {
        await parent.shell("xcaf use build --subagents");
        for (const name of builtIns) marked.push(...(await parent.spawnAll([{ agent: name, blueprint: "plan" }])));
        if (stage.lab.driver.adapter.boundary.limits.depth.value === 1) return;
        const spawning = async (child) =>
          nested.push(await child.spawn("worker"), ...(await child.spawnAll([worker("review")])));
        await parent.spawnAll([worker("plan", spawning)]);
      });
      const { canNest, relaysLateToBuiltIns } = factsOf(target);
      const held = marked.map(({ requests }) => stageTextsIn(requests[relaysLateToBuiltIns ? 1 : 0]));
      expect(held).toEqual(builtIns.map(() => textsOf("plan")));
      expect(nested.map(({ first }) => stageTextsIn(first))).toEqual(canNest ? ["build", "review"].map(textsOf) : []);
    }));

  test("two sessions at once keep different blueprints, and each parent is told its own", () =>
    inRepository(target, staged(target), async ({ stage, json }) => {
      const sent = {};
      const spawning = async (parent, name) => {
        sent[name] = [stageTextsIn((await parent.spawn("worker")).first), stageTextsIn(parent.last)];
      };
      let second = {};
      const first = await stage.run(async (parent) => {
        await parent.shell("xcaf use plan");
        second = await stage.run(async (other) => {
          await other.shell("xcaf use review");
          await spawning(other, "review");
        });
        await spawning(parent, "plan");
      });
      for (const name of ["plan", "review"]) expect(sent[name]).toEqual([textsOf(name), textsOf(name)]);
      const listed = (await json("status")).sessions.map(({ id, blueprint }) => [id, blueprint]);
      expect(Object.fromEntries(listed)).toEqual({ [first.sessionId]: "plan", [second.sessionId]: "review" });
    }));

  test("60 kB arrives whole, by a marker and by use", () => {
    const lines = Array.from({ length: 1000 }, (_, index) =>
      `Line ${index} of the long text, with "quotes" & <tags>: `.padEnd(60, "語"),
    );
    const files = { ...staged(target), "xcaf/context/plan.xcaf": withBody("context", "plan", lines.join("\n")) };
    return inRepository(target, files, async ({ stage }) => {
      const sent = [];
      await stage.run(async (parent) => {
        sent.push((await parent.spawnAll([worker("plan")]))[0].first);
        await parent.shell("xcaf use plan");
        sent.push((await parent.spawn("worker")).first);
        const partsOf = ({ text }) => [...text.matchAll(/part (\d+) of (\d+)\. Follow/g)];
        while (partsOf(parent.last).length < partsOf(parent.last)[0]?.[2] && parent.requests.length < 40)
          await parent.shell("echo");
        sent.push(parent.last);
      });
      expect(sent.map(({ text }) => text.match(/Line \d+ of the long text/g)?.length)).toEqual([1000, 1000, 1000]);
      expect(sent[0].text).toContain(factsOf(target).asRelayed(lines.join("\n")));
    });
  });

  test("a marker that cannot be served refuses the spawn, or stops the subagent", () =>
    inRepository(target, staged(target), async ({ stage, site }) => {
      const told = [];
      const trying = async (parent, blueprint) => {
        const [child] = await parent.spawnAll([worker(blueprint)]);
        told.push(child.first ? /Stop, and do none.*/.exec(child.first.text)?.[0] : parent.last.result);
      };
      await stage.run(async (parent) => {
        await trying(parent, "reveiw");
        await parent.shell("rm -r .xcaffold/relay/*.json");
        await trying(parent, "review");
      });
      expect(told[0]).toMatch(/There is no blueprint \\?"reveiw\\?"\. There are: base, build, plan, review/);
      expect(told[1]).toMatch(/not prepared the blueprints/);
      expect(site.has(".xcaffold/relay/sessions")).toBe(true);
    }));
});

describe.each(runtimesIn("scopes-logic"))("%s", (target) => {
  test("a running worker keeps its scoped rules through a switch", () =>
    inRepository(
      target,
      { ...staged(target), "go/main.go": "package main\n" },
      async ({ stage, site, succeed, json }) => {
        let sent = [];
        await stage.run(async (parent) => {
          await parent.shell("xcaf use build --subagents");
          const running = await parent.spawn("worker", async (child) => {
            await succeed(`use review --subagents --session ${(await json("status")).sessions[0].id}`);
            await child.read(site.at("go/main.go"));
            await child.shell("true");
          });
          expect(running.requests).toHaveLength(3);
          sent = [stageTextsIn(running.last), stageTextsIn((await parent.spawn("worker")).first)];
        });
        expect(sent).toEqual([textsOf("build"), textsOf("review")]);
      },
    ));

  test("in a new clone, use is all that a session needs", () => {
    const files = { ...staged(target), "xcaf/context/base.xcaf": withBody("context", "base", "CANARYbaseContext") };
    files["xcaf/blueprints/base.xcaf"] += "contexts: [base]\n";
    return inRepository(target, files, async ({ stage, site }) => {
      site.git("clean", "-fdx");
      let sent = [];
      await stage.run(async (parent) => {
        await parent.shell("xcaf use plan");
        sent = [stageTextsIn((await parent.spawn("worker")).first), stageTextsIn(parent.last)];
      });
      expect(sent).toEqual(Array(2).fill(["CANARYbaseContext", ...textsOf("plan")]));
    });
  });

  test("a marker overrules an agent's own blueprint, and use does not", () => {
    const files = { ...staged(target), "xcaf/agents/worker/agent.xcaf": agent("worker", "blueprint: plan") };
    return inRepository(target, files, async ({ stage }) => {
      let children = [];
      await stage.run(async (parent) => {
        await parent.shell("xcaf use build --subagents");
        children = await parent.spawnAll([worker(), worker("review")]);
      });
      expect(stageTextsIn(children[0].first)).toEqual(textsOf("plan"));
      expect(stageTextsIn(children[1].first)).toEqual([...textsOf("plan"), ...textsOf("review")]);
      expect(children[1].first.text).toMatch(/Withdrawn.*context "plan"/);
    });
  });
});

test.each(runtimesIn("scopes").flatMap((target) => factsOf(target).resets.map((command) => [target, command])))(
  "on %s, the choice outlasts %s",
  (target, command) =>
    inRepository(target, staged(target), async ({ stage }) => {
      let sent = [];
      await stage.converse(async (turn) => {
        await turn(async (parent) => void (await parent.shell("xcaf use build; echo CANARYhistory")));
        await turn(undefined, command);
        await turn(async (parent) => {
          expect(parent.first.text, "the history is gone").not.toContain("CANARYhistory");
          sent = [stageTextsIn(parent.first), stageTextsIn((await parent.spawn("worker")).first)];
        });
      });
      expect(sent).toEqual([textsOf("build"), textsOf("build")]);
    }),
);

const resuming = runtimesIn("scopes").filter((target) => factsOf(target).canResume);

test.each(resuming)("on %s, the choice outlasts a resume", (target) =>
  inRepository(target, staged(target), async ({ stage }) => {
    const { sessionId } = await stage.run((parent) => parent.shell("xcaf use build"));
    let sent = [];
    const resumed = async (parent) => {
      sent = [stageTextsIn((await parent.spawn("worker")).first), [...new Set(stageTextsIn(parent.last))]];
    };
    await stage.run(resumed, { resume: sessionId });
    expect(sent).toEqual([textsOf("build"), textsOf("build")]);
  }),
);

test.each(["claude", "codex"])(
  "on %s, a fork holds its session's blueprint once, and a marked fork its own",
  (target) =>
    inRepository(target, staged(target), async ({ stage }) => {
      const sent = [];
      await stage.run(async (parent) => {
        await parent.shell("xcaf use build");
        for (const blueprint of [undefined, "review"]) sent.push((await parent.spawnAll([{ blueprint }]))[0].first);
      });
      expect(sent.map(stageTextsIn)).toEqual([textsOf("build"), [...textsOf("build"), ...textsOf("review")]]);
      expect(sent[1].text).toMatch(/Withdrawn.*context "build"/);
    }),
);

test("Codex's older spawn tool, which has no task name, takes the marker in its message", () => {
  const files = { ...staged("codex"), "xcaf/settings.xcaf": head("settings", "default", "model: gpt-scripted") };
  return inRepository("codex", files, async ({ stage }) => {
    let children = [];
    await stage.run(async (parent) => {
      expect(parent.first.offered.spawn_agent.properties).not.toHaveProperty("task_name");
      await parent.shell("xcaf use build --subagents");
      children = await parent.spawnAll([worker(), worker("plan"), worker()]);
    });
    expect(children.map(({ first }) => stageTextsIn(first))).toEqual(["build", "plan", "build"].map(textsOf));
  });
});

test("with a task name, Codex is not served from the message, which its service would encrypt", () =>
  inRepository("codex", staged("codex"), async ({ stage }) => {
    const child = stage.model.actor(() => {});
    await stage.run(async (parent) => {
      const request = { agent: "worker", prompt: `[blueprint: plan]\n${child.prompt}`, label: "task__bp_review" };
      await parent.call(stage.scripted.calls.spawn(request, parent.last.offered));
      await child.ended;
    });
    expect(stageTextsIn(child.first)).toEqual(textsOf("review"));
  }));

test.each(["claude", "gemini", "qwen"])(
  "in a %s session that began in a subfolder, use and --require-live fail",
  (target) =>
    inRepository(target, staged(target), async ({ stage, site }) => {
      const results = [];
      async function tryToSwitch(parent) {
        for (const line of ["use plan", "apply --blueprint plan --require-live"])
          results.push((await parent.shell(`xcaf ${line}; echo "exit $?"`)).result);
      }
      await stage.run(tryToSwitch, { folder: site.at("sub") });
      expect(results).toEqual(Array(2).fill(expect.stringMatching(/RELAY_NOT_RUN[\s\S]*exit 1/)));
    }),
);

test.each([true, false])("a headless Claude Code agent may run use only if init has allowed it: %s", (isAllowed) =>
  withRuntime("claude", {}, async ({ stage, succeed, json }) => {
    await succeed(`init --target claude${isAllowed ? " --allow-commands" : ""}`);
    await succeed("apply");
    const amend = (launch) => ({ ...launch, args: launch.args.filter((arg) => !arg.startsWith("--allowedTools")) });
    await stage.run((parent) => parent.shell("xcaf use review"), { amend });
    expect((await json("status")).sessions.map(({ blueprint }) => blueprint)).toEqual([
      isAllowed ? "review" : undefined,
    ]);
  }),
);

const without = (flag) => (launch) => ({ ...launch, args: launch.args.filter((arg) => arg !== flag) });

test.each([
  ["codex", "its hooks are not approved", without("--dangerously-bypass-hook-trust")],
  ["copilot", "the folder is not trusted", (launch) => ({ ...launch, env: { COPILOT_ALLOW_ALL: "false" } })],
  ["opencode", "plugins are off", (launch) => ({ ...launch, args: [...launch.args, "--pure"] })],
])("on %s, use fails and sets no default where %s", (target, _, amend) =>
  inRepository(target, staged(target), async ({ stage, json }) => {
    const { actor } = await stage.run((parent) => parent.shell('xcaf use plan; echo "exit $?"'), { amend });
    expect(actor.last.result).toMatch(/RELAY_NOT_RUN[\s\S]*exit 1/);
    expect((await json("status")).defaultChoice).toBeUndefined();
  }),
);

test("on Claude Code, a marker reaches a background subagent, and lifts no deny rule", () => {
  const files = {
    ...staged("claude"),
    "xcaf/settings.xcaf": head("settings", "default", 'permissions: {deny: ["Agent(Plan)"]}'),
  };
  return inRepository("claude", files, async ({ stage }) => {
    const child = stage.model.actor(() => {});
    let denied = [];
    await stage.run(async (parent) => {
      await parent.shell("xcaf use build --subagents");
      denied = await parent.spawnAll([{ agent: "Plan", blueprint: "plan" }]);
      const { name, input } = stage.scripted.calls.spawn({
        agent: "worker",
        prompt: `[blueprint: review]\n${child.prompt}`,
        label: "x",
      });
      await parent.call({ name, input: { ...input, run_in_background: true } });
      await child.ended;
    });
    expect([denied[0].first, stageTextsIn(child.first)]).toEqual([undefined, textsOf("review")]);
  });
});
