import { describe, expect, test } from "vitest";
import { readEvent } from "../src/delivery/event.js";
import { step } from "../src/delivery/step.js";

const relay = { events: {}, firedHere: [], sessionField: "id", agentField: "agent" };
const text = (id, more) => ({ id, hash: id, text: id, files: ["MAIN.md"], always: true, locked: true, ...more });
const dataWith = (texts, more) => ({
  relay: { ...relay, ...more },
  texts,
  subagents: { scout: "nothing", fork: "parent", fixed: "passed-by" },
  otherSubagents: "session",
});
const [A, B] = [dataWith([text("a")]), dataWith([text("b")])];

const reply = { textAt: "text" };
const start = { role: "start", readsFiles: true, keepsHistory: false };
const prompt = { role: "prompt", reply };
const spawn = (agent) => ({ role: "spawn", agent, reply });

function frozen(value) {
  for (const each of Object.values(value ?? {})) if (typeof each === "object") frozen(each);
  return Object.freeze(value);
}

/** The last of several steps, from a session that the relay has not seen. Frozen input shows that none changes it. */
const after = (...steps) =>
  steps.reduce(({ session }, [event, data]) => step(frozen(session), frozen(event), frozen(data)), {
    session: { subagentRunning: false },
  });
const told = ({ reply }) => [reply.missing, reply.withdrawn.map(({ id }) => id)];

describe("after a switch from a to b", () => {
  test.each([
    ["worker", ["b"], ["a"]],
    ["scout", ["b"], []],
    ["fork", ["b"], ["a"]],
    ["fixed", [], []],
  ])("a %s is sent %j, and told to disregard %j", (agent, ...expected) => {
    expect(told(after([start, A], [spawn(agent), B]))).toEqual(expected);
  });

  test("the parent's update keeps its number until the next switch", () => {
    const first = [start, A];
    expect(after(first, [prompt, A]).reply).toBeUndefined();
    expect(after(first, [prompt, B], [prompt, B]).reply).toMatchObject({ serial: 1, missing: ["b"] });
    expect(after(first, [prompt, B], [prompt, A]).reply).toMatchObject({ serial: 2, missing: ["a"] });
  });

  test("a fork needs nothing once its parent is told, until the parent's history is dropped", () => {
    const parentTold = [
      [start, A],
      [prompt, B],
    ];
    expect(told(after(...parentTold, [spawn("fork"), B]))).toEqual([[], []]);
    expect(told(after(...parentTold, [{ role: "compact" }, B], [spawn("fork"), B]))).toEqual([["b"], ["a"]]);
  });

  test("a text that the runtime reloads for each subagent is left to it", () => {
    const [a, b] = ["a", "b"].map((id) => dataWith([text(id, { locked: false })]));
    expect(told(after([start, a], [spawn("worker"), b]))).toEqual([[], []]);
  });

  test("a subagent's tool call does not use up the parent's update", () => {
    const [a, b] = [A, B].map(({ texts }) => dataWith(texts, { endsSubagent: { field: "done" } }));
    const tool = (endsSubagent) => [{ role: "tool", endsSubagent, reply }, b];
    const running = [
      [start, a],
      [spawn("worker"), b],
    ];
    expect(after(...running, tool(false)).reply).toBeUndefined();
    expect(told(after(...running, tool(false), tool(true)))).toEqual([["b"], ["a"]]);
  });
});

test("with outdated data nothing is sent, and a session that starts then is forgotten", () => {
  const { session } = after([start, A]);
  expect(after([start, A], [spawn("worker"), undefined])).toEqual({ session });
  expect(after([start, A], [start, undefined])).toEqual({ session: undefined });
});

test("an event with a role from a newer adapter is ignored", () => {
  const events = { Known: { role: "prompt", reply }, Newer: { role: "finish", reply } };
  const read = (name) => readEvent({ ...relay, events }, name, { id: "s" }, {});
  expect([read("Known")?.role, read("Newer")]).toEqual(["prompt", undefined]);
});

test("each request is told how the blueprint differs from the locked files that the session loaded", () => {
  const request = { role: "request", reply };
  expect(told(after([start, A], [request, A]))).toEqual([[], []]);
  expect(told(after([start, A], [request, B], [request, B]))).toEqual([["b"], ["a"]]);
  expect(told(after([start, A], [request, B], [start, B], [request, B]))).toEqual([[], []]);
});
