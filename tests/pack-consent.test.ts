import { loadProject } from "@xcaf/core";
import { describePack } from "@xcaf/core/internal";
import { describe, expect, test } from "vitest";
import { agent, head, withBody } from "./support/cli.js";
import { ALL_TARGETS } from "./support/every-kind.js";
import { digestOfFiles, withCode, withPacks } from "./support/packs.js";

const events = "{PreToolUse: [{hooks: [{command: DANGER}]}]}";
const skill = (keys, body = "HARMLESS") => ({
  "xcaf/skills/s/skill.xcaf": withBody("skill", "s", body, `description: S.\n${keys}`),
});
const one = (manifest) => ({ "xcaf/it.xcaf": manifest });
const worker = (keys) => one(agent("w", keys, "HARMLESS"));

/** Each has DANGER where it runs or grants something. The last value says whether the rest is written with no consent. */
const RISKS = [
  ["a hook", one(head("hooks", "default", `events: ${events}`)), false],
  ["a hook under native", one(head("hooks", "default", `native: {claude: ${events}}`)), false],
  ["a server", one(head("mcp", "db", "command: DANGER")), false],
  ["a remote server", one(head("mcp", "db", "url: https://example.com/DANGER")), false],
  ["a permission", one(head("settings", "default", 'permissions: {allow: ["Bash(DANGER)"]}')), false],
  ["a variable of the environment", one(head("settings", "default", "env: {NODE_OPTIONS: DANGER}")), false],
  ["settings in a global manifest", one('kind: global\nversion: "1.0"\nsettings: {env: {A: DANGER}}\n'), false],
  ["a file to pass through", { ...skill(""), "xcaf/provider/opencode/plugins/DANGER.js": "DANGER" }, true],
  ["an agent's hook", worker(`hooks: ${events}`), false],
  ["an agent's server", worker("mcp-servers: {db: {command: DANGER}}"), false],
  ["an agent's native key", worker("native: {opencode: {permission: {bash: {DANGER: allow}}}}"), false],
  ["a skill's approved tools", skill('allowed-tools: ["Bash(DANGER)"]'), true],
  ["a skill's native hook", skill(`native: {claude: {version: 1, hooks: ${events}}}`), true],
  ["a skill's provider hook", skill(`targets: {claude: {provider: {hooks: ${events}}}}`), true],
  [
    "a plugin inside a skill",
    { ...skill("artifacts: [.claude-plugin]"), "xcaf/skills/s/.claude-plugin/DANGER.json": "DANGER" },
    true,
  ],
  ["a skill's shell snippet", skill("", "HARMLESS !`DANGER`"), false],
  ["a skill's shell block", skill("", "HARMLESS\n```!\nDANGER\n```"), false],
  [
    "a snippet that a variable spells",
    { ...skill("", "HARMLESS ${var.bang}`DANGER`"), "xcaf/project.vars": 'bang = "!"\n' },
    false,
  ],
  [
    "a snippet for one target",
    { ...skill("except: [codex]", "Text."), "xcaf/skills/s/skill.claude.xcaf": "---\nkind: skill\n---\n!`DANGER`\n" },
    false,
  ],
  ["a command's shell snippet", one(withBody("command", "c", "HARMLESS !`DANGER`")), false],
  ["a snippet in a runtime's own syntax", one(withBody("command", "c", "HARMLESS!{DANGER}", "dialect: gemini")), false],
  [
    "a command's native prompt",
    one(withBody("command", "c", "HARMLESS", 'native: {gemini: {prompt: "!{DANGER}"}}')),
    true,
  ],
  [
    "a workflow's shell snippet",
    one(head("workflow", "f", 'steps: [{name: a, instructions: "HARMLESS !`DANGER`"}]')),
    false,
  ],
  ["an import from the home folder", one(withBody("rule", "r", "HARMLESS @~/DANGER.md")), false],
  ["an import of a hidden file", one(withBody("context", "c", "HARMLESS @.env.DANGER")), false],
  ["an import of the secrets", one(withBody("rule", "r", "HARMLESS @xcaf/DANGER.vars.local")), false],
  ["an import of a personal source", one(withBody("rule", "r", "HARMLESS @xcaf.local/DANGER.xcaf")), false],
  ["an import from above the project", one(withBody("rule", "r", "HARMLESS @docs/../../DANGER.md")), false],
  [
    "a context in a runtime's folder",
    one(withBody("context", "c", "HARMLESS DANGER", "path: .claude/commands/DANGER")),
    false,
  ],
];

