// What a checkout or an earlier apply has left on disk is neither an edit nor a new resource.
import { describe, expect, test } from "vitest";
import { documents, head, withBody } from "../../../tests/support/cli.js";
import { committed, importChanges, inGit, team } from "../../../tests/support/git.js";

const BUILD = "xcaf/build.xcaf";
const replacing = (from, to) => (text) => text.replace(from, to);

test("a permission that is deleted by hand leaves its source, and a server that is deleted is named", async () => {
  const repo = (await committed())
    .write({ ".mcp.json": '{"mcpServers": {}}' })
    .edit(".claude/settings.json", replacing('"Bash(rm *)"', ""));
  const { changed, leftAlone } = await importChanges(repo);
  expect(changed["xcaf/config.xcaf"]).not.toContain("rm *");
  expect(leftAlone).toEqual([{ path: ".mcp.json#db", why: expect.stringContaining("Delete xcaf/config.xcaf") }]);
});

describe("what git puts back takes no newer text from a source", () => {
  async function expectRefused(repo, source, newer) {
    expect(await repo.import()).toMatchObject({ changes: [], leftAlone: [{ why: expect.stringContaining("--into") }] });
    expect((await importChanges(repo, { into: source })).changed[source]).not.toContain(newer);
  }

  test("though xcaf never saw that text", async () => {
    const repo = inGit({ "CLAUDE.md": "Use pnpm.\nRun the tests.\n" }).commit();
    await repo.append("CLAUDE.md", "And lint.\n").import();
    await repo.switchTo();
    repo.git("checkout", "CLAUDE.md");
    await expectRefused(repo, "xcaf/context/main/context.xcaf", "And lint.");
  });

  test("though it is a committed edit of a server", async () => {
    const repo = (await committed()).edit(".mcp.json", replacing('"one"', '"one --old"')).commit();
    await repo.edit("xcaf/config.xcaf", replacing("[one]", "[one --old --new]")).switchTo(undefined, { force: true });
    repo.git("checkout", ".mcp.json");
    await expectRefused(repo, "xcaf/config.xcaf", "--new");
  });
});

test("a line that a commit deleted from an output leaves its source", async () => {
  const repo = (await committed()).edit("CLAUDE.md", replacing("Run the tests.\n", "")).commit();
  expect((await importChanges(repo.clone("mate"))).changed[BUILD]).not.toContain("Run the tests.");
});

describe("a permission that a shared file lacks", () => {
  const SETTINGS = ".claude/settings.json";
  const granting = replacing("allow: [Read]", "allow: [Read, WebFetch]");

  test("stays in its source after a checkout of the file, before xcaf.sum is first committed", async () => {
    const repo = inGit({ [SETTINGS]: '{"permissions": {"allow": ["Read"]}}' }).commit();
    await repo.edit(SETTINGS, replacing('"Read"', '"Read", "WebFetch"')).import();
    repo.git("checkout", SETTINGS);
    expect((await importChanges(repo)).changed).toEqual({});
    await repo.switchTo();
    expect(repo.json(SETTINGS).permissions.allow).toEqual(["Read", "WebFetch"]);
  });

  test("stays after such a checkout is committed beside a newer xcaf.sum", async () => {
    const repo = await committed();
    await repo.edit("xcaf/config.xcaf", granting).switchTo();
    repo.git("checkout", SETTINGS);
    expect((await importChanges(repo.commit())).changed).toEqual({});
  });

  test("leaves its source if a commit deleted it", async () => {
    const repo = (await committed()).edit(SETTINGS, replacing('"Bash(rm *)"', "")).commit();
    expect((await importChanges(repo)).changed["xcaf/config.xcaf"]).not.toContain("rm *");
  });

  test("leaves its source if it was deleted in mid-switch", async () => {
    const repo = await committed();
    await repo.switchTo("review");
    repo.edit(SETTINGS, replacing(/,\s*"Bash\(git push \*\)"/, ""));
    expect((await importChanges(repo)).changed["xcaf/config.xcaf"]).not.toContain("git push");
  });
});

test("a leftover of a target that has gone is not imported as a second source", async () => {
  const repo = await committed(team("claude, gemini"));
  const leftover = repo.read("GEMINI.md");
  await repo.write(team()).switchTo();
  repo.commit().write({ "GEMINI.md": leftover }).remove(".xcaffold");
  expect(await repo.import()).toMatchObject({
    changes: [],
    leftAlone: [{ path: "GEMINI.md", why: expect.stringContaining(BUILD) }],
  });
});

test("nor is one that holds only permissions", async () => {
  const repo = await committed(team("claude, cursor"));
  await repo.write(team()).switchTo();
  repo.git("checkout", ".cursor/cli.json");
  expect(await repo.import()).toMatchObject({ changes: [], leftAlone: [{ path: ".cursor/cli.json" }] });
});

