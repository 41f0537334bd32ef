import { describe, expect, test } from "vitest";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { inGit } from "../../../tests/support/git.js";
import { importedRepository, warnings } from "../../../tests/support/imported.js";
import { head, withBody } from "./helpers.js";

const written = (targets, body, files = {}, kind = "context") =>
  inGit({
    "project.xcaf": head("project", "p", `targets: [${targets}]`),
    "xcaf/main.xcaf": withBody(kind, "main", body),
    ...files,
  });

const block = (path, text) => `The file \`${path}\` says:\n\n${text}\n\n(End of \`${path}\`.)`;

describe("an import", () => {
  test("stays one where it is expanded, and is copied in elsewhere", async () => {
    const repo = await importedRepository({
      "CLAUDE.md": "# Notes\n@docs/style.md\n",
      "docs/style.md": "Four spaces.\n",
    });
    await repo.target("claude, codex, gemini");
    expect(repo.changed()).toEqual([]);
    expect(repo.read("AGENTS.md")).toBe(`# Notes\n${block("docs/style.md", "Four spaces.")}\n`);
    expect(repo.read("GEMINI.md")).toBe("# Notes\n@docs/style.md\n");

    repo.write({ "docs/style.md": "Tabs.\n" });
    expect(await repo.passesCheck()).toBe(false);
    await repo.switchTo();
    expect(repo.read("AGENTS.md")).toContain("Tabs.");
  });

  test("within a sentence keeps the sentence, and follows the imported file's own references once", async () => {
    const repo = written("codex", "Obey @docs/a.md, always. Run @package.json", {
      "docs/a.md": "---\ntitle: A\n---\nSee [b](b.md).\n@b.md\n",
      "docs/b.md": "B, and back to @a.md\n",
      "package.json": "{}\n",
    });
    await repo.switchTo();
    expect(repo.read("AGENTS.md")).toBe(
      `${[
        "Obey `@docs/a.md`, always. Run `@package.json`",
        block("docs/a.md", `See [b](docs/b.md).\n${block("docs/b.md", "B, and back to `@docs/a.md`")}`),
        block("package.json", "```\n{}\n```"),
      ].join("\n\n")}\n`,
    );
  });

  test.each([
    ["CRLF", "One.\r\nTwo.\r\n"],
    ["a byte-order mark", "\ufeffOne.\nTwo."],
  ])("of a file with %s gives the same text", async (_, text) => {
    const repo = written("codex", "@a.md", { "a.md": text });
    await repo.switchTo();
    expect(repo.read("AGENTS.md")).toBe(`${block("a.md", "One.\nTwo.")}\n`);
  });

  test("that Gemini CLI would not follow is copied in for it", async () => {
    const repo = written("gemini", "See @a.md.\n@b.md\n@c.md", { "a.md": "A", "b.md": "Ask @alice", "c.md": "C" });
    await repo.switchTo();
    expect(repo.read("GEMINI.md")).toBe(
      `See \`@a.md\`.\n${block("b.md", "Ask \\@alice")}\n@c.md\n\n${block("a.md", "A")}\n`,
    );
  });

  test("of a file that xcaf passes through is copied from its source, whether or not it is on disk", async () => {
    const repo = await importedRepository({
      "CLAUDE.md": "@.claude/docs/arch.md\n",
      ".claude/docs/arch.md": "Layers.\n",
    });
    repo.remove(".claude");
    await repo.target("claude, codex");
    expect(repo.read("AGENTS.md")).toContain("Layers.");
    expect(await repo.passesCheck()).toBe(true);
  });

  test("never copies what git ignores, what lies outside, or what is no text", async () => {
    const repo = written("claude, codex", "@mine.md\n@linked.md\n@out.md\n@~/me.md\n@../above.md\n@logo.png", {
      ".gitignore": "mine.md\n",
      "mine.md": "PRIVATE",
      "../above.md": "PRIVATE",
      "logo.png": Buffer.from([137, 0, 255]),
    });
    repo.link("linked.md", "mine.md").link("out.md", "../above.md");
    const found = warnings(await repo.switchTo(), "IMPORT_NOT_EXPANDED");
    expect(repo.read("AGENTS.md")).not.toContain("PRIVATE");
    expect(found.map(({ target, line }) => `${target} ${line}`)).toEqual(
      [7, 8, 9, 10, 11, 12].map((line) => `codex ${line}`),
    );
  });

  test("in an imported file that has to stay as it is, is warned of for a runtime that has none", async () => {
    const repo = await importedRepository({ "AGENTS.md": "@a.md\n", "a.md": "A" });
    expect(warnings(await repo.target("codex, claude"), "IMPORT_NOT_EXPANDED")).toMatchObject([{ target: "codex" }]);
  });

  describe("in an imported file that a new target reads but cannot expand", () => {
    const files = { "AGENTS.md": "Be brief.\n@a.md\nObey @b.md, always.\n", "a.md": "A", "b.md": "B" };
    const copy = ".opencode/rules/contexts/main.md";

    test("is all that the target's own file holds", async () => {
      const repo = await importedRepository(files);
      const result = await repo.target("codex, opencode, cursor, antigravity");
      const imports = `${block("a.md", "A")}\n\n${block("b.md", "B")}\n`;
      const holding = (words) => Object.entries(repo.tree()).filter(([, text]) => `${text}`.includes(words));
      const outputs = (words) => holding(words).flatMap(([path]) => (/^\.?xcaf/.test(path) ? [] : path));
      expect([repo.read(copy), outputs(imports).length, outputs("Be brief.")]).toEqual([imports, 3, ["AGENTS.md"]]);
      expect([repo.changed(), warnings(result, "TEXT_LOADED_TWICE"), await repo.passesCheck()]).toEqual([[], [], true]);
    });

    test("leaves the text whole in a file that other runtimes read", async () => {
      const repo = await importedRepository({ "CLAUDE.md": files["AGENTS.md"], "a.md": "A", "b.md": "B" });
      await repo.target("claude, codex, cursor");
      const [codexFile] = ["AGENTS.override.md", "AGENTS.md"].filter((path) => path in repo.tree());
      expect(repo.read(codexFile)).toContain(`Be brief.\n${block("a.md", "A")}`);
    });

    test("keeps an edit of that file, which no source can hold, and says so", async () => {
      const repo = await importedRepository(files);
      await repo.target("codex, opencode");
      repo.edit(copy, (text) => `${text}\nBe kind.\n`);
      const before = repo.tree();
      expect((await repo.import()).leftAlone).toMatchObject([{ path: copy }]);
      expect([(await repo.apply()).ok, repo.tree()]).toEqual([false, before]);
    });
  });

  test("is checked for hidden characters, however deep", async () => {
    const repo = written("claude", "@a.md", { "a.md": "@b.md", "b.md": "One.\nT\u200bwo." });
    expect(warnings(await repo.validate(), "INVISIBLE_CHARACTER")).toMatchObject([
      { file: "b.md", line: 2, column: 2 },
    ]);
  });

  test("is copied into what the relay sends, and into an agent that has a blueprint", async () => {
    const repo = written("claude", "@docs/a.md", {
      "docs/a.md": "Imported text.",
      "xcaf/b.xcaf": head("blueprint", "b", "contexts: [main]"),
      "xcaf/w.xcaf": withBody("agent", "w", "Work.", "description: W.\nblueprint: b"),
    });
    await repo.switchTo();
    const relayed = Object.entries(repo.tree()).filter(([path]) => /^\.xcaffold\/.*claude.*\.json$/.test(path));
    expect(relayed.map(([, text]) => text.includes("Imported text."))).toEqual([true, true]);
    expect([repo.read("CLAUDE.md"), repo.read(".claude/agents/w.md")]).toEqual([
      "@docs/a.md\n",
      expect.stringContaining("Imported text."),
    ]);
  });
});

