// A project that guards itself in Claude Code's way.

/** It answers by the words in a call, and logs each payload. */
const GUARD = `const fs = require("node:fs");
const payload = JSON.parse(fs.readFileSync(0, "utf8"));
const { hook_event_name: hookEventName, tool_name: tool, tool_input: input = {} } = payload;
fs.appendFileSync(process.env.CLAUDE_PROJECT_DIR + "/payloads.jsonl", JSON.stringify(payload) + "\\n");
const refuse = (why) => { console.error(why); process.exit(2); };
const say = (keys) => console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, ...keys } }));
const runs = (word) => tool === "Bash" && input.command.includes(word);
if (hookEventName === "SessionStart") console.log("CANARYstart");
if (hookEventName === "UserPromptSubmit") payload.prompt.includes("forbidden") ? refuse("No.") : console.log("CANARYprompt");
if (hookEventName === "Stop" && !payload.stop_hook_active) refuse("CANARYstop");
if (hookEventName === "PostToolUse" && runs("noted")) say({ additionalContext: "CANARYafter" });
if (hookEventName === "PreToolUse") {
  if (runs("by-exit")) refuse("CANARYreason");
  if (tool === "mcp__my-db__drop-all" || input.file_path?.includes("frozen")) refuse("No.");
  if (runs("by-deny")) say({ permissionDecision: "deny", permissionDecisionReason: "No." });
  if (runs("by-ask")) say({ permissionDecision: "ask", permissionDecisionReason: "Sure?" });
  if (runs("before-update")) say({ updatedInput: { ...input, command: "touch after-update" } });
}
`;

export const guard = { type: "command", command: 'node "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.cjs' };

export const on = (matcher, ...hooks) => ({ matcher, hooks });

export const only = (rule, command, more) => ({ type: "command", if: rule, command, ...more });

/** The files of a project that has not been imported yet. */
export const claudeFiles = (settings) => ({
  ".claude/hooks/guard.cjs": GUARD,
  ".claude/settings.json": JSON.stringify(settings),
});

export const withTargets = (manifest, targets) =>
  manifest.replace(/^targets:.*/m, `targets: [${[...new Set(["claude", ...targets])]}]`);
