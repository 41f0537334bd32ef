import { dataEvents, type Protocol, USAGE } from "./protocol.js";

interface Body {
  model: string;
  messages: { role: string; content?: unknown }[];
  tools?: { function?: { name: string; parameters?: object } }[];
}

export const openaiChat: Protocol<Body> = {
  serves: (path) => path.endsWith("/chat/completions"),
  parse: ({ messages, tools = [] }) => ({
    prompts: messages.filter(({ role }) => role === "user"),
    offered: Object.fromEntries(
      tools.flatMap(({ function: tool }) => (tool ? [[tool.name, tool.parameters ?? {}]] : [])),
    ),
    results: messages.filter(({ role }) => role === "tool").map(({ content }) => content),
  }),
  respond(reply, id, { model }) {
    const calls = (typeof reply === "string" ? [] : [reply].flat()).map(({ name, input }, index) => ({
      index,
      id: `call_${id}${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const [delta, finish_reason] =
      calls.length > 0 ? [{ tool_calls: calls }, "tool_calls"] : [{ content: reply }, "stop"];
    const chunk = {
      id,
      object: "chat.completion.chunk",
      created: 0,
      model,
      choices: [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason }],
      usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output },
    };
    return `${dataEvents(chunk)}data: [DONE]\n\n`;
  },
};
