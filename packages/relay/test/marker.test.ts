import { expect, test } from "vitest";
import { lookUp } from "../src/delivery/blueprints.js";
import { markerFor, markerInPrompt, markerInTaskName } from "../src/format/marker.js";
import { ancestorsIn } from "../src/format/processes.js";
import { chosenFor } from "../src/format/session.js";

test.each([
  "[blueprint: go-api]\nTask",
  "\ufeff\n  [blueprint:go-api]\r\nTask",
  "[Blueprint : go-api ] Task",
  "`[blueprint: go-api]`",
  '**[blueprint: "go-api"]**\nTask',
])("%j is a marker", (prompt) => expect(markerInPrompt(prompt)).toEqual({ name: "go-api" }));

test.each([
  "[bluprint: go]\nTask",
  "[blueprints: go]",
  "[blueprint go]",
  "[blueprint=go]",
  "[blueprint: go\nTask",
  "[blueprint: ]",
  "(blueprint: go)",
  "blueprint: go\nTask",
  "You are a worker.\n\n[blueprint: go]\nTask",
])("%j is a mistyped one", (prompt) => expect(markerInPrompt(prompt)).toHaveProperty("unreadable"));

test.each([
  "",
  "Blueprint: the word is in the glossary, so explain it.",
  "[Blueprints](docs/switching.md) needs an example.",
  "[bug] Login fails.",
  "Explain what [blueprint: go] does.",
  "Document this:\n```\n[blueprint: go]\n```",
  "One.\nTwo.\nThree.\n[blueprint: go]",
])("%j has none", (prompt) => expect(markerInPrompt(prompt)).toBeUndefined());

test("a task's name carries its own marker, and not that of a task above it", () => {
  const { taskSuffix } = markerFor("go-api", [{ taskName: "name" }]);
  expect(markerInTaskName(`/root/fix${taskSuffix}`)).toEqual({ name: "go_api", inTaskName: true });
  expect(["/root/fix__bp_go/tests", "/root/measure_bp_sensor"].map(markerInTaskName)).toEqual([undefined, undefined]);
  expect(markerInTaskName("/root/fix__bp")).toHaveProperty("unreadable");
});

test("two blueprints that a task's name cannot tell apart are refused there, and not in a prompt", () => {
  const stored = { texts: [], blueprints: ["go-api", "go_api"].map((name) => ({ name, texts: [] })) };
  const data = { texts: [], scopedTexts: [] };
  expect(lookUp({ name: "go_api", inTaskName: true }, stored, data).fault).toMatch(/spelled alike/);
  expect(lookUp({ name: "go_api" }, stored, data).blueprint).toBe("go_api");
});

test("the later of use and start wins, and the default counts last", () => {
  const choice = (blueprint, at) => ({ blueprint, at });
  const [launch, byDefault] = [choice("started", "2"), choice("default", "9")];
  const winners = [{ own: choice("used", "3"), launch }, { own: choice("used", "1"), launch }, {}].map(
    (choices) => chosenFor("subagents", { ...choices, byDefault }).blueprint,
  );
  expect(winners).toEqual(["used", "started", "default"]);
});

test("a process's ancestors come nearest first, with their ages", () => {
  expect(ancestorsIn("    1     0 2-01:00:00\n   20     1 01:05\n  300    20 00:00\n", 300)).toEqual([
    { pid: 20, ageSeconds: 65 },
    { pid: 1, ageSeconds: 49 * 3600 },
  ]);
});
