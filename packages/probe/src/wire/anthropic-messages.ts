import { namedEvents, type Protocol, USAGE } from "./protocol.js";

interface Block {
  type: string;
  text?: string;
  content?: unknown;
}

interface Body {
  model: string;
  messages: { role: string; content: string | Block[] }[];
  tools?: { name: string; input_schema?: object }[];
}

export const anthropicMessages: Protocol<Body> = {
  serves: (path) => path.endsWith("/messages"),
  parse({ messages, tools = [] }) {
    const blocks = messages
      .filter(({ role }) => role === "user")
      .flatMap(({ content }): Block[] => (typeof content === "string" ? [{ type: "text", text: content }] : content));
    return {
      prompts: blocks.map(({ text }) => text),
      offered: Object.fromEntries(tools.map(({ name, input_schema = {} }) => [name, input_schema])),
      results: blocks.filter(({ type }) => type === "tool_result").map(({ content }) => content),
    };
  },
  respond(reply, id, { model }) {
    const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output };
    const blocks = [reply].flat().flatMap((part, index) => {
      const [content_block, delta] =
        typeof part === "string"
          ? [
              { type: "text", text: "" },
              { type: "text_delta", text: part },
            ]
          : [
              { type: "tool_use", id: `toolu_${id}${index}`, name: part.name, input: {} },
              { type: "input_json_delta", partial_json: JSON.stringify(part.input) },
            ];
      return [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    const stop_reason = typeof reply === "string" ? "end_turn" : "tool_use";
    return namedEvents(
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    );
  },
};
