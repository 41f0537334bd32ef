import { dataEvents, type Protocol, USAGE } from "./protocol.js";

interface Body {
  contents: { role: string; parts: { text?: string; functionResponse?: { response: unknown } }[] }[];
  tools?: { functionDeclarations?: { name: string; parameters?: object; parametersJsonSchema?: object }[] }[];
}

export const googleGenai: Protocol<Body> = {
  serves: (path) => path.endsWith(":streamGenerateContent"),
  parse({ contents, tools = [] }) {
    const parts = contents.filter(({ role }) => role === "user").flatMap((content) => content.parts);
    const declared = tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations);
    return {
      prompts: parts.map(({ text }) => text),
      offered: Object.fromEntries(
        declared.map((tool) => [tool.name, tool.parametersJsonSchema ?? tool.parameters ?? {}]),
      ),
      results: parts.flatMap(({ functionResponse }) => (functionResponse ? [functionResponse.response] : [])),
    };
  },
  respond(reply, id) {
    const parts = [reply]
      .flat()
      .map((part, index) =>
        typeof part === "string"
          ? { text: part }
          : { functionCall: { id: id + index, name: part.name, args: part.input } },
      );
    return dataEvents({
      candidates: [{ index: 0, finishReason: "STOP", content: { role: "model", parts } }],
      usageMetadata: {
        promptTokenCount: USAGE.input,
        candidatesTokenCount: USAGE.output,
        totalTokenCount: USAGE.input + USAGE.output,
      },
    });
  },
};
