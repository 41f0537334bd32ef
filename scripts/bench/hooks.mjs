// The scripts that a runtime starts: the relay and the runner.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeProject } from "./project.mjs";

/** A script that fails quietly is fast, so each is first checked for the answer that it should give. */
function answering(node, expected, run) {
  if (!node(run).stdout.includes(expected)) throw new Error(`The script never said "${expected}".`);
  return () => run;
}

const relay =
  (event, payload, expected, writeSources = (root) => writeProject(root, 60)) =>
  ({ root, size, node, xcaf }) => {
    writeSources(root, size);
    xcaf("apply", "--target=claude", "--blueprint=even");
    const args = [join(root, ".claude/hooks/xcaf-relay.cjs"), "claude", event, "1/1"];
    // The relay answers only a hook that Claude Code itself has started, and knows one by this variable.
    const env = { CLAUDE_CODE_SESSION_ID: "bench" };
    return answering(node, expected, { args, env, input: JSON.stringify({ session_id: "bench", ...payload }) });
  };

const GUARDED = [
  "kind: project\nname: guarded\ntargets: [codex]",
  "kind: settings\nname: default\npermissions: {deny: ['Edit(/db/**)', 'Read(.env)']}",
  "kind: hooks\nname: default\ndialect: claude\nevents: {PreToolUse: [{matcher: Write, hooks: [{command: exit 2}]}]}",
];

/** A patch through the runner's own command. The hook matches only one that adds a file. */
const runner =
  (action, expected) =>
  ({ root, node, xcaf }) => {
    writeFileSync(join(root, "project.xcaf"), GUARDED.map((text) => `${text}\nversion: "1.0"\n`).join("---\n"));
    xcaf("apply");
    const [{ hooks }] = JSON.parse(readFileSync(join(root, ".codex/hooks.json"), "utf8")).hooks.PreToolUse;
    const [, code] = hooks[0].command.split('"');
    const command = `*** Begin Patch\n*** ${action} File: a.txt\n+a\n*** End Patch\n`;
    const input = JSON.stringify({ cwd: root, tool_name: "apply_patch", tool_input: { command } });
    return answering(node, expected, { args: ["-e", code, "PreToolUse"], input });
  };

const markedCall = { tool_input: { subagent_type: "Explore", prompt: "[blueprint: odd]" } };

/** This subagent starts with no instructions, so the relay has to send them. */
const spawn = (writeSources) => relay("SubagentStart", { agent_type: "Explore" }, "plain data", writeSources);
export const markedSpawn = (writeSources) => relay("PreToolUse", markedCall, "updatedInput", writeSources);

const large = (root) => writeProject(root, 600);

export const hookWork = [
  { name: "The relay, per spawn, 60", goal: 1.5, prepare: spawn() },
  { name: "The relay, per spawn, 600", goal: 1.5, prepare: spawn(large) },
  { name: "The relay, with a marker, 60", goal: 1.5, prepare: markedSpawn() },
  { name: "The relay, with a marker, 600", prepare: markedSpawn(large) },
  { name: "The runner, with two denials", goal: 1.5, prepare: runner("Update", "") },
  { name: "The runner, and a hook's shell", goal: 1.5, prepare: runner("Add", "Blocked by") },
];
