import { expect, test } from "vitest";
import { agent, build, codes, documents, head, withBody } from "./helpers.js";

const policy = (keys, severity = "error") => ({ "policy.xcaf": head("policy", "p", `severity: ${severity}\n${keys}`) });
const sources = {
  "a.xcaf": agent("dev", "tools: [Read, Bash]\nmodel: fast"),
  "c.xcaf": withBody("context", "c", "The key is SK-123."),
};
const violations = (files, options) =>
  build({ ...sources, ...files }, options).diagnostics.filter(({ code }) => code === "POLICY_VIOLATED");

test.each([
  ["require: [{field: color, is-present: true}]", 1],
  ["require: [{field: model, is-present: false}]", 1],
  ["require: [{field: description, min-length: 50}, {field: tools, max-count: 1}]", 2],
  ["require: [{field: model, one-of: [fast]}, {field: instructions, min-length: 5}]", 0],
  ["require: [{field: model, one-of: [flagship]}]", 1],
  [
    "match: {has-tool: Bash, name-matches: 'd?v*', has-field: model, target-includes: alpha}\nrequire: [{field: color, is-present: true}]",
    1,
  ],
  ["match: {has-tool: Write}\nrequire: [{field: color, is-present: true}]", 0],
  ["match: {name-matches: 'd.v'}\nrequire: [{field: color, is-present: true}]", 0],
  ["deny: [{content-contains: you ARE}]", 1],
])("on agents, %j finds %i", (keys, count) => expect(violations(policy(`target: agent\n${keys}`))).toHaveLength(count));

const secret = "target: output\ndeny: [{content-matches: 'SK-\\d+'}]";

test("an output policy sees root files, and does not repeat what it found", () => {
  expect(violations(policy(secret))).toMatchObject([
    { severity: "error", file: "c.xcaf", message: 'Policy "p": ALPHA.md matches /SK-\\d+/.' },
  ]);
});

test("it sees text that only the relay would send, and the keys of shared files", () => {
  expect(violations(policy(secret), { switching: "isolated" })).toHaveLength(1);
  expect(violations({ ...policy(secret), "m.xcaf": head("mcp", "m", "command: SK-9") })).toHaveLength(2);
});

test("severity decides whether it blocks", () => {
  expect(violations(policy(secret, "warning"))).toMatchObject([{ severity: "warning" }]);
  expect(violations(policy(secret, "off"))).toEqual([]);
});

test("a blueprint has all policies unless it lists some, and only its own resources are judged", () => {
  const blueprints = documents(
    head("blueprint", "all", "contexts: [c]"),
    head("blueprint", "none", "contexts: [c]\npolicies: []"),
    head("blueprint", "bare"),
  );
  const counts = ["all", "none", "bare"].map(
    (blueprint) => violations({ ...policy(secret), "b.xcaf": blueprints }, { blueprint }).length,
  );
  expect(counts).toEqual([1, 0, 0]);
});

test("patterns are RE2: no look-ahead, and no backtracking to hang on", () => {
  expect(codes(build(policy("target: output\ndeny: [{content-matches: 'a(?=b)'}]")).errors)).toEqual(["VALUE_INVALID"]);
  const files = {
    ...policy("target: output\ndeny: [{content-matches: '(a+)+b'}]"),
    "c.xcaf": withBody("context", "c", "a".repeat(5000)),
  };
  expect(violations(files)).toEqual([]);
});
