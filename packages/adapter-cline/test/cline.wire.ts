// What is particular to Cline. The shared suites test the rest.
import { spawnSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { TRACING_SERVER } from "../../../tests/support/attempts.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { runtimesIn } from "../../../tests/support/facts.js";
import {
  agent,
  canariesIn,
  commitWithoutTrust,
  documents,
  head,
  staged,
  stageTextsIn,
  textsOf,
  withBody,
  withRuntime,
} from "../../../tests/support/runtimes.js";

const project = (targets = "cline") => ({ "project.xcaf": head("project", "p", `targets: [${targets}]`) });
const settings = (permissions) => head("settings", "default", `permissions: ${JSON.stringify(permissions)}`);
const hooks = (events) => head("hooks", "default", `dialect: claude\nevents: ${JSON.stringify(events)}`);

describe.runIf(runtimesIn("probe").includes("cline"))("cline", () => {
  test("among all targets, a guard sees each part of a call, outlasts Cline's three seconds, and holds in a subagent", () => {
    const slow = (name, code) => ({ if: `Bash(touch ${name})`, command: `sleep 4; exit ${code}` });
    const files = {
      ...project(ALL_TARGETS),
      "xcaf/agents/worker.xcaf": agent("worker"),
      "xcaf/agents/code-reviewer.xcaf": agent("code-reviewer"),
      "xcaf/config.xcaf": documents(
        settings({ deny: ["Read(secret*)", "Bash(touch denied:*)", "Agent(code-reviewer)"] }),
        hooks({ PreToolUse: [{ matcher: "Bash", hooks: [slow("slow-yes", 0), slow("slow-no", 2)] }] }),
      ),
      // Whichever comes first, a denied file follows an open one.
      ...Object.fromEntries(
        [1, 2, 3, 4].flatMap((n) => [
          [`d${n}/open.txt`, "needle\n"],
          [`d${n}/secret.txt`, "CANARYsecret\nneedle CANARYsecret\nCANARYsecret\n"],
        ]),
      ),
    };
    return withRuntime("cline", files, async ({ stage, site, succeed }) => {
      await succeed("apply");
      const [open, secret] = ["open", "secret"].map((name) => site.at(`d1/${name}.txt`));
      const seen = {};
      const { actor } = await stage.run(async (parent) => {
        const reads = [{ files: [{ path: open }, { path: secret }] }, { file_paths: [secret] }, { filePath: secret }];
        for (const input of reads) await parent.call({ name: "read_files", input });
        const commands = [
          { commands: ["touch first", "touch denied 1"] },
          { cmd: "touch denied 2" },
          { commands: [{ command: "touch", args: ["denied", "3"] }] },
        ];
        for (const input of commands) await parent.call({ name: "run_commands", input });
        seen.found = (await parent.call({ name: "search_codebase", input: { queries: ["^needle"] } })).result;
        for (const name of ["slow-yes", "slow-no"]) {
          seen[name] = (await parent.shell(`touch ${name}`)).result;
          await parent.shell(`touch ${name}`);
        }
        await parent.spawn("worker", async (worker) => {
          for (const name of ["denied", "by-worker"]) await worker.shell(`touch ${name}`);
        });
        seen.reviewer = (await parent.spawn("code-reviewer")).first;
      });
      expect(actor.hasFinished, stage.trouble).toBe(true);
      expect(canariesIn(stage.model.sent.map(({ text }) => text).join())).toEqual([]);
      expect(seen.found).toContain("d4/open.txt:1");
      expect(seen["slow-yes"]).toContain("Make the same call again.");
      expect(["first", "denied", "slow-yes", "slow-no", "by-worker"].filter(site.has)).toEqual([
        "slow-yes",
        "by-worker",
      ]);
      expect(seen.reviewer).toBeUndefined();
    });
  });

  test("rules of one name hide none, a server that fails is named, and a subagent gets no server's tool", () => {
    const server = (name, script) => head("mcp", name, `command: node\nargs: [${script}]`);
    const files = {
      ...project(),
      "xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYours"),
      ".clinerules/style.md": "CANARYhandwritten\n",
      "../home/.xcaffold/global.xcaf": 'kind: global\nversion: "1.0"\ntargets: [cline]\n',
      "../home/.xcaffold/xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYusers"),
      "xcaf/agents/worker.xcaf": agent("worker"),
      "xcaf/servers.xcaf": documents(server("db", "server.cjs"), server("broken", "missing.cjs")),
      "server.cjs": TRACING_SERVER,
    };
    return withRuntime("cline", files, async ({ stage, site, succeed }) => {
      site.write({ "../home/.xcaffold/xcaf/own.xcaf": server("own", JSON.stringify(site.at("server.cjs"))) });
      await succeed("apply --global --yes");
      await succeed("apply");
      const query = { name: "db__query", input: {} };
      const called = [];
      let worker = {};
      const { actor } = await stage.run(async (parent) => {
        worker = await parent.spawn("worker", (child) => child.call(query));
        called.push(site.has("called"));
        await parent.call(query);
        called.push(site.has("called"));
      });
      expect(canariesIn(actor.first.text)).toEqual(["CANARYhandwritten", "CANARYours", "CANARYusers"]);
      expect(actor.first.text).toContain('MCP server "broken" is not available');
      expect(Object.keys(actor.first.offered)).toEqual(expect.arrayContaining(["db__query", "own__query"]));
      expect(Object.keys(worker.first.offered).filter((name) => name.includes("__"))).toEqual([]);
      expect(called).toEqual([false, true]);
    });
  });

  test("a switch of the checkout reaches the next subagent and turn once, and a Stop hook sends the agent back", () => {
    const sendsBackOnce = "test -e stopped || { touch stopped; echo CANARYstop >&2; exit 2; }";
    const files = {
      ...staged("cline"),
      "xcaf/hooks.xcaf": hooks({ Stop: [{ hooks: [{ command: sendsBackOnce }] }] }),
      "xcaf/blueprints/base.xcaf": head("blueprint", "base", "agents: [worker]\nhooks: default"),
      // It adds an AGENTS.md, and changes nothing in Cline's own folder.
      "xcaf/blueprints/bare.xcaf": head("blueprint", "bare", "extends: base\ncontexts: plan"),
    };
    return withRuntime("cline", files, async ({ stage, succeed }) => {
      await succeed("apply");
      const sent = [];
      await stage.converse(async (turn) => {
        await turn(async (parent) => {
          for (const blueprint of ["bare", "build"]) {
            await parent.shell(`xcaf apply --blueprint ${blueprint} --require-live`);
            sent.push(stageTextsIn((await parent.spawn("worker")).first));
          }
        });
        await vi.waitFor(() => expect(stage.model.sent.at(-1).text).toContain("CANARYstop"), { timeout: 60_000 });
        sent.push(stageTextsIn(stage.model.sent.at(-1)));
      });
      expect([stage.trouble, ...sent]).toEqual(["", ["CANARYplanContext"], textsOf("build"), textsOf("build")]);
    });
  });

  test("a dispatched run starts no daemon and cannot be resumed, and its transcript has only what was said", () =>
    withRuntime("cline", staged("cline"), async ({ stage, site, cli, succeed, json }) => {
      await succeed("apply");
      // Dispatch has to keep the daemon away by itself.
      const { CLINE_SESSION_BACKEND_MODE: _mode, ...env } = commitWithoutTrust(stage);
      let processes = "";
      const child = stage.model.actor(async (self) => {
        await self.spawn("worker", () => "A subagent's answer.");
        await self.call({ name: "editor", input: { path: site.at("sub/new.txt"), new_text: "x" } });
        await self.call({ name: "editor", input: { path: site.at("sub/file.txt"), old_text: "no", new_text: "x" } });
        processes = spawnSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" }).stdout;
        return "It is done.";
      });
      const prompt = `--yolo $(touch x) ${child.prompt}`;
      const { runs } = await json(
        ["dispatch", "--target", "cline", "--blueprint", "plan", "--overlay", `--prompt=${prompt}`],
        env,
      );
      const [run] = runs;
      expect(run).toMatchObject({ status: "succeeded", message: "It is done.", changed: ["sub/new.txt"] });
      expect(stageTextsIn(child.first)).toEqual(textsOf("plan"));
      expect(processes).toContain(child.prompt);
      expect(processes).not.toContain(`--cline-hub-daemon --cwd ${site.project}`);

      const resumed = await cli(["runs", "resume", run.id, "--prompt", "More."], env);
      expect([resumed.code, resumed.stderr]).toEqual([1, expect.stringContaining("Cline cannot resume")]);

      const { stdout } = await succeed(
        `compose --task Review. --from session:${run.sessionId} --include prompt,message,files`,
      );
      const [, ...texts] = stdout.split(/^```+\n/m).map((text) => text.trim());
      const quoted = texts.filter((_, index) => index % 2 === 0);
      expect(quoted).toEqual([expect.stringContaining(prompt), "It is done.", "sub/new.txt"]);
    }));
});
