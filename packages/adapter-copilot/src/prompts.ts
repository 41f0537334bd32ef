import type { Command, PromptSyntax } from "@xcaf/adapter-kit";

/** In a skill, which is what a command becomes. */
const skillSyntax: PromptSyntax = {
  id: "copilot",
  forms: {
    arguments: { write: () => "$ARGUMENTS" },
    position: { write: (index) => `$${index}` },
  },
  escape: { pattern: /\$(?=\d|ARGUMENTS\b)/g, before: "\\" },
};

export const INPUT = /\$\{input:([^{}[\]]+)\}/g;

/** A prompt file names each input, where the language counts them. The names are kept at the start of the hint. */
const inputsIn = (hint = ""): string[] => /^(\[[^[\]]+\] ?)*/.exec(hint)?.[0].match(/[^[\]]+(?=\])/g) ?? [];
const input = (name: string | undefined) => name && `\${input:${name}}`;

/** In a prompt file, which only VS Code reads. A sole input takes all that the user types. */
export function promptFileSyntax(hint: string | undefined): PromptSyntax {
  const inputs = inputsIn(hint);
  const all = { pattern: INPUT, write: () => input(inputs[0]) };
  const position = {
    pattern: INPUT,
    read: (name: string) => `${inputs.indexOf(name)}`,
    write: (index: string) => input(inputs[Number(index)]),
  };
  return {
    id: "copilot",
    forms: inputs.length === 1 ? { arguments: all } : { position },
    untranslatable: /\$\{(selection|selectedText|file(Basename\w*|Dirname)?|workspaceFolder\w*)\}/,
  };
}

export const syntaxOf = (command: Command): PromptSyntax =>
  command.output?.endsWith(".prompt.md") ? promptFileSyntax(command["argument-hint"]) : skillSyntax;
