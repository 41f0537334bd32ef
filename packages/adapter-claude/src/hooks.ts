import {
  type Fields,
  type HookDialect,
  type HookHandler,
  mapFields,
  oneOf,
  positive,
  sameEvents,
} from "@xcaf/adapter-kit";

// A handler with any other shell, or a timeout of 0, is skipped in silence.
const handler: Fields<HookHandler> = {
  type: "type",
  command: "command",
  url: "url",
  prompt: "prompt",
  model: "model",
  if: "if",
  shell: oneOf("shell", ["bash", "powershell"]),
  "status-message": "statusMessage",
  timeout: positive("timeout"),
  async: "async",
  once: "once",
  headers: "headers",
  "allowed-env-vars": "allowedEnvVars",
};

export const hookDialect: HookDialect = {
  target: "claude",
  events: sameEvents(`
    SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion PreToolUse PostToolUse PostToolUseFailure
    PostToolBatch PermissionRequest PermissionDenied SubagentStart SubagentStop Stop StopFailure Interrupt PreCompact
    PostCompact PreModelSwitch PostModelSwitch Notification MessageDisplay TeammateIdle TaskCreated TaskCompleted
    Elicitation ElicitationResult ConfigChange InstructionsLoaded CwdChanged FileChanged DirectoryAdded WorktreeCreate
    WorktreeRemove PreSkillShellCommand`),
  root: "$CLAUDE_PROJECT_DIR",
  fields: handler,
  handler: (written, spot) => mapFields(handler, written, spot),
  nativeShape: { lists: () => "groups", commandKeys: ["command"], needsType: true },
};
