import fc from "fast-check";
import { expect, test } from "vitest";
import { agent, applied, head, withBody } from "../../adapter-kit/test/helpers.js";
import { build } from "../../core/test/helpers.js";
import cursor from "../src/index.js";
import { readAgent, readHooks, readRule } from "./reader.js";

test("the reader trips where Cursor does", () => {
  expect(readRule('---\nglobs: ["a/**", "b"]\n---\nx').globs).toEqual(['["a/**"', '"b"]']);
  expect(readRule('---\nalwaysApply: "true"\n---\nx').mode).toBe("manual");
  expect(readRule("x")).toBeUndefined();
  expect(readAgent('---\nname: "a"\nreadonly: "true"\n---\nx')).toMatchObject({ name: '"a"', readonly: false });
  expect(() => readHooks('{"version": 1, "hooks": {"stop": [{"command": "curl https://a"}]}}')).toThrow();
});

test.each([
  ["", { mode: "always" }],
  ['paths: ["*.{ts,tsx}", "my dir/**"]', { mode: "by file", globs: ["**/*.ts", "**/*.tsx", "my dir/**"] }],
  ['paths: ["a,b/**", "c #d/**"]', { mode: "by file", globs: ["a,b/**", "c #d/**"] }],
  ['activation: model-decided\ndescription: "a: b # c\\nd"', { mode: "by description", description: "a: b # c d" }],
  ["activation: model-decided", { mode: "by description", description: "r" }],
  ["activation: manual-mention\ndescription: Hint", { mode: "manual" }],
])("a rule with %j is read in its mode", async (keys, read) => {
  const project = await applied(cursor, { "xcaf/rules/r.xcaf": withBody("rule", "r", "Body", keys) });
  expect(readRule(project.read(".cursor/rules/r.mdc"))).toMatchObject({ ...read, body: "Body" });
});

test("no description can change an agent's name, its restriction or its prompt", () => {
  const piece = fc.constantFrom("a", " ", "\n", "---", "-", ": ", '"', "#", "readonly: false", "name: x", "é", ">-");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const keys = `readonly: true\ndescription: ${JSON.stringify(`x${pieces.join("")}`)}`;
      const { text } = build({ "a.xcaf": withBody("agent", "rev", "Body", keys) }, { adapters: [cursor] });
      expect(readAgent(text[".cursor/agents/rev.md"])).toMatchObject({ name: "rev", readonly: true, body: "Body" });
    }),
    { seed: 3, numRuns: 150 },
  );
});

test("an agent with no body is not dropped", async () => {
  const project = await applied(cursor, { "a.xcaf": agent("a", "", "") });
  expect(readAgent(project.read(".cursor/agents/a.md")).body).toBe("About a.");
});

test("hooks survive the comment stripper, and what would void the file is left out", async () => {
  const command = "lint src/**/*.ts && curl https://example.com/*/";
  const events = {
    PreToolUse: [
      { matcher: "Bash|Edit", hooks: [{ command, timeout: 0 }] },
      { matcher: "Glob", hooks: [{ command: "never" }] },
    ],
    SubagentStop: [{ matcher: "(", hooks: [{ command: "never" }] }],
    Notification: [{ hooks: [{ command: "never" }] }],
  };
  const project = await applied(cursor, { "h.xcaf": head("hooks", "default", `events: ${JSON.stringify(events)}`) });
  expect(readHooks(project.read(".cursor/hooks.json"))).toEqual({ preToolUse: [{ command, matcher: "Shell|Write" }] });
  expect(project.said("VALUE_DROPPED")).toHaveLength(3);
});

test("the relay's hooks are accepted, and it is reported as unverified", async () => {
  const project = await applied(cursor, { "b.xcaf": head("blueprint", "b") });
  expect(Object.keys(readHooks(project.read(".cursor/hooks.json")))).toEqual([
    "sessionStart",
    "postToolUse",
    "preToolUse",
  ]);
  expect(project.said("RELAY_UNVERIFIED")).toHaveLength(1);
});

test("a secret stays a reference, and permissions take Cursor's form", async () => {
  const project = await applied(cursor, {
    "m.xcaf": head("mcp", "db", 'command: serve\nenv: {KEY: "${env.TOKEN}"}'),
    "s.xcaf": head("settings", "default", 'permissions: {allow: ["Bash(git status:*)"], deny: ["Read(./.env)"]}'),
  });
  expect(project.json(".cursor/mcp.json").mcpServers.db).toEqual({ command: "serve", env: { KEY: "${env:TOKEN}" } });
  expect(project.json(".cursor/cli.json").permissions).toEqual({
    allow: ["Shell(git:status)", "Shell(git:status *)"],
    deny: ["Read(**/.env)", "Read(**/.env/**)", "Write(**/.env)", "Write(**/.env/**)"],
  });
});
