import { compile } from "@xcaf/core";
import fc from "fast-check";
import picomatch from "picomatch/posix.js";
import { describe, expect, test } from "vitest";
import { adapters, everyKind } from "../../../tests/support/every-kind.js";
import { compilerFor } from "../src/build/compile.js";
import { matchesOf } from "../src/selection/list.js";
import { patternMatcher, prefixOf } from "../src/util/name-patterns.js";
import { agent, alpha, build, codes, documents, head, load, targetNames, withBody } from "./helpers.js";

const comparable = (value) => JSON.parse(JSON.stringify(value));

const stages = {
  "xcaf/rules/one.xcaf": withBody("rule", "one", "One"),
  "xcaf/rules/two.xcaf": withBody("rule", "two", "Two"),
  "xcaf/stages.xcaf": documents(
    head("blueprint", "first", "rules: [one]"),
    head("blueprint", "second", 'extends: first\nrules: [two, "three-*"]'),
  ),
};

describe("the builds of one compiler", () => {
  test("are each what a compile by itself gives, in any order", () => {
    const project = load({ ...everyKind(), ...stages });
    const choices = [undefined, "first", "second", "unknown"].flatMap((blueprint) =>
      [undefined, "isolated"].map((switching) => ({ blueprint, switching })),
    );
    const expected = choices.map((choice) => comparable(compile(project, { adapters, ...choice })));
    expect(expected.map(({ files }) => files.length > 0)).toEqual([...Array(6).fill(true), false, false]);
    const compiler = compilerFor(project, { adapters });
    for (const index of [...choices.keys(), ...[...choices.keys()].reverse()])
      expect(comparable(compiler(choices[index]).build)).toEqual(expected[index]);
  });

  test("keep their lists from each other, and from the adapter", () => {
    function render(input) {
      const rendered = alpha.render(input);
      input.rules.length = 0;
      return rendered;
    }
    const compiler = compilerFor(load(stages), { adapters: [{ ...alpha, render }] });
    const { build: first, targets } = compiler({ blueprint: "second" });
    const expected = comparable([first, targets.get("alpha").blueprintTexts()]);
    expect([first.files.length, codes(first.diagnostics)]).toEqual([2, ["PATTERN_UNMATCHED"]]);
    for (const list of [first.files, first.diagnostics, first.ledgers[0].texts, targets.get("alpha").blueprintTexts()])
      list.length = 0;
    const again = compiler({ blueprint: "second" });
    expect(comparable([again.build, again.targets.get("alpha").blueprintTexts()])).toEqual(expected);
  });
});

test("a compile sees a change that was made to the project since the last one", () => {
  const project = load(stages);
  const paths = () =>
    compile(project, { adapters: [alpha], targetNames, blueprint: "first" }).files.map(({ path }) => path);
  expect(paths()).toEqual([".alpha/rules/one.md"]);
  project.blueprints.get("first").rules = ["two"];
  expect(paths()).toEqual([".alpha/rules/two.md"]);
});

test("a blueprint takes its agents' memory, and notes any that is for other targets", () => {
  const memory = (name, rest) => ({ [`xcaf/${name.replace("/", "-")}.xcaf`]: withBody("memory", name, "Fact", rest) });
  const files = {
    "xcaf/a.xcaf": agent("a"),
    "xcaf/ab.xcaf": agent("ab"),
    ...memory("a/fact"),
    ...memory("ab/fact"),
    ...memory("ab/other", "except: [alpha]"),
    "xcaf/only-a.xcaf": head("blueprint", "only-a", "agents: [a]"),
  };
  const { ledgers, diagnostics } = build(files, { blueprint: "only-a" });
  expect(ledgers[0].subagents.a.memory.map(({ id }) => id)).toEqual(['memory "a/fact"']);
  expect(codes(diagnostics)).toEqual(["RESOURCE_TARGET_SKIPPED"]);
});

describe("a glob's prefix", () => {
  const joined = (pieces) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((all) => all.join(""));
  const plain = ["a", "b", "/", ".", "-"];
  const names = fc.uniqueArray(joined(plain), { minLength: 30, maxLength: 60 });
  const globs = joined([...plain, "a", "*", "**", "?", "|", "+", "{a,b}", "{,a}", "{2}", "(a|b)", "[ab]"]);

  test("rules out no path that the glob matches", () => {
    const property = fc.property(globs, names, (glob, paths) => {
      const pattern = picomatch.makeRe(glob, { dot: true });
      expect(paths.filter((path) => pattern.test(path) && !path.startsWith(prefixOf(glob)))).toEqual([]);
    });
    fc.assert(property, {
      seed: 16,
      numRuns: 1000,
      examples: [
        ["a/**", ["a"]],
        ["./a", ["a"]],
        ["a|b", ["b"]],
      ],
    });
  });

  test("finds the names that trying them all finds, in the same order", () => {
    const property = fc.property(globs, names, (glob, all) => {
      const named = new Map(all.map((name) => [name, { origin: {} }]));
      expect(matchesOf(`!${glob}`, named)).toEqual(all.filter(patternMatcher(glob)));
    });
    fc.assert(property, { seed: 16, numRuns: 1000 });
  });
});
