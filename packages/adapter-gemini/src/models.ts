import type { Models } from "@xcaf/adapter-kit";

export const models: Models = {
  aliases: { flagship: "gemini-2.5-pro", balanced: "gemini-3.5-flash", fast: "gemini-3.5-flash" },
  accepts: /^(gemini-.+|inherit)$/,
};
