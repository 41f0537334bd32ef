import {
  type Activity,
  commandFailure,
  type Headless,
  runnerDenialIn,
  subjectOf,
  type ToolUse,
} from "@xcaf/adapter-kit/runtime";
import { protocol } from "./runner.js";

/** How one command, file or search of a call has ended. */
interface Outcome {
  result?: unknown;
  error?: string;
  success?: boolean;
}

interface AgentEvent {
  type?: string;
  contentType?: string;
  text?: string;
  toolName?: string;
  toolCallId?: string;
  input?: Record<string, unknown>;
  output?: Outcome | Outcome[];
  /** On a call that was refused or threw, and on an event of the type `error`. */
  error?: string | { message?: string };
  recoverable?: boolean;
  parentAgentId?: string | null;
}

/** Cline's words for a call that needed an approval and got none. */
const NOT_APPROVED = /requires approval/;

function nameOf(own: string, input: AgentEvent["input"]): string {
  if (/^(subagent_|spawn_agent$)/.test(own)) return "Agent";
  if (own === "editor" && !input?.old_text && !input?.insert_line) return "Write";
  if (Object.hasOwn(protocol.tools, own)) return `${protocol.tools[own]?.name}`;
  return own.includes("__") ? `mcp__${own}` : own;
}

/** A call that lists several commands, files or searches counts as one for each. */
function usesOf({ toolName = "", input, parentAgentId }: AgentEvent): ToolUse[] {
  const use = { tool: nameOf(toolName, input), ...(parentAgentId && { bySubagent: true }) };
  if (toolName.startsWith("subagent_")) return [{ ...use, subject: toolName.slice("subagent_".length) }];
  const listed =
    Object.hasOwn(protocol.tools, toolName) && (input?.commands ?? input?.files ?? input?.queries ?? input?.requests);
  return [listed || input]
    .flat()
    .map((item) => ({ ...use, subject: typeof item === "string" ? item : subjectOf(item) }));
}

function endOf(use: ToolUse, { error = "", result, success }: Outcome = {}, isRefusedOrThrew: boolean): Activity[] {
  if (!isRefusedOrThrew && success !== false) return [];
  if (NOT_APPROVED.test(error))
    return [{ kind: "denial", ...use, text: "It needs an approval, and no one can give it." }];
  if (runnerDenialIn(error)) return [{ kind: "denial", ...use, text: error }];
  const exitCode = /^Command exited with code (\d+)/.exec(error)?.[1];
  if (exitCode)
    return [commandFailure(use, Number(exitCode), `${result}`.replace(/^\[(Command exited.*|stderr)\]\n?/gm, ""))];
  return [{ kind: "failure", ...use, text: error }];
}

export const activity: Headless["activity"] = () => {
  const open = new Map<string | undefined, ToolUse[]>();
  return {
    read(line) {
      const { event = {} } = line as { event?: AgentEvent };
      const { type, contentType, text, toolCallId, output, error, parentAgentId } = event;
      // One that it recovers from only repeats a call's failure.
      if (type === "error") return event.recoverable ? [] : [{ kind: "failure", text: `${Object(error).message}` }];
      if (type === "content_end" && contentType === "text" && text)
        return [{ kind: "message", text, ...(parentAgentId && { bySubagent: true }) }];
      if (contentType !== "tool") return [];
      if (type === "content_start") {
        const uses = usesOf(event);
        open.set(toolCallId, uses);
        return uses.map((use) => ({ kind: "call", ...use }));
      }
      if (type !== "content_end") return [];
      const uses = open.get(toolCallId) ?? [];
      open.delete(toolCallId);
      return uses.flatMap((use, index) => endOf(use, Array.isArray(output) ? output[index] : output, Boolean(error)));
    },
  };
};
