import {
  type Agent,
  type Command,
  type Fields,
  type Models,
  modelField,
  SKILLS_BY_NAME,
  toolFields,
} from "@xcaf/adapter-kit";
import { tools } from "./tools.js";

const models: Models = {
  aliases: { flagship: "pro", balanced: "flash", fast: "flash" },
  accepts: /^(inherit|flash|pro)$/,
};

export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  ...toolFields(tools, (granted) => ({ tools: granted })),
  "user-invocable": "mainAgent",
  "disable-model-invocation": { key: "subagent", write: (disabled) => !disabled, read: (enabled) => !enabled },
  skills: SKILLS_BY_NAME,
};

export const commandFields: Fields<Command> = { description: "description" };
