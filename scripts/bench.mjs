// Times whole processes, interleaved, and prints each median as a multiple of `node -e 0`. Usage: bench.mjs [rounds]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { writeProject } from "./bench-project.mjs";
import { cli, ensureBuilt } from "./build.mjs";
import { cleanEnvironment } from "./environment.mjs";

ensureBuilt();
const rounds = Number(process.argv[2] ?? 15);
const folder = mkdtempSync(join(tmpdir(), "xcaf-bench-"));
const env = { ...cleanEnvironment(join(folder, "home")), CLAUDE_CODE_SESSION_ID: "bench", CLAUDE_PID: "1" };

function time(cwd, args, input) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, stdout, stderr };
}

function project(name, resources) {
  writeProject(join(folder, name), resources);
  return join(folder, name);
}

function switching(resources) {
  const root = project(`switch-${resources}`, resources);
  let turn = 0;
  const run = (flags = []) =>
    time(root, [...flags, cli, "apply", "--target=claude", `--blueprint=${turn++ % 2 ? "odd" : "even"}`]);
  run();
  return Object.assign(run, { root });
}

function firstApply(resources) {
  const root = project(`first-${resources}`, resources);
  return (flags = []) => {
    for (const name of readdirSync(root))
      if (!["xcaf", "project.xcaf"].includes(name)) rmSync(join(root, name), { recursive: true });
    return time(root, [...flags, cli, "apply"]);
  };
}

/** Two calls through the runner's own command: one that only its denials check, and one that also runs a hook. */
function runner() {
  const root = join(folder, "guarded");
  const manifests = [
    "kind: project\nname: guarded\ntargets: [codex]",
    "kind: settings\nname: default\npermissions: {deny: ['Edit(/db/**)', 'Read(.env)']}",
    "kind: hooks\nname: default\ndialect: claude\nevents: {PreToolUse: [{matcher: Write, hooks: [{command: exit 2}]}]}",
  ];
  mkdirSync(root);
  writeFileSync(join(root, "project.xcaf"), manifests.map((text) => `${text}\nversion: "1.0"\n`).join("---\n"));
  time(root, [cli, "apply"]);
  const [{ hooks }] = JSON.parse(readFileSync(join(root, ".codex/hooks.json"), "utf8")).hooks.PreToolUse;
  const [, code] = hooks[0].command.split('"');
  const patching = (action) => () => {
    const command = `*** Begin Patch\n*** ${action} File: a.txt\n+a\n*** End Patch\n`;
    const payload = JSON.stringify({ cwd: root, tool_name: "apply_patch", tool_input: { command } });
    return time(root, ["-e", code, "PreToolUse"], payload);
  };
  if (!patching("Add")().stdout.includes("Blocked by")) throw new Error("The runner ran no hook.");
  return [
    ["the runner, with two denials", patching("Update")],
    ["the runner, and a hook's shell", patching("Add")],
  ];
}

try {
  const small = switching(60);
  // The subagent starts with no instructions, so the relay has to send them.
  const payload = JSON.stringify({ session_id: "bench", agent_type: "Explore" });
  const relay = () =>
    time(small.root, [join(small.root, ".claude/hooks/xcaf-relay.cjs"), "claude", "SubagentStart", "1/1"], payload);
  if (!relay().stdout.includes("plain data")) throw new Error("The relay sent nothing.");
  const call = JSON.stringify({
    session_id: "bench",
    tool_input: { subagent_type: "Explore", prompt: "[blueprint: odd]" },
  });
  const marked = () =>
    time(small.root, [join(small.root, ".claude/hooks/xcaf-relay.cjs"), "claude", "PreToolUse", "1/1"], call);
  if (!marked().stdout.includes("updatedInput")) throw new Error("The relay served no marker.");
  const using =
    ({ root }) =>
    () =>
      time(root, [cli, "use", "even"]);
  const large = switching(600);
  for (const { root } of [small, large]) {
    const start = JSON.stringify({ session_id: "bench", source: "startup" });
    time(root, [join(root, ".claude/hooks/xcaf-relay.cjs"), "claude", "SessionStart", "1/1"], start);
  }
  const works = [
    ["node -e 0", () => time(folder, ["-e", "0"])],
    ["the relay, per spawn", relay],
    ["the relay, with a marker", marked],
    ...runner(),
    ["use, 60 resources", using(small)],
    ["use, 600 resources", using(large)],
    ["switch, 60 resources, one target", small],
    ["switch, 600 resources", large],
    ["first apply, 600 resources, three targets", firstApply(600)],
    ["switch, 6,000 resources", switching(6000), 5],
    ["first apply, 6,000 resources, three targets", firstApply(6000), 5],
  ].map(([name, run, every = 1]) => ({ name, run, every, times: [] }));
  for (let round = 0; round < rounds; round++)
    for (const { run, every, times } of works) if (round % every === 0) times.push(run().ms);

  const median = ({ times }) => times.toSorted((a, b) => a - b)[times.length >> 1];
  const probe = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
  const peakOf = ({ run }) => /peak (\d+)/.exec(run(["--import", `data:text/javascript,${probe}`]).stderr)?.[1];
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, ${rounds} rounds`);
  if (env.NODE_EXTRA_CA_CERTS)
    console.log("NODE_EXTRA_CA_CERTS is set. It slows every start, and so lowers each ratio.");
  console.log();
  console.log("| Work | Median, ms | Times `node -e 0` | Peak memory, MB |\n|---|---|---|---|");
  for (const work of works) {
    const peak = peakOf(work);
    console.log(
      `| ${work.name} | ${median(work).toFixed(0)} | ${(median(work) / median(works[0])).toFixed(1)} | ${peak ? Math.round(peak / 1024) : ""} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
