import { posix } from "node:path";
import { compileApplied, openWorkspace } from "@xcaf/workspace/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { inGit } from "../../../tests/support/git.js";
import { importedRepository, warnings } from "../../../tests/support/imported.js";
import { head, withBody } from "./helpers.js";

const skill = (keys = "") => `---\nname: ship\ndescription: Ships.\n${keys}---\nShip it.\n`;
const sourcesOf = (repo) => Object.entries(repo.tree()).filter(([path]) => /^xcaf\/.*\.xcaf$/.test(path));

/** By each text's id, the files that a target loads it from. */
async function loadedBy(repo, target) {
  const options = { cwd: repo.root, builtIns, env: repo.env };
  const { ledger } = await compileApplied(await openWorkspace(options), target, options);
  return Object.fromEntries(ledger.texts.map(({ id, files }) => [id.replaceAll('"', ""), files]));
}

const REPOSITORIES = {
  claude: {
    "CLAUDE.md": "Root.\n",
    "web/CLAUDE.md": "Web.\n",
    ".claude/rules/go.md": "---\npaths: go/**\n---\nGo.\n",
    ".claude/skills/ship/SKILL.md": skill("allowed-tools: Read\n"),
  },
  codex: {
    "AGENTS.md": "Root.\n",
    "web/AGENTS.md": "Web.\n",
    ".agents/skills/ship/SKILL.md": skill("category: ops\n"),
  },
  copilot: {
    ".github/copilot-instructions.md": "Root.\n",
    ".github/instructions/go.instructions.md": '---\napplyTo: "go/**"\n---\nGo.\n',
    ".github/instructions/all.instructions.md": '---\napplyTo: "**"\n---\nAll.\n',
    ".github/skills/ship/SKILL.md": skill(),
  },
  cursor: { ".cursorrules": "Root.\n", ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\nAll.\n" },
  gemini: { "GEMINI.md": "Root, by @alice.\n", "web/GEMINI.md": "Web.\n", ".gemini/skills/ship/SKILL.md": skill() },
  opencode: { "AGENTS.md": "Root.\n", "web/AGENTS.md": "Web.\n", ".opencode/skills/ship/SKILL.md": skill() },
  antigravity: { "GEMINI.md": "Root.\n", ".agents/rules/all.md": "---\ntrigger: always_on\n---\nAll.\n" },
};

describe.each(Object.entries(REPOSITORIES))("a repository of %s", (own, files) => {
  test("keeps each file as it is, and loads it once, beside any other target and beside all", async () => {
    const repo = await importedRepository(files);
    const others = Object.keys(REPOSITORIES).filter((id) => id !== own);
    for (const targets of [...others.map((id) => [own, id]), [own, ...others]]) {
      const result = await repo.target(targets);
      const faults = ["TEXT_NOT_LOADED", "TEXT_LOADED_TWICE"].flatMap((code) => warnings(result, code));
      const lost = faults.filter(({ code, target }) => target === own || code === "TEXT_NOT_LOADED");
      expect([targets, repo.changed(), lost.map(({ message }) => message)]).toEqual([targets, [], []]);
    }
  });
});

describe.each(["CLAUDE.md", ".claude/CLAUDE.md"])("%s that imports AGENTS.md", (bridge) => {
  const line = bridge === "CLAUDE.md" ? "@AGENTS.md" : "@../AGENTS.md";

  test.each([ALL_TARGETS.join(), "claude", "claude, gemini"])(
    "gives Claude Code that file, with the targets %s",
    async (targets) => {
      const repo = await importedRepository({ [bridge]: `${line}\n`, "AGENTS.md": "Lint first.\n" });
      repo.write({ "xcaf/rules/new.xcaf": withBody("rule", "new", "No any.") });
      await repo.target(targets);
      expect(repo.read(bridge)).toBe(`${line}\n`);
      expect(repo.read("AGENTS.md")).toMatch(/^Lint first\.\n(\nNo any\.\n)?$/);
      expect(await loadedBy(repo, "claude")).toEqual({
        "context main": ["AGENTS.md"],
        "context main-claude": [bridge],
        "rule new": [expect.any(String)],
      });
      expect(Object.values(repo.outputs()).filter((text) => text.includes("AGENTS.md"))).toEqual([`${line}\n`]);
    },
  );

  test("keeps its further text for Claude Code, and says that others do not get it", async () => {
    const repo = await importedRepository({ [bridge]: `${line}\n\nUse plan mode.\n`, "AGENTS.md": "Lint first.\n" });
    const result = await repo.target("claude, codex, gemini");
    expect([repo.changed(), repo.read("GEMINI.md")]).toEqual([[], "Lint first.\n"]);
    expect(warnings(result, "CONTEXT_CHOSEN")).toMatchObject([{ target: "gemini" }]);
  });
});

async function withOldBridge() {
  const repo = await importedRepository({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Lint first.\n" });
  repo.remove("xcaf");
  repo.write({
    "xcaf/context/main/context.xcaf": withBody("context", "main", "@AGENTS.md", "default: true\nexcept: [codex]"),
    "xcaf/context/main-codex/context.xcaf": withBody("context", "main-codex", "Lint first.", "except: [claude]"),
  });
  return repo;
}

test("an import of an instructions file that the targets no longer write gets a warning", async () => {
  const repo = await withOldBridge();
  // Qwen Code would load AGENTS.md and import it too, so Codex's text moves.
  await repo.target("claude, codex, qwen");
  const { diagnostics } = await repo.apply();
  expect([repo.has("AGENTS.md"), diagnostics.map(({ code }) => code)]).toEqual([
    false,
    expect.arrayContaining(["REFERENCE_BROKEN"]),
  ]);
});

test("a bridge that an earlier release imported never makes AGENTS.md import itself", async () => {
  const repo = await withOldBridge();
  await repo.target(ALL_TARGETS.filter((id) => id !== "qwen"));
  const [file] = (await loadedBy(repo, "claude"))["context main"];
  expect([repo.read("AGENTS.md"), repo.read(file)]).toEqual([
    "Lint first.\n",
    file === "CLAUDE.md" ? "@AGENTS.md\n" : "@../AGENTS.md\n",
  ]);
});

describe("a symbolic link", () => {
  test("does not hide a change from the report for either runtime", async () => {
    const repo = await importedRepository({ "AGENTS.md": "Use pnpm.\n" }, { "CLAUDE.md": "AGENTS.md" });
    await repo.target("claude, codex");
    repo.edit("xcaf/context/main/context.xcaf", (text) => `${text}Lint first.\n`);
    const { targets } = await repo.apply();
    expect(targets.map(({ id, report }) => [id, report.changes.map(({ surface }) => surface)])).toEqual([
      ["claude", ["context"]],
      ["codex", ["context"]],
    ]);
  });

  test.each([
    [{ "CLAUDE.md": "AGENTS.md" }],
    [{ ".claude/CLAUDE.md": "../AGENTS.md" }],
    [{ "CLAUDE.md": "AGENTS.md", "GEMINI.md": "AGENTS.md", ".github/copilot-instructions.md": "../AGENTS.md" }],
  ])("%o stays, and each runtime gets a new rule once", async (links) => {
    const repo = await importedRepository({ "AGENTS.md": "Use pnpm.\n", "api/AGENTS.md": "Version it.\n" }, links);
    repo.write({ "xcaf/rules/new.xcaf": withBody("rule", "new", "No any.") });
    await repo.target("claude, codex, copilot, gemini, opencode");
    for (const [path, to] of Object.entries(links)) expect(repo.outputs()[path]).toBe(`-> ${to}`);
    for (const target of ["claude", "codex", "copilot", "gemini", "opencode"]) {
      expect(await loadedBy(repo, target), target).toMatchObject({
        "context main": { length: 1 },
        "rule new": { length: 1 },
      });
    }
  });

  test("still counts after a switch has removed it", async () => {
    const repo = await importedRepository({ "ai.md": "Use pnpm.\n" }, { "CLAUDE.md": "ai.md", "AGENTS.md": "ai.md" });
    repo.write({
      "xcaf/rules/new.xcaf": withBody("rule", "new", "No any."),
      "xcaf/bare.xcaf": head("blueprint", "bare"),
    });
    await repo.switchTo();
    const before = repo.outputs();
    await repo.switchTo("bare");
    expect(repo.outputs()["CLAUDE.md"]).toBeUndefined();
    await repo.switchTo();
    expect(repo.outputs()).toEqual(before);
  });

  test("between two skill folders gives both the fuller version of a new skill", async () => {
    const repo = await importedRepository(
      { ".claude/skills/ship/SKILL.md": skill() },
      { ".agents/skills": "../.claude/skills" },
    );
    repo.write({ "xcaf/new.xcaf": withBody("skill", "new", "New.", "description: New.\nallowed-tools: [Read]") });
    const result = await repo.target();
    expect(repo.read(".agents/skills/new/SKILL.md")).toContain("allowed-tools: Read");
    expect([repo.changed(), repo.has(".codex/skills"), warnings(result, "FILE_SHARED")]).toEqual([[], false, []]);
  });
});

describe("with both CLAUDE.md and AGENTS.md", () => {
  async function inTwoSteps() {
    const repo = await importedRepository({ "CLAUDE.md": "For Claude.\n" });
    repo.write({ "AGENTS.md": "For the rest.\n" }).git("add", "AGENTS.md");
    await repo.import();
    return repo;
  }
  const atOnce = () => importedRepository({ "CLAUDE.md": "For Claude.\n", "AGENTS.md": "For the rest.\n" });

  test.each([atOnce, inTwoSteps])("a new target takes one, and says which", async (make) => {
    const repo = await make();
    const result = await repo.target("claude, codex, gemini");
    expect([repo.changed(), repo.read("GEMINI.md")]).toEqual([[], "For the rest.\n"]);
    expect(warnings(result, "CONTEXT_CHOSEN").map(({ message }) => message)).toEqual([
      "For Gemini CLI, xcaf takes the text of AGENTS.md, and not that of CLAUDE.md.",
    ]);
  });

  test("the sources can choose the other", async () => {
    const repo = await atOnce();
    repo.edit("xcaf/context/main-codex/context.xcaf", (text) =>
      text.replace("except: [claude]", "except: [claude, gemini]"),
    );
    expect(warnings(await repo.target("claude, codex, gemini"), "CONTEXT_CHOSEN")).toEqual([]);
    expect(repo.read("GEMINI.md")).toBe("For Claude.\n");
  });
});

describe("import writes", () => {
  const withAgentsFile = { ...REPOSITORIES.claude, "AGENTS.md": "Root.\n" };

  test("no `except` for a target that had only an AGENTS.md, which gets the rest once it is listed plainly", async () => {
    const repo = await importedRepository(withAgentsFile);
    expect(repo.read("project.xcaf")).toContain("targets: [claude, codex:own]");
    expect(sourcesOf(repo).filter(([, text]) => text.includes("except"))).toEqual([]);
    await repo.target("claude, codex");
    expect([repo.changed(), repo.has(".agents/skills/ship/SKILL.md")]).toEqual([[], true]);
    expect(repo.read("AGENTS.override.md")).toMatch(/^Root\.[\s\S]*Web\.[\s\S]*Go\./);
  });

  test("a warning for each target that is kept from what another has", async () => {
    const { diagnostics } = await inGit({
      ".claude/settings.json": JSON.stringify({
        permissions: { deny: ["Read(.env)"] },
        hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "exit 2" }] }] },
      }),
      ".codex/config.toml": 'model = "gpt-5.5"\n',
      "GEMINI.md": "Hello.\n",
    }).import();
    expect(diagnostics.map(({ message }) => message.split(",")[0])).toEqual([
      "gemini had only instruction files",
      "The deny rules of .claude/settings.json do not reach codex",
      "The guard hooks of .claude/settings.json do not reach codex",
    ]);
  });

  test("the same `:own` when that file comes later", async () => {
    const repo = await importedRepository(REPOSITORIES.claude);
    await repo.write({ "AGENTS.md": "Root.\n" }).import();
    const atOnce = await importedRepository(withAgentsFile);
    expect(repo.read("project.xcaf")).toContain("targets: [claude, codex:own]");
    expect(sourcesOf(repo).map(([path, text]) => [path, text.includes("except")])).toEqual(
      sourcesOf(atOnce).map(([path]) => [path, false]),
    );
    expect((await repo.switchTo()).changes).toEqual([]);
    await repo.write({ ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\nA.\n" }).import();
    expect(repo.read("project.xcaf")).toContain("targets: [claude, codex:own, cursor]");
  });

  test("one resource for one text, with no override that says nothing", async () => {
    const repo = await importedRepository({
      "AGENTS.md": "Root.\n",
      ".cursorrules": "Root.\n",
      "CLAUDE.md": "Root.\n",
      ".claude/rules/api-design.md": "---\ndescription: APIs.\n---\nVersion it.\n",
      ".cursor/rules/api_design.mdc": "---\nalwaysApply: true\n---\nVersion it.\n",
    });
    expect(sourcesOf(repo).map(([path]) => path)).toEqual([
      "xcaf/context/main/context.xcaf",
      "xcaf/rules/api-design/rule.xcaf",
    ]);
  });
});

