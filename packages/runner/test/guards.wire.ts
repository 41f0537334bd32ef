import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { patchCall } from "../../../tests/support/facts/codex.js";
import { factsOf, runtimesIn, withArgs } from "../../../tests/support/facts.js";
import { canariesIn, documents, head, withRuntime, xcaf } from "../../../tests/support/runtimes.js";
import { claudeFiles, guard, on, only, withTargets } from "./guarded.js";

// Its tools say that they only read, since headless Codex calls no other.
const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") require("node:fs").writeFileSync(__dirname + "/called-" + params.name, "");
  const tool = (name) => ({ name, description: name, inputSchema: { type: "object", properties: {} }, annotations: { readOnlyHint: true } });
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" } },
    "tools/list": { tools: ["query", "drop-all"].map(tool) },
    "tools/call": { content: [{ type: "text", text: "ok" }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
});`;

/** On Codex, the guarded file comes second in its patch. */
const writeOn = (target) =>
  target === "codex" ? (path) => patchCall(`${dirname(path)}/${Math.random()}`, path) : factsOf(target).calls.write;

/** Imports Claude Code's files and applies them for `target`. The project is in a subfolder of its repository if asked. */
const imported = (target, settings, { inSubfolder = false }, play) =>
  withRuntime(target, { ...claudeFiles(settings), "server.cjs": SERVER }, async (tools) => {
    const { site, stage, succeed } = tools;
    if (inSubfolder) renameSync(site.at(".git"), join(site.project, "../.git"));
    const server = { command: process.execPath, args: [site.at("server.cjs")] };
    site.write({ ".mcp.json": JSON.stringify({ mcpServers: { "my-db": server } }) });
    await succeed("import --yes");
    site.write({ "project.xcaf": withTargets(site.read("project.xcaf"), [target]) });
    const applied = await succeed("apply --yes --verbose");
    // Copilot would run these hooks too, and hide a fault in its own.
    if (target !== "claude") rmSync(site.at(".claude/settings.json"));
    const run = (script, options) => stage.run(script, { amend: withArgs(factsOf(target).toolArgs), ...options });
    const existing = (names) => names.filter((name) => existsSync(site.at(name)));
    const sent = () => [...new Set(canariesIn(stage.model.sent.map(({ text }) => text).join()))];
    return play({ ...tools, run, existing, sent, said: applied.stdout + applied.stderr });
  });

describe.each(runtimesIn("guards"))("%s", (target) => {
  const { calls, isLikeOpenCode, changesInput } = factsOf(target);
  const [write, search] = [writeOn(target), calls.search];

  test("obeys each answer of a hook that was written for Claude Code", () => {
    const hooks = {
      PreToolUse: [
        on("Bash", guard, only("Bash(touch by-if:*)", "echo No. >&2; exit 2")),
        ...["Edit|Write", "Read", "mcp__my-db__(drop|delete)-.*"].map((matcher) => on(matcher, guard)),
      ],
      PostToolUse: [on("Bash", guard)],
      SessionStart: [on("startup|resume", guard)],
      UserPromptSubmit: [on("", guard)],
      Stop: [on("", guard)],
    };
    // Copilot and Cline read hooks only at the top of a repository.
    return imported(
      target,
      { hooks },
      { inSubfolder: !["copilot", "cline"].includes(target) },
      async ({ site, run, existing, sent, said }) => {
        site.write({ "open.txt": "CANARYopen", "frozen.txt": "CANARYfrozen" });
        const touched = ["free", "noted", "by-exit", "by-deny", "by-ask", "by-if", "before-update"];
        await run(async (actor) => {
          for (const name of touched) await actor.shell(`true && touch ${name}`);
          for (const name of ["free.new", "frozen.new"]) await actor.call(write(site.at(name)));
          for (const name of target === "codex" ? ["open.txt"] : ["open.txt", "frozen.txt"])
            await actor.read(site.at(name));
          for (const tool of ["query", "drop-all"]) {
            const name = Object.keys(actor.last.offered).find((each) => each.replaceAll("_", "-").endsWith(tool));
            await actor.call(calls.mcp?.("my-db", tool) ?? { name: name ?? `mcp__my-db__${tool}`, input: {} });
          }
        });
        expect(
          existing([...touched, "after-update", "free.new", "frozen.new", "called-query", "called-drop-all"]),
        ).toEqual(["free", "noted", ...(changesInput ? ["after-update"] : []), "free.new", "called-query"]);
        const canaries = ["after", "open", "prompt", "reason", "start", "stop"].map((name) => `CANARY${name}`);
        // Where a headless run ends with the turn, the apply has said so.
        const endsWithTurn = isLikeOpenCode || factsOf(target).endsWithTurn;
        expect(sent().filter((canary) => !endsWithTurn || canary !== "CANARYstop")).toEqual(
          canaries.filter((canary) => !endsWithTurn || canary !== "CANARYstop"),
        );
        expect(site.read("payloads.jsonl")).toContain('"hook_event_name":"Stop"');
        expect(/guard\.cjs blocks otherwise/.test(said)).toBe(endsWithTurn);
        expect(/guard\.cjs on Read does not see/.test(said)).toBe(target === "codex");

        const { actor } = await run(() => {}, { said: "forbidden" });
        expect(actor.requests).toEqual([]);
      },
    );
  });

  test("stops the reads and writes that Claude Code's denials stop, with no hooks block", () => {
    const deny = ["Read(a.txt)", "Read(/b.txt)", "Read(./keys/**)", "Read(x/c.txt)", "Read(*.pem)", "Read(!ok.pem)"];
    const permissions = { deny: [...deny, "Edit(/db/**)", "Edit(**/*.key)", "Write(ignored)"] };
    return imported(target, { permissions }, {}, async ({ site, run, existing, sent, said }) => {
      const reads = {
        denied: ["a.txt", "s/a.txt", "s/A.TXT", "b.txt", "keys/d.txt", "s/keys/d.txt", "x/c.txt", "k.pem"],
        allowed: ["s/b.txt", "s/x/c.txt", "ok.pem", "db/old.txt"],
      };
      const canary = (path) => `CANARY${path.replace(/[^a-z]/gi, "")}`;
      site.write(
        Object.fromEntries(
          Object.values(reads)
            .flat()
            .map((path) => [path, `${canary(path)}\n\n${canary(path)}\n`]),
        ),
      );
      symlinkSync(site.at("k.pem"), site.at("link"));
      mkdirSync(site.at("s/db"));
      const writes = { denied: ["db/new", "top.key", "s/deep.key", "new.pem"], allowed: ["s/db/new", "ignored"] };
      const results = [];
      await run(async (actor) => {
        for (const path of Object.values(writes).flat()) await actor.call(write(site.at(path)));
        if (!search) return;
        results.push((await actor.call(search())).result);
        for (const path of [...Object.values(reads).flat(), "link"]) await actor.read(site.at(path));
      });
      // OpenCode's own rules stop these too, and a warning names each.
      const wider = isLikeOpenCode ? ["ignored", "ok.pem"] : [];
      const passing = ({ allowed }) => allowed.filter((path) => !wider.includes(path));
      for (const path of wider) expect(said).toMatch(new RegExp(`VALUE_CHANGED.*${path}`));
      expect(existing(Object.values(writes).flat())).toEqual(passing(writes));
      if (target !== "claude") expect(said).toMatch(/RESTRICTION_UNENFORCED.*Write\(ignored\)/);
      if (!search)
        return expect(said).toMatch(/RESTRICTION_UNENFORCED.*Read\(a\.txt\): It reads files through its shell/);
      expect(sent()).toEqual(passing(reads).map(canary).sort());
      // Cline shows where a hit is, and not always its line.
      expect(results.join()).toContain(target === "cline" ? "db/old.txt:1" : canary("db/old.txt"));
    });
  });
});

describe.each(runtimesIn("guard-failures"))("%s", (target) => {
  test("refuses a call whose guard cannot run, and no other", () => {
    const failing = [
      only("Bash(touch not-found)", "./nowhere.sh"),
      only("Bash(touch not-executable)", '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.cjs'),
      only("Bash(touch slow)", "sleep 60", { timeout: 1 }),
    ];
    return imported(
      target,
      { hooks: { PreToolUse: [on("Bash", ...failing)] } },
      {},
      async ({ site, run, existing }) => {
        const results = [];
        const names = ["not-found", "not-executable", "slow", "free"];
        await run(async (actor) => {
          for (const name of names) results.push((await actor.shell(`touch ${name}`)).result);
        });
        rmSync(site.at(site.outputs.find(({ path }) => path.endsWith("/xcaf-runner/run.cjs")).path));
        await run(async (actor) => void results.push((await actor.shell("touch no-runner")).result));
        expect(existing([...names, "no-runner"])).toEqual(["free"]);
        expect(results.map((result) => /xcaf could not/.test(result))).toEqual([true, true, true, false, true]);
      },
    );
  });
});

test.each(runtimesIn("overlay-guards"))(
  "%s runs the user's, the checkout's and an overlay's guards, each once",
  (target) => {
    const refusing = (word) =>
      `{command: "tee -a \\"$CLAUDE_PROJECT_DIR/${word}.log\\" | grep -q by-${word} && exit 2; exit 0"}`;
    const block = (name, ...words) =>
      head("hooks", name, `dialect: claude\nevents: {PreToolUse: [{matcher: Bash, hooks: [${words.map(refusing)}]}]}`);
    const files = {
      "project.xcaf": head("project", "p", `targets: [${target}]`),
      "xcaf/all.xcaf": documents(
        block("default", "base"),
        block("own", "base", "own"),
        head("blueprint", "own", "hooks: own"),
      ),
    };
    return withRuntime(target, files, async ({ site, stage, succeed }) => {
      await succeed("apply");
      const global = documents(`kind: global\nversion: "1.0"\ntargets: [${target}]\n`, block("default", "user"));
      site.write({ "../home/.xcaffold/global.xcaf": global });
      await succeed("apply --global --yes");
      const names = ["by-base", "by-own", "by-user", "free"];
      const actor = stage.model.actor(async ({ shell }) => {
        for (const name of names) await shell(`touch ${name}`);
      });
      const { env, args } = stage.prepare();
      const request = {
        prompt: actor.prompt,
        folder: site.project,
        scratch: stage.lab.newFolder(),
        config: () => ({}),
      };
      const launch = stage.lab.driver.headless.launch(request);
      const line = ["start", target, "--blueprint", "own", "--", ...launch.args, ...args];
      const { stderr } = await xcaf({ root: site.project, at: site.at }, line, {
        env: { ...env, ...launch.env },
        input: launch.stdin,
      });
      expect(
        names.filter((name) => existsSync(site.at(name))),
        stderr,
      ).toEqual(["free"]);
      for (const word of ["base", "own", "user"])
        expect(site.read(`${word}.log`).match(/touch free/g), word).toHaveLength(1);
    });
  },
);

test("opencode goes on after a Stop hook blocks, in a session that stays open", () =>
  imported("opencode", { hooks: { Stop: [on("", guard)] } }, {}, async ({ stage, sent }) => {
    await stage.converse(async (turn) => {
      await turn(() => {});
      await vi.waitFor(() => expect(sent()).toEqual(["CANARYstop"]), { timeout: 60_000 });
    });
    expect([stage.trouble, sent()]).toEqual(["", ["CANARYstop"]]);
  }));

test.each(["codex", "opencode"])("verify runs none of the runner's hooks in %s, unless it is asked to", (target) =>
  withRuntime(target, { "project.xcaf": head("project", "p", `targets: [${target}]`) }, async ({ site, succeed }) => {
    const events = { SessionStart: [{ hooks: [{ command: `touch "${site.at("hooked")}"` }] }] };
    site.write({ "xcaf/hooks.xcaf": head("hooks", "default", `dialect: claude\nevents: ${JSON.stringify(events)}`) });
    await succeed("apply");
    await succeed(`verify --target ${target}`);
    expect(existsSync(site.at("hooked"))).toBe(false);
    await succeed(`verify --target ${target} --run-hooks`);
    expect(existsSync(site.at("hooked"))).toBe(true);
  }),
);
