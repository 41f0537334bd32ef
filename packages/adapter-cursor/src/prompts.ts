import type { PromptSyntax } from "@xcaf/adapter-kit";

// Cursor documents no placeholders.
export const promptSyntax: PromptSyntax = { id: "cursor", forms: {} };
