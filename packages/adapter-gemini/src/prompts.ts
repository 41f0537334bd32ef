import type { PromptSyntax } from "@xcaf/adapter-kit";

/** Gemini finds the end of a placeholder by counting braces. This follows them three deep. */
const BALANCED = String.raw`(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})+`;
const isBalanced = (text: string) => new RegExp(`^${BALANCED}$`).test(text);

export const promptSyntax: PromptSyntax = {
  id: "gemini",
  forms: {
    arguments: { pattern: /\{\{args\}\}/g, write: () => "{{args}}" },
    shell: {
      pattern: new RegExp(`!\\{(${BALANCED})\\}`, "g"),
      write: (command) => (isBalanced(command) ? `!{${command}}` : undefined),
    },
    // It reads no file outside the project, and git has revisions such as `@{upstream}`.
    file: {
      pattern: /(?<!\w)@\{(?!(?:u|upstream|push|-?\d+)\})([^{}]+)\}/g,
      write: (path) => (/^(~|\.\.)\//.test(path) ? undefined : `@{${path.replace(/^\.\/(?=[^.]*[^./]$)/, "")}}`),
    },
  },
  // An empty shell placeholder runs nothing, asks nothing and leaves nothing.
  escape: { pattern: /[!@](?=\{)|\{(?=\{args\}\})/g, after: "!{}" },
  // Files are put in before commands run. The shell takes the quotes away, unless they are inside single ones.
  shellEscape: { pattern: /@(?=\{[^{])(?<!'[^\n]*)/g, after: '""' },
  alwaysArguments: "{{args}}",
};

const NAME_CHARS = 50;

/** What Gemini makes of a command's name. */
export const commandName = (name: string): string =>
  name
    .split("/")
    .map((part) => part.replace(/[^\w.-]/g, "_"))
    .map((part) => (part.length > NAME_CHARS ? `${part.slice(0, NAME_CHARS - 3)}...` : part))
    .join("/");
