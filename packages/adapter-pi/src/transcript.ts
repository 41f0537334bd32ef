import type { TranscriptEntry, TranscriptReader } from "@xcaf/adapter-kit/runtime";
import { agentFolder, folderNamedBy } from "./home.js";
import { type Message, partsOf, textOf } from "./messages.js";

/** A line of a session's file. The lines form a tree, whose last line ends the branch that counts. */
interface Row {
  id?: string;
  parentId?: string | null;
  message?: Message;
}

export const transcript: TranscriptReader = {
  locate(id, env) {
    const folder = folderNamedBy(env.PI_CODING_AGENT_SESSION_DIR);
    const files = `*_${id}.jsonl`;
    return folder ? { folder, files } : { folder: `${agentFolder(env)}/sessions`, files: `*/${files}` };
  },
  async read(records) {
    const pathsByCall = new Map<string | undefined, string | undefined>();
    function entryOf(message: Message): TranscriptEntry | undefined {
      const { role, toolCallId, isError } = message;
      for (const { id, name, arguments: input } of partsOf(message))
        if (name === "write" || name === "edit") pathsByCall.set(id, input?.path);
      const changed = role === "toolResult" && !isError && pathsByCall.get(toolCallId);
      if (changed) return { kind: "file", text: changed };
      const text = (role === "user" || role === "assistant") && textOf(message);
      return text ? { kind: role === "user" ? "prompt" : "message", text } : undefined;
    }

    type Node = { entry?: TranscriptEntry; parent?: Node };
    const nodes = new Map<Row["parentId"], Node>();
    let last: Node | undefined;
    for await (const { id, parentId, message } of records as AsyncIterable<Row>) {
      last = { entry: message && entryOf(message), parent: parentId ? nodes.get(parentId) : undefined };
      nodes.set(id, last);
    }
    const entries: TranscriptEntry[] = [];
    for (let node = last; node; node = node.parent) if (node.entry) entries.push(node.entry);
    return entries.reverse();
  },
};
