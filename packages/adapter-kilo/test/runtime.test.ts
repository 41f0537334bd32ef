import { expect, test } from "vitest";
import kilo from "../src/index.js";

const { headless } = (await kilo.runtime()).default;

function rulesFor(request, files = {}) {
  const { env } = headless.launch({ prompt: "", config: (path) => ({ permission: files[path] }), ...request });
  return Object.entries(JSON.parse(env?.KILO_PERMISSION ?? "{}")["bash*"] ?? {});
}

test("the restrictions of every config file come after a run's grants", () => {
  const files = {
    ".kilo/kilo.jsonc": { bash: { "ls *": "allow", "git push *": "deny" }, edit: "deny" },
    "opencode.json": { bash: { "make *": "ask" } },
  };
  expect(rulesFor({ grant: ["Bash(make:*)", "Bash(git:*)", "Write"] }, files)).toEqual([
    ["git *", "allow"],
    ["make *", "ask"],
    ["git push *", "deny"],
  ]);
});

test.each([
  ["all commands are denied", { grant: ["Bash"] }, { "kilo.json": { bash: "deny" } }],
  ["all tools need approval", { grant: ["Bash"] }, { "kilo.json": "ask" }],
  ["the budget has no shell", { grant: ["Bash"], tools: ["Read"] }, {}],
  ["it could only be written wider", { grant: ["Bash(ls a?:*)"] }, {}],
])("a grant has no effect if %s", (_, request, files) => {
  expect(rulesFor(request, files)).toEqual([]);
});

test("the error with which Kilo ends after a refusal is no failure, and hides none", () => {
  const refusal = "run ended with an auto-rejected permission; pass --auto for autonomous use";
  const outcomeOf = (...errors) => headless.outcome(errors.map((error) => ({ type: "error", error })));
  expect(outcomeOf(refusal)).toMatchObject({ error: undefined, exitsForDenial: true });
  expect(outcomeOf({ name: "APIError" }, `APIError\n${refusal}`).error).toContain("APIError");
});
