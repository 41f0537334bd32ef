import { namedEvents, type Protocol, USAGE } from "./protocol.js";

interface Tool {
  name?: string;
  parameters?: object;
  /** Set on a namespace. */
  tools?: Tool[];
}

interface Body {
  input: { type?: string; role?: string; output?: unknown; tools?: Tool[] }[];
  tools?: Tool[];
}

/** For some models the tools are items of the input. */
const toolsOf = ({ input, tools = [] }: Body): (Tool & { namespace?: string })[] =>
  [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(
    (tool) => tool.tools?.map((inner) => ({ ...inner, namespace: tool.name })) ?? tool,
  );

export const openaiResponses: Protocol<Body> = {
  serves: (path) => path.endsWith("/responses"),
  parse: (body) => ({
    prompts: body.input.filter(({ role, type }) => role === "user" || type === "agent_message"),
    offered: Object.fromEntries(
      toolsOf(body).flatMap(({ name, parameters = {} }) => (name ? [[name, parameters]] : [])),
    ),
    results: body.input.filter(({ type }) => type?.endsWith("_call_output")).map(({ output }) => output),
  }),
  respond(reply, id, body) {
    const items = [reply].flat().map((part, index) =>
      typeof part === "string"
        ? { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: part }] }
        : {
            type: "function_call",
            call_id: `call_${id}${index}`,
            name: part.name,
            namespace: toolsOf(body).find(({ name }) => name === part.name)?.namespace,
            arguments: JSON.stringify(part.input),
          },
    );
    const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
    return namedEvents(
      { type: "response.created", response: { id } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    );
  },
};
