// The `stream-json` format of Claude Code, which other runtimes print and take too.
import type { Activity, ActivityReader, Scripted, ToolUse } from "@xcaf/core";
import { subjectOf } from "./activity.js";
import { receiveUntil } from "./rpc.js";

interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | Block[];
}

interface Event {
  type: string;
  message?: { content?: string | Block[] };
  parent_tool_use_id?: string | null;
}

interface StreamOptions {
  /** The language's name for one of the runtime's tools. Left out, they are the same. */
  toolOf?(name: string): string;
  /** Tells a denial from a failure, for a call whose result is an error. `event` is the line that has the result. */
  errorOf(result: { id?: string; use: ToolUse; text: string }, event: unknown): Activity;
}

const textOf = (content: Block["content"] = "") =>
  (typeof content === "string" ? content : content.map(({ text }) => text).join("\n")).replace(
    /<\/?tool_use_error>/g,
    "",
  );

function activity({ toolOf = (name) => name, errorOf }: StreamOptions): ActivityReader {
  const calls = new Map<string | undefined, ToolUse>();

  function readBlock(block: Block, event: Event): Activity[] {
    const bySubagent = event.parent_tool_use_id ? true : undefined;
    if (block.type === "text" && event.type === "assistant")
      return [{ kind: "message", text: block.text ?? "", bySubagent }];
    if (block.type === "tool_result" && block.is_error) {
      const [id, text] = [block.tool_use_id, textOf(block.content)];
      const use = calls.get(id);
      return [use ? errorOf({ id, use, text }, event) : { kind: "failure", text }];
    }
    if (block.type !== "tool_use") return [];
    const use = { tool: toolOf(block.name ?? ""), subject: subjectOf(block.input), bySubagent };
    calls.set(block.id, use);
    return [{ kind: "call", ...use }];
  }

  return {
    read(line) {
      const event = line as Event;
      const blocks = event.message?.content;
      return Array.isArray(blocks) ? blocks.flatMap((block) => readBlock(block, event)) : [];
    },
  };
}

/** Several turns in one process, which `args` start with this format on both stdin and stdout. */
const conversation = (args: string[]): Scripted["conversation"] => ({
  args,
  open: async (channel) => async (content) => {
    channel.send({ type: "user", message: { role: "user", content } });
    await receiveUntil<Event>(channel, ({ type }) => type === "result");
  },
});

export const streamJson = { activity, conversation };
