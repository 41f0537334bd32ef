import fc from "fast-check";
import { expect, test } from "vitest";
import { agent, build, codes, documents, head, inputOf, names, withBody } from "./helpers.js";

const resources = {
  "agents.xcaf": documents(
    head("agent", "plain", "description: d"),
    head("agent", "needy", "description: d\nskills: [s]\nrules: [r1]\nmcp: [m]"),
  ),
  "others.xcaf": documents(
    head("skill", "s"),
    head("mcp", "m", "command: x"),
    head("command", "go"),
    ...["default", "strict"].flatMap((name) => [head("settings", name), head("hooks", name)]),
  ),
  "r1.xcaf": withBody("rule", "r1", "R1"),
  "r2.xcaf": withBody("rule", "r2", "R2", 'paths: ["src/**"]'),
  "c.xcaf": withBody("context", "c", "C", "default: true"),
  "xcaf/agents/needy/memory/note.md": "Note",
};

const blueprints = (all) => ({
  "blueprints.xcaf": documents(...Object.entries(all).map(([name, keys]) => head("blueprint", name, keys))),
});
const chosen = (child, parent = "") =>
  inputOf({ ...resources, ...blueprints({ parent, child: `extends: parent\n${child}` }) }, { blueprint: "child" });

test("a base and a stage in one file", () => {
  const files = {
    "blueprints.xcaf": `# registered once, before the session
kind: blueprint
version: "1.0"
name: feature-base
agents: [backend-worker, frontend-worker, reviewer]
settings: default

---
kind: blueprint
version: "1.0"
name: execute-backend
extends: feature-base
contexts: [backend-context]
rules: [backend-rules]
`,
    ...Object.fromEntries(
      ["backend-worker", "frontend-worker", "reviewer"].map((name) => [`${name}.xcaf`, agent(name)]),
    ),
    "s.xcaf": head("settings", "default"),
    "c.xcaf": withBody("context", "backend-context", "Context", "default: true"),
    "r.xcaf": withBody("rule", "backend-rules", "Rule"),
  };
  const agents = [".alpha/agents/backend-worker.md", ".alpha/agents/frontend-worker.md", ".alpha/agents/reviewer.md"];
  expect(Object.keys(build(files, { blueprint: "feature-base" }).text)).toEqual(agents);
  expect(Object.keys(build(files, { blueprint: "execute-backend" }).text)).toEqual([
    ...agents,
    ".alpha/rules/backend-rules.md",
    "ALPHA.md",
  ]);
});

test.each([
  ["", ["r1"]],
  ["rules:", ["r1"]],
  ["rules: [r2, r1]", ["r1", "r2"]],
  ["rules: []", []],
  ['rules: "*"', ["r1", "r2"]],
])("a child with %j has the rules %j", (keys, rules) =>
  expect(names(chosen(keys, "rules: [r1]").rules)).toEqual(rules),
);

test("settings and hooks come from the nearest blueprint that names them", () => {
  expect(chosen("hooks: default", "settings: strict\nhooks: strict")).toMatchObject({
    settings: { name: "strict" },
    hooks: { name: "default" },
  });
});

test("an agent brings its skills, rules, servers and memory, even past a cleared list", () => {
  const { skills, rules, mcp, memory, commands, contexts } = chosen("agents: [needy]\nrules: []");
  expect([skills, rules, mcp, memory, commands, contexts].map(names)).toEqual([
    ["s"],
    ["r1"],
    ["m"],
    ["needy/note"],
    [],
    [],
  ]);
  expect(chosen("agents: [plain]").memory).toEqual([]);
});

test("`default-blueprint` is what a plain build selects", () => {
  const files = {
    ...resources,
    ...blueprints({ b: "commands: [go]" }),
    "project.xcaf": head("project", "p", "default-blueprint: b"),
  };
  expect(inputOf(files)).toMatchObject({ agents: [], commands: [{ name: "go" }] });
});

test("an agent with `blueprint` carries that text itself, whatever is applied", () => {
  const files = {
    ...resources,
    "w.xcaf": agent("w", "blueprint: own"),
    ...blueprints({ own: "contexts: [c]\nrules: [r2]", base: "agents: [w]" }),
  };
  expect(build(files, { blueprint: "base" }).text).toEqual({
    ".alpha/agents/w.md":
      "You are w.\n\nC\n\nOnly for files that match `src/**`:\n\nR2\n\n(End of the part for `src/**`.)\n",
  });
});

const chain = (length) =>
  Object.fromEntries(Array.from({ length }, (_, i) => [`b${i}`, i ? `extends: b${i - 1}` : ""]));

test.each([
  [{ a: "extends: nope" }, ["RESOURCE_UNKNOWN"]],
  [{ a: "settings: nope" }, ["RESOURCE_UNKNOWN"]],
  [{ a: "extends: a" }, ["CIRCULAR"]],
  [chain(10), []],
  [chain(11), ["LIMIT_EXCEEDED"]],
])("every blueprint is checked, chosen or not: %j", (all, expected) => {
  expect(codes(build({ ...resources, ...blueprints(all) }).errors)).toEqual(expected);
});

test("a mistyped blueprint gets a suggestion", () => {
  expect(build(blueprints({ review: "" }), { blueprint: "reveiw" }).errors).toMatchObject([
    { remedy: 'Did you mean "review"?' },
  ]);
});

test("a chain selects what lies after its last cleared list, in whatever order the files come", () => {
  const pool = ["a", "b", "c", "d"];
  const rules = Object.fromEntries(pool.map((name) => [`${name}.xcaf`, withBody("rule", name, name)]));
  const lists = fc.array(fc.option(fc.shuffledSubarray(pool), { nil: undefined }), { minLength: 1, maxLength: 10 });
  fc.assert(
    fc.property(lists, (all) => {
      const links = all.map((list, i) => [
        `b${i}.xcaf`,
        head("blueprint", `b${i}`, `${i ? `extends: b${i - 1}\n` : ""}${list ? `rules: [${list}]` : ""}`),
      ]);
      const files = [...Object.entries(rules), ...links];
      const options = { blueprint: `b${all.length - 1}` };
      const inherited = all.slice(all.findLastIndex((list) => list?.length === 0) + 1).flat();
      const { text } = build(Object.fromEntries(files), options);
      expect(Object.values(text)).toEqual(pool.filter((name) => inherited.includes(name)).map((name) => `${name}\n`));
      expect(Object.entries(build(Object.fromEntries(files.toReversed()), options).text)).toEqual(Object.entries(text));
    }),
    { seed: 2, numRuns: 100 },
  );
});
