import type { PromptSyntax } from "../render/placeholders.js";

export const promptSyntax: PromptSyntax = {
  id: "opencode",
  forms: {
    arguments: { pattern: /\$ARGUMENTS/g, write: () => "$ARGUMENTS" },
    position: {
      pattern: /\$([1-9]\d*)/g,
      read: (position) => `${Number(position) - 1}`,
      write: (index) => `$${Number(index) + 1}`,
    },
    shell: { pattern: /!`([^`]+)`/g, write: (command) => (command.includes("`") ? undefined : `!\`${command}\``) },
    file: { write: (path) => (/\s/.test(path) ? undefined : `@${path}`) },
  },
  // A blank shell command leaves nothing, and runs after the arguments are filled in.
  escape: { pattern: /\$(?=\d|ARGUMENTS)|!(?=`)/g, after: "!` `" },
  // Inside an awk program's single quotes, the shell takes two more away.
  shellEscape: { pattern: /\$(?=\d)(?<=\bawk\b[^\n]{0,200}'[^'\n]{0,200})/g, after: "''" },
  expandsEveryFile: true,
};
