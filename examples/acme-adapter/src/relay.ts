import { claimsIn, installRelay, type Output, type Relay, type Rendering } from "@xcaf/adapter-kit";

// Acme adds the `context` of a hook's JSON answer to the conversation.
const reply = { textAt: "context" };

export const relay: Relay = {
  script: ".acme/xcaf-relay.cjs",
  // Acme's own event names, each with what it means to the relay.
  events: {
    Start: { role: "start" },
    Prompt: { role: "prompt", reply },
    ToolDone: { role: "tool", reply },
    AgentStart: {
      role: "spawn",
      reply,
      // Where the payload has the subagent's prompt, whose first line may be a marker.
      marker: { prompt: "prompt" },
      refusal: { textAt: "refuse" },
    },
  },
  // No other runtime reads .acme/hooks.json, so every call is Acme's.
  firedHere: [],
  sessionField: "session",
  agentField: "agent",
  inSubagent: { field: "agent" },
  // This is how `xcaf use`, run by the agent, finds its session.
  shell: { variable: "ACME_SESSION", sessionVariable: "ACME_SESSION" },
};

/** The relay's script, and the hooks that call it. Both are empty for a project with no blueprints. */
export function relayOutputs(rendering: Rendering): Output[] {
  const { files, hooks } = installRelay(rendering, relay, { target: "acme", root: "$ACME_PROJECT_DIR" });
  // Claims, and not a whole file, so that the user's own hooks stay.
  return [...files, claimsIn({ path: ".acme/hooks.json", format: "json" }, "relay", hooks)];
}
