import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { factsOf, listingOf, runtimesIn } from "../../../tests/support/facts.js";
import {
  agent,
  documents,
  head,
  staged,
  stageTextsIn,
  textsOf,
  withBody,
  withRuntime,
  xcaf,
} from "../../../tests/support/runtimes.js";
import { MCP_SERVER } from "../../probe/src/experiments/mcp-server.js";

const GUARD = "grep -q guarded && { echo No. >&2; exit 2; }; exit 0";
const hooks = (name, command, keys = "") =>
  head("hooks", name, `${keys}events: {PreToolUse: [{matcher: Bash, hooks: [{command: ${JSON.stringify(command)}}]}]}`);

/** The baseline forbids two commands. `special` has an agent, a skill, a server, settings and a hook, and allows both. */
const harness = (target) => ({
  ...staged(target),
  "server.cjs": MCP_SERVER,
  "xcaf/agents/expert.xcaf": agent("expert", "", "CANARYexpert"),
  "xcaf/skills/special/skill.xcaf": withBody("skill", "special", "Special.", "description: CANARYskill"),
  "xcaf/hooks/special/run.sh": 'touch "$HOME/../hooked"\n',
  "xcaf/hooks/special/hooks.xcaf": hooks(
    "special",
    'sh "$XCAF_PROJECT_DIR/.xcaf/hooks/run.sh"',
    "artifacts: [run.sh]\n",
  ),
  "xcaf/special.xcaf": documents(
    head(
      "blueprint",
      "special",
      "extends: plan\nagents: [expert]\nskills: [special]\nmcp: [ownserver]\nsettings: special\nhooks: special",
    ),
    head("mcp", "ownserver", `command: ${JSON.stringify(process.execPath)}\nargs: [server.cjs]`),
    head("settings", "default", 'permissions: {deny: ["Bash(touch denied:*)"]}'),
    head("settings", "special", 'permissions: {allow: ["Bash(touch:*)"], deny: ["Bash(touch ownrule:*)"]}'),
    hooks("default", GUARD),
  ),
});

/** One session through the CLI's `start`. */
async function startSession({ stage, site }, flags, script, request = {}) {
  const actor = stage.model.actor(script);
  const { env, args } = stage.prepare();
  const { headless, adapter } = stage.lab.driver;
  const scratch = stage.lab.newFolder();
  const launch = headless.launch({
    ...request,
    prompt: actor.prompt,
    folder: site.project,
    scratch,
    config: () => ({}),
  });
  const line = ["start", adapter.id, ...flags, "--", ...launch.args, ...args];
  const result = await xcaf({ root: site.at("sub"), at: site.at }, line, {
    env: { ...env, ...launch.env },
    input: launch.stdin,
  });
  expect([result.code, actor.hasFinished], result.stderr).toEqual([0, true]);
  const events = result.stdout.split("\n").flatMap((each) => (each.startsWith("{") ? JSON.parse(each) : []));
  return { ...result, actor, sessionId: headless.outcome(events, () => undefined).sessionId };
}

const inRepository = (target, files, play) =>
  withRuntime(target, files, async (tools) => {
    const { site, succeed } = tools;
    await succeed("apply");
    site.write({ ".gitignore": "denied\nguarded\nownrule\nallowed\n" });
    site.git("add", "--all");
    site.git("commit", "--quiet", "--message=Start");
    await play(tools);
    expect(site.git("status", "--porcelain")).toBe("");
  });

/** Does what `start` tells a Gemini CLI user to do once. */
async function linkExtension(tools) {
  const { stage, site } = tools;
  const { stderr } = await startSession(tools, ["--blueprint", "special"], () => {});
  expect(`${readdirSync(site.home, { recursive: true })}`).not.toContain("xcaf-special");
  const [, folder, name] = /extensions link "(.*?)", gemini extensions disable (\S+),/.exec(stderr);
  for (const args of [
    ["link", folder, "--consent"],
    ["disable", name],
    ["disable", name, "--scope", "workspace"],
  ]) {
    const child = stage.lab.start(["extensions", ...args], site.project, stage.prepare().env, () => {});
    child.stdin.end();
    expect(await child.ended).toMatchObject({ code: 0 });
  }
}

