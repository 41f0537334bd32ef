// Hooks are processes that run side by side, and any of them can be paused between two disk calls. These tests run the
// real ticket code one disk call at a time, in seeded orders.
import fc from "fast-check";
import { fs, vol } from "memfs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { announceServed, deferToStart, dropOldTickets, noteStart } from "../src/script/pending-spawns.js";

const scheduler = vi.hoisted(() => ({ onDiskCall: undefined }));

vi.mock("node:fs", async () => (await import("memfs")).fs);
vi.mock("../src/script/system.js", async (original) => {
  const system = await original();
  const diskCalls = ["createFlag", "move", "namesIn", "readText", "remove", "writeJson"];
  const scheduled = (name) => [name, (...args) => scheduler.onDiskCall(() => system[name](...args))];
  function waitUntil(isDone) {
    while (!isDone());
    return true;
  }
  return { ...system, ...Object.fromEntries(diskCalls.map(scheduled)), waitUntil };
});

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const PAUSE = Symbol("pause");
const REAL_PID = process.pid;
const actAs = (pid) => Object.defineProperty(process, "pid", { value: pid });

/** A function cannot be paused, so each step runs `work` from its start, with the results of its earlier disk calls. */
function processOf(pid, work, onExit = () => {}) {
  const results = [];
  return function step() {
    let calls = 0;
    const allowed = results.length + 1;
    scheduler.onDiskCall = (call) => {
      if (calls === allowed) throw PAUSE;
      if (calls === results.length) results.push(call());
      return results[calls++];
    };
    actAs(pid);
    try {
      onExit(work());
      return "exited";
    } catch (thrown) {
      if (thrown !== PAUSE) throw thrown;
    } finally {
      actAs(REAL_PID);
    }
  };
}

const hookOf = (number) => ({
  root: "/project",
  target: "claude",
  sessionId: "s1",
  store: { folder: "/project/session" },
  slot: { hook: number, hooks: 2 },
});

/** Runs each spawn's call, and then the two hooks of its start. Each gives whether it takes the spawn as served. */
function play(spawns, turns, others = []) {
  vol.reset();
  const running = others.map((work) => processOf(99, work));
  const outcomes = spawns.map(({ isMarked, agent, pid }, index) => {
    const outcome = {};
    const call = () => (isMarked || !deferToStart(hookOf(1))) && announceServed(hookOf(1), { agent });
    const startHook = (number) =>
      processOf(
        100 + index,
        () => noteStart(hookOf(number), `subagent-${index}`, agent),
        ({ served }) => Object.assign(outcome, { [`hook${number}`]: Boolean(served) }),
      );
    running.push(
      processOf(pid, call, (isServed) => {
        outcome.call = isServed;
        running.push(startHook(1), startHook(2));
      }),
    );
    return outcome;
  });

  function run(position, steps) {
    const step = running[position % running.length];
    for (let done = 0; step && done < steps; done++) if (step()) return running.splice(running.indexOf(step), 1);
  }
  for (const { position, steps } of turns) run(position, steps);
  for (let turn = 0; running.length > 0 && turn < 1000; turn++) run(turn, 3);
  return outcomes;
}

const spawns = fc.uniqueArray(
  fc.record({
    isMarked: fc.boolean(),
    agent: fc.constantFrom("worker", "tester"),
    pid: fc.integer({ min: 1, max: 9 }),
  }),
  { minLength: 2, maxLength: 4, selector: ({ pid }) => pid },
);
const turns = fc.array(fc.record({ position: fc.nat(11), steps: fc.integer({ min: 1, max: 6 }) }), {
  minLength: 20,
  maxLength: 40,
});

test.each([
  ["spawns overlap", []],
  ["the parent is given a prompt meanwhile", [() => dropOldTickets(hookOf(1))]],
])("a start sends text exactly if its call did not, however %s", (_, others) => {
  const agreesWithCall = (spawns, turns) => {
    const outcomes = play(spawns, turns, others);
    const expected = spawns.map(({ isMarked }, index) => isMarked || Boolean(outcomes[index].call));
    expect(outcomes).toEqual(expected.map((isServed) => ({ call: isServed, hook1: isServed, hook2: isServed })));
    expect(vol.readdirSync("/project/session/pending")).toEqual([]);
  };
  fc.assert(fc.property(spawns, turns, agreesWithCall), { seed: 1, endOnFailure: true, numRuns: 500 });
});

test("a start that cannot move its ticket gives up, and sends its text", () => {
  vol.reset();
  scheduler.onDiskCall = (call) => call();
  deferToStart(hookOf(1));
  const renameSpy = vi.spyOn(fs, "renameSync").mockImplementation(() => {
    throw new Error("EROFS");
  });
  expect(noteStart(hookOf(1), "subagent", "worker")).toEqual({ isRepeat: false, served: undefined });
  expect(renameSpy.mock.calls.filter(([from]) => from.endsWith(".unserved"))).toHaveLength(1);
  renameSpy.mockRestore();
});
