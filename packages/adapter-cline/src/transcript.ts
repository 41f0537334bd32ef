import type { TranscriptEntry, TranscriptReader } from "@xcaf/adapter-kit/runtime";
import { dataFolder } from "./launch.js";

interface Part {
  type: string;
  text?: string;
  /** A call has `id`, and its result has that as `tool_use_id`. */
  id?: string;
  tool_use_id?: string;
  name?: string;
  input?: { path?: string; input?: string };
  content?: unknown;
  is_error?: boolean;
}

interface Message {
  role: string;
  content: string | Part[];
  /** Cline or a hook wrote a message that has a `displayRole`. */
  metadata?: { displayRole?: string };
}

const partsOf = ({ content }: Message): Part[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

const TYPED = /^<user_(input|command)\b[^>]*>([\s\S]*)<\/user_\1>$/;
const PATCHED_FILE = /^\*\*\* (?:\w+ File|Move to): (.+)/gm;

function pathsChangedBy({ name, input = {} }: Part): string[] {
  if (name === "editor") return input.path ? [input.path] : [];
  return name === "apply_patch" ? [...`${input.input}`.matchAll(PATCHED_FILE)].flatMap(([, path]) => path ?? []) : [];
}

/** A tool that could not do its work says so in its result, which is JSON in a text, and not by `is_error`. */
const hasSucceeded = ({ type, is_error, content }: Part) =>
  type === "tool_result" && !is_error && !/\\?"success\\?":false\}/.test(JSON.stringify(content));

function entriesOf(messages: Message[]): TranscriptEntry[] {
  const results = messages.flatMap(partsOf).filter(hasSucceeded);
  const succeeded = new Set(results.map(({ tool_use_id }) => tool_use_id));
  function entriesOfPart(part: Part, role: string): TranscriptEntry[] {
    const { type, text = "", id } = part;
    if (type === "tool_use" && succeeded.has(id))
      return pathsChangedBy(part).map((path) => ({ kind: "file", text: path }));
    if (type !== "text") return [];
    return [role === "user" ? { kind: "prompt", text: TYPED.exec(text)?.[2] ?? "" } : { kind: "message", text }];
  }
  return messages
    .filter(({ metadata }) => !metadata?.displayRole)
    .flatMap((message) => partsOf(message).flatMap((part) => entriesOfPart(part, message.role)));
}

export const transcript: TranscriptReader = {
  locate: (id, env) => ({
    folder: env.CLINE_SESSION_DATA_DIR?.trim() || `${dataFolder(env)}/sessions`,
    files: `${id}/${id}.messages.json`,
    isOneValue: true,
  }),
  async read(records) {
    for await (const { messages = [] } of records as AsyncIterable<{ messages?: Message[] }>)
      return entriesOf(messages);
    return [];
  },
};
