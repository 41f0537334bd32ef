import { describe, expect, test } from "vitest";
import { agent, codes, head, simple, withBody } from "../../../tests/support/cli.js";
import { committed, importChanges, inGit, team } from "../../../tests/support/git.js";

const BLOCK = "<!-- BEGIN:web-kit -->\nRead the docs.\n<!-- END:web-kit -->";

describe("a marked block", () => {
  test.each([
    ["at the end", (text) => `${text}\n${BLOCK}\n`],
    ["at the end, with no gap", (text) => `${text}${BLOCK}\n`],
    ["at the start", (text) => `${BLOCK}\n\n${text}`],
    ["in the middle", (text) => text.replace("pnpm.\n", `pnpm.\n\n${BLOCK}\n`)],
    ["inside a paragraph", (text) => text.replace("tests.\n", `tests.\n${BLOCK}\n`)],
    [
      "in other words",
      (text) =>
        `<!-- nx configuration start-->\nRead the docs.\n<!-- End of: x -->\n<!-- nx configuration end-->\n\n${text}`,
    ],
    [
      "with a version",
      (text) => `${text}\n<!-- BEGIN BEADS INTEGRATION v:1 -->\nRead the docs.\n<!-- END BEADS INTEGRATION -->\n`,
    ],
    ["on one line", (text) => `${text}\n<!-- DOCS-START -->Read the docs.<!-- DOCS-END -->\n`],
  ])("%s is no drift, and stays in place through every switch and clean", async (_, add) => {
    const repo = (await committed(team("codex"))).edit("AGENTS.md", add);
    const marked = repo.read("AGENTS.md");
    expect([(await repo.status()).ok, await repo.passesCheck(), await repo.import()]).toMatchObject([
      true,
      true,
      { ok: true, changes: [] },
    ]);
    for (const blueprint of ["review", "bare", "both"]) {
      await repo.switchTo(blueprint);
      expect([repo.read("AGENTS.md").match(/Read the docs/g).length, (await repo.import()).changes]).toEqual([1, []]);
    }
    await repo.switchTo();
    expect([repo.read("AGENTS.md"), repo.git("status", "--porcelain")]).toEqual([marked, " M AGENTS.md\n"]);
    await repo.clean();
    expect(repo.outputs()).toEqual({ "AGENTS.md": expect.stringMatching(/^<!--[\s\S]*Read the docs[\s\S]*-->\n$/) });
    await repo.switchTo();
    expect(repo.read("AGENTS.md")).toMatch(/Use pnpm[\s\S]*Read the docs/);
  });

  test("stays out of the source when an edit beside it is imported, and outlasts --force", async () => {
    const repo = (await committed()).append("CLAUDE.md", `More.\n\n${BLOCK}\n`);
    expect((await importChanges(repo)).changed).toEqual({ "xcaf/build.xcaf": `${team()["xcaf/build.xcaf"]}More.\n` });
    await repo.edit("CLAUDE.md", (text) => text.replace("More", "Less")).switchTo("review", { force: true });
    expect(repo.read("CLAUDE.md")).toBe(`Only review.\n\nEdit nothing.\n\n${BLOCK}\n`);
  });

  test("that was imported, and that its tool then changes, keeps the tool's text", async () => {
    const origin = inGit({ "CLAUDE.md": `Use pnpm.\n\n${BLOCK}\n\nThe end.\n` });
    await origin.import();
    origin.edit("CLAUDE.md", (text) => text.replace("docs", "new docs")).commit();
    for (const repo of [origin.clone("mate"), origin]) {
      expect([await repo.passesCheck(), (await repo.import()).changes]).toEqual([true, []]);
      await repo.edit("xcaf/context/main/context.xcaf", (text) => text.replace("pnpm", "yarn")).switchTo();
      expect(repo.read("CLAUDE.md")).toBe(`Use yarn.\n\n${BLOCK.replace("docs", "new docs")}\n\nThe end.\n`);
    }
  });

  test("that a source has changes with that source", async () => {
    const repo = await committed(simple(`Hello\n\n${BLOCK}`));
    await repo.write(simple(`Hello\n\n${BLOCK.replace("docs", "code")}`)).switchTo();
    expect(repo.read("CLAUDE.md")).toContain("Read the code");
  });

  test.each([
    ["has no end", "<!-- BEGIN:kit -->\nText.\n"],
    ["ends under another name", "<!-- BEGIN:kit -->\nText.\n<!-- END:other -->\n"],
    ["is an example in a code fence", `\`\`\`\n${BLOCK}\n\`\`\`\n`],
  ])("that %s is an edit", async (_, text) => {
    expect(codes((await (await committed()).append("CLAUDE.md", text).apply()).diagnostics)).toContain("FILE_EDITED");
  });
});

