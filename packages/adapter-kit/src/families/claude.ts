// What Claude Code shares with the runtimes that took over its formats.
import type { FileOutput, HookHandler, Rule } from "@xcaf/core";
import { type Fields, oneOf, positive, writeFields } from "../render/fields.js";
import { fileOf, globsOf } from "../render/files.js";
import { markdown } from "../render/frontmatter.js";
import type { Rendering } from "../render/notes.js";

// Claude Code skips a handler with any other shell, or a timeout of 0, in silence.
const handlerFields: Fields<HookHandler> = {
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

/** A file for each context and rule, with its globs as `paths` in the header. */
const ruleFiles = (rendering: Rendering, fields: Fields<Rule>): FileOutput[] =>
  rendering.input.placements.map((placement) => {
    const { path, surface, resource, body } = placement;
    const header = resource.kind === "rule" ? writeFields(fields, resource, rendering) : { paths: globsOf(placement) };
    return fileOf(resource, surface, path, markdown(header, body));
  });

/** How a hook gives the model text at an event. */
const contextReply = (event: string) => ({
  textAt: "hookSpecificOutput.additionalContext",
  set: { "hookSpecificOutput.hookEventName": event },
});

/** How a `PreToolUse` hook refuses a call. */
const refusal = {
  textAt: "hookSpecificOutput.permissionDecisionReason",
  set: { "hookSpecificOutput.hookEventName": "PreToolUse", "hookSpecificOutput.permissionDecision": "deny" },
};

export const claudeFamily = { handlerFields, ruleFiles, contextReply, refusal };