test("a resource that is renamed or given an `output` leaves the file that it was imported from", async () => {
  const repo = await importedRepository(REPOSITORIES.claude);
  repo.edit("xcaf/rules/go/rule.xcaf", (text) => text.replace("name: go", "name: golang"));
  repo.edit("xcaf/context/web/context.xcaf", (text) => text.replace("path: web", "path: site"));
  repo.edit("xcaf/context/main/context.xcaf", (text) =>
    text.replace("name: main", "name: main\noutput: {claude: .claude/CLAUDE.md}"),
  );
  await repo.switchTo();
  expect(Object.values(await loadedBy(repo, "claude"))).toEqual([
    [".claude/CLAUDE.md"],
    ["site/CLAUDE.md"],
    [".claude/rules/golang.md"],
  ]);
});

test("scoped rules that add up to a large always-loaded file are warned of", async () => {
  const rule = (name) => [`.claude/rules/${name}.md`, `---\npaths: ${name}/**\n---\n${`${name} `.repeat(2500)}\n`];
  const small = await importedRepository(Object.fromEntries([rule("a")]));
  expect(warnings(await small.target("claude, codex"), "SCOPED_TEXT_ALWAYS_LOADED")).toEqual([]);
  const large = await importedRepository(Object.fromEntries(["a", "b"].map(rule)));
  expect(warnings(await large.target("claude, codex"), "SCOPED_TEXT_ALWAYS_LOADED")).toMatchObject([
    {
      target: "codex",
      message: "Codex loads 2 scoped rules and contexts (10 KB) in every session, from AGENTS.override.md.",
    },
  ]);
});

