import { expect, test } from "vitest";
import { inGit } from "../../../tests/support/git.js";
import { importedRepository } from "../../../tests/support/imported.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const SKILL = "---\nname: guide\ndescription: A guide.\n---\n\nGuide.\n";

const FILES = {
  "QWEN.md": "Main.\n",
  ".qwen/rules/go.md": "---\npaths: '**/*.{go,mod}'\n---\n\nGo.\n",
  ".qwen/agents/reader.md":
    "---\nname: reader\ndescription: Reads.\napprovalMode: plan\ntools: [read_file, glob]\n---\n\nRead $\\{DIR}. ${hook_context}\n",
  ".qwen/commands/git/log.md": "---\ndescription: Log.\n---\n\nExplain !{git log} to {{args}}.\n",
  ".qwen/commands/old.toml": 'prompt = "Greet {{args}}."\n',
  ".qwen/skills/guide/SKILL.md": SKILL,
  ".qwen/settings.json": json({
    $version: 4,
    ui: { theme: "GitHub" },
    tools: { approvalMode: "auto-edit" },
    permissions: { allow: ["Shell(npm test)", "Edit(docs/**)"], deny: ["Read(.env)", "WebFetch(example.com)"] },
    mcpServers: { web: { httpUrl: "https://example.com/mcp" }, old: { url: "https://example.com/sse" } },
    hooks: { PreToolUse: [{ matcher: "^edit$", hooks: [{ type: "command", command: "true", timeout: 5 }] }] },
  }),
};

test("an import changes no file, and another runtime then gets what the files meant", async () => {
  const repo = await importedRepository(FILES);
  expect(repo.read("project.xcaf")).toMatch(/targets: \[qwen\]/);
  await repo.target(["qwen", "claude"]);
  expect(repo.changed()).toEqual([]);
  expect(repo.json(".claude/settings.json")).toMatchObject({
    permissions: {
      allow: ["Bash(npm test:*)", "Edit(/docs/**)"],
      deny: ["Read(/.env)", "WebFetch(domain:example.com)"],
      defaultMode: "acceptEdits",
    },
    hooks: { PreToolUse: [{ matcher: "Edit", hooks: [{ timeout: 5 }] }] },
  });
  expect(repo.json(".mcp.json").mcpServers).toMatchObject({ web: { type: "http" }, old: { type: "sse" } });
  expect(repo.read(".claude/rules/go.md")).toContain("**/*.{go,mod}");
  expect(repo.read(".claude/agents/reader.md")).toMatch(/Read[\s\S]*Glob[\s\S]*Read \$\{DIR}\./);
  expect(repo.read(".claude/commands/git/log.md")).toContain("Explain !`git log` to $ARGUMENTS.");
  expect(repo.read(".claude/commands/old.md")).toContain("Greet $ARGUMENTS.");
});

test("files that it only shares with other runtimes do not make it a target", async () => {
  const repo = await importedRepository({
    "AGENTS.md": "Main.\n",
    ".mcp.json": json({ mcpServers: { db: { command: "db" } } }),
    ".agents/skills/guide/SKILL.md": SKILL,
  });
  expect(repo.read("project.xcaf")).not.toContain("qwen");
});

test("a denial that is added after an import joins the imported ones", async () => {
  const repo = await importedRepository({ ".qwen/settings.json": json({ permissions: { deny: ["Shell(rm *)"] } }) });
  repo.edit("xcaf/settings/default/settings.xcaf", (text) => text.replace("Bash(rm:*)", "$&, Bash(dd:*)"));
  await repo.switchTo();
  expect(repo.json(".qwen/settings.json").permissions.deny).toEqual(["Shell(rm *)", "Bash(dd:*)"]);
});

test("the version of its settings file is not reported as a key that import left", async () => {
  const { leftAlone } = await inGit({ ".qwen/settings.json": json({ $version: 4, ui: { theme: "GitHub" } }) }).import();
  expect(leftAlone).toEqual([]);
});
