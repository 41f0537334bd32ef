/** Where a runtime keeps one session's transcript. */
export type TranscriptPlace =
  /**
   * Files of JSON lines, each of which is a record. `folder` is absolute, or from the home folder. `files` is a glob
   * below it, with no `**`. The newest file that has any entries counts. With `isOneValue`, a file is instead one JSON
   * value, which is then its only record.
   */
  | { folder: string; files: string; isOneValue?: boolean }
  /** Arguments with which the runtime's command prints one JSON value, which is then the only record. */
  | { args: string[] };

export interface TranscriptEntry {
  /** `prompt`: the user said `text`. `message`: the main agent did. `file`: one of its tools changed the file at `text`. */
  kind: "prompt" | "message" | "file";
  text: string;
}

/** How to read what was said in one of the runtime's own sessions, for `--from session`. */
export interface TranscriptReader {
  /** `sessionId` has only letters, digits, `_` and `-`. */
  locate(sessionId: string, env: Record<string, string | undefined>): TranscriptPlace;
  /**
   * The entries, oldest first. What the runtime or a hook added is left out, as are tool output and subagents. The
   * records come one by one, since a transcript can be larger than memory.
   */
  read(records: AsyncIterable<unknown>, sessionId: string): Promise<TranscriptEntry[]>;
}
