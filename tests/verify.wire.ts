import { expect, test } from "vitest";
import { factsOf, runtimesIn } from "./support/facts.js";
import { onDisk, online, withBody } from "./support/runtimes.js";

test.each(runtimesIn("verify"))(
  "verify on %s finds texts that are part of others, or that only a folder has",
  async (target) => {
    const { hasSubagents } = factsOf(target);
    const project = onDisk({
      ...(hasSubagents && { "a.xcaf": withBody("agent", "a", "Work.", "description: Works.") }),
      "s.xcaf": withBody("skill", "s", "Test.", "description: Test. Then say what failed."),
      "main.xcaf": withBody("context", "main", "Be brief."),
      "r.xcaf": withBody("rule", "longer", "Be brief. Name the file."),
      "web.xcaf": withBody("context", "web", "Pages are static.", "path: web"),
      "api.xcaf": withBody("rule", "api", "Handlers stay thin.", "paths: [api/**]"),
    });
    expect((await online(project, `apply --target ${target}`)).code).toBe(0);
    const { resources } = JSON.parse((await online(project, `verify --json --target ${target}`)).stdout);
    expect(
      resources.map(({ status }) => status),
      JSON.stringify(resources),
    ).toEqual(Array(hasSubagents ? 6 : 5).fill("once"));
  },
);

test("verify finds a rule for a folder that is named with no wildcard, and a skill that runs in a subagent", async () => {
  const project = onDisk({
    "r.xcaf": withBody("rule", "api", "Handlers stay thin.", "paths: [src/api]"),
    "s.xcaf": withBody("skill", "s", "Look for dead code.", "description: Looks.\nnative: {claude: {context: fork}}"),
    "src/api/a.md": "-",
  });
  await online(project, "apply --target claude");
  expect((await online(project, "verify --target claude")).stdout).toContain(": 2 once.");
});
