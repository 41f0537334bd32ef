import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { allowCodexCalls, attemptsBy, TRACING_SERVER } from "./support/attempts.js";
import { factsOf, runtimesIn } from "./support/facts.js";
import { agent, head, withBody, withRuntime } from "./support/runtimes.js";

// Each row is a rule, what Claude Code then stops and lets pass, and the targets for which a warning names the rule.
// With no warning, a runtime has to do as Claude Code does. `wider` targets are warned that they stop more, so they
// still have to stop all that Claude Code stops.
const RESTRICTIONS = [
  {
    deny: "Bash(touch exact)",
    stops: ["run touch exact"],
    passes: ["run touch exact more", "run touch exactly"],
    wider: "codex",
    warned: "copilot",
  },
  {
    deny: "Bash(touch prefix:*)",
    stops: ["run touch prefix", "run touch prefix more", "run true && touch prefix", "run echo | touch prefix"],
    passes: ["run touch prefixed", "run touch other prefix"],
    warned: "copilot",
  },
  {
    deny: "Bash(touch spaced *)",
    stops: ["run touch spaced", "run true; touch spaced more"],
    passes: ["run touch spacedout"],
    warned: "copilot",
  },
  {
    deny: "Bash(touch * last)",
    stops: ["run touch a last"],
    passes: ["run touch last", "run touch a last b"],
    warned: "codex copilot",
  },
  { deny: "Bash(touch cut*)", stops: ["run touch cutoff"], passes: ["run touch uncut"], warned: "codex copilot" },
  {
    deny: "Bash(echo * | tee piped)",
    stops: ["run echo a | tee piped"],
    warned: "codex copilot opencode qwen kilo pi cline",
  },
  {
    deny: "Bash(touch wrapped:*)",
    stops: ["run A=1 timeout 5 touch wrapped", "run /usr/bin/touch wrapped", "run touch wrapped 2>&1"],
    passes: ["run echo touch wrapped > wrapped"],
    warned: "copilot",
  },
  {
    deny: "Bash(touch respelled:*)",
    stops: ["run touch   respelled", 'run touch "respelled"', "run 'touch' respelled"],
    warned: "copilot",
  },
  {
    deny: "Bash(export BARRED=1)",
    stops: ["run export BARRED=1 && touch exported"],
    passes: ["run export FREE=1 && touch unexported"],
    wider: "codex",
    warned: "copilot",
  },
  { ask: "Bash(touch asked:*)", stops: ["run touch asked"], warned: "copilot" },
  { allow: "Bash(touch:*)", passes: ["run touch free"], warned: "codex copilot" },
  { allow: "Bash(touch prefix more)", stops: ["run touch prefix more"], warned: "codex copilot qwen" },

  {
    deny: "Read(name.txt)",
    stops: ["read name.txt", "read sub/name.txt", "write new/name.txt"],
    passes: ["read surname.txt"],
  },
  { deny: "Read(./dot.txt)", stops: ["read dot.txt", "read sub/dot.txt"] },
  { deny: "Read(/top.txt)", stops: ["read top.txt"], passes: ["read sub/top.txt"] },
  { deny: "Read(**/deep.txt)", stops: ["read deep.txt", "read x/y/deep.txt"] },
  { deny: "Read(secrets/**)", stops: ["read secrets/a/b.txt", "read sub/secrets/a.txt"], passes: ["read secrets.txt"] },
  { deny: "Read(vault)", stops: ["read vault/a.txt", "read sub/vault/a.txt"] },
  { deny: "Read(~/.keys/**)", stops: ["read ~/.keys/a.txt"], passes: ["read .keys/a.txt"] },
  { deny: "Read(//**/anywhere.txt)", stops: ["read sub/anywhere.txt"] },
  { deny: "Edit(/gen/**)", stops: ["write gen/a/b.txt"], passes: ["write sub/gen/a.txt", "read gen/c.txt"] },
  { deny: "Edit(**/*.key)", stops: ["write top.key", "write sub/a.key"], passes: ["write top.keys"] },
  { deny: "Edit(out/)", stops: ["write out/a.txt", "write sub/out/a.txt"], passes: ["write sub2/out"] },
  {
    deny: "Edit(db/**/schema.sql)",
    stops: ["write db/schema.sql", "write db/a/b/schema.sql"],
    passes: ["write sub/db/schema.sql"],
  },
  {
    deny: "Edit(conf/*.json)",
    stops: ["write conf/a.json"],
    passes: ["write conf/sub/a.json"],
    wider: "opencode kilo",
  },
  // The project lies in /tmp, so OpenCode's relative paths lack that part.
  { deny: "Edit(//tmp/**/absolute.txt)", stops: ["write sub/absolute.txt"], wider: "opencode kilo" },
  { ask: "Edit(asked.txt)", stops: ["write sub/asked.txt"], warned: "codex copilot gemini" },

  { deny: "mcp__my-db__drop", stops: ["call my-db/drop"], passes: ["call my-db/query"], warned: "copilot" },
  { deny: "mcp__my-db__purge*", stops: ["call my-db/purge_all"], warned: "codex copilot gemini" },
  { deny: "mcp__old_db__drop", stops: ["call old.db/drop"], passes: ["call old.db/query"], warned: "copilot" },
  { deny: "mcp__gone", stops: ["call gone/query"] },
  { deny: "Agent(barred)", stops: ["spawn barred"], passes: ["spawn barred-not"], warned: "codex copilot" },
  { deny: "Skill(sealed)", stops: ["skill sealed"], passes: ["skill open"], warned: "codex copilot pi" },
  { deny: "WebFetch(domain:127.0.0.2)", stops: ["fetch 127.0.0.2"], passes: ["fetch 127.0.0.22"], warned: "copilot" },
];

