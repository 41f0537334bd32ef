import {
  type Activity,
  commandFailure,
  type Headless,
  runnerDenialIn,
  subjectOf,
  type ToolUse,
} from "@xcaf/adapter-kit/runtime";
import { CANNOT_ASK } from "./hooks.js";
import { type Event, errorOf, textOf } from "./messages.js";
import { protocol } from "./runner.js";

const languageName = (own: string) => (Object.hasOwn(protocol.tools, own) ? `${protocol.tools[own]?.name}` : undefined);

function failureOf(use: ToolUse, own: string, text: string): Activity {
  const [, output, exitCode] = /^(.*?)\s*Command exited with code (\d+)/s.exec(text) ?? [];
  if (exitCode) return commandFailure(use, Number(exitCode), output);
  if (languageName(own) && text.startsWith(`Tool ${own} not found`))
    return { kind: "denial", ...use, text: "The tool is not offered in this run." };
  const isRefused = runnerDenialIn(text) || text.endsWith(CANNOT_ASK);
  return { kind: isRefused ? "denial" : "failure", ...use, text };
}

export const activity: Headless["activity"] = () => {
  const running = new Map<string, ToolUse>();
  return {
    read(line): Activity[] {
      const { type, message, toolCallId = "", toolName = "", args, result = {}, isError } = line as Event;
      if (type === "message_end" && message?.role === "assistant") {
        const [text, error] = [textOf(message), errorOf(message)];
        return error ? [{ kind: "failure", text: error }] : text ? [{ kind: "message", text }] : [];
      }
      if (type === "tool_execution_start") {
        const use = { tool: languageName(toolName) ?? toolName, subject: subjectOf(args) };
        running.set(toolCallId, use);
        return [{ kind: "call", ...use }];
      }
      const use = type === "tool_execution_end" ? running.get(toolCallId) : undefined;
      if (use) running.delete(toolCallId);
      return use && isError ? [failureOf(use, toolName, textOf(result))] : [];
    },
  };
};
