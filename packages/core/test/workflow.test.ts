import { expect, test } from "vitest";
import { alpha, build, codes, head, inputOf, names } from "./helpers.js";

const PLAIN = "steps:\n  - {name: Plan it!, instructions: Think.}\n  - {name: Do, instructions: Act.}";
const lowered = (keys, options) => inputOf({ "w.xcaf": head("workflow", "ship", keys) }, options);
const strategy = (name) => `${PLAIN}\ntargets: {alpha: {provider: {lowering-strategy: ${name}}}}`;

test("plain steps become the sections of one skill", () => {
  expect(lowered(`description: Ships.\n${PLAIN}`)).toMatchObject({
    skills: [{ name: "ship", description: "Ships.", body: "## Plan it!\n\nThink.\n\n## Do\n\nAct." }],
    rules: [],
    workflows: [],
  });
});

test("a step with a skill makes an orchestrator, and the other steps skills of their own", () => {
  const { skills } = lowered("steps:\n  - {name: Test, skill: tdd}\n  - {name: Tell All, instructions: Say.}");
  expect(skills).toMatchObject([
    {
      name: "ship",
      body: "# ship\n\n## 1. Test\n\nRun the `tdd` skill.\n\n## 2. Tell All\n\nRun the `ship-02-tell-all` skill.",
    },
    { name: "ship-02-tell-all", body: "Say." },
  ]);
});

test("`activation` adds a rule, with real globs", () => {
  expect(lowered(`${PLAIN}\nactivation: always`).rules).toMatchObject([
    { name: "ship-workflow", activation: "always" },
  ]);
  expect(lowered(`${PLAIN}\nactivation: ["src/**"]`).rules).toMatchObject([
    { activation: "path-glob", paths: ["src/**"] },
  ]);
});

test("rule-plus-skill gives a rule with provenance and a skill for each step", () => {
  const { rules, skills } = lowered(strategy("rule-plus-skill"));
  expect(names(skills)).toEqual(["ship-01-plan-it", "ship-02-do"]);
  expect(rules[0].body).toMatch(/compiled-from: workflow[\s\S]*1\. `ship-01-plan-it`\n2\. `ship-02-do`/);
});

test.each(["prompt-file", "custom-command"])("%s gives a command", (name) => {
  expect(lowered(strategy(name))).toMatchObject({
    skills: [],
    commands: [{ name: "ship", body: expect.stringContaining("Act.") }],
  });
});

test("an adapter with workflows of its own gets them whole", () => {
  const adapter = { ...alpha, supports: { ...alpha.supports, workflow: "native" } };
  expect(lowered(PLAIN, { adapter })).toMatchObject({ skills: [], workflows: [{ name: "ship" }] });
});

test("an unknown strategy and a clash with a skill are errors", () => {
  expect(codes(build({ "w.xcaf": head("workflow", "ship", strategy("magic")) }).errors)).toEqual(["VALUE_INVALID"]);
  expect(codes(build({ "w.xcaf": head("workflow", "ship", PLAIN), "s.xcaf": head("skill", "ship") }).errors)).toEqual([
    "DEFINED_TWICE",
  ]);
});