test("an @ that is no import is escaped for Gemini CLI alone", async () => {
  const body = "Ask @alice about @scope/pkg, me@example.com or `@x`.\n\n~~~\n@Override\n~~~";
  const repo = written("gemini, claude", body);
  const { diagnostics } = await repo.switchTo();
  expect(repo.read("GEMINI.md")).toBe(
    "Ask \\@alice about \\@scope/pkg, me@example.com or `@x`.\n\n~~~\n\\@Override\n~~~\n",
  );
  expect([repo.read("CLAUDE.md"), diagnostics.filter(({ severity }) => severity !== "info")]).toEqual([
    `${body}\n`,
    [],
  ]);
});

describe("a relative link", () => {
  const linking = () => ({
    "docs/the api.md": "Version it.",
    "docs/api.md": "Version it.",
    ".claude/CLAUDE.md":
      "See [it](../docs/api.md#top), [all](../docs/) and [this](../docs/the%20api.md).\n\n[ref]: ../docs/api.md\n",
    ".claude/rules/api.md": "Obey [it](../../docs/api.md), `[not](../../docs/api.md)` or [the root's](docs/api.md).\n",
    ".claude/commands/check.md": "---\ndescription: Checks.\n---\nRead [it](../../docs/api.md).\n",
    ".claude/skills/a/SKILL.md":
      "---\nname: a\ndescription: A.\n---\n[mine](notes.md) [next](../b/SKILL.md) [rule](../../rules/api.md)\n",
    ".claude/skills/a/notes.md": "Notes.",
    ".claude/skills/b/SKILL.md": "---\nname: b\ndescription: B.\n---\nB.\n",
  });

  test("leads to the same file from wherever its text is written", async () => {
    const repo = await importedRepository(linking());
    const result = await repo.target("claude, codex");
    expect([repo.changed(), warnings(result, "REFERENCE_BROKEN")]).toEqual([[], []]);
    expect(repo.read("AGENTS.md").split("\n\n")).toEqual([
      "See [it](docs/api.md#top), [all](docs/) and [this](docs/the%20api.md).",
      "[ref]: docs/api.md",
      "Obey [it](docs/api.md), `[not](../../docs/api.md)` or [the root's](docs/api.md).\n",
    ]);
    expect(repo.read(".agents/skills/check/SKILL.md")).toContain("[it](../../../docs/api.md)");
    expect(repo.read(".agents/skills/a/SKILL.md")).toContain(
      "[mine](notes.md) [next](../b/SKILL.md) [rule](../../../.claude/rules/api.md)",
    );
  });

  test("gives the same outputs in a clone that has none yet", async () => {
    const repo = await importedRepository(linking());
    await repo.target(ALL_TARGETS);
    const clone = repo.commit().clone("clone");
    for (const folder of [".claude", ".agents", ".github"]) clone.remove(folder);
    await clone.switchTo();
    // The imported files come back as xcaf spells them.
    expect(clone.git("status", "--short", "--", ":!.claude")).toBe("");
  });

  test("of a rule that an earlier release imported is rebased too, and stays in the rule's own file", async () => {
    const body = "[it](../../docs/api.md) @../../docs/api.md";
    const repo = written("claude, gemini", body, { "docs/api.md": "A" }, "rule");
    await repo.switchTo();
    expect([repo.read(".claude/rules/main.md"), repo.read("GEMINI.md")]).toEqual([
      `${body}\n`,
      "[it](docs/api.md) @docs/api.md\n",
    ]);
  });

  test("that leads nowhere is warned of once, at its line, and an example is not", async () => {
    const lines = [
      "[gone](docs/gone.md) and @docs/missing.md",
      "[above](../above.md) is there, and [this](../gone.md) is not",
      "[a](url) [b](https://example.com/x.md) [c](#top) [d]({name}.md) [e](dist/out.js) @alice @scope/pkg `@a.md`",
      "```md\n[f](f.md)\n```",
      "    [g](g.md)",
      "<!-- [h](h.md) -->",
      `[long](${"x".repeat(5000)})`,
    ];
    const repo = written(ALL_TARGETS, lines.join("\n\n"), { ".gitignore": "dist\n", "../above.md": "-" });
    expect(warnings(await repo.apply({ dryRun: true }), "REFERENCE_BROKEN")).toMatchObject([
      { file: "xcaf/main.xcaf", line: 7, message: expect.stringContaining("link docs/gone.md") },
      { file: "xcaf/main.xcaf", line: 7, message: expect.stringContaining("import docs/missing.md") },
      { file: "xcaf/main.xcaf", line: 9, message: expect.stringContaining("link ../gone.md") },
    ]);
  });
});

