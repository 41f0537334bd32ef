import type { Models } from "@xcaf/adapter-kit";

// A model is sent as written, so another runtime's short name must not get through.
export const models: Models = {
  aliases: { flagship: "claude-opus-4.8", balanced: "claude-sonnet-4.6", fast: "claude-haiku-4.5" },
  accepts: /^(claude|gpt|gemini|grok|kimi|mai)-/,
};
