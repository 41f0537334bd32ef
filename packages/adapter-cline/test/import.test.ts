import { expect, test } from "vitest";
import { importIn, inMemory } from "../../../tests/support/cli.js";
import { importedRepository } from "../../../tests/support/imported.js";

const AGENT =
  "---\nname: rev\n# Why.\ndescription: Reviews.\ntools: read_file, editor\nmaxIterations: 3\n---\nReview.\n";

test("both of Cline's folders are imported, stay as they are, and serve another target", async () => {
  const repo = await importedRepository({
    ".clinerules/style.md": "Old style.\n",
    ".clinerules/notes.txt": "Notes.\n",
    ".clinerules/go.md": '---\npaths: ["go/**"]\n---\nUse gofmt.\n',
    ".clinerules/workflows/ship.md": "Ship it.\n",
    ".clinerules/skills/pdf/SKILL.md": "---\nname: pdf\ndescription: PDFs.\n---\nRead them.\n",
    ".cline/rules/tests.md": "Test it.\n",
    ".cline/agents/rev.yaml": AGENT,
    ".cline/hooks/PreToolUse": "echo {}\n",
  });
  expect(repo.read("xcaf/agents/rev/agent.xcaf")).toContain("# Why.");
  await repo.target(["cline", "claude"]);
  expect(repo.changed()).toEqual([]);
  const texts = ["style", "notes", "tests"].map((name) => repo.read(`.claude/rules/${name}.md`));
  expect(texts).toEqual(["Old style.\n", "Notes.\n", "Test it.\n"]);
  expect(repo.read(".claude/rules/go.md")).toMatch(/paths:[\s\S]*go\/\*\*[\s\S]*---\s+Use gofmt\.\n$/);
  expect(repo.read(".claude/agents/rev.md")).toMatch(/maxTurns: 3\ntools: \[Read, Edit, Write\]/);
  expect(repo.read(".claude/commands/ship.md")).toContain("Ship it.");
  expect(repo.read(".claude/skills/pdf/SKILL.md")).toContain("Read them.");
});

test(".clinerules may be one file", async () => {
  const repo = await importedRepository({ ".clinerules": "Be brief.\n" });
  await repo.target(["cline", "claude"]);
  expect([repo.changed(), repo.read(".claude/rules/clinerules.md")]).toEqual([[], "Be brief.\n"]);
});

test("a rule that is turned off reaches no other target", async () => {
  const project = inMemory({ ".clinerules/on.md": "On.\n", ".clinerules/off.md": "---\ndisabled: true\n---\nOff.\n" });
  const { leftAlone } = await importIn(project);
  expect(leftAlone.map(({ path }) => path)).toEqual([".clinerules/off.md"]);
});

test("an edit of an agent's file goes back to its source", async () => {
  const repo = await importedRepository({ ".cline/agents/rev.yml": AGENT });
  repo.edit(".cline/agents/rev.yml", (text) => text.replace("Reviews.", "Checks.").replace("Review.\n", "Check.\n"));
  expect((await repo.import()).ok).toBe(true);
  expect(repo.read("xcaf/agents/rev/agent.xcaf")).toMatch(/description: Checks\.[\s\S]*\nCheck\.\n$/);
});

test("files that Cline shares with other runtimes do not make it a target", async () => {
  const project = inMemory({
    "AGENTS.md": "Be brief.\n",
    ".agents/skills/pdf/SKILL.md": "---\nname: pdf\ndescription: PDFs.\n---\nRead them.\n",
  });
  expect((await importIn(project)).ok).toBe(true);
  expect(project.read("project.xcaf")).not.toContain("cline");
});
