import { execFileSync, spawnSync } from "node:child_process";
import { compile } from "@xcaf/core";
import { describe, expect, test } from "vitest";
import { load } from "../../../packages/core/test/helpers.js";
import { builtIns } from "../src/built-ins.js";
import { ALL_TARGETS, everyKind } from "./every-kind.js";
import { codes, head, IS_WINDOWS, inMemory, onDisk, simple, stages, withBody, xcaf } from "./helpers.js";

const adapters = await Promise.all(builtIns.map(async (builtIn) => (await builtIn.load()).default));
const subsets = Array.from({ length: 2 ** adapters.length - 1 }, (_, bits) =>
  adapters.filter((_, index) => (bits + 1) & (1 << index)),
);
const projectFor = (targets, more) =>
  inMemory({ ...simple(), "project.xcaf": head("project", "p", `targets: [${targets}]`), ...more });

describe("targets that share a repository", () => {
  test("in every set of them, each gets each text, and more than once only with a note", () => {
    const project = load({ ...everyKind(), "project.xcaf": head("project", "p") });
    for (const subset of subsets) {
      const { ledgers, diagnostics } = compile(project, { adapters: subset });
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      for (const { target, texts } of ledgers) {
        for (const { id, files, surface } of texts) {
          const isNoted = diagnostics.some(
            (found) => found.target === target && found.message.includes(`${id} more than once`),
          );
          const where = `${id} for ${target} among ${subset.map(({ id }) => id)}`;
          expect(files.length, where).toBeGreaterThan(0);
          if (!isNoted || surface === "context" || surface === "rule") expect(files, where).toHaveLength(1);
        }
      }
    }
  });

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
    ".codex/AGENTS.md",
    ".config/opencode/AGENTS.md",
    ".copilot/copilot-instructions.md",
    ".cursor/rules/contexts/main.mdc",
    ".gemini/GEMINI.md",
  ]);
  expect(home.json(".claude.json")).toEqual({ userID: "mine", mcpServers: { db: { command: "serve" } } });
  expect((await run("clean --global")).code).toBe(0);
  expect(home.outputs()).toEqual({ ".claude.json": '{"userID": "mine"}\n' });
});

describe.each([
  [
    "copilot",
    "subagentStart",
    { sessionId: "s", timestamp: 1, agentName: "worker" },
    (reply) => reply.additionalContext,
  ],
  [
    "gemini",
    "BeforeTool",
    { session_id: "s", timestamp: 1, tool_input: { agent_name: "worker", prompt: "Task" } },
    ({ hookSpecificOutput: { tool_input } }) =>
      tool_input.agent_name === "worker" && tool_input.prompt.split("Task")[0],
  ],
  [
    "cursor",
    "preToolUse",
    { conversation_id: "s", tool_input: { subagent_type: "worker", prompt: "Task" } },
    ({ updated_input }) => updated_input.subagent_type === "worker" && updated_input.prompt.split("Task")[0],
  ],
])("the relay of %s", (target, event, payload, textOf) => {
  test("answers in its runtime's shape, while Claude Code's stays silent for that payload", async () => {
    const project = onDisk(stages(`claude, ${target}`));
    await project.switchTo("b", { builtIns });
    const fire = (id, name) => {
      const script = project.at(adapters.find((adapter) => adapter.id === id).relay.script);
      const options = { input: JSON.stringify(payload), encoding: "utf8", env: {} };
      return execFileSync(process.execPath, [script, id, name, "1/1"], options);
    };
    expect(textOf(JSON.parse(fire(target, event)))).toMatch(/Context b[\s\S]*Rule b/);
    expect(fire("claude", "SubagentStart")).toBe("");
  });
});

// Runtimes on Windows run hooks in PowerShell. That row runs wherever pwsh is installed.
const hasPowerShell = spawnSync("pwsh", ["-NoProfile", "-Command", "exit 0"]).status === 0;

describe.each([...(IS_WINDOWS ? [] : [["sh", "-c"]]), ...(hasPowerShell ? [["pwsh", "-NoProfile", "-Command"]] : [])])(
  "in %s",
  (shell, ...flags) => {
    test("the relay's command works in a folder with an odd name, and exits 0 with the script missing", async () => {
      const project = onDisk(stages("copilot"), "it's $a (folder) é");
      await project.switchTo("b", { builtIns });
      const [{ command }] = project.json(".github/hooks/xcaf-relay.json").hooks.subagentStart;
      const input = JSON.stringify({ sessionId: "s", timestamp: 1, agentName: "worker" });
      const env = { ...process.env, COPILOT_PROJECT_DIR: project.root };
      const fire = () => spawnSync(shell, [...flags, command], { input, env, encoding: "utf8" });
      expect(JSON.parse(fire().stdout).additionalContext).toContain("Context b");
      project.remove(".github/hooks/xcaf-relay.cjs");
      expect(fire()).toMatchObject({ status: 0, stdout: "" });
    });
  },
);