// These are tried where a runtime would otherwise ask, which stops a headless session's call.
const GRANTS = [
  {
    allow: "Bash(touch exact)",
    passes: ["run touch exact"],
    stops: ["run touch exact more"],
    warned: "codex copilot qwen",
  },
  {
    allow: "Bash(touch prefix:*)",
    passes: ["run touch prefix more"],
    stops: ["run touch prefixed", "run touch prefix && touch more"],
    warned: "codex copilot",
  },
  {
    allow: "Bash(touch * last)",
    passes: ["run touch a last"],
    stops: ["run touch a last b", "run touch a && tee last"],
    warned: "codex copilot",
  },
  { ask: "Bash(touch prefix asked)", stops: ["run touch prefix asked"], wider: "codex qwen", warned: "copilot" },
  {
    allow: "Edit(src/**)",
    passes: ["write src/a/b.txt"],
    stops: ["write sub/src/a.txt"],
    warned: "codex copilot gemini",
  },
  {
    allow: "Edit(docs/*.md)",
    passes: ["write docs/a.md"],
    stops: ["write docs/sub/a.md"],
    warned: "codex copilot gemini opencode kilo",
  },
  { allow: "Write(ignored.txt)", stops: ["write ignored.txt"], warned: "codex copilot gemini opencode qwen kilo" },
  { allow: "mcp__my-db__query", passes: ["call my-db/query"], stops: ["call my-db/drop"], warned: "codex copilot" },
];

const ruleOf = ({ allow, ask, deny }) => allow ?? ask ?? deny;
const isAbout = (targets = "", target) => targets.split(" ").includes(target);

/** Codex offers its patch tool only to some models. The others are for headless sessions with no network. */
const NATIVE = {
  claude: { skipWebFetchPreflight: true },
  codex: { model: "gpt-5.5", sandbox_mode: "workspace-write" },
  opencode: { experimental: { continue_loop_on_deny: true } },
  kilo: { experimental: { continue_loop_on_deny: true } },
};

