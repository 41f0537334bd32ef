import { describe, expect, test } from "vitest";
import { builtIns } from "../apps/cli/src/targets/built-ins.js";
import { agent, build, head, withBody } from "../packages/core/test/helpers.js";

const adapters = await Promise.all(builtIns.map(async ({ load }) => (await load()).default));

const MANIFESTS = {
  agent: (keys) => agent("worker", keys),
  skill: (keys) => withBody("skill", "s", "Do it.", `description: A skill.\n${keys}`),
  command: (keys) => withBody("command", "c", "Do it.", `description: A command.\n${keys}`),
  mcp: (keys) => head("mcp", "m", `command: serve\n${keys}`),
  settings: (keys) => head("settings", "default", keys),
  hooks: (keys) => head("hooks", "default", keys),
};

function warningsOf(adapter, kind, keys) {
  const { errors, warnings } = build({ "one.xcaf": MANIFESTS[kind](keys) }, { adapters: [adapter] });
  expect(errors).toEqual([]);
  return warnings;
}

const ASKING_NOTHING = [
  ["agent", 'tools: ["*"]'],
  ["agent", 'tools: [Read, "*"]'],
  ["agent", "disallowed-tools: []"],
  ["agent", "readonly: false"],
  ["agent", "permission-mode: default"],
  ["agent", "disable-model-invocation: false"],
  ["agent", "user-invocable: true"],
  ["agent", "background: false"],
  ["agent", "model: inherit"],
  ["agent", "max-turns: 0"],
  ["agent", "skills: []"],
  ["agent", "hooks: {Stop: []}"],
  ["skill", 'allowed-tools: ["*"]'],
  ["skill", "disable-model-invocation: false"],
  ["skill", "user-invocable: true"],
  ["command", "disable-model-invocation: false"],
  ["command", "model: inherit"],
  ["mcp", "disabled: false"],
  ["mcp", "disabled-tools: []"],
  ["settings", ""],
  ["settings", "permissions: {allow: [], deny: []}"],
  ["settings", "permissions: {default-mode: default}"],
  ["settings", "sandbox: {enabled: false}"],
  ["settings", "sandbox: {filesystem: {deny-read: []}}"],
  ["settings", "disable-all-hooks: false"],
  ["settings", "disable-skill-shell-execution: false"],
  ["settings", "enabled-plugins: {a@b: false}"],
  ["settings", "mcp-servers: {m: {command: serve}}"],
  ["hooks", "events: {Stop: []}"],
];

const RESTRICTING_NOTHING = [
  ["agent", "permission-mode: acceptEdits"],
  ["agent", "permission-mode: bypassPermissions"],
  ["agent", 'tools: [Read, "Bash(*)"]'],
  ["settings", "permissions: {allow: [Read]}"],
  ["settings", "permissions: {default-mode: acceptEdits}"],
  ["settings", "permissions: {additional-directories: [../docs]}"],
];

describe.each(adapters)("$id", (adapter) => {
  // A runtime that takes no agents is rightly warned of each.
  const asked = ASKING_NOTHING.filter(([kind]) => kind !== "agent" || adapter.supports.agent === "native");
  test.each(asked)("has no warning for the %s with %j", (kind, keys) => {
    expect(warningsOf(adapter, kind, keys)).toEqual([]);
  });

  test.each(RESTRICTING_NOTHING)("takes the %s with %j for no restriction", (kind, keys) => {
    const restrictions = (some) => warningsOf(adapter, kind, some).filter(({ restriction }) => restriction).length;
    expect(restrictions(keys)).toBe(keys.startsWith("tools") ? restrictions("tools: [Read, Bash]") : 0);
  });
});

describe("a runtime with none of these keys", () => {
  const bare = { ...adapters[0], supports: { agent: "native", settings: "native" }, render: () => ({ outputs: [] }) };

  test.each([
    ["agent", "tools: []", "(none)"],
    ["agent", "tools: [Read]", "(Read)"],
    ["agent", "disallowed-tools: [Bash]", "(Bash)"],
    ["agent", "permission-mode: plan", "(plan)"],
    ["agent", "readonly: true", '"readonly"'],
    ["agent", "hooks: {PreToolUse: [{hooks: [{command: guard}]}]}", '"hooks"'],
    ["settings", "sandbox: {enabled: true}", '"sandbox"'],
    ["settings", "sandbox: {filesystem: {deny-read: [.env]}}", '"sandbox"'],
    ["settings", "permissions: {default-mode: plan}", "(default-mode plan)"],
    ["settings", "permissions: {disable-bypass-permissions-mode: disable}", "(disable-bypass-permissions-mode)"],
  ])("does not enforce the %s with %j", (kind, keys, words) => {
    expect(warningsOf(bare, kind, keys)).toMatchObject([
      { code: "RESTRICTION_UNENFORCED", message: expect.stringContaining(words) },
    ]);
  });

  test.each([
    ["PreToolUse", true],
    ["Stop", undefined],
  ])("loses the %s hooks, as a restriction: %s", (event, restriction) => {
    const [warning] = warningsOf(bare, "hooks", `events: {${event}: [{hooks: [{command: run}]}]}`);
    expect([warning.code, warning.restriction]).toEqual(["KIND_UNSUPPORTED", restriction]);
  });

  test("has each rule that it does not enforce named, at its line", () => {
    const keys = "permissions:\n  allow: [Read]\n  deny:\n    - WebFetch\n    - Bash(rm:*)\n  ask: [Edit]";
    expect(
      warningsOf(bare, "settings", keys).map(({ code, line, message }) => [code, line, /\((.*)\)/.exec(message)[1]]),
    ).toEqual([
      ["RESTRICTION_UNENFORCED", 7, "deny WebFetch"],
      ["RESTRICTION_UNENFORCED", 8, "deny Bash(rm:*)"],
      ["RESTRICTION_UNENFORCED", 9, "ask Edit"],
      ["FIELD_UNSUPPORTED", 5, "allow"],
    ]);
  });
});
