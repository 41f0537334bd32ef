import type { PromptSyntax } from "@xcaf/adapter-kit";

// Antigravity documents no placeholders.
export const promptSyntax: PromptSyntax = { id: "antigravity", forms: {} };
