import type { Models } from "@xcaf/adapter-kit";

// The CLI's own aliases, which it resolves to the newest model that the account has.
export const models: Models = {
  aliases: { flagship: "pro", balanced: "flash", fast: "flash-lite" },
  accepts: /^(gemini-.+|inherit|auto|pro|flash|flash-lite)$/,
};
