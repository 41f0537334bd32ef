import { describe, expect, test } from "vitest";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { codes, head, inMemory, onDisk, simple, stages, withBody, xcaf } from "../../../tests/support/cli.js";
import { ALL_TARGETS, everyKind } from "../../../tests/support/every-kind.js";

const projectFor = (targets, more) =>
  inMemory({ ...simple(), "project.xcaf": head("project", "p", `targets: [${targets}]`), ...more });

describe("targets that share a repository", () => {
  test("their order changes nothing", async () => {
    const [forward, backward] = [ALL_TARGETS, ALL_TARGETS.toReversed()].map((targets) => inMemory(everyKind(targets)));
    for (const project of [forward, backward]) await project.switchTo(undefined, { builtIns });
    expect(backward.outputs()).toEqual(forward.outputs());
    expect(backward.read("xcaf.sum")).toBe(forward.read("xcaf.sum"));
  });

  test("switching one leaves no other with a mix of two blueprints", async () => {
    const [one, all] = [0, 1].map(() => inMemory(stages("claude, codex, copilot, opencode")));
    for (const project of [one, all]) await project.switchTo("a", { builtIns });
    const { targets } = await one.switchTo("b", { builtIns, targets: ["claude"] });
    await all.switchTo("b", { builtIns });
    expect(targets.filter(({ joined }) => joined).map(({ id }) => id)).toEqual(["codex", "copilot", "opencode"]);
    expect(one.outputs()).toEqual(all.outputs());
  });

  test("a skill is written once where a runtime would take the other's copy, and apart where they differ", async () => {
    const skill = { "xcaf/skills/s/skill.xcaf": withBody("skill", "s", "Same", "description: S.") };
    const skillsOf = async (project) => {
      await project.switchTo(undefined, { builtIns });
      return Object.keys(project.outputs()).filter((path) => path.endsWith("SKILL.md"));
    };
    expect(await skillsOf(projectFor("codex, gemini", skill))).toEqual([".agents/skills/s/SKILL.md"]);
    const differing = { ...skill, "xcaf/skills/s/skill.codex.xcaf": "---\n---\nOther\n" };
    expect(await skillsOf(projectFor("codex, antigravity", differing))).toEqual([
      ".agents/skills/s/SKILL.md",
      ".codex/skills/s/SKILL.md",
    ]);
  });

  test.each([
    ["codex", "AGENTS.override.md", "Codex does not load AGENTS.md while AGENTS.override.md exists."],
    ["claude", "AGENTS.md", "Claude Code does not load AGENTS.md while CLAUDE.md exists."],
    ["opencode", "CLAUDE.md", "OpenCode does not load CLAUDE.md while AGENTS.md exists."],
  ])("for %s, a hand-written %s and an output hide each other with a warning", async (target, mine, message) => {
    const { diagnostics } = await projectFor(target, { [mine]: "Mine" }).switchTo(undefined, { builtIns });
    expect(diagnostics).toMatchObject([{ code: "FILE_HIDDEN", message }]);
  });

  test("a file that imports the hand-written one hides nothing", async () => {
    const project = inMemory({ ...simple("@AGENTS.md"), "AGENTS.md": "Mine" });
    expect(codes((await project.switchTo(undefined, { builtIns })).diagnostics)).toEqual([]);
  });

  test.each(["antigravity2", "agy"])("%s names antigravity", async (alias) => {
    const { targets } = await projectFor(alias).switchTo(undefined, { builtIns });
    expect(targets).toMatchObject([{ id: "antigravity" }]);
  });
});

test("--global writes every target's user level, and clean takes it back", async () => {
  const { "project.xcaf": _, ...sources } = everyKind();
  const global = { ...sources, "global.xcaf": `kind: global\nversion: "1.0"\ntargets: [${ALL_TARGETS}]\n` };
  const home = onDisk(Object.fromEntries(Object.entries(global).map(([path, text]) => [`.xcaffold/${path}`, text])));
  home.write({ ".claude.json": '{"userID": "mine"}\n' });
  const run = (line) => xcaf(home, line, { env: { HOME: home.root } });
  expect((await run("apply --global")).code).toBe(0);
  const contexts = Object.entries(home.outputs()).filter(([, text]) => text.includes("CANARYcontext"));
  expect(contexts.map(([path]) => path)).toEqual([
    ".claude/CLAUDE.md",
    ".cline/rules/context-main.md",
    ".codex/AGENTS.md",
    ".config/kilo/AGENTS.md",
    ".config/opencode/AGENTS.md",
    ".copilot/copilot-instructions.md",
    ".cursor/rules/contexts/main.mdc",
    ".gemini/GEMINI.md",
    ".pi/agent/AGENTS.md",
    ".qwen/QWEN.md",
  ]);
  expect(home.json(".claude.json")).toEqual({ userID: "mine", mcpServers: { db: { command: "serve" } } });
  expect((await run("clean --global")).code).toBe(0);
  expect(home.outputs()).toEqual({ ".claude.json": '{"userID": "mine"}\n' });
});