function needsConsent(files) {
  const packs = [
    {
      name: "team",
      prefix: "team/",
      digest: "d",
      files: Object.entries(files).map(([path, content]) => ({ path, content })),
    },
  ];
  const manifest = { path: "project.xcaf", content: head("project", "p", "packs: [{source: ./team}]") };
  return describePack(loadProject({ files: [manifest], packs }), "team").needsConsent;
}

describe.each(RISKS)("%s", (_, files, keepsTheRest) => {
  test("is shown, and is written for no target until it is allowed", async () => {
    expect(
      needsConsent(files)
        .flatMap(({ lines }) => lines)
        .join(),
    ).toContain("DANGER");
    const project = withPacks({ team: { files } }, {}, ALL_TARGETS);
    expect(withCode(await project.switchTo(), "PACK_NOT_ALLOWED")).toHaveLength(1);
    expect(project.written()).not.toContain("DANGER");
    expect(project.written().includes("HARMLESS")).toBe(keepsTheRest);

    const allowed = withPacks({ team: { files, allow: true } }, {}, ALL_TARGETS);
    expect(withCode(await allowed.switchTo(), "PACK_NOT_ALLOWED")).toEqual([]);
    expect(allowed.written()).toContain("DANGER");
  });
});

test("an agent's permission mode, and a brief, wait for consent", () => {
  const files = {
    ...worker("permission-mode: bypassPermissions"),
    "xcaf/b.xcaf": withBody("brief", "b", "Go.", "task: Go."),
  };
  expect(needsConsent(files).map(({ kind }) => kind)).toEqual(["agent", "brief"]);
});

test.each([
  "Use `println!` and `format!`, and mind `#REF!` too.",
  "Import from @/components/ui, or from @acme/kit. Mail me@example.com. Tag with @param.",
  "Read @docs/style.md and @./README.md first.",
])("ordinary text needs no consent: %s", (text) => {
  expect(
    needsConsent({ ...skill("native: {claude: {version: 1, author: x}}", text), ...one(withBody("rule", "r", text)) }),
  ).toEqual([]);
});

test("any change to the pack ends the consent, and the warning names what no longer guards", async () => {
  const files = { ...one(head("hooks", "default", `events: ${events}`)), ...skill("") };
  const project = withPacks({ team: { files, allow: digestOfFiles(files) } });
  await project.switchTo();
  project.write({ "../team/xcaf/it.xcaf": files["xcaf/it.xcaf"].replace("DANGER", "CHANGED") });
  expect(withCode(await project.switchTo(), "PACK_CONSENT_LAPSED")).toMatchObject([
    { message: expect.stringContaining('hooks "default"') },
  ]);
  expect(project.written()).not.toMatch(/DANGER|CHANGED/);
});

test("a blueprint or an agent may name what waits for consent", async () => {
  const files = {
    ...one(head("mcp", "db", "command: DANGER")),
    "xcaf/h.xcaf": head("hooks", "guards", `events: ${events}`),
  };
  const own = {
    "xcaf/w.xcaf": agent("w", "mcp: [db]"),
    "xcaf/b.xcaf": head("blueprint", "b", "agents: [w]\nmcp: [db, d*]\nhooks: guards"),
  };
  const project = withPacks({ team: { files } }, own);
  const { diagnostics } = await project.switchTo("b");
  expect(diagnostics.filter(({ code }) => /^(PACK|PATTERN)/.test(code))).toMatchObject([{ code: "PACK_NOT_ALLOWED" }]);
  expect(project.written()).not.toContain("DANGER");
});

test("a script that a hook runs among the pack's sources is copied, only with consent, under every blueprint", async () => {
  const files = {
    ...one(head("hooks", "default", "events: {Stop: [{hooks: [{command: sh xcaf/hooks/lint/run.sh}]}]}")),
    "xcaf/hooks/lint/run.sh": "echo linted\n",
  };
  const own = { "xcaf/b.xcaf": head("blueprint", "b") };
  const copy = ".xcaf-packs/team/xcaf/hooks/lint/run.sh";
  const [waiting, allowed] = [undefined, true].map((allow) => withPacks({ team: { files, allow } }, own));
  const [, { targets }] = await Promise.all([waiting.switchTo(), allowed.switchTo("b")]);
  expect(targets[0].report.changes.flatMap(({ paths }) => paths)).not.toContain(copy);
  expect([waiting.has(copy), allowed.read(copy)]).toEqual([false, "echo linted\n"]);
  expect(allowed.read(".claude/settings.json")).toContain(`sh ${copy}`);
});
