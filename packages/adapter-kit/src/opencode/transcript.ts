import type { TranscriptEntry, TranscriptReader } from "@xcaf/core";

/** One part of a message: a text, or a tool's call. */
interface Row {
  role: string;
  text: string | null;
  path: string | null;
  /** For a patch: its files, as a JSON list. */
  files: string | null;
}

const part = (key: string) => `json_extract(part.data, '$.${key}')`;
const message = (key: string) => `json_extract(message.data, '$.${key}')`;

// OpenCode itself wrote a synthetic part, as for an attached file, and the summary of a compaction.
const IS_SAID = `${part("type")} = 'text' and ${part("synthetic")} is not 1 and ${message("summary")} is not 1`;
const IS_CHANGE = `${part("tool")} in ('write', 'edit', 'apply_patch') and ${part("state.status")} = 'completed'`;

const queryFor = (sessionId: string) =>
  [
    `select ${message("role")} as role, ${part("text")} as text,`,
    `${part("state.input.filePath")} as path, ${part("state.metadata.files")} as files`,
    "from part join message on message.id = part.message_id",
    `where part.session_id = '${sessionId}' and (${IS_SAID} or ${IS_CHANGE})`,
    "order by message.time_created, message.id, part.id",
  ].join(" ");

function entriesOf({ role, text, path, files }: Row): TranscriptEntry[] {
  if (text) return [{ kind: role === "user" ? "prompt" : "message", text }];
  const patched: { filePath: string }[] = JSON.parse(files ?? "[]");
  const paths = path ? [path] : patched.map(({ filePath }) => filePath);
  return paths.map((each) => ({ kind: "file", text: each }));
}

export const transcript: TranscriptReader = {
  // `opencode export` can leave a lock behind, for which the next session then waits a minute.
  locate: (id) => ({ args: ["db", "--format=json", queryFor(id)] }),
  async read(records) {
    for await (const rows of records as AsyncIterable<Row[]>) return rows.flatMap(entriesOf);
    return [];
  },
};
