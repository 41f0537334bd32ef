import {
  type Agent,
  type Command,
  type Fields,
  listOf,
  modelField,
  providerKeys,
  type Rule,
  type Skill,
  standardSkillFields,
  toolFields,
} from "@xcaf/adapter-kit";
import { models } from "./models.js";
import { tools } from "./tools.js";

const invocation = { "disable-model-invocation": "disable-model-invocation", "user-invocable": "user-invocable" };

export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  ...toolFields(tools, (granted) => ({ tools: granted })),
  skills: listOf("skills"),
  ...invocation,
  provider: providerKeys("target", "metadata"),
};

export const skillFields: Fields<Skill> = { ...standardSkillFields, ...invocation, "argument-hint": "argument-hint" };

export const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
};

export const ruleFields: Fields<Rule> = {
  description: "description",
  "exclude-agents": {
    key: "excludeAgent",
    write(agents, spot) {
      if (agents.includes("cloud-agent")) spot.warn("Excluding cloud-agent hides the rule from the CLI too.");
      return agents.length > 1 ? agents : agents[0];
    },
  },
};
