import { describe, expect, test } from "vitest";
import { watching } from "../../../tests/support/cli.js";
import { inGit, sourcesOf } from "../../../tests/support/git.js";

describe.each([
  [
    "import",
    {
      "CLAUDE.md": "Mine\n",
      ".gitignore": ".mcp.json",
      ".mcp.json": '{"mcpServers": {"a": {"command": "x", "env": {"TOKEN": "LEAK"}}}}',
    },
  ],
  ["init", { "CLAUDE.md": "Mine\n" }],
  ["init", {}],
])("%s, case %#", (command, files) => {
  const options = { targets: ["claude"] };
  const finished = async (repo) => {
    await repo.switchTo();
    return [sourcesOf(repo), repo.outputs(), repo.read("xcaf.sum")];
  };

  test.each([
    ["a kill", () => new Error("killed")],
    ["a full disk", () => Object.assign(new Error("No space left"), { code: "ENOSPC" })],
  ])("is finished by running it again, after %s at each step", { timeout: 600_000 }, async (cause, failure) => {
    const reference = inGit(files);
    await reference[command](options);
    const expected = await finished(reference);
    let step = 0;
    for (; ; step++) {
      const repo = inGit(files);
      let left = step;
      // A killed process cleans nothing up, whereas a full disk still lets files be removed.
      const fs = watching(repo.fs, (name) => {
        if (left-- <= 0 && (cause === "a kill" || !/unlink|rmdir/.test(name))) throw failure();
      });
      await repo[command]({ ...options, fs }).catch(() => {});
      if (left >= 0) break;
      for (const path of Object.keys(repo.tree())) if (path.includes("/lock.")) repo.remove(path);
      expect([step, repo.addable().includes("LEAK")]).toEqual([step, false]);
      const { ok, diagnostics } = await repo[command](options);
      // An init that was stopped in its very last steps had nothing left to do.
      expect([step, ok || diagnostics[0].code === "ALREADY_STARTED", await finished(repo)]).toEqual([
        step,
        true,
        expected,
      ]);
      expect(Object.keys(repo.tree()).filter((path) => /xcaf-tmp|journal/.test(path))).toEqual([]);
    }
    expect(step).toBeGreaterThan(15);
  });
});

test("an apply between a killed import and its rerun builds nothing from half of the sources", async () => {
  const repo = inGit({ "CLAUDE.md": "Mine\n", ".claude/rules/a.md": "A\n" });
  const fs = watching(repo.fs, (name, _, to) => {
    if (name === "renameSync" && to.endsWith("rule.xcaf")) throw new Error("killed");
  });
  await expect(repo.import({ fs })).rejects.toThrow("killed");
  expect((await repo.apply()).diagnostics).toMatchObject([
    { code: "SOURCES_UNFINISHED", remedy: "Run `xcaf import` again." },
  ]);
});
