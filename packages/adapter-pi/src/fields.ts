import { type Command, type Fields, type PromptSyntax, type Skill, standardSkillFields } from "@xcaf/adapter-kit";

export const skillFields: Fields<Skill> = {
  ...standardSkillFields,
  "disable-model-invocation": { key: "disable-model-invocation", write: (isHidden) => isHidden || undefined },
};

export const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": { dropped: "Only the user can start a command there in any case." },
  agent: { dropped: "It has no subagents." },
};

export const promptSyntax: PromptSyntax = {
  id: "pi",
  forms: {
    arguments: { pattern: /\$ARGUMENTS/g, write: () => "$ARGUMENTS" },
    position: {
      pattern: /\$([1-9]\d*)/g,
      read: (position) => `${Number(position) - 1}`,
      write: (index) => `$${Number(index) + 1}`,
    },
  },
  // There is no argument 0, so this leaves its empty default, and Pi does not look at the text again.
  escape: { pattern: /\$(?=\d|@|ARGUMENTS|\{(?:\d+|ARGUMENTS|@):)/g, after: "${0:-}" },
};
