import { claudeFamily, type HookDialect, mapFields, sameEvents } from "@xcaf/adapter-kit";

const handler = claudeFamily.handlerFields;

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
