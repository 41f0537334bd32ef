/** A message, as Pi's events and its session files both hold it. */
export interface Message {
  role: string;
  content?: string | Part[];
  stopReason?: string;
  errorMessage?: string;
  usage?: { input: number; output: number; cacheRead: number; cacheWrite: number; cost?: { total: number } };
  /** Of a tool's result. */
  toolCallId?: string;
  isError?: boolean;
}

interface Part {
  type: string;
  text?: string;
  /** Of a tool's call. */
  id?: string;
  name?: string;
  arguments?: { path?: string };
}

export const partsOf = ({ content = [] }: Pick<Message, "content">): Part[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

export const textOf = (message: Pick<Message, "content">): string =>
  partsOf(message)
    .flatMap(({ type, text = "" }) => (type === "text" ? [text] : []))
    .join("\n");

export const errorOf = ({ stopReason = "", errorMessage }: Message): string | undefined =>
  ["error", "aborted"].includes(stopReason) ? (errorMessage ?? `The request ended as ${stopReason}.`) : undefined;

/** A line of `--mode json`. */
export interface Event {
  type: string;
  id?: string;
  message?: Message;
  toolCallId?: string;
  toolName?: string;
  args?: unknown;
  result?: Pick<Message, "content">;
  isError?: boolean;
}