describe("comments", () => {
  const OPENCODE =
    '{\n  "mcp": {\n    "db": {\n      // VPN first\n      "type": "local",\n      "command": [\n        "x", // the server\n        /* quiet */ "-q"\n      ]\n    }\n  }\n}\n';
  const CODEX =
    '# mine\n[mcp_servers.db] # the database\n# VPN first\ncommand = "x" # the server\nargs = [\n  "-q", # quiet\n]\n';

  test.each([
    ["opencode.json", OPENCODE],
    [".codex/config.toml", CODEX],
  ])("in %s stay in place when an entry changes, and near it while it is gone", async (path, text) => {
    const repo = inGit({ [path]: text });
    await repo.import();
    repo.edit("xcaf/mcp/db/mcp.xcaf", (source) => source.replace("command: x", "command: y").replace("-q", "-v"));
    await repo.switchTo();
    const changed = text.replace('"x"', '"y"').replace("-q", "-v");
    expect(repo.read(path)).toBe(changed);
    await repo.write({ "xcaf/none.xcaf": head("blueprint", "none") }).switchTo("none");
    expect(repo.read(path).match(/VPN first|the server|quiet|"y"/g)).toEqual(["VPN first", "the server", "quiet"]);
    repo.remove("xcaf/none.xcaf");
    await repo.switchTo();
    expect(repo.read(path)).toBe(changed);
  });

  test("in a hook entry stay in it when its source changes", async () => {
    const hook = (timeout) => ({
      "xcaf/h.xcaf": head(
        "hooks",
        "default",
        `events: {PreToolUse: [{matcher: Bash, hooks: [{command: ./guard.sh, timeout: ${timeout}}]}]}`,
      ),
    });
    const repo = await committed({ "project.xcaf": head("project", "p", "targets: [gemini]"), ...hook(5) });
    const commented = repo
      .edit(".gemini/settings.json", (text) => text.replace('"command":', '/* why */ "command":'))
      .read(".gemini/settings.json");
    await repo.write(hook(7)).switchTo();
    expect(repo.read(".gemini/settings.json")).toBe(commented.replace("5000", "7000"));
  });

  test.each([
    ["changes", ["a2", "b"], "args:\n  # first\n  - a2\n  - b # second\n"],
    ["grows", ["a", "n", "b"], "args:\n  # first\n  - a\n  - n\n  - b # second\n"],
    ["shrinks", ["a"], "# second\nargs:\n  # first\n  - a\n"],
    ["goes", undefined, "# first\n# second\n"],
  ])("in a source stay when their list %s", async (_, args, yaml) => {
    const server = (keys) => head("mcp", "db", `command: x\n${keys}`.trimEnd());
    const repo = await committed({ ...simple(), "xcaf/db.xcaf": server("args:\n  # first\n  - a\n  - b # second") });
    repo.write({ ".mcp.json": JSON.stringify({ mcpServers: { db: { command: "x", args } } }) });
    expect((await importChanges(repo)).changed).toEqual({ "xcaf/db.xcaf": server(yaml) });
  });

  test("in a blueprint's list stay when import adds to it", async () => {
    const blueprint = head("blueprint", "build", "rules:\n  - style # always");
    const repo = (await committed({ ...team(), "xcaf/blueprints.xcaf": blueprint })).write({
      ".claude/rules/mine.md": "Mine\n",
    });
    expect((await importChanges(repo)).changed["xcaf/blueprints.xcaf"]).toBe(`${blueprint}  - mine\n`);
  });

  test.each([
    ["claude", ".claude/agents/w.md", (text) => text.replace("---\n", "---\n# Why so\n")],
    ["codex", ".codex/agents/w.toml", (text) => `# Why so\n${text}`],
  ])("in an agent's header for %s go to its source, or their copy is named", async (target, path, comment) => {
    const open = async () =>
      (
        await committed({
          "project.xcaf": head("project", "p", `targets: [${target}]`),
          "xcaf/w.xcaf": agent("w", "model: fast"),
        })
      ).edit(path, comment);
    expect((await importChanges(await open())).changed).toEqual({ "xcaf/w.xcaf": agent("w", "model: fast\n# Why so") });

    const repo = await open();
    await repo.switchTo();
    const { diagnostics } = await repo.append("xcaf/w.xcaf", "More.\n").switchTo();
    const { message } = diagnostics.find(({ code }) => code === "COMMENTS_SET_ASIDE");
    expect(repo.read(/kept as (.*)\.$/.exec(message)[1])).toContain("# Why so");
  });

  test("in a header come along at a first import", async () => {
    const repo = inGit({ ".claude/agents/w.md": "---\nname: w\n# Why so\ndescription: Close #12\n---\nWork.\n" });
    await repo.import();
    expect(repo.read("xcaf/agents/w/agent.xcaf").match(/^#.*/gm)).toEqual(["# Why so"]);
  });
});

describe("xcaf.sum", () => {
  const rule = (name) => (repo) => repo.write({ [`xcaf/${name}.xcaf`]: withBody("rule", name, `About ${name}.`) });
  const change = (path, from, to) => (repo) => repo.edit(path, (text) => text.replace(from, to));
  const sources = (targets, more = "") => ({
    "project.xcaf": head("project", "p", `targets: [${targets}]\n${more}`),
    "xcaf/main.xcaf": withBody("context", "main", "First.\n\nSecond.\n\nThird."),
    "xcaf/a.xcaf": withBody("rule", "a", "About a."),
    "xcaf/b.xcaf": withBody("rule", "b", "About b."),
    "xcaf/s.xcaf": head(
      "settings",
      "default",
      "permissions:\n  allow:\n    - Read\n    - Glob\n    - Edit\n    - Write",
    ),
  });

  async function branches(files, ...changes) {
    const repo = await committed(files);
    for (const [index, edit] of changes.entries()) {
      repo.git("checkout", "-qb", `side${index}`, "main");
      await edit(repo).switchTo();
      repo.commit();
    }
    return repo;
  }

  test.each([
    [
      "edit neighbouring rules",
      sources("claude"),
      change("xcaf/a.xcaf", "About", "On"),
      change("xcaf/b.xcaf", "About", "On"),
    ],
    ["add neighbouring rules", sources("claude"), rule("c"), rule("d")],
    [
      "delete a rule, and add its neighbour",
      sources("claude"),
      (repo) => repo.remove("xcaf/b.xcaf") ?? repo,
      rule("bb"),
    ],
    [
      "edit two lines of one text",
      sources("claude, gemini"),
      change("xcaf/main.xcaf", "First", "1st"),
      change("xcaf/main.xcaf", "Third", "3rd"),
    ],
    [
      "edit two parts of a joined file",
      sources("codex"),
      change("xcaf/main.xcaf", "First", "1st"),
      change("xcaf/b.xcaf", "About", "On"),
    ],
    [
      "edit two permissions",
      sources("claude"),
      change("xcaf/s.xcaf", "Read", "Grep"),
      change("xcaf/s.xcaf", "Write", "WebFetch"),
    ],
    [
      "edit texts that only the relay carries",
      sources("claude", "switching: isolated"),
      change("xcaf/main.xcaf", "First", "1st"),
      change("xcaf/b.xcaf", "About", "On"),
    ],
  ])("merges where two branches %s", async (_, files, ...changes) => {
    const repo = await branches(files, ...changes);
    repo.git("merge", "--no-edit", "side0");
    const mate = repo.clone("mate");
    expect([await repo.passesCheck(), await mate.passesCheck(), mate.json("xcaf.sum").version]).toEqual([
      true,
      true,
      2,
    ]);
    await mate.append("xcaf/main.xcaf", "Fourth.\n").switchTo();

    await repo.switchTo();
    const fresh = await committed(
      Object.fromEntries(Object.entries(repo.tree()).filter(([path]) => path.endsWith(".xcaf"))),
    );
    expect(repo.read("xcaf.sum")).toBe(fresh.read("xcaf.sum"));
  });

  test("merges edits of different files in a clone where xcaf has never run", async () => {
    const origin = await branches(
      sources("claude"),
      change("xcaf/a.xcaf", "About", "On"),
      change("xcaf/b.xcaf", "About", "On"),
    );
    const mate = origin.clone("mate");
    mate.git("merge", "--no-edit", "origin/side0");
    expect(await mate.passesCheck()).toBe(true);
  });

  test.each(["merge", "diff3"])(
    "with conflict markers in the %s style is mended by apply, and so is the output",
    async (style) => {
      const origin = await branches(
        sources("claude"),
        change("xcaf/main.xcaf", "First", "1st"),
        change("xcaf/main.xcaf", "First", "One"),
      );
      const mate = origin.clone("mate");
      mate.tryGit("-c", `merge.conflictStyle=${style}`, "merge", "origin/side0");
      expect([mate.read("xcaf.sum"), mate.read("CLAUDE.md")]).toEqual([
        expect.stringContaining("<<<<<<<"),
        expect.stringContaining("<<<<<<<"),
      ]);
      mate.write({ "xcaf/main.xcaf": withBody("context", "main", "Resolved.") });
      expect(await mate.passesCheck()).toBe(false);
      await mate.switchTo();
      expect([mate.read("CLAUDE.md"), await mate.passesCheck(), mate.json("xcaf.sum").version]).toEqual([
        "Resolved.\n",
        true,
        2,
      ]);
    },
  );

  test("of version 1 with conflict markers is mended too", async () => {
    const repo = await committed(sources("claude"));
    const current = repo.read("xcaf.sum");
    const side = (digit) => `    "claude": { "instructions": "sha256:${digit.repeat(64)}" }`;
    repo.write({
      "xcaf.sum": `{\n  "files": {},\n  "sharedFiles": {},\n  "targets": {\n<<<<<<< HEAD\n${side("1")}\n=======\n${side("2")}\n>>>>>>> other\n  },\n  "version": 1\n}\n`,
    });
    await repo.switchTo();
    expect(repo.read("xcaf.sum")).toBe(current);
  });

  test("is the same in a clone that has none of the ignored outputs", async () => {
    const origin = inGit({
      ".gitignore": "CLAUDE.md\n.mcp.json\n",
      "CLAUDE.md": "Mine",
      ".mcp.json": '{"mcpServers": {"db": {"command": "x"}}}',
    });
    await origin.import();
    const mate = origin.commit().clone("mate");
    await mate.switchTo();
    expect([mate.git("status", "--porcelain"), await mate.passesCheck()]).toEqual(["", true]);
  });
});
