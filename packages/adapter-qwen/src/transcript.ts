import type { TranscriptEntry, TranscriptReader } from "@xcaf/adapter-kit/runtime";

interface Part {
  text?: string;
  thought?: boolean;
  functionCall?: { id?: string; name: string; args?: { file_path?: string; notebook_path?: string } };
  functionResponse?: { id?: string; response?: { error?: unknown } };
}

interface Row {
  type?: string;
  /** Set on a `user` row that is a notice, and not a prompt. */
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  message?: { parts?: Part[] };
  /** The prompt as it was typed, where a hook's text was added to it. */
  systemPayload?: { displayText?: string };
}

const FILE_TOOLS = ["write_file", "edit", "notebook_edit"];
const INJECTED = /^\s*<(system-reminder|qwen:)/;

const textOf = (parts: Part[]) =>
  parts.flatMap(({ text, thought }) => (text && !thought && !INJECTED.test(text) ? text : [])).join("");

/** The files that a prompt names with `@` are stored after it. */
const asTyped = (prompt: string) => prompt.split("\n--- Content from referenced files ---")[0] ?? "";

/** The rows that lead to the last one. After a rewind the others stay in the file. */
function currentBranch(rows: Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.uuid, row]));
  const branch = new Set<Row>();
  for (let row = rows.at(-1); row && !branch.has(row); row = byId.get(row.parentUuid ?? "")) branch.add(row);
  return [...branch].reverse();
}

export const transcript: TranscriptReader = {
  locate: (id, env) => ({
    folder: `${env.QWEN_RUNTIME_DIR || env.QWEN_HOME || ".qwen"}/projects`,
    files: `*/chats/${id}.jsonl`,
  }),
  async read(records) {
    const rows: Row[] = [];
    for await (const row of records as AsyncIterable<Row>) if (row.uuid) rows.push(row);
    const entries: TranscriptEntry[] = [];
    const pathsByCall = new Map<unknown, string | undefined>();
    for (const { type, subtype, message, systemPayload } of currentBranch(rows)) {
      const parts = message?.parts ?? [];
      const isPrompt = type === "user" && (!subtype || subtype === "mid_turn_user_message");
      if (isPrompt) entries.push({ kind: "prompt", text: asTyped(systemPayload?.displayText ?? textOf(parts)) });
      if (type === "assistant") entries.push({ kind: "message", text: textOf(parts) });
      for (const { functionCall: call, functionResponse: result } of parts) {
        if (call && FILE_TOOLS.includes(call.name))
          pathsByCall.set(call.id, call.args?.file_path ?? call.args?.notebook_path);
        const path = result && !result.response?.error && pathsByCall.get(result.id);
        if (path) entries.push({ kind: "file", text: path });
      }
    }
    return entries.filter(({ text }) => text !== "");
  },
};
