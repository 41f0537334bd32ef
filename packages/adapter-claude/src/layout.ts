import { claudeFamily, type HomeVariable, type Layout, type Relay } from "@xcaf/adapter-kit";

const rules = ".claude/rules/{name}.md";
const usual = { context: "CLAUDE.md", rule: rules, "scoped-rule": rules, "nested-context": "{dir}/CLAUDE.md" };
const inOwnFolder = { ...usual, context: ".claude/CLAUDE.md", "nested-context": ".claude/rules/contexts/{name}.md" };

// Copilot reads .claude/rules too, but for its dot folders.
const unshared = {
  rule: ".claude/rules/.claude-only/{name}.md",
  "scoped-rule": ".claude/rules/.claude-only/{name}.md",
  "nested-context": ".claude/rules/.claude-only/contexts/{name}.md",
};
// Not CLAUDE.local.md: people write that by hand, it hides AGENTS.md, and Cursor reads it too.
const personalRule = ".claude/rules/.xcaf-local/{name}.md";
const personalContext = ".claude/rules/.xcaf-local/contexts/{name}.md";
const personal: Layout["personal"] = {
  places: [
    { context: personalContext, "nested-context": personalContext, rule: personalRule, "scoped-rule": personalRule },
  ],
  localFiles: { ".claude/settings.json": ".claude/settings.local.json" },
  // Only rules. If Claude Code skips CLAUDE.md, it reads AGENTS.md in its place.
  skipList: { path: ".claude/settings.json", format: "json", key: "claudeMdExcludes", folder: ".claude/rules" },
};
const imports = { once: true };

export const layout: Layout = {
  folder: ".claude",
  loads: [
    { path: "**/CLAUDE.md", imports },
    { path: ["AGENTS.md", "{dir}/AGENTS.md"], unless: ["CLAUDE.md", "/CLAUDE.md", "/.claude/CLAUDE.md"], imports },
    { path: ".claude/rules/**/*.md", imports },
    { path: ".claude/{agents,commands}/**/*.md" },
    { path: ".claude/skills/*/SKILL.md" },
    { path: [".mcp.json", ".claude/settings{,.local}.json"] },
  ],
  places: [usual, { ...inOwnFolder, context: "CLAUDE.md" }, inOwnFolder],
  sparePlaces: ["CLAUDE.md", ".claude/CLAUDE.md"].map((context) => ({ ...unshared, context })),
  personal,
};

export const globalLayout: Layout = {
  folder: ".claude",
  loads: [{ path: [".claude/{CLAUDE.md,settings.json}", ".claude/{rules,agents,commands,skills}/**/*.md"] }],
  places: [inOwnFolder],
};

export const homeVariables: HomeVariable[] = [
  { name: "CLAUDE_CONFIG_DIR", moves: { ".claude": ".", ".claude.json": ".claude.json" } },
];

const { contextReply, refusal } = claudeFamily;

export const relay: Relay = {
  script: ".claude/hooks/xcaf-relay.cjs",
  events: {
    SessionStart: { role: "start", reply: contextReply("SessionStart") },
    UserPromptSubmit: { role: "prompt", reply: contextReply("UserPromptSubmit") },
    // An agent can run `xcaf` only through these tools.
    PostToolUse: {
      role: "tool",
      matcher: "Bash|PowerShell|Agent",
      reply: contextReply("PostToolUse"),
      // Only a spawn's result ties the call, with its prompt and its caller, to the subagent's id.
      record: {
        when: [{ field: "tool_response.agentId" }],
        subagent: "tool_response.agentId",
        call: ["tool_use_id"],
        parent: "agent_id",
        task: "tool_input.prompt",
      },
    },
    // After a compaction in mid-turn, this shows that the session has read its files before the next prompt.
    Stop: { role: "tool" },
    // Only this event shows the prompt. It is rewritten only for a marked spawn, and those that start along with one:
    // beside a user's hook that also returns `updatedInput`, the last to finish wins.
    PreToolUse: {
      role: "call",
      matcher: "Agent|Task",
      agentField: "tool_input.subagent_type",
      marker: { prompt: "tool_input.prompt" },
      record: { call: ["tool_use_id"], parent: "agent_id" },
      reply: {
        textAt: "hookSpecificOutput.updatedInput.prompt",
        set: { "hookSpecificOutput.hookEventName": "PreToolUse" },
        copy: { "hookSpecificOutput.updatedInput": "tool_input" },
      },
      refusal,
    },
    SubagentStart: { role: "spawn", reply: contextReply("SubagentStart") },
    SubagentStop: {
      role: "end",
      // It also fires, with no agent's name, for Claude Code's own helpers, such as the one that compacts.
      record: { when: [{ field: "agent_type" }], subagent: "agent_id", ends: true, message: "last_assistant_message" },
    },
  },
  // Other runtimes fire the hooks in .claude/settings.json too.
  firedHere: [{ field: "session_id", equalsEnv: "CLAUDE_CODE_SESSION_ID" }],
  sessionField: "session_id",
  agentField: "agent_type",
  subagentField: "agent_id",
  inSubagent: { field: "agent_id" },
  readsAtFirstPrompt: true,
  keepsHistory: { field: "source", oneOf: ["resume"] },
  replacesSession: { field: "source", oneOf: ["clear"] },
  processVariable: "CLAUDE_PID",
  shell: { variable: "CLAUDE_CODE_SESSION_ID", sessionVariable: "CLAUDE_CODE_SESSION_ID" },
  cap: { chars: 10_000, hooks: 32 },
};
