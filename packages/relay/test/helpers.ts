import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { expect } from "vitest";

/** Runs an event's hook commands side by side, as Claude Code does, and returns the texts that they add. */
export function sessionIn(project, id = "s1") {
  async function fire(event, fields, { env, input } = {}) {
    const commands = project
      .json(".claude/settings.json")
      .hooks[event].flatMap(({ hooks }) => hooks.map(({ command }) => command));
    const options = {
      cwd: "/",
      env: {
        PATH: process.env.PATH,
        CLAUDE_PROJECT_DIR: project.root,
        CLAUDE_CODE_SESSION_ID: id,
        CLAUDE_PID: "77",
        ...env,
      },
    };
    const run = (command) =>
      new Promise((done, fail) => {
        const { stdin } = execFile("/bin/sh", ["-c", command], options, (error, stdout) =>
          error ? fail(error) : done(stdout),
        );
        stdin.on("error", () => {}).end(input ?? JSON.stringify({ session_id: id, ...fields }));
      });
    const replies = await Promise.all(commands.filter((command) => command.includes("xcaf-relay")).map(run));
    return replies.filter(Boolean).map((reply) => {
      const { hookEventName, additionalContext, updatedInput, permissionDecision, permissionDecisionReason } =
        JSON.parse(reply).hookSpecificOutput;
      expect([hookEventName, permissionDecision]).toEqual([event, permissionDecisionReason && "deny"]);
      return additionalContext ?? updatedInput?.prompt ?? permissionDecisionReason;
    });
  }
  const text = async (...args) => (await fire(...args)).join("\n");
  const session = {
    fire,
    start: (source = "startup") => text("SessionStart", { source }),
    prompt: () => text("UserPromptSubmit"),
    tool: (fields) => text("PostToolUse", fields),
    spawn: (type = "worker", options = {}) =>
      text("SubagentStart", { agent_type: type, agent_id: randomUUID() }, options),
    /** The tool call that asks for a subagent. It gives the new prompt, or the reason for a refusal. */
    call: (prompt, type = "worker") => text("PreToolUse", { tool_input: { subagent_type: type, prompt } }),
    /** The variables of its shell. */
    env: { CLAUDE_CODE_SESSION_ID: id, CLAUDE_PID: "77" },
    begin: async () => (await session.start()) + (await session.prompt()),
  };
  return session;
}

export const sent = (text) => text.match(/(Context|Rule) [ab]\b/g) ?? [];
export const withdrawn = (text) => /Withdrawn.*/.exec(text)?.[0].match(/(context|rule) "\w+"/g) ?? [];