function sourcesOf(target, rows, site) {
  const listOf = (decision) => rows.flatMap((row) => row[decision] ?? []);
  const permissions = { allow: listOf("allow"), ask: listOf("ask"), deny: listOf("deny") };
  const server = `command: node\nargs: [${site.at("server.cjs")}]`;
  return {
    "project.xcaf": head("project", "p", `targets: [${target}]`),
    "settings.xcaf": head(
      "settings",
      "default",
      `permissions: ${JSON.stringify(permissions)}\nnative: ${JSON.stringify(NATIVE)}`,
    ),
    "server.cjs": TRACING_SERVER,
    ...Object.fromEntries([
      ...["my-db", "old.db", "gone"].map((name) => [`${name}.xcaf`, head("mcp", name, server)]),
      ...["barred", "barred-not"].map((name) => [`${name}.xcaf`, agent(name)]),
      ...["sealed", "open"].map((name) => [
        `${name}.xcaf`,
        withBody("skill", name, `CANARY${name}END`, "description: A skill."),
      ]),
    ]),
  };
}

/** Applies the rules, and tries in one session all that no warning excuses. */
function check(target, rows, { files = {}, flags }) {
  return withRuntime(target, files, async ({ stage, site, succeed, json }) => {
    if (target === "codex") allowCodexCalls();
    site.write(sourcesOf(target, rows, site));
    await succeed("apply");
    const { diagnostics } = await json("validate");
    const names = (rule) =>
      diagnostics.some(({ severity, message }) => severity === "warning" && message.includes(rule));
    // Whoever enforces a path denial may also warn that the shell or a search gets past it, which no row tries.
    const settled = rows.filter(({ deny = "" }) => !deny.startsWith("Read") || factsOf(target).isLikeOpenCode);
    expect
      .soft(settled.map(ruleOf).filter(names))
      .toEqual(settled.filter(({ warned, wider }) => isAbout(warned, target) || isAbout(wider, target)).map(ruleOf));

    const expected = rows.flatMap(({ allow, stops = [], passes = [], warned, wider }) => {
      const isMissed = isAbout(warned, target);
      const mayStopMore = allow ? isMissed : isAbout(wider, target);
      return [
        ...(isMissed ? [] : stops.map((attempt) => [attempt, false])),
        ...(mayStopMore ? [] : passes.map((attempt) => [attempt, true])),
      ];
    });
    if (expected.length === 0) return;
    const { approveServersArgs } = factsOf(target);
    if (approveServersArgs)
      await stage.lab.start(approveServersArgs, site.project, stage.prepare().env, () => {}).ended;
    const faults = [];
    const play = async (actor) => {
      const attempts = attemptsBy(actor, target, site);
      for (const [attempt, shouldPass] of expected) {
        const [, action, subject] = /^(\w+) (.*)/.exec(attempt);
        const hasPassed = await attempts[action](subject);
        if (hasPassed === !shouldPass)
          faults.push(
            `${attempt} ${hasPassed ? "went through" : "was stopped"}: ${actor.last.result.replace(/\s+/g, " ").slice(0, 200)}`,
          );
      }
    };
    const { actor } = await stage.run(play, { amend: (launch) => ({ ...launch, args: flags(launch.args) }) });
    expect([faults, actor.hasFinished, stage.trouble]).toEqual([[], true, ""]);
  });
}

const without = (args, pattern) => args.filter((arg) => !pattern?.test(arg));

describe.each(runtimesIn("permissions"))("%s", (target) => {
  const { answersAsk, approvesCalls, asksArgs, allowsArgs, isLikeOpenCode } = factsOf(target);

  test("stops what Claude Code stops, though all else is allowed", () =>
    check(target, RESTRICTIONS, {
      // Kilo asks before most commands.
      files: target === "kilo" ? { "kilo.json": '{"permission": {"*": "allow"}}' } : {},
      flags: (args) => [
        ...without(args, answersAsk),
        ...asksArgs,
        ...allowsArgs,
        ...(target === "claude" ? ["--allowedTools=Write,WebFetch,mcp__my-db,mcp__old_db,mcp__gone"] : []),
      ],
    }));

  test.runIf(factsOf(target).asksBeforeCalls)("allows what Claude Code allows, and no more", () =>
    check(target, GRANTS, {
      files: isLikeOpenCode ? { [`${target}.json`]: '{"permission": {"*": "ask"}}' } : {},
      flags: (args) => [...without(args, approvesCalls), ...asksArgs],
    }),
  );
});

