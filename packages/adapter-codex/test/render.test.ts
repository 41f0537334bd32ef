import { expect, test } from "vitest";
import { agent, applied, head, withBody } from "../../adapter-kit/test/helpers.js";
import codex from "../src/index.js";

test("an agent has only keys that Codex accepts, and each lost restriction is a warning", async () => {
  const project = await applied(codex, {
    "a.xcaf": agent("a", "readonly: true\ntools: Read\ncolor: red\nmodel: fast"),
  });
  expect(project.toml(".codex/agents/a.toml")).toEqual({
    name: "a",
    description: "About a.",
    developer_instructions: "You are a.",
    model: "gpt-6-luna",
    sandbox_mode: "read-only",
  });
  expect(project.said("RESTRICTION_UNENFORCED")).toEqual(
    [/"tools"/, /"readonly"/].map((key) => expect.stringMatching(key)),
  );
  expect(project.said("APPROVAL_NEEDED")).toEqual([expect.stringContaining("trust the project")]);
});

test("rules are folded into AGENTS.md with their scope, and a command becomes a skill", async () => {
  const project = await applied(codex, {
    "c.xcaf": withBody("context", "c", "Context"),
    "r.xcaf": withBody("rule", "r", "Rule", "paths: src/**"),
    "xcaf/commands/db/reset.xcaf": withBody("command", "db/reset", "Reset it"),
  });
  expect(project.read("AGENTS.md")).toMatch(/^Context\n\nOnly for files that match `src\/\*\*`:\n\nRule/);
  expect(project.header(".agents/skills/db-reset/SKILL.md")).toEqual({ name: "db-reset", description: "Reset it" });
});

test.each([
  [32_767, 0],
  [32_768, 1],
])("a context of %i bytes and its line break give %i warning of a cut", async (bytes, count) => {
  const project = await applied(codex, { "c.xcaf": withBody("context", "c", "x".repeat(bytes)) });
  expect(project.said("TEXT_CUT")).toHaveLength(count);
});

test("secrets are forwarded by name, and the user's TOML keeps its comments", async () => {
  const mine = '# mine\nmodel = "gpt-5.5" # pinned\n';
  const project = await applied(codex, {
    ".codex/config.toml": mine,
    "a.xcaf": head("mcp", "a", 'command: serve\nenv: {KEY: "${env.KEY}", MODE: fast}'),
    "b.xcaf": head("mcp", "b", 'url: https://example.com\nheaders: {Authorization: "Bearer ${env.TOKEN}"}'),
  });
  expect(project.read(".codex/config.toml").startsWith(mine)).toBe(true);
  expect(project.toml(".codex/config.toml").mcp_servers).toEqual({
    a: { command: "serve", env: { MODE: "fast" }, env_vars: ["KEY"] },
    b: { url: "https://example.com", bearer_token_env_var: "TOKEN" },
  });
});

test("an allow entry never becomes a rule, since that would lift the sandbox", async () => {
  const permissions = 'permissions: {allow: ["Bash(ls:*)"], deny: ["Bash(git push:*)"]}';
  const project = await applied(codex, { "s.xcaf": head("settings", "default", permissions) });
  expect(project.read(".codex/rules/xcaf.rules")).toBe('prefix_rule(pattern=["git","push"], decision="forbidden")\n');
});
