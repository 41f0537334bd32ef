import type { Layout, Relay } from "@xcaf/adapter-kit";

const placeIn = (folder: string, name: string) => {
  const rule = `${folder}/instructions/${name}.instructions.md`;
  return {
    context: `${folder}/copilot-instructions.md`,
    rule,
    "scoped-rule": rule,
    "nested-context": `${folder}/instructions/context-{slug}.instructions.md`,
  };
};

export const layout: Layout = {
  folder: ".github",
  loads: [
    { path: "{.github/copilot-instructions.md,AGENTS.md,CLAUDE.md,GEMINI.md}", once: "identical" },
    { path: "{dir}/{AGENTS,CLAUDE,GEMINI}.md" },
    { path: [".github/instructions/**/*.instructions.md", ".claude/rules/**/*.md"] },
    { path: "{.github,.agents,.claude}/skills/*/SKILL.md", once: "name" },
    { path: "{.github/agents,.claude/agents,.claude/commands}/**/*.md", once: "name" },
    { path: [".mcp.json", ".claude/settings.json", ".github/hooks/*.json"] },
  ],
  places: [placeIn(".github", "{name}")],
};

export const globalLayout: Layout = {
  folder: ".copilot",
  loads: [
    { path: ".copilot/{copilot-instructions.md,instructions/*.instructions.md}" },
    { path: "{.copilot,.agents}/skills/*/SKILL.md", once: "name" },
  ],
  places: [placeIn(".copilot", "{slug}")],
};

// Wrapped in `hookSpecificOutput`, the text would deliver nothing.
const reply = { textAt: "additionalContext" };

export const relay: Relay = {
  script: ".github/hooks/xcaf-relay.cjs",
  events: {
    // A resume replaces this event's earlier text, so every start counts as a fresh one.
    sessionStart: { role: "start", reply },
    userPromptSubmitted: { role: "prompt", reply },
    postToolUse: { role: "tool", matcher: "bash|powershell|task", reply },
    subagentStart: { role: "spawn", reply },
    preCompact: { role: "compact" },
  },
  firedHere: [{ field: "sessionId" }, { field: "timestamp" }],
  sessionField: "sessionId",
  agentField: "agentName",
  inSubagent: { field: "parentAgentId" },
  startRacesPrompt: true,
};
