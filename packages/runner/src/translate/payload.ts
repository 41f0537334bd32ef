import type { RunnerEvent, RunnerProtocol } from "../format/protocol.js";
import { fieldAt, firstSet, type JsonObject } from "../format/values.js";
import type { TranslatedCall } from "./calls.js";

/** What an event's matcher is compared with, where that is not a tool. Other events ignore their matchers. */
export const MATCHED_KEYS: Record<string, string | undefined> = {
  SessionStart: "source",
  SessionEnd: "reason",
  SubagentStart: "agent_type",
  SubagentStop: "agent_type",
  PreCompact: "trigger",
  PostCompact: "trigger",
  Notification: "notification_type",
};

/** Which of Claude Code's events this is, if any. */
export const eventOf = ({ events }: RunnerProtocol, on: string, sent: JsonObject): RunnerEvent | undefined =>
  events.find(
    (each) =>
      each.on === on && (!each.when || fieldAt(sent, each.when)) && !(each.unless && fieldAt(sent, each.unless)),
  );

/** The runtime's payload, with Claude Code's keys laid over it. */
export function payloadOf(sent: JsonObject, event: RunnerEvent, protocol: RunnerProtocol): JsonObject {
  const payload: JsonObject = { ...sent, hook_event_name: event.event };
  for (const [key, paths] of Object.entries({ ...protocol.fields, ...event.fields })) {
    const path = firstSet(sent, paths);
    if (path) payload[key] = fieldAt(sent, path);
  }
  for (const [key, words] of Object.entries(event.words ?? {}))
    payload[key] = words[`${payload[key] ?? ""}`] ?? payload[key];
  // Some runtimes count the times that a hook has sent the agent back.
  if (event.event.endsWith("Stop")) payload.stop_hook_active = Boolean(payload.stop_hook_active);
  return payload;
}

/** Runtimes report a result as one text, where Claude Code has a shape for each tool. */
function responseOf(name: string, { file_path: filePath }: JsonObject, response: unknown): unknown {
  if (typeof response !== "string") return response;
  if (name === "Bash") return { stdout: response, stderr: "", interrupted: false };
  return filePath ? { filePath, output: response } : response;
}

export const payloadForCall = (payload: JsonObject, name: string, { input }: TranslatedCall): JsonObject => ({
  ...payload,
  tool_name: name,
  tool_input: input,
  tool_response: responseOf(name, input, payload.tool_response),
});
