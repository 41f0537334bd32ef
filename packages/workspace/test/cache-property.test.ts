// Two checkouts go through the same edits and commands, one with the cache and one without, and must never differ.
import { createHash } from "node:crypto";
import claude from "@xcaf/adapter-claude";
import cursor from "@xcaf/adapter-cursor";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { diskWithCoarseClock } from "./coarse-clock.js";
import { agent, head, projectOn, stages, withBody } from "./helpers.js";

const RUNS = Number(process.env.XCAF_CACHE_RUNS ?? 16);
const CACHE = ".xcaffold/cache";
const SESSION = `.xcaffold/relay/sessions/claude-${createHash("sha256").update("s").digest("hex").slice(0, 32)}`;

const sources = (word) => ({
  ...stages(),
  "project.xcaf": head("project", "p", "targets: [claude, cursor]\ndefault-blueprint: base\nallowed-env-vars: [WORD]"),
  "xcaf/project.vars": "word = even",
  "xcaf/agents/worker.xcaf": agent("worker", "tools: [Read]", `Work, ${word}.`),
  "xcaf/context/a.xcaf": withBody("context", "a", "Context even ${var.word} ${env.WORD}\n\n@docs/notes.md"),
  "xcaf/rules/b.xcaf": withBody("rule", "b", "Rule even", "paths: src/**"),
  "docs/notes.md": "Notes even\n",
  "src/main.js": "",
});

const COMMANDS = {
  "apply a": (project, more) => project.apply({ ...more, blueprint: "a", showsWarnings: true }),
  "use b": (project, more) => project.use({ ...more, blueprint: "b" }),
  status: (project, more) => project.status(more),
  "apply b": (project, more) => project.apply({ ...more, blueprint: "b", targets: ["claude"], showsWarnings: true }),
  "use --reset": (project, more) => project.use({ ...more, reset: true }),
  apply: (project, more) => project.apply(more),
};

function checkout(disk, options) {
  const { fs, ...clock } = diskWithCoarseClock(disk);
  const project = projectOn(fs, "/repos/project", sources("even"));
  const side = { ...project, ...clock, env: { HOME: "/repos/home", WORD: "even" }, compiles: 0 };
  const builtIns = [claude, cursor].map((adapter) => ({
    id: adapter.id,
    async load() {
      side.compiles++;
      return { default: adapter };
    },
  }));
  side.run = (command) => COMMANDS[command](project, { ...options, builtIns, env: { ...side.env } });
  return side;
}

/** Keeps the size and the inode. Done twice, it restores the file. */
function flip(side, path) {
  const swapped = (word) => ({ even: "EVEN", EVEN: "even", node: "NODE", NODE: "node" })[word];
  if (side.has(path)) side.write({ [path]: side.read(path).replace(/even|node/i, swapped) });
}

function flipUnderOldTime(side, path) {
  flip(side, path);
  side.restoreModified(side.at(path));
}

const toggle = (path, content) => (side) => (side.has(path) ? side.remove(path) : side.write({ [path]: content }));
const ifThere = (path, change) => (side) => side.has(path) && change(side, path);
const cacheFiles = (side) => (side.has(CACHE) ? side.fs.readdirSync(side.at(CACHE)) : []).map((n) => `${CACHE}/${n}`);
const inCache = (change) => (side) => {
  const all = cacheFiles(side).map((path) => side.fs.readFileSync(side.at(path)));
  for (const [index, path] of cacheFiles(side).entries()) side.write({ [path]: change(all[index], all.at(index - 1)) });
};

const FLIPPED = [
  "xcaf/agents/worker.xcaf",
  "xcaf/context/a.xcaf",
  "xcaf/rules/b.xcaf",
  "xcaf/project.vars",
  "docs/notes.md",
  ".claude/agents/worker.md",
  ".claude/rules/b.md",
  ".claude/settings.json",
  "AGENTS.md",
];
const REMOVED = [".claude/agents/worker.md", "xcaf.sum", ".xcaffold/relay/claude.json", ".xcaffold/renderings"];