describe.each(runtimesIn("start"))("%s", (target) => {
  const { hasSubagents, lacksAtStart } = factsOf(target);

  test("start gives a blueprint's whole harness to one session, and the baseline's restrictions hold", () =>
    inRepository(target, harness(target), async (tools) => {
      const { stage, site } = tools;
      if (target === "gemini") await linkExtension(tools);
      let expert = {};
      const { actor, stderr } = await startSession(tools, ["--blueprint", "special"], async (parent) => {
        if (hasSubagents) expert = await parent.spawn("expert");
        for (const name of ["denied", "guarded", "ownrule", "allowed"]) await parent.shell(`touch ${name}`);
      });
      expect(stageTextsIn(actor.first)).toEqual(textsOf("plan"));
      if (expert.first) expect(stageTextsIn(expert.first)).toEqual(textsOf("plan"));
      if (lacksAtStart.includes("agent")) expect(stderr).toMatch(/will lack \S+expert\.md/);
      const everything = ({ requests }) => requests.map(({ text, offered }) => text + Object.keys(offered)).join();
      const holds = {
        agent: !hasSubagents || expert.first?.text.includes("CANARYexpert"),
        server: everything(actor).includes("ownserver"),
        skill: listingOf("special", "CANARYskill").test(actor.first.text),
        hooked: site.has("../hooked"),
        denied: !site.has("denied"),
        guarded: !site.has("guarded"),
        ownrule: !site.has("ownrule"),
        allowed: site.has("allowed"),
      };
      expect(
        Object.keys(holds)
          .filter((name) => !holds[name])
          .sort(),
      ).toEqual(lacksAtStart.toSorted());
      if (target === "codex") expect(stderr).toMatch(/will lack .codex\/rules\/xcaf.rules/);
      if (target === "codex") expect(stderr).toContain("will lack .agents/skills/special.");

      const plain = await stage.run(async (parent) => {
        if (hasSubagents) expert = await parent.spawn("expert");
      });
      expect([expert.first, everything(plain.actor).match(/ownserver|CANARYplan|CANARYskill/)]).toEqual([
        undefined,
        null,
      ]);
    }));

  test("what the blueprint lacks is hidden or named, and a resume through start keeps the blueprint", () => {
    const files = {
      ...staged(target),
      "xcaf/agents/spare.xcaf": agent("spare"),
      "xcaf/skills/spare/skill.xcaf": withBody("skill", "spare", "Spare.", "description: CANARYspare"),
      "xcaf/blueprints/plan.xcaf": head(
        "blueprint",
        "plan",
        "extends: base\ncontexts: plan\nrules: plan\nagents: spare\nskills: spare",
      ),
    };
    files["project.xcaf"] = files["project.xcaf"].replace("base", "plan");
    return inRepository(target, files, async (tools) => {
      const children = {};
      const spawning = (name) => async (parent) => {
        // With no subagents, the session itself is the worker.
        if (hasSubagents) children[name] = (await parent.spawn(name)).first;
        else if (name === "worker") children.worker = parent.first;
      };
      const { actor, stderr, sessionId } = await startSession(tools, ["--blueprint", "build"], spawning("spare"));
      const named = /OVERLAY_CANNOT_HIDE.*/.exec(stderr)?.[0] ?? "";
      expect({
        text: actor.first.text.includes("CANARYplanContext"),
        skill: listingOf("spare", "CANARYspare").test(actor.first.text),
        agent: children.spare !== undefined,
      }).toEqual({
        text: named.includes('context "plan"'),
        skill: named.includes('skill "spare"'),
        agent: named.includes('agent "spare"'),
      });
      expect(/Withdrawn.*context "plan"/.test(actor.first.text)).toBe(named.includes('context "plan"'));

      if (!factsOf(target).canResume) return;
      await startSession(tools, [], spawning("worker"), { resume: sessionId });
      const [{ holds }] = (await tools.json("explain worker --blueprint build --scope start")).targets;
      const sent = stageTextsIn(children.worker);
      expect(sent.filter((canary) => canary.includes("build"))).toEqual(textsOf("build"));
      expect(stageTextsIn({ text: holds.map(({ text }) => text).join(" ") })).toEqual(sent);
    });
  });
});

describe.each(runtimesIn("start-logic"))("%s", (target) => {
  test("start gives a personal blueprint, with a server that has no personal file to go in", () => {
    const server = (name) => head("mcp", name, `command: ${JSON.stringify(process.execPath)}\nargs: [server.cjs]`);
    const files = {
      ...staged(target),
      "server.cjs": MCP_SERVER,
      "xcaf/teamserver.xcaf": server("teamserver"),
      "xcaf/blueprints/base.xcaf": head("blueprint", "base", "agents: [worker]\nmcp: [teamserver]"),
      "xcaf.local/special.xcaf": documents(
        head("blueprint", "special", "extends: plan\nmcp: [myserver]"),
        server("myserver"),
      ),
      "xcaf.local/mine.xcaf": withBody("rule", "mine", "CANARYmyRule"),
    };
    return inRepository(target, files, async (tools) => {
      if (target === "gemini") await linkExtension(tools);
      const { actor } = await startSession(tools, ["--blueprint", "special"], (parent) => parent.shell("true"));
      expect(stageTextsIn(actor.first)).toEqual(["CANARYmyRule", ...textsOf("plan")]);
      expect(actor.requests.map(({ text, offered }) => text + Object.keys(offered)).join()).toContain("myserver");
      expect(tools.site.git("ls-files")).not.toMatch(/xcaf.local/);
    });
  });

  test("dispatch --overlay runs two children in one folder, each under its own blueprint", () => {
    const briefs = ["plan", "review"].map((name) =>
      head("brief", name, `blueprint: ${name}\ntask: Do the ${name} task.`),
    );
    return inRepository(
      target,
      { ...staged(target), "xcaf/briefs.xcaf": documents(...briefs) },
      async ({ stage, json }) => {
        const sent = {};
        stage.model.stranger = (request) => {
          sent[/Do the (\w+) task/.exec(request.prompts)?.[1]] ??= stageTextsIn(request);
          return "Done.";
        };
        const { runs } = await json(
          `dispatch plan review --target ${target} --overlay --trust --jobs 2`,
          stage.prepare().env,
        );
        expect(runs).toMatchObject(Array(2).fill({ status: "succeeded", overlay: true }));
        expect(sent).toMatchObject({ plan: textsOf("plan"), review: textsOf("review") });
      },
    );
  });
});
