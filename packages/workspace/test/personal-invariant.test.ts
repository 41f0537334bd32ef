import fc from "fast-check";
import { expect, test } from "vitest";
import { agent, head, withBody } from "../../../tests/support/cli.js";
import { ALL_TARGETS } from "../../../tests/support/every-kind.js";
import { inGit } from "../../../tests/support/git.js";

const hook = (word) => `events: {PreToolUse: [{matcher: Bash, hooks: [{type: command, command: echo ${word}}]}]}`;

/** One source of each sort. `word` is in whatever it gives a runtime. */
const sources = (folder, name, word) =>
  Object.entries({
    [`context/${name}.xcaf`]: withBody("context", name, `${word} context`),
    [`context/${name}-web.xcaf`]: withBody("context", `${name}-web`, `${word} nested`, "path: web"),
    [`rules/${name}.xcaf`]: withBody("rule", name, `${word} rule`),
    [`rules/${name}-long.xcaf`]: withBody("rule", `${name}-long`, `${word} goes on. `.repeat(900)),
    [`rules/${name}-go.xcaf`]: withBody("rule", `${name}-go`, `${word} scoped`, "paths: go/**"),
    [`skills/${name}/skill.xcaf`]: withBody("skill", name, `${word} skill`, "description: A skill."),
    [`commands/run-${name}.xcaf`]: withBody("command", `run-${name}`, `${word} command`, "description: A command."),
    [`agents/${name}.xcaf`]: agent(name, "", `${word} agent`),
    [`${name}-server.xcaf`]: head("mcp", name, `command: serve-${word}`),
    [`${name}-hooks.xcaf`]: head("hooks", "default", `dialect: claude\n${hook(word)}`),
    [`${name}-settings.xcaf`]: head("settings", "default", `permissions: {deny: ["Bash(${word} *)"], allow: [Read]}`),
    [`${name}-stage.xcaf`]: head("blueprint", name, 'rules: ["*"]\nskills: ["*"]\nmcp: ["*"]'),
  }).map(([path, text]) => [`${folder}/${path}`, text]);

const personalSources = fc.subarray([
  ...sources("xcaf.local", "mine", "PRIVATE"),
  ...sources("xcaf.local", "ours", "PRIVATE"),
]);
const situations = fc.record({
  targets: fc.subarray(ALL_TARGETS, { minLength: 1 }),
  switching: fc.constantFrom("", "", "switching: isolated", "switching: files"),
  // Each step is an apply, after the team's sources and this user's have changed.
  steps: fc.array(
    fc.record({
      team: fc.subarray(sources("xcaf", "ours", "shared")),
      personal: personalSources,
      switches: fc.boolean(),
    }),
    { minLength: 2, maxLength: 2 },
  ),
});

function addableFiles(repo) {
  const paths = repo.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  return Object.fromEntries(paths.filter((path) => path && repo.has(path)).map((path) => [path, repo.read(path)]));
}

function replaceFolder(repo, folder, entries) {
  if (repo.has(folder)) repo.remove(folder);
  repo.write(Object.fromEntries(entries));
}

test("with and without xcaf.local/, every file that git would add has the same bytes", async () => {
  const property = fc.asyncProperty(situations, async ({ targets, switching, steps }) => {
    const project = { "project.xcaf": head("project", "p", `targets: [${targets}]\n${switching}`) };
    const [mine, teammates] = [inGit(project), inGit(project)];
    for (const { team, personal, switches } of steps) {
      for (const repo of [mine, teammates]) replaceFolder(repo, "xcaf", team);
      replaceFolder(mine, "xcaf.local", personal);
      const blueprint = switches && mine.has("xcaf/ours-stage.xcaf") ? "ours" : undefined;
      for (const repo of [mine, teammates]) await repo.switchTo(blueprint);
      expect(addableFiles(mine)).toEqual(addableFiles(teammates));
      expect((await mine.switchTo(blueprint)).changes).toEqual([]);
      for (const repo of [mine, teammates]) await repo.switchTo();
      if (mine.has("xcaf.local/mine-stage.xcaf")) await mine.switchTo("mine");
      expect(addableFiles(mine)).toEqual(addableFiles(teammates));
      for (const repo of [mine, teammates]) repo.commit();
    }
    replaceFolder(mine, "xcaf.local", []);
    await mine.switchTo();
    expect(mine.outputs()).toEqual(teammates.outputs());
    expect(mine.read(".git/info/exclude")).toBe(teammates.read(".git/info/exclude"));
  });
  await fc.assert(property, { seed: 14, numRuns: Number(process.env.XCAF_PERSONAL_RUNS ?? 8), endOnFailure: true });
});
