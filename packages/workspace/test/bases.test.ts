import { expect, test } from "vitest";
import { inGit } from "../../../tests/support/git.js";
import { head, inMemory, withBody } from "./helpers.js";

const globalRule = (name) => ({ [`.xcaffold/xcaf/rules/${name}.xcaf`]: withBody("rule", name, `The ${name} rule.`) });
const inHome = (home, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`../${home}/${path}`, text]));

async function sharedThroughGlobal(targets) {
  const author = inGit({
    "project.xcaf": head("project", "p", `targets: [${targets}]\nextends: global`),
    "xcaf/rules/own.xcaf": withBody("rule", "own", "Our own."),
    ...inHome("home", { ...globalRule("shared"), ...globalRule("second") }),
  });
  await author.switchTo();
  const teammate = author.commit().clone("teammate");
  return { author, teammate, env: { ...teammate.env, HOME: teammate.at("../other") } };
}

test.each([
  ["no folder", {}, "BASE_NOT_FOUND"],
  [
    "only a list of projects",
    { ".xcaffold/registry.xcaf": 'kind: registry\nversion: "1.0"\nprojects: []\n' },
    "BASE_NOT_FOUND",
  ],
  ["other global sources", globalRule("mine"), "BASE_DIFFERS"],
])("a teammate with %s deletes no shared rule", async (_, home, code) => {
  for (const target of ["claude", "codex"]) {
    const { teammate, env } = await sharedThroughGlobal(target);
    const { ok, diagnostics } = await teammate.write(inHome("other", home)).apply({ env });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect([ok, errors]).toMatchObject([false, [{ code, remedy: expect.stringContaining("xcaf pack add") }]]);
    expect(teammate.git("status", "--porcelain")).toBe("");
  }
});

test("a rule still goes with its source, with --force, and for the one who wrote it", async () => {
  const { author, teammate, env } = await sharedThroughGlobal("claude");
  const forced = author.clone("forced").write(inHome("other", globalRule("mine")));
  await forced.switchTo(undefined, { env, force: true });
  expect(forced.has(".claude/rules/shared.md")).toBe(false);

  teammate.remove("xcaf/rules/own.xcaf");
  await teammate.switchTo();
  expect(teammate.has(".claude/rules/own.md")).toBe(false);

  author.remove("../home/.xcaffold/xcaf/rules/second.xcaf");
  await author.switchTo();
  expect(author.has(".claude/rules/second.md")).toBe(false);
});

test("extending another project's manifest says that nothing is inherited, and names the command", async () => {
  const project = inMemory({
    "project.xcaf": head("project", "p", "targets: [claude]\nextends: ../team/project.xcaf"),
    "../team/project.xcaf": head("project", "team"),
    "../team/xcaf/rules/a.xcaf": withBody("rule", "a", "A."),
  });
  const { diagnostics } = await project.switchTo();
  expect(diagnostics).toMatchObject([
    { code: "BASE_EMPTY", remedy: expect.stringContaining("`xcaf pack add ../team`") },
  ]);
});