const INSTRUCTION_FILES = [
  ...["CLAUDE.md", "AGENTS.md", "GEMINI.md"].flatMap((name) => [name, `web/${name}`]),
  ".claude/CLAUDE.md",
  ".github/copilot-instructions.md",
  ".cursorrules",
];
const RULE_HEADERS = {
  ".claude/rules/a.md": "",
  ".claude/rules/go.md": "---\npaths: go/**\n---\n",
  ".cursor/rules/a.mdc": "---\nalwaysApply: true\n---\n",
  ".github/instructions/go.instructions.md": '---\napplyTo: "go/**"\n---\n',
  ".claude/skills/s/SKILL.md": "---\nname: s\ndescription: S.\nallowed-tools: Read\n---\n",
  ".agents/skills/s/SKILL.md": "---\nname: s\ndescription: S.\n---\n",
  ".gemini/skills/s/SKILL.md": "---\nname: s\ndescription: S.\n---\n",
};

/** Files of several runtimes. Each has one of two texts, refers to a document, or stands for its folder's AGENTS.md. */
function mixedRepository(choices) {
  const [files, links] = [{ "docs/a.md": "A document.\n" }, {}];
  for (const [path, form] of choices) {
    const from = (to) => posix.relative(posix.dirname(path), to);
    const common = path.startsWith("web/") ? "web/AGENTS.md" : "AGENTS.md";
    const canStandFor = !(path in RULE_HEADERS) && path !== common && choices.some(([other]) => other === common);
    const texts = {
      first: "One text.",
      referring: `Read [it](${from("docs/a.md")}), @alice.\n@${from("docs/a.md")}`,
      bridge: canStandFor && `@${from(common)}`,
    };
    if (form === "link" && canStandFor) links[path] = from(common);
    else files[path] = `${RULE_HEADERS[path] ?? ""}${texts[form] || `Only in ${path}.`}\n`;
  }
  return [files, links];
}

