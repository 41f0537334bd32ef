import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { factsOf, runtimesIn } from "../../../tests/support/facts.js";
import {
  agent,
  canariesIn,
  commitWithoutTrust,
  head,
  staged,
  withBody,
  withRuntime,
} from "../../../tests/support/runtimes.js";

const STAGES = ["plan", "build", "review", "ship"];
const brief = (name, keys) =>
  head("brief", name, `task: "Work. \${input.${name}}"\ndone-when: It is done.\nwhy: parallel-work\n${keys}`);
const FRAME = 'returns: {frame: "## Result\\n{result}"}';

const filesFor = (target) => ({
  ...staged(target),
  "xcaf/context/ship.xcaf": withBody("context", "ship", "CANARYshipContext"),
  "xcaf/rules/ship.xcaf": withBody("rule", "ship", "CANARYshipRule"),
  "xcaf/blueprints/ship.xcaf": head("blueprint", "ship", "extends: base\ncontexts: ship\nrules: ship"),
  "xcaf/hooks.xcaf": head(
    "hooks",
    "default",
    'events: {PreToolUse: [{matcher: Bash, hooks: [{command: "touch $HOME/hooked"}]}]}',
  ),
  "xcaf/settings.xcaf": head("settings", "default", 'permissions: {allow: ["Bash(mkdir:*)"]}'),
  ...Object.fromEntries(
    STAGES.map((name) => [
      `xcaf/briefs/${name}.xcaf`,
      brief(name, `blueprint: ${name}\nboundaries: {write: [${name}.txt]}\n${FRAME}`),
    ]),
  ),
});