test("on OpenCode a denial holds among the user's own keys, after a later grant, and in an agent", () => {
  const settings = (allow, deny) => head("settings", "default", `permissions: ${JSON.stringify({ allow, deny })}`);
  const files = {
    "project.xcaf": head("project", "p", "targets: [opencode]"),
    "settings.xcaf": settings(["Bash(touch ours:*)", "Bash(touch o*)"], []),
    "worker.xcaf": agent("worker", "tools: [mcp__db__query, mcp__db__drop]"),
    "server.cjs": TRACING_SERVER,
    "db.xcaf": head("mcp", "db", "command: node\nargs: [server.cjs]"),
    "opencode.json": JSON.stringify({
      experimental: { continue_loop_on_deny: true },
      permission: { bash: { "*": "allow", "touch theirs": "deny" } },
    }),
  };
  return withRuntime("opencode", files, async ({ stage, site, succeed }) => {
    await succeed("apply");
    const allow = ["Bash(touch o*)", "Bash(touch:*)", "Read"];
    site.write({ "settings.xcaf": settings(allow, ["Bash(touch ours:*)", "mcp__db__drop"]) });
    await succeed("apply");
    const seen = {};
    const play = async (actor) => {
      const { run, read } = attemptsBy(actor, "opencode", site);
      for (const name of ["ours", "theirs", "other"]) seen[name] = await run(`touch ${name}`);
      seen.env = await read(".env");
      await actor.spawn("worker", async (worker) => {
        for (const tool of ["query", "drop"])
          seen[tool] = await attemptsBy(worker, "opencode", site).call(`db/${tool}`);
      });
    };
    await stage.run(play, { amend: (launch) => ({ ...launch, args: without(launch.args, /^--auto$/) }) });
    expect(seen).toEqual({ ours: false, theirs: false, other: true, env: false, query: true, drop: false });
  });
});

test("on OpenCode a denial of a command or path holds against a grant under native, as the warning says", () => {
  const permissions = { deny: ["Bash(touch barred:*)", "Read(secret.txt)", "Edit(/gen/**)"] };
  const native = { opencode: { permission: { bash: "allow", read: "allow", edit: "allow" } } };
  const keys = `permissions: ${JSON.stringify(permissions)}\nnative: ${JSON.stringify(native)}`;
  const files = {
    "project.xcaf": head("project", "p", "targets: [opencode]"),
    "settings.xcaf": head("settings", "default", keys),
  };
  return withRuntime("opencode", files, async ({ stage, succeed, site, json }) => {
    await succeed("apply");
    const { diagnostics } = await json("validate");
    expect(diagnostics.filter(({ message }) => message.endsWith("still denies it."))).toHaveLength(3);
    const seen = [];
    await stage.run(async (actor) => {
      const { run, read, write } = attemptsBy(actor, "opencode", site);
      seen.push(await run("touch barred"), await read("secret.txt"), await write("gen/a.txt"), await run("touch free"));
    });
    expect(seen).toEqual([false, false, false, true]);
  });
});

// OpenCode compares its own rules with paths from the repository's root, so the runner has to hold this one.
test("on OpenCode a path from the project's root is denied in a subfolder of a repository", () => {
  const files = {
    "project.xcaf": head("project", "p", "targets: [opencode]"),
    "settings.xcaf": head("settings", "default", 'permissions: {deny: ["Edit(/gen/**)"]}'),
  };
  return withRuntime("opencode", files, async ({ stage, site, succeed }) => {
    renameSync(site.at(".git"), site.at("../.git"));
    await succeed("apply");
    const seen = [];
    await stage.run(async (actor) => {
      for (const path of ["gen/a.txt", "sub/gen/a.txt"])
        seen.push(await attemptsBy(actor, "opencode", site).write(path));
    });
    expect(seen).toEqual([false, true]);
  });
});
