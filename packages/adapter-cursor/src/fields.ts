import {
  type Agent,
  type Command,
  canWrite,
  type Fields,
  listOf,
  type Models,
  modelField,
  SKILLS_BY_NAME,
  type Skill,
  standardSkillFields,
} from "@xcaf/adapter-kit";

const models: Models = {
  aliases: { flagship: "gpt-5.5", balanced: "claude-sonnet-4-6", fast: "composer-2.5" },
  accepts: /^(inherit$|(claude|gpt|gemini|cursor|composer|o1|o3|grok|kimi)-)/,
};

export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  tools: {
    key: "readonly",
    emulated: "An agent with no tool that writes is read-only.",
    write(tools, spot) {
      if (!tools.includes("*")) spot.unenforced("A subagent has all of its parent's tools, or is read-only.");
      return tools.some(canWrite) ? undefined : true;
    },
  },
  readonly: "readonly",
  "disallowed-tools": { dropped: "A subagent has all of its parent's tools, or is read-only." },
  background: "is_background",
  skills: SKILLS_BY_NAME,
};

export const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
};

export const skillFields: Fields<Skill> = {
  ...standardSkillFields,
  paths: listOf("paths"),
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
  "user-invocable": "user-invocable",
};