test("nor is one of which only the relay shows that it was applied", async () => {
  const repo = await committed();
  await repo.write(team("claude, copilot")).switchTo();
  repo.git("checkout", "--", ".");
  repo.remove(".xcaffold");
  expect((await repo.import()).changes).toEqual([]);
});

test("nor is a rule whose source has grown, and is in no blueprint any more", async () => {
  const repo = await committed();
  repo.write({
    "xcaf/old.xcaf": withBody("rule", "old", "Keep it short.\n\nAnd say why, in a comment."),
    ".claude/rules/old.md": "Keep it short.\n",
  });
  expect(await repo.import()).toMatchObject({ changes: [], leftAlone: [{ path: ".claude/rules/old.md" }] });
});

test("nor is a copy of such a rule for a runtime that is no target", async () => {
  const repo = await committed(team("gemini"));
  repo.write({
    "xcaf/old.xcaf": withBody("rule", "old", "Keep it short."),
    ".claude/rules/old.md": "Keep it short.\n",
  });
  expect(await repo.import()).toMatchObject({ changes: [], leftAlone: [{ path: ".claude/rules/old.md" }] });
});

test("a context does not gain a rule's text, as from a file that was joined for other targets", async () => {
  const repo = (await committed()).append("CLAUDE.md", "\nAnything goes here.\n");
  const refused = await importChanges(repo);
  expect(refused).toMatchObject({ changes: [], leftAlone: [{ why: expect.stringContaining("xcaf/yolo.xcaf") }] });
  expect((await importChanges(repo, { into: BUILD })).changed[BUILD]).toContain("Anything goes here.");
});

test("settings that set nothing are imported once, and add no target", async () => {
  const blank = { ".claude/settings.json": '{"permissions": {"allow": [], "deny": []}}' };
  const repo = inGit({ ...blank, "CLAUDE.md": "Use pnpm.\n" });
  await repo.import();
  await repo.switchTo();
  expect((await repo.import()).changes).toEqual([]);
  expect(await (await committed(team("gemini"))).write(blank).import()).toMatchObject({ ok: true, changes: [] });
});

describe("a shared file that git restored from another blueprint", () => {
  const hooks = (name, ...commands) =>
    head(
      "hooks",
      name,
      `events:\n  PreToolUse:\n${commands.map((command) => `    - {matcher: Bash, hooks: [{command: ${command}}]}`).join("\n")}`,
    );
  const settings = (name, allowed) => head("settings", name, `permissions:\n  allow: [${allowed}]`);

  async function restored(base, changeOfOther) {
    const repo = await committed({
      "project.xcaf": team()["project.xcaf"],
      "xcaf/base.xcaf": base,
      "xcaf/other.xcaf": documents(
        head("blueprint", "other", "hooks: other\nsettings: other"),
        hooks("other", "./check all of it now"),
        settings("other", "WebFetch"),
      ),
    });
    await repo.switchTo("other");
    await repo.edit("xcaf/other.xcaf", changeOfOther).commit().switchTo("build", { force: true });
    repo.git("checkout", ".claude/settings.json");
    return repo;
  }

  test("gives the baseline nothing, though the baseline's hooks are like its own", async () => {
    const base = documents(
      head("blueprint", "build", "hooks: base\nsettings: base"),
      hooks("base", "./check all of it", "./check all of that"),
      settings("base", "Read"),
    );
    const repo = await restored(base, replacing("WebFetch", "WebSearch"));
    expect(Object.keys((await importChanges(repo)).changed)).not.toContain("xcaf/base.xcaf");
  });

  test("gives its hook no second source, though that has changed since", async () => {
    const base = documents(
      head("blueprint", "build", "hooks: none\nsettings: none"),
      head("hooks", "none", "events: {}"),
      head("settings", "none"),
    );
    const origin = await restored(base, replacing("now", "now --fast"));
    const repo = origin.clone("mate").write({ ".claude/rules/new.md": "A new rule.\n" });
    await repo.import();
    expect((await repo.import()).changes).toEqual([]);
  });
});

test("clean removes another blueprint's outputs after .xcaffold/ is gone", async () => {
  const repo = await committed();
  await repo.switchTo("review");
  repo.remove(".xcaffold");
  await repo.clean();
  expect(repo.outputs()).toEqual({});
});

test("an older server that was committed beside a newer xcaf.sum is no edit", async () => {
  const origin = await committed();
  await origin.edit("xcaf/config.xcaf", replacing("[one]", "[one, two]")).switchTo();
  origin.git("checkout", ".mcp.json");
  const repo = origin.commit().clone("mate");
  expect((await repo.import()).changes).toEqual([]);
  await repo.switchTo();
  expect(repo.json(".mcp.json").mcpServers.db.args).toEqual(["one", "two"]);
});