/** The model is scripted, but the home trusts no folder and approves no tool. */
const dispatching = (target, play, files = filesFor(target)) =>
  withRuntime(target, files, async ({ stage, site, cli, succeed }) => {
    await succeed("apply --blueprint plan");
    const env = commitWithoutTrust(stage);
    rmSync(join(site.home, ".claude.json"), { force: true });
    const codexConfig = join(site.home, ".codex/config.toml");
    if (existsSync(codexConfig))
      site.write({ "../home/.codex/config.toml": readFileSync(codexConfig, "utf8").replace(/\[projects[\s\S]*/, "") });
    const xcaf = async (...args) => {
      const { code, stdout, stderr } = await cli([...args, "--json"], env);
      expect(stdout, `It printed nothing, and ended with ${code}. ${stderr}`).not.toBe("");
      const result = JSON.parse(stdout);
      return { code, ...result, run: result.runs?.[0] };
    };
    const dispatch = (...args) => xcaf("dispatch", "--target", target, "--trust", "--allow", "Bash", ...args);
    await play({ stage, site, xcaf, dispatch, actor: (script = () => {}) => stage.model.actor(script) });
  });

describe.each(runtimesIn("dispatch"))("%s", (target) => {
  const { needsTrust, runsHooksWithoutDialect } = factsOf(target);

  test("is dispatched as an agent and resumed, with no token counted twice and no trust stored", () =>
    dispatching(target, async ({ stage, site, xcaf, dispatch, actor }) => {
      const untrusted = () => xcaf("dispatch", "--target", target, "--prompt", "Go.", "--worktree", "--background");
      if (needsTrust) expect((await untrusted()).diagnostics).toMatchObject([{ code: "TRUST_NEEDED" }]);
      const first = actor(async (child) => {
        await child.shell("touch made");
        return "First answer.";
      });
      const { code, run } = await dispatch(
        "--prompt",
        `$(touch x) CANARYtask ${first.prompt}`,
        "--agent",
        "worker",
        "--worktree",
      );
      expect({ code, ...run }).toMatchObject({
        code: 0,
        status: "succeeded",
        message: "First answer.",
        changed: ["made"],
        usage: { inputTokens: 200, outputTokens: 20 },
      });
      expect(canariesIn(first.first.text).filter((each) => !/Scoped|memory/.test(each))).toEqual([
        "CANARYguide",
        "CANARYplanContext",
        "CANARYplanRule",
        "CANARYtask",
        "CANARYworker",
      ]);
      const hookRan = () => existsSync(join(site.home, "hooked"));
      expect(hookRan()).toBe(runsHooksWithoutDialect);
      rmSync(join(site.home, "hooked"), { force: true });

      const second = actor(async (child) => void (await child.shell("touch more")));
      const resumed = await xcaf("runs", "resume", run.id, "--trust", "--allow", "Bash", "--prompt", second.prompt);
      expect(resumed.run).toMatchObject({
        status: "succeeded",
        sessionId: run.sessionId,
        changed: ["more"],
        usage: { inputTokens: 200, outputTokens: 20 },
      });
      expect([second.first.text.includes("First answer."), hookRan()]).toEqual([true, runsHooksWithoutDialect]);
      if (needsTrust) expect((await untrusted()).code).toBe(1);
      expect(stage.site.git("status", "--porcelain")).toBe("");
    }));

  test("fresh, partial and fork differ on the wire", () =>
    dispatching(target, async ({ stage, dispatch, actor }) => {
      const first = actor(async (child) => {
        await child.shell("echo CANARYoutput");
        return "CANARYanswer";
      });
      const { run } = await dispatch("--prompt", `CANARYtask ${first.prompt}`);
      const under = async (...flags) => {
        const file = `made${flags.join("").length}.txt`;
        const child = actor(async (self) => void (await self.shell(`touch ${file}`)));
        const result = await dispatch("--prompt", child.prompt, ...flags);
        expect(result.run).toMatchObject({ status: "succeeded", changed: [file], usage: { inputTokens: 200 } });
        expect(result.run.sessionId).not.toBe(run.sessionId);
        return [
          result.run.context,
          ...result.diagnostics.map((found) => found.code).filter((code) => code !== "GRANT_UNSUPPORTED"),
          ...new Set(canariesIn(child.first.text).filter((each) => /answer|output|task/.test(each))),
        ];
      };
      expect(await under()).toEqual(["fresh"]);
      expect(await under("--context", "partial", "--from", run.id)).toEqual(["partial", "CANARYanswer"]);
      const { can, staysInFolder } = stage.lab.driver.headless;
      for (const place of [[], ["--worktree"]]) {
        expect(await under("--context", "fork", "--from", run.id, ...place)).toEqual(
          can.fork && !(staysInFolder && place.length > 0)
            ? ["fork", "CANARYanswer", "CANARYoutput", "CANARYtask"]
            : ["partial", "NO_FORK", "CANARYanswer", "CANARYtask"],
        );
      }
    }));
});

describe.each(runtimesIn("dispatch-logic"))("%s", (target) => {
  test("four children at once each have only their own text and their own diff, and a breach is caught", () =>
    dispatching(target, async ({ site, xcaf, dispatch, actor }) => {
      let arrived = 0;
      let release = () => {};
      const together = new Promise((done) => {
        release = done;
      });
      const children = STAGES.map((name) =>
        actor(async (child) => {
          if (++arrived === STAGES.length) release();
          await together;
          await child.shell(`touch ${name}.txt${name === "ship" ? " stray.txt" : ""}`);
          return name === "review" ? "Looks fine." : "## Result\nDone.";
        }),
      );
      const inputs = STAGES.flatMap((name, index) => ["--set", `${name}=${children[index].prompt}`]);
      // If one never arrives, the time-out frees the others, and its record says why.
      const { code, runs } = await dispatch(...STAGES, ...inputs, "--worktree", "--jobs", "4", "--timeout", "80");
      expect(runs.flatMap(({ error }) => error ?? [])).toEqual([]);
      expect([code, ...runs.map(({ status, changed, outside, fits }) => [status, changed, outside, fits])]).toEqual([
        1,
        ["succeeded", ["plan.txt"], [], true],
        ["succeeded", ["build.txt"], [], true],
        ["breached", ["review.txt"], [], false],
        ["breached", ["ship.txt", "stray.txt"], ["stray.txt"], true],
      ]);
      for (const [index, name] of STAGES.entries()) {
        expect(canariesIn(children[index].last.text).filter((each) => each !== `CANARY${name}Scoped`)).toEqual([
          `CANARY${name}Context`,
          `CANARY${name}Rule`,
        ]);
      }
      expect((await xcaf("runs", "diff", runs[1].id)).patch).toMatch(
        /^diff --git a\/build\.txt b\/build\.txt\n[^d]*(mode|index)/,
      );
      expect(site.git("status", "--porcelain")).toBe("");
    }));
});

test.each(["claude", "copilot", "gemini"])("%s gets no permission that was not asked for", (target) =>
  dispatching(target, async ({ xcaf, actor }) => {
    const child = actor(async (self) => {
      for (const command of ["touch made", "mkdir listed"]) await self.shell(command);
    });
    const { run } = await xcaf("dispatch", "--target", target, "--trust", "--worktree", "--prompt", child.prompt);
    // Copilot takes no allow list from a project.
    expect([run.changed, existsSync(join(run.folder, "listed"))]).toEqual([[], target !== "copilot"]);
  }),
);

test.each(runtimesIn("tool-budget"))("%s enforces a budget of tools", (target) =>
  dispatching(
    target,
    async ({ dispatch, actor }) => {
      const child = actor(async (self) => void (await self.shell("touch made")));
      const { run } = await dispatch("reading", "--set", `reading=${child.prompt}`);
      expect([
        Object.keys(child.first.offered).filter((name) => /^(read|view|bash|edit|write|create)$/i.test(name)),
        run.changed,
      ]).toEqual([[expect.stringMatching(/read|view/i)], []]);
    },
    { ...filesFor(target), "xcaf/briefs/reading.xcaf": brief("reading", "budget: {tools: [Read]}") },
  ),
);

test("Claude Code enforces a budget of turns, and its own subagents are in the record", () =>
  dispatching(
    "claude",
    async ({ xcaf, dispatch, actor }) => {
      const child = actor(async (self) => {
        await self.spawn("worker");
        for (const name of ["a", "b", "c", "d"]) await self.shell(`touch ${name}`);
      });
      const { run } = await dispatch("short", "--set", `short=${child.prompt}`, "--worktree");
      expect(run).toMatchObject({
        status: "failed",
        changed: ["a"],
        subagents: [{ agent: "worker", blueprint: "review" }],
      });
      expect((await xcaf("runs", "list")).subagents).toEqual(run.subagents);
    },
    { ...filesFor("claude"), "xcaf/briefs/short.xcaf": brief("short", "blueprint: review\nbudget: {turns: 2}") },
  ));

test("Claude Code accepts an exported plugin, and lists its agent", () =>
  withRuntime(
    "claude",
    { "project.xcaf": head("project", "kit", "description: A kit.\nauthor: A team"), "a.xcaf": agent("helper") },
    async ({ stage, site, succeed }) => {
      await succeed("export --output ../plugin");
      const { env } = stage.prepare();
      execFileSync("claude", ["plugin", "validate", site.at("../plugin")], { env, cwd: site.project });
      const amend = (launch) => ({ ...launch, args: [...launch.args, `--plugin-dir=${site.at("../plugin")}`] });
      const { actor } = await stage.run(() => {}, { amend });
      expect(actor.first.text).toContain("kit:helper");
    },
  ));
