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
    result: messages.findLast(({ role }) => role === "tool")?.content,
  }),
  respond(reply, id, { model }) {
    const call = typeof reply !== "string" && { name: reply.name, arguments: JSON.stringify(reply.input) };
    const delta = call
      ? { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] }
      : { content: reply };
    const chunk = {
      id,
      object: "chat.completion.chunk",
      created: 0,
      model,
      choices: [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason: call ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output },
    };
    return `${dataEvents(chunk)}data: [DONE]\n\n`;
  },
};