const EDITS = {
  ...Object.fromEntries(FLIPPED.map((path) => [`edit ${path}`, (side) => flip(side, path)])),
  "edit a source and restore its time": ifThere("xcaf/rules/b.xcaf", flipUnderOldTime),
  "edit an output and restore its time": ifThere(".claude/agents/worker.md", flipUnderOldTime),
  ...Object.fromEntries(REMOVED.map((path) => [`remove ${path}`, ifThere(path, (side) => side.remove(path))])),
  "a new source": toggle("xcaf/skills/a/skill.claude.xcaf", withBody("skill", "a", "Overridden")),
  "a source outside xcaf/": toggle("src/more.xcaf", head("blueprint", "more", "extends: a")),
  "a personal source": toggle("xcaf.local/agents/worker.xcaf", agent("worker", "", "Mine")),
  "a file in an output's way": toggle(".claude/skills/b/SKILL.md", "Mine\n"),
  "a file of no concern": toggle("src/other.js", ""),
  "another mode": ifThere(".claude/settings.json", ({ fs, at }, path) => fs.chmodSync(at(path), 0o600)),
  "forgotten warnings": ifThere(".xcaffold/seen-warnings.json", (side, path) => side.remove(path)),
  "a variable": ({ env }) => Object.assign(env, { WORD: env.WORD === "even" ? "EVEN" : "even" }),
  "a session's shell": ({ env }) =>
    Object.assign(env, { CLAUDE_CODE_SESSION_ID: env.CLAUDE_CODE_SESSION_ID ? "" : "s" }),
  "a session's record": toggle(
    `${SESSION}/session.json`,
    JSON.stringify({ version: 1, target: "claude", id: "s", startedAt: "2027", seenAt: "2027", hooks: 1 }),
  ),
  "a cache with other text": inCache((bytes) =>
    Buffer.from(bytes.toString("latin1").replaceAll("Rule", "Lure"), "latin1"),
  ),
  "a cache cut short": inCache((bytes) => bytes.subarray(0, bytes.length >> 1)),
  "a cache of noise": inCache(() => "\0\xff"),
  "a cache in other slots": inCache((_, neighbour) => neighbour),
};

/** Comparing bytes one by one would take most of the time. */
const withBytesAsText = ({ changes, ...rest }) => ({
  ...rest,
  changes: changes?.map((change) => ({ ...change, before: `${change.before}`, after: `${change.after}` })),
});

async function runOnBoth(sides, command) {
  vi.advanceTimersByTime(1000);
  const compiles = sides[0].compiles;
  const [cached, cold] = [await sides[0].run(command), await sides[1].run(command)];
  const [ofCached, ofCold] = sides.map((side) =>
    Object.entries(side.tree())
      .filter(([path]) => !path.startsWith(CACHE))
      .map(([path, text]) => [path, text, side.fs.statSync(side.at(path)).mode])
      .sort(),
  );
  expect({ command, result: withBytesAsText(cached) }).toEqual({ command, result: withBytesAsText(cold) });
  expect(ofCached).toEqual(ofCold);
  return cached.ok && sides[0].compiles === compiles;
}

// Each round runs a few commands in turn, as people do, so that most of them have been cached by the second.
const rounds = fc.record({
  hasFolderTimes: fc.boolean(),
  commands: fc.array(fc.constantFrom(...Object.keys(COMMANDS)), { minLength: 1, maxLength: 3 }),
  steps: fc.array(
    fc.record({ edit: fc.constantFrom(...Object.keys(EDITS)), ticks: fc.tuple(fc.boolean(), fc.boolean()) }),
    { minLength: 3, maxLength: 3 },
  ),
});

async function play({ hasFolderTimes, commands, steps }) {
  const sides = [checkout({ hasFolderTimes }, { cacheVersion: "1" }), checkout({ hasFolderTimes }, {})];
  let fromCache = 0;
  async function round(ticks) {
    if (ticks) for (const side of sides) side.tick();
    for (const command of commands) fromCache += Number(await runOnBoth(sides, command));
  }
  // Only a file that is older than xcaf's last write is ever left unread.
  for (const blueprint of ["b", "a"]) {
    for (const side of sides) side.tick();
    await runOnBoth(sides, `apply ${blueprint}`);
  }
  await round(true);
  await round(true);
  // Most edits undo themselves when they are made again, perhaps in the tick in which the cache saw the first.
  for (const { edit, ticks } of steps) {
    for (const hasTick of ticks) {
      for (const side of sides) EDITS[edit](side);
      await round(hasTick);
    }
  }
  return fromCache;
}

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-01") }));
afterEach(() => void vi.useRealTimers());

test.each(Object.keys(EDITS))("a cached run is the same as a cold one after: %s", async (edit) => {
  const steps = [{ edit, ticks: [false, false] }];
  // `use` writes in the tick of the edit and changes no output, so nothing but the edit tells one run from the next.
  for (const commands of [
    ["use --reset", "status"],
    ["apply b", "apply a"],
  ])
    expect(await play({ hasFolderTimes: true, commands, steps })).toBeGreaterThan(0);
});

test("a new source is seen on a disk that keeps no times for folders", async () => {
  const steps = [{ edit: "a new source", ticks: [true] }];
  expect(await play({ hasFolderTimes: false, commands: ["status"], steps })).toBeGreaterThan(0);
});

test(
  "a cached run gives the bytes and the diagnostics of a cold one, through any edits",
  async () => {
    let fromCache = 0;
    const property = fc.asyncProperty(rounds, async (played) => {
      fromCache += await play(played);
    });
    await fc.assert(property, { seed: 16, numRuns: RUNS });
    expect(fromCache).toBeGreaterThan(2 * RUNS);
  },
  RUNS * 10_000,
);
