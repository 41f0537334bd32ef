import {
  type Agent,
  type Command,
  type Fields,
  type Models,
  modelField,
  type PromptSyntax,
  positive,
  providerKeys,
  SKILLS_BY_NAME,
  type ToolNames,
  toolFields,
  toolNames,
} from "@xcaf/adapter-kit";

// Cline serves many providers, so a tier has no model until a `model-tier-<name>` variable gives it one.
const models: Models = { aliases: {}, accepts: /^[^/\s]+\/\S+$/ };

/** For import: a name that stands for two, and the older names that Cline still takes in an agent's list. */
const IMPORTED_AS: Record<string, string[] | undefined> = {
  editor: ["Edit", "Write"],
  read_file: ["Read"],
  search_files: ["Grep"],
  bash: ["Bash"],
  execute_command: ["Bash"],
  replace_in_file: ["Edit"],
  write_to_file: ["Write"],
  use_skill: ["Skill"],
};

// A subagent gets no MCP tools. The model decides whether it edits with `editor` or with `apply_patch`.
const tools: ToolNames = {
  names: toolNames({
    read_files: "Read",
    search_codebase: "Grep Glob",
    run_commands: "Bash",
    editor: "Edit Write MultiEdit",
    apply_patch: "Edit Write MultiEdit",
    fetch_web_content: "WebFetch",
    skills: "Skill",
    ask_question: "AskUserQuestion",
  }),
  read: (name) => (Object.hasOwn(IMPORTED_AS, name) ? IMPORTED_AS[name] : undefined),
};

export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("modelId", models),
  "max-turns": positive("maxIterations"),
  ...toolFields(tools, (granted) => ({ tools: granted })),
  // Cline's own `skills` key preloads nothing, and hides every skill that it does not list.
  skills: SKILLS_BY_NAME,
  provider: providerKeys("providerId"),
};

export const commandFields: Fields<Command> = { description: "description" };

// Cline puts what was typed after the command's text, and attaches each file that the whole prompt mentions.
export const promptSyntax: PromptSyntax = {
  id: "cline",
  forms: { file: { write: (path) => (/\s/.test(path) ? undefined : `@${path}`) } },
  expandsEveryFile: true,
};
