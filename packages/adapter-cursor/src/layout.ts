import type { HomeVariable, Layout, Load, Relay } from "@xcaf/adapter-kit";

function rulesIn(folder: string) {
  const [rule, context] = [`${folder}/{name}.mdc`, `${folder}/contexts/{name}.mdc`];
  return { context, "nested-context": context, rule, "scoped-rule": rule, "on-demand-rule": rule };
}

const asRules = rulesIn(".cursor/rules");

const atBothLevels: Load[] = [
  { path: [".cursor/rules/**/*.mdc", ".cursor/hooks.json"] },
  { path: "{.cursor,.claude,.codex,.agents}/skills/**/SKILL.md", once: "name" },
  { path: "{.cursor,.claude}/agents/**/*.md", once: "name" },
  { path: ".claude/settings{,.local}.json" },
];

export const layout: Layout = {
  folder: ".cursor",
  loads: [
    { path: ["{AGENTS,CLAUDE}.md", "{dir}/{AGENTS,CLAUDE}.md"], once: "identical", maxBytes: 102_400 },
    { path: ".cursorrules" },
    ...atBothLevels,
  ],
  places: [
    { ...asRules, context: "AGENTS.md", "nested-context": "{dir}/AGENTS.md" },
    { ...asRules, context: "AGENTS.md" },
    asRules,
  ],
  personal: { places: [rulesIn(".cursor/rules/xcaf-local")] },
};

export const globalLayout: Layout = { folder: ".cursor", loads: atBothLevels, places: [asRules] };

/** They are documented for the CLI's own settings alone. The editor goes on reading `~/.cursor`. */
export const homeVariables: HomeVariable[] = [
  { name: "CURSOR_CONFIG_DIR", moves: { ".cursor/cli-config.json": "cli-config.json" } },
  { name: "XDG_CONFIG_HOME", moves: { ".cursor/cli-config.json": "cursor/cli-config.json" } },
];

const reply = { textAt: "additional_context" };

export const relay: Relay = {
  script: ".cursor/hooks/xcaf-relay.cjs",
  unverified: true,
  events: {
    sessionStart: { role: "start", reply },
    postToolUse: { role: "tool", matcher: "Shell|Task", reply },
    // `subagentStart` cannot add text, so the call's prompt is rewritten.
    preToolUse: {
      role: "spawn",
      matcher: "Task",
      marker: { prompt: "tool_input.prompt" },
      refusal: { textAt: "agent_message", set: { permission: "deny" } },
      reply: { textAt: "updated_input.prompt", copy: { updated_input: "tool_input" } },
    },
  },
  firedHere: [{ field: "conversation_id" }],
  sessionField: "conversation_id",
  agentField: "tool_input.subagent_type",
  endsSubagent: { field: "tool_name", oneOf: ["Task"] },
  // No variable is known to hold the conversation's id, and one process has many conversations.
  shell: { variable: "CURSOR_AGENT" },
};
