// Conversations of several turns, over JSON lines.
import type { Channel, Scripted } from "@xcaf/core";

interface RpcMessage {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** Reads messages until one passes `test`. */
export async function receiveUntil<T>(channel: Channel, test: (message: T) => boolean): Promise<T> {
  for (;;) {
    const message = (await channel.receive()) as T;
    if (test(message)) return message;
  }
}

/** Returns a function that makes one JSON-RPC call. `answer` replies to the other side's own calls. */
export function jsonRpc(channel: Channel, answer: (params: unknown) => unknown = () => ({})) {
  let calls = 0;
  return async <T>(method: string, params: object): Promise<T> => {
    const id = ++calls;
    channel.send({ jsonrpc: "2.0", id, method, params });
    const { result, error } = await receiveUntil<RpcMessage>(channel, (message) => {
      if (message.method && message.id !== undefined) {
        channel.send({ jsonrpc: "2.0", id: message.id, result: answer(message.params) });
      }
      return !message.method && message.id === id;
    });
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return result as T;
  };
}

function allowOnce(params: unknown) {
  const { options = [] } = params as { options?: { kind: string; optionId: string }[] };
  return { outcome: { outcome: "selected", optionId: options.find(({ kind }) => kind === "allow_once")?.optionId } };
}

/** A conversation over the Agent Client Protocol. */
export const overAcp = (args: string[]): Scripted["conversation"] => ({
  args,
  async open(channel, cwd) {
    const call = jsonRpc(channel, allowOnce);
    await call("initialize", { protocolVersion: 1, clientCapabilities: {} });
    const { sessionId } = await call<{ sessionId: string }>("session/new", { cwd, mcpServers: [] });
    return (text) => call("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
  },
});
