import { compile } from "@xcaf/core";
import { expect, test } from "vitest";
import { alpha, documents, head, load, withBody } from "./helpers.js";

const RULES = [
  "backend",
  "backend/api",
  "backend/db/sql",
  "backend/legacy",
  "backend/legacy/old",
  "style",
  "x[1]",
  "!odd",
];

function build(own, parent) {
  const blueprints = documents(
    head("blueprint", "parent", parent),
    head("blueprint", "b", parent ? `extends: parent\n${own}` : own),
  );
  const rules = RULES.map((name, index) => [`${index}.xcaf`, withBody("rule", JSON.stringify(name), "Text.")]);
  const { files, diagnostics } = compile(load({ ...Object.fromEntries(rules), "b.xcaf": blueprints }), {
    adapters: [alpha],
    blueprint: "b",
  });
  const names = files.flatMap(({ path }) => /rules\/(.+)\.md/.exec(path)?.[1] ?? []);
  return { names: RULES.filter((name) => names.includes(name)), diagnostics };
}

test.each([
  ['[backend/*, "!backend/legacy"]', undefined, ["backend/api", "backend/db/sql"]],
  ["[backend]", undefined, ["backend"]],
  ['["*", "!backend", backend/api, "!x*", "!!odd"]', undefined, ["backend/api", "style"]],
  ['["**/sql", "{style,nothing}"]', undefined, ["backend/db/sql", "style"]],
  ['["!backend/"]', undefined, ["style", "x[1]", "!odd"]],
  ['["x[1]", "!odd"]', undefined, ["x[1]", "!odd"]],
  ['["!style"]', "rules: [style, backend]", ["backend"]],
  ["[backend/legacy]", 'rules: [backend/legacy, "!backend"]', ["backend/legacy"]],
])("%s, after %s, selects %j", (list, parent, names) => {
  expect(build(`rules: ${list}`, parent)).toEqual({ names, diagnostics: [] });
});

test.each([
  ["[frontend/*]", "matches no rule"],
  ['[style, "!stile"]', "matches no rule"],
  ['["!backend/legacy", backend/*]', "excludes nothing"],
])("%s draws a warning", (list, words) => {
  expect(build(`rules: ${list}`).diagnostics).toMatchObject([
    { code: "PATTERN_UNMATCHED", message: expect.stringContaining(words) },
  ]);
});

test("a pack that is not listed is an error", () => {
  expect(build('rules: ["pack:team"]').diagnostics).toMatchObject([{ code: "RESOURCE_UNKNOWN", severity: "error" }]);
});

test.each([
  "[backend/*, !backend/legacy]",
  "[!backend/legacy, style]",
  "\n  - backend/*\n  - !backend/legacy",
  "!backend/legacy",
])("an exclusion with no quotes, as in %j, gets a message that says to quote it", (list) => {
  expect(build(`rules: ${list}`).diagnostics[0]).toMatchObject({
    severity: "error",
    remedy: expect.stringContaining('"!backend/legacy"'),
  });
});
