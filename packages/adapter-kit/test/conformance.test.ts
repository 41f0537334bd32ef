import claude from "@xcaf/adapter-claude";
import { conformance } from "@xcaf/adapter-kit/testing";
import { expect, test } from "vitest";

async function failures(adapter) {
  const cases = [];
  conformance(
    (name, run) =>
      cases.push(
        (async () => run())().then(
          () => [],
          () => [name],
        ),
      ),
    adapter,
  );
  return (await Promise.all(cases)).flat();
}

const alsoWriting = (outputsOf) => ({
  ...claude,
  render(input) {
    const { outputs, ...rest } = claude.render(input);
    return {
      ...rest,
      outputs: [...outputs, ...outputsOf(input).map((file) => ({ surface: "other", from: [], ...file }))],
    };
  },
});
const declaring = (supports) => ({ ...claude, supports: { ...claude.supports, ...supports } });
const pasted = ({ name, description }) => ({ path: `${name}.md`, content: `---\nabout: ${description}\n---\n` });
const guessed = { version: 1, surfaces: { rule: { subagent: { sees: "new", evidence: "unknown" } } } };

test.each([
  ["claims a field that it ignores", declaring({ "agent.user-invocable": "native" }), "agent.user-invocable changes"],
  [
    "writes a field that it disclaims",
    declaring({ "agent.color": { level: "dropped", why: "" } }),
    "agent.color gives",
  ],
  ["is not pure", alsoWriting(() => [{ path: "x", content: `${Math.random()}` }]), "the same bytes twice"],
  ["writes outside", alsoWriting(() => [{ path: "../x", content: "" }]), "stay inside"],
  ["pastes text into a header", alsoWriting(({ agents }) => agents.map(pasted)), "hostile text"],
  [
    "reads nothing back",
    { ...claude, reader: async () => ({ default: { paths: ["**"], read: () => ({ drafts: [] }) } }) },
    "import undoes",
  ],
  ["guesses a cell", { ...claude, boundary: guessed }, "has its evidence"],
  ["misspells a surface", { ...claude, boundary: { version: 1, surfaces: { rules: {} } } }, "only words"],
  ["misspells a level", declaring({ "agent.color": { level: "emulate", why: "" } }), "only words"],
  ["misspells a role", { ...claude, relay: { ...claude.relay, events: { Stop: { role: "spwan" } } } }, "only words"],
])("the suite fails an adapter that %s", async (_, adapter, name) => {
  expect(await failures(adapter)).toContainEqual(expect.stringContaining(name));
});