describe("an edit of a reworded file", () => {
  async function reworded() {
    const repo = await importedRepository({
      "docs/api.md": "Version it.",
      "docs/new.md": "New.",
      ".claude/CLAUDE.md": "See [it](../docs/api.md) and ask @alice first.\n",
      ".claude/rules/api.md": "Obey [it](../../docs/api.md).\n\n@../../docs/api.md\n\nThe end.\n",
    });
    await repo.target("claude, codex, gemini");
    return repo;
  }

  test.each(["AGENTS.md", "GEMINI.md"])("%s goes back with each source's own paths", async (path) => {
    const repo = await reworded();
    repo.edit(path, (text) =>
      text
        .replace("first.", "or @bob.")
        .replace("Obey", "Read [new](docs/new.md), then obey")
        .replace("The end", "Done"),
    );
    expect((await repo.import()).leftAlone).toEqual([]);
    await repo.switchTo();
    expect([repo.read(".claude/CLAUDE.md"), repo.read(".claude/rules/api.md")]).toEqual([
      "See [it](../docs/api.md) and ask @alice or @bob.\n",
      "Read [new](../../docs/new.md), then obey [it](../../docs/api.md).\n\n@../../docs/api.md\n\nDone.\n",
    ]);
    expect(await repo.passesCheck()).toBe(true);
  });

  test("is refused within a copied import, and names the file to edit", async () => {
    const repo = await reworded();
    repo.edit("AGENTS.md", (text) => text.replace("Version it.", "Version it twice."));
    const { ok, leftAlone } = await repo.import();
    expect([ok, leftAlone]).toMatchObject([
      false,
      [{ path: "AGENTS.md", why: expect.stringContaining("a copy of docs/api.md") }],
    ]);
    expect(repo.read("AGENTS.md")).toContain("twice");
  });
});
