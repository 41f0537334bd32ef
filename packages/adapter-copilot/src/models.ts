import type { Models } from "@xcaf/adapter-kit";

// An agent's model is sent as written, so it needs an id, and another runtime's short name must not get through.
export const models: Models = {
  aliases: { flagship: "claude-opus-5.5", balanced: "claude-sonnet-5.5", fast: "claude-haiku-4.5" },
  accepts: /^(claude|gpt|gemini|grok|kimi|mai)-/,
};

// The `model` setting also takes a family's name, which stands for its newest model.
export const sessionModels: Models = {
  aliases: { flagship: "opus", balanced: "sonnet", fast: "haiku" },
  accepts: /^(claude|gpt|gemini|grok|kimi|mai)-|^(opus|sonnet|haiku|gpt|gemini|auto)$/,
};
