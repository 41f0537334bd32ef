import { expect, test } from "vitest";
import { head, onDisk, xcaf } from "../../../tests/support/cli.js";

test("the built CLI applies a pack that it needs a reader for, and exports it in the standard's format", async () => {
  const project = onDisk({
    "project.xcaf": head("project", "p", "targets: [codex]\npacks: [{source: ../kit}]"),
    "../kit/skills/triage/SKILL.md": "---\ndescription: Sorts issues.\n---\nSort them.\n",
  });
  expect(await xcaf(project, "apply")).toMatchObject({ code: 0, stderr: "" });
  expect(project.read(".agents/skills/triage/SKILL.md")).toContain("Sort them.");
  expect((await xcaf(project, "export --output ../out --format agent-plugins --target codex")).code).toBe(0);
  expect(project.read("../out/skills/triage/SKILL.md")).toContain("name: triage\ndescription: Sorts issues.");
});
