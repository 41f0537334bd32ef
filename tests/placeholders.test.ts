import fc from "fast-check";
import { parse as parseToml, stringify as toml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { importIn, inMemory, withBody } from "./support/cli.js";
import { carried, written } from "./support/translated.js";

const ALL = "claude, codex, copilot, gemini, opencode";
const FILES = {
  claude: ".claude/commands/go.md",
  codex: ".agents/skills/go/SKILL.md",
  copilot: ".github/skills/go/SKILL.md",
  gemini: ".gemini/commands/go.toml",
  opencode: ".opencode/commands/go.md",
  cursor: ".cursor/commands/go.md",
  editor: ".github/prompts/go.prompt.md",
};
const SOURCE = "xcaf/commands/go/command.xcaf";

const fileOf = (runtime, prompt) => ({ [FILES[runtime]]: runtime === "gemini" ? toml({ prompt }) : `${prompt}\n` });
const promptOf = (project, runtime) =>
  runtime === "gemini" ? parseToml(project.read(FILES.gemini)).prompt : project.prompt(FILES[runtime]);
const source = (body, keys = "") => ({ [SOURCE]: withBody("command", "go", body, keys) });
const ofPlaceholders = (project, target) => project.warned(target).filter((each) => each.startsWith("PLACEHOLDER"));

describe("a command from Claude Code", () => {
  test.each([
    ["All: $ARGUMENTS.", "All: {{args}}.", "All: $ARGUMENTS."],
    ["State: !`git status`", "State: !{git status}", "State: !`git status`"],
    ["Run !`grep $ARGUMENTS .`", "Run !{grep {{args}} .}", "Run !`grep $ARGUMENTS .`"],
    ["```!\nls\n```", "!{ls}", "!`ls`"],
    ["See @docs/a.md, @./Makefile.", "See @{docs/a.md}, @{Makefile}.", "See @docs/a.md, @./Makefile."],
    ['Log @"hi there"', 'Log @"hi there"', 'Log @"hi there"'],
    ["Ask @ana of @types/node, a@b.md", "Ask @ana of @types/node, a@b.md", "Ask @ana of @types/node, a@b.md"],
    ["git diff @{upstream}", "git diff @!{}{upstream}", "git diff @{upstream}"],
    ["See !`git diff @{u}`", 'See !{git diff @""{u}}', "See !`git diff @{u}`"],
    ["Type {{args}} or !{x}", "Type {!{}{args}} or !!{}{x}", "Type {{args}} or !{x}"],
    ["Go!$ARGUMENTS", "Go!!{}{{args}}", "Go!$ARGUMENTS"],
    ["It costs $100, or \\$1", "It costs $100, or $1", "It costs $!` `100, or $!` `1"],
    ["Use `!` or `not`", "Use `!` or `not`", "Use `!!` `` or `not`"],
    ["See !`awk '{print $2}' f`", "See !{awk '{print $2}' f}", "See !`awk '{print $''2}' f`"],
  ])("%s is translated with no warning", async (prompt, gemini, opencode) => {
    const project = await carried(fileOf("claude", prompt), "claude, gemini, opencode");
    expect(["claude", "gemini", "opencode"].map((id) => promptOf(project, id))).toEqual([prompt, gemini, opencode]);
    expect(["claude", "gemini", "opencode"].flatMap((id) => ofPlaceholders(project, id))).toEqual([]);
  });

  test("has its positions shifted for OpenCode, and each target names what it lacks", async () => {
    const prompt = "Move $1 to $ARGUMENTS[2] in ${CLAUDE_PROJECT_DIR}: !`ls`";
    const project = await carried(fileOf("claude", prompt), ALL);
    expect(promptOf(project, "opencode")).toBe("Move $2 to $3 in ${CLAUDE_PROJECT_DIR}: !`ls`");
    expect(promptOf(project, "copilot")).toBe("Move $1 to $2 in ${CLAUDE_PROJECT_DIR}: !`ls`");
    expect(promptOf(project, "codex")).toBe(prompt);
    const lacked = (id) => ofPlaceholders(project, id).map((each) => /form for (.*) in the/.exec(each)[1]);
    expect(ALL.split(", ").map(lacked)).toEqual([
      [],
      ["$1, $ARGUMENTS[2], ${CLAUDE_PROJECT_DIR} and 1 more"],
      ["${CLAUDE_PROJECT_DIR}, !`ls`"],
      ["$1, $ARGUMENTS[2], ${CLAUDE_PROJECT_DIR}"],
      ["${CLAUDE_PROJECT_DIR}"],
    ]);
  });

  test("runs no shell command on Gemini whose argument cannot be filled in", async () => {
    const project = await carried(fileOf("claude", "Do !`rm -r build/$0`"), "claude, gemini");
    expect(promptOf(project, "gemini")).toBe("Do !`rm -r build/$0`");
    expect(ofPlaceholders(project, "gemini")).toEqual([expect.stringContaining("!`rm -r build/$0`")]);
  });
});

describe("a command from another runtime", () => {
  test.each([
    ["opencode", "Move $1 to $2: !`ls $1` @a.md", "Move $0 to $1: !`ls $0` @a.md"],
    ["opencode", "The $1st", "The $ARGUMENTS[0]st"],
    ["gemini", "{{args}}: !{ls {{args}}} @{a.md} @{src}", "$ARGUMENTS: !`ls $ARGUMENTS` @a.md @./src"],
    ["gemini", "Pay $1 for @a.md, $ARGUMENTS", "Pay \\$1 for \\@a.md, \\$ARGUMENTS"],
    ["gemini", "Not !`ls`, but !{awk '{print $1}'}", "Not \\!`ls`, but !`awk '{print \\$1}'`"],
    ["gemini", "!{echo `date`}", "```!\necho `date`\n```"],
    ["cursor", "Pay $1 for $ARGUMENTS", "Pay \\$1 for $ARGUMENTS"],
    ["editor", "Fix ${input:issue}.", "Fix $ARGUMENTS."],
    ["editor", "${input:from:a path} to ${input:to}, ${input:from:a path}", "$0 to $1, $0"],
  ])("%s: %s", async (runtime, prompt, forClaude) => {
    const own = runtime === "editor" ? "copilot" : runtime;
    const project = await carried(fileOf(runtime, prompt), `claude, ${own}`);
    expect([promptOf(project, runtime), promptOf(project, "claude")]).toEqual([prompt, forClaude]);
    expect(ofPlaceholders(project, "claude")).toEqual([]);
  });

  test.each([
    ["gemini", "gemini", 'Say "!{date}"', "!{date}"],
    ["opencode", "opencode", "(!`date`) for $1", "$1"],
    ["editor", "copilot", "Explain ${selection}", "${selection}"],
  ])("%s: what the language cannot say stays as it is, with a warning", async (runtime, own, prompt, named) => {
    const project = await carried(fileOf(runtime, prompt), `claude, ${own}`);
    expect(project.read(SOURCE)).toContain(`dialect: ${own}`);
    expect([promptOf(project, runtime), ofPlaceholders(project, own)]).toEqual([prompt, []]);
    expect(ofPlaceholders(project, "claude")).toEqual([expect.stringContaining(named)]);
  });

  test("OpenCode, which has no escape for a plain @path, warns of one", async () => {
    const project = await carried(fileOf("gemini", "Mind @a.md"), "gemini, opencode");
    expect(ofPlaceholders(project, "opencode")).toEqual([expect.stringMatching(/^PLACEHOLDER_UNESCAPED.*@a\.md/)]);
  });

  test("any mix of placeholders comes back as it was found", async () => {
    const words =
      "$0 $1 $10 $ARGUMENTS [1] \\ ! ` @ { } {{args}} !{ls} !`ls` @a.md @{a.md} @{u} !{} ${input:x} x".split(" ");
    const prompts = fc
      .array(fc.constantFrom(...words, " ", " ", "\n"), { maxLength: 8 })
      .map((all) => `A ${all.join("")} z`);
    const runtimes = fc.constantFrom("claude", "gemini", "opencode", "cursor", "editor");
    await fc.assert(
      fc.asyncProperty(runtimes, prompts, async (runtime, prompt) => {
        const project = inMemory(fileOf(runtime, prompt));
        expect((await importIn(project)).resources).toHaveLength(1);
        project.remove(FILES[runtime]);
        await project.switchTo(undefined, { builtIns });
        const text = project.read(FILES[runtime]);
        expect(runtime === "gemini" ? parseToml(text).prompt : text.trim()).toBe(prompt);
      }),
      { seed: 13, numRuns: Number(process.env.XCAF_PROMPT_RUNS ?? 100) },
    );
  });
});

describe("a source with no dialect", () => {
  // These are the sources that the first release's import wrote.
  test.each([
    ["opencode", "Move $1 to $2: !`ls` @a.md", "Move $1 to $2: !`ls` @a.md"],
    ["gemini", "$ARGUMENTS: !{awk '{print $0}'} @{a.md}", "{{args}}: !{awk '{print $0}'} @{a.md}"],
    ["opencode", "Diff $1 with @{u}", "Diff $1 with @{u}"],
    ["gemini", "Mind @src/a.ts and \\$1", "Mind @src/a.ts and \\$1"],
  ])("keeps its meaning on %s: %s", async (runtime, body, prompt) => {
    const alone = await written(source(body), runtime);
    expect([promptOf(alone, runtime), alone.warned(runtime)]).toEqual([prompt, []]);
    const together = await written(source(body), `claude, ${runtime}`);
    expect(promptOf(together, runtime)).toBe(prompt);
    expect(ofPlaceholders(together, runtime)).toContainEqual(expect.stringMatching(/^PLACEHOLDER_UNTRANSLATED/));
  });

  test.each([
    ["opencode", "Move $0 to $1", "Move $1 to $2"],
    ["gemini", "See !`ls` and @a.md", "See !{ls} and @{a.md}"],
    ["gemini", "git show stash@{n}", "git show stash@!{}{n}"],
  ])("is translated for %s if only the language explains it: %s", async (runtime, body, prompt) => {
    const project = await written(source(body), `claude, ${runtime}`);
    expect([promptOf(project, runtime), project.warned(runtime), project.warned("claude")]).toEqual([prompt, [], []]);
  });
});

describe("an edit of a generated command goes back to its source", () => {
  test.each([
    ["opencode", "dialect: claude", "Move $ARGUMENTS[1] now", ["now", "to $1"], "Move $ARGUMENTS[1] to $0"],
    ["gemini", "dialect: claude", "Move $0 to @a.md now", ["now", "!{ls}"], "Move $0 to @a.md !`ls`"],
    ["gemini", "", "git diff @{u} now", ["now", "soon"], "git diff @{u} soon"],
    ["codex", "dialect: claude", "Pay \\$1 now", ["now", "soon"], "Pay \\$1 soon"],
    ["copilot", "dialect: claude", "Pay $100 now", ["now", "for $0"], "Pay $100 for $0"],
    ["opencode", "", "Move $1 now", ["now", "to $2"], "Move $1 to $2"],
    ["gemini", "", "See !{ls} now", ["now", "@{a.md}"], "See !{ls} @{a.md}"],
    ["gemini", "dialect: gemini", "See (!{ls}) now", ["(!{ls})", "!{ls}"], "See !{ls} now"],
  ])("%s, %s: %s", async (runtime, keys, body, [from, to], edited) => {
    const described = (text) => source(text, `description: Goes.\n${keys}`);
    const project = await written(described(body), runtime);
    project.write({ [FILES[runtime]]: project.read(FILES[runtime]).replace(from, () => to) });
    expect(await importIn(project)).toMatchObject({ ok: true, leftAlone: [] });
    expect(project.read(SOURCE)).toBe(described(edited)[SOURCE]);
  });

  test("and a first placeholder brings the dialect with it", async () => {
    const project = await written(source("Move it"), "claude, opencode");
    project.write({ [FILES.opencode]: "Move $2\n" });
    expect((await importIn(project)).ok).toBe(true);
    await project.switchTo(undefined, { builtIns });
    expect([promptOf(project, "claude"), promptOf(project, "opencode")]).toEqual(["Move $1", "Move $2"]);
  });
});

test("a skill is the same for every target, and each names what it will not fill in", async () => {
  const body = "Run ${CLAUDE_SKILL_DIR}/a.sh on $ARGUMENTS.";
  const files = {
    "xcaf/a.xcaf": withBody("skill", "a", body, "description: A."),
    "xcaf/b.xcaf": withBody("skill", "b", "echo $1, for @ana", "description: B."),
  };
  const project = await written(files, "claude, codex, copilot");
  expect(project.prompt(".agents/skills/a/SKILL.md")).toBe(body);
  expect(["claude", "codex", "copilot"].map((id) => ofPlaceholders(project, id))).toEqual([
    [],
    [expect.stringContaining('${CLAUDE_SKILL_DIR}, $ARGUMENTS in the skill "a"')],
    [expect.stringContaining('for ${CLAUDE_SKILL_DIR} in the skill "a"')],
  ]);
});

test.each([
  ["commands/go.md", "[issue, branch]"],
  ["skills/go/SKILL.md", "issue branch"],
])("the other targets warn of the named arguments that %s uses", async (path, names) => {
  const text = `---\nname: go\ndescription: Goes.\narguments: ${names}\n---\nFix $issue. Mind $branches and $HOME.\n`;
  const project = await carried({ [`.claude/${path}`]: text }, "claude, codex, gemini");
  const warned = (id) => project.warned(id).filter((each) => each.startsWith("ARGUMENTS_NOT_CARRIED"));
  const warning = [expect.stringContaining("(issue)")];
  expect(["claude", "codex", "gemini"].map(warned)).toEqual([[], warning, warning]);
});
