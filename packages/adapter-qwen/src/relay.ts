import { claudeFamily, type Relay } from "@xcaf/adapter-kit";

const { contextReply, refusal } = claudeFamily;

/** Where an agent's prompt takes the text of `SubagentStart` hooks. Without it, that text is thrown away. */
export const HOOK_CONTEXT = "${hook_context}";

export const relay: Relay = {
  script: ".qwen/hooks/xcaf-relay.cjs",
  events: {
    // This event's text would stay in the system prompt, which a later switch cannot change.
    SessionStart: { role: "start" },
    UserPromptSubmit: { role: "prompt", reply: contextReply("UserPromptSubmit") },
    // It has no matcher, since a built-in agent gets its text with the result of whichever tool it calls first.
    PostToolUse: { role: "tool", reply: contextReply("PostToolUse"), lateReply: contextReply("PostToolUse") },
    // Only this event shows the prompt, and `updatedInput` is ignored here, whatever the documentation says.
    PreToolUse: {
      role: "call",
      matcher: "^agent$",
      agentField: "tool_input.subagent_type",
      marker: { prompt: "tool_input.prompt" },
      callId: "tool_call_id",
      record: { parent: "agent_id" },
      refusal,
    },
    SubagentStart: { role: "spawn", reply: contextReply("SubagentStart") },
    SubagentStop: {
      role: "end",
      record: { subagent: "agent_id", ends: true, message: "last_assistant_message" },
      lateReply: {
        textAt: "reason",
        set: { decision: "block", reason: "Check your work against these, and then give your whole answer again." },
      },
    },
  },
  placeholder: { text: HOOK_CONTEXT, folder: ".qwen/agents" },
  firedHere: [{ field: "session_id" }, { field: "timestamp" }],
  sessionField: "session_id",
  agentField: "agent_type",
  subagentField: "agent_id",
  inSubagent: { field: "agent_id" },
  readsFiles: { field: "source", oneOf: ["startup", "resume"] },
  keepsHistory: { field: "source", oneOf: ["resume"] },
  followsCompaction: { field: "source", oneOf: ["compact"] },
  replacesSession: { field: "source", oneOf: ["clear"] },
  // A tool's result may be 25,000 characters long, and twice that with a hook's text.
  toolReplyChars: 24_000,
  // The process is what ties a session to the one that `/clear` puts in its place.
  shell: { variable: "QWEN_CODE_SESSION_ID", sessionVariable: "QWEN_CODE_SESSION_ID", byProcess: true },
};