test("whichever runtimes' files a repository mixes, new targets change none and miss no text", () => {
  const file = fc.tuple(
    fc.constantFrom(...INSTRUCTION_FILES, ...Object.keys(RULE_HEADERS)),
    fc.constantFrom("first", "own", "referring", "bridge", "link"),
  );
  const repositories = fc.uniqueArray(file, { selector: ([path]) => path, minLength: 2, maxLength: 8 });
  return fc.assert(
    fc.asyncProperty(repositories, fc.subarray(ALL_TARGETS), async (choices, added) => {
      const repo = await importedRepository(...mixedRepository(choices));
      const { targets } = await repo.import();
      const result = await repo.target([...new Set([...targets, ...added])]);
      expect([repo.changed(), warnings(result, "TEXT_NOT_LOADED"), await repo.passesCheck()]).toEqual([[], [], true]);
    }),
    { seed: 13, numRuns: Number(process.env.XCAF_LAYOUT_RUNS ?? 15) },
  );
});

test("a skill's plain text that a new target would run or mask is warned of", async () => {
  const repo = await importedRepository({
    ".agents/skills/ship/SKILL.md": `${skill()}Type !\`ls\` and Bearer tokens.\n`,
  });
  const changed = warnings(await repo.target("codex, claude, copilot"), "VALUE_CHANGED");
  expect(changed.map(({ target }) => target)).toEqual(["claude", "copilot"]);
});

test("a file name that Gemini CLI's settings give as text becomes a list when xcaf has to add one", async () => {
  const settings = '{"context":{"fileName":"AGENTS.md"}}';
  const repo = await importedRepository({ "AGENTS.md": "Root.\n", ".gemini/settings.json": settings });
  repo.write({ "xcaf/rules/new.xcaf": withBody("rule", "new", "No any.") });
  await repo.target("gemini, copilot, claude");
  expect(repo.json(".gemini/settings.json").context.fileName.sort()).toEqual([
    "AGENTS.md",
    "GEMINI.md",
    "GEMINI.xcaf.md",
  ]);
  await repo.clean();
  expect(repo.read(".gemini/settings.json")).toBe(settings);
});
