import {
  type Agent,
  type Command,
  type Fields,
  modelField,
  SKILLS_BY_NAME,
  type Skill,
  standardSkillFields,
} from "@xcaf/adapter-kit";
import { effort, models } from "./models.js";

const NO_TOOL_LIST = { dropped: "Its agents have no list of tools." };
const HIDDEN = { emulated: "A policy file beside the skill hides it from the model." };

// Any other key would make Codex reject the agent.
export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  model: modelField("model", models),
  effort,
  readonly: {
    key: "sandbox_mode",
    read: (mode) => mode === "read-only" || undefined,
    emulated: "It asks for a read-only sandbox, which Codex does not yet apply to an agent.",
    write(readonly, spot) {
      if (readonly) spot.unenforced("It accepts a read-only sandbox for an agent, but the agent can still write.");
      return readonly ? "read-only" : undefined;
    },
  },
  tools: NO_TOOL_LIST,
  "disallowed-tools": NO_TOOL_LIST,
  skills: SKILLS_BY_NAME,
  "mcp-servers": { dropped: "An agent has its parent's servers." },
};

export const skillFields: Fields<Skill> = { ...standardSkillFields, "disable-model-invocation": HIDDEN };
export const commandFields: Fields<Command> = { description: "description", "disable-model-invocation": HIDDEN };
