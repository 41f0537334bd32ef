import { relative } from "node:path";
import { expect, test } from "vitest";
import { codes, head, withBody, xcaf } from "../../../tests/support/cli.js";
import { committed, inGit, sourcesOf, team } from "../../../tests/support/git.js";

test.each(["relay", "isolated"])(
  "eject leaves the baseline as plain files, from mid-switch in %s mode",
  async (mode) => {
    const sources = (switching) => ({
      ...team(),
      "project.xcaf": head(
        "project",
        "p",
        `targets: [claude, gemini]\ndefault-blueprint: build\nswitching: ${switching}`,
      ),
    });
    const repo = await committed(sources(mode));
    await repo.switchTo("review");
    const before = repo.tree();
    for (const options of [{ dryRun: true }, { confirm: async () => false }])
      expect([(await repo.eject(options)).ok, repo.tree()]).toEqual([true, before]);

    const { code, stdout } = await xcaf(repo, "eject", { env: repo.env });
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/The sources can go: project\.xcaf, xcaf\/\n.*bare, both, review/),
    ]);
    const plain = await committed(sources("files"));
    expect(repo.tree()).toEqual({ ...plain.outputs(), ...sources(mode) });
    expect([repo.read(".git/info/exclude").includes("xcaf"), repo.has(".git/info/attributes")]).toEqual([false, false]);
  },
);

test("it keeps today's text, the user's keys and other tools' blocks, and backs up what it had set aside", async () => {
  const block = "<!-- kit:start -->\nKit.\n<!-- kit:end -->\n";
  const repo = inGit({ "CLAUDE.md": "Day one.\n", ".mcp.json": '{"mcpServers": {"old": {"command": "x"}}}' });
  await repo.import();
  repo.remove("xcaf/mcp");
  await repo.write({ "xcaf/context/main/context.xcaf": withBody("context", "main", "Today.") }).switchTo();
  repo.append("CLAUDE.md", block).write({ ".mcp.json": '{"mcpServers": {"mine": {"command": "y"}}}' });
  const [outputs, sources] = [repo.outputs(), sourcesOf(repo)];

  const backup = relative(repo.root, (await repo.eject()).backup);
  expect([repo.outputs(), sourcesOf(repo), repo.has("xcaf.sum")]).toEqual([outputs, sources, false]);
  const kept = Object.entries(repo.tree()).filter(
    ([path]) => path.startsWith(".xcaffold/") && !path.endsWith(".gitignore"),
  );
  expect(kept).toEqual([
    [`${backup}/originals/.mcp.json`, expect.stringContaining('"old"')],
    [expect.stringMatching(/^\.xcaffold\/backups\/.*CLAUDE\.md$/), "Day one.\n"],
  ]);
});

test("an edit stops it, as it stops an apply", async () => {
  const repo = (await committed()).append("CLAUDE.md", "Mine.\n");
  const before = repo.tree();
  expect([codes((await repo.eject()).diagnostics), repo.tree()]).toEqual([
    expect.arrayContaining(["FILE_EDITED"]),
    before,
  ]);
});

test("it takes the project out of the registry", async () => {
  const repo = inGit(team());
  const registered = async () => JSON.parse((await xcaf(repo, "registry list --json")).stdout).length;
  await xcaf(repo, "apply");
  const before = await registered();
  const { ok, sources } = JSON.parse((await xcaf(repo, "eject --json")).stdout);
  expect([before, ok, sources, await registered()]).toEqual([1, true, ["project.xcaf", "xcaf/"], 0]);
});
