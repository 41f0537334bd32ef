import { geminiFamily, type PromptSyntax } from "@xcaf/adapter-kit";

export const promptSyntax: PromptSyntax = { id: "gemini", ...geminiFamily.commandSyntax };

const NAME_CHARS = 50;

/** What Gemini makes of a command's name. */
export const commandName = (name: string): string =>
  name
    .split("/")
    .map((part) => part.replace(/[^\w.-]/g, "_"))
    .map((part) => (part.length > NAME_CHARS ? `${part.slice(0, NAME_CHARS - 3)}...` : part))
    .join("/");
