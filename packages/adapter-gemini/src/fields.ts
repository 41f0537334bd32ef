import {
  type Agent,
  type Command,
  type Fields,
  modelField,
  positive,
  providerKeys,
  SKILLS_BY_NAME,
  toolFields,
} from "@xcaf/adapter-kit";
import { models } from "./models.js";
import { tools } from "./tools.js";

// Any other key or tool name would make Gemini reject the agent.
export const agentFields: Fields<Agent> = {
  name: {
    key: "name",
    write(name, spot) {
      const slug = name.toLowerCase().replace(/[^a-z0-9_-]+/g, "-");
      if (name.startsWith("_") && !spot.resource.output) spot.warn("It skips an agent whose file name starts with _.");
      if (slug !== name) spot.warn(`The agent is called "${slug}" there.`);
      return slug;
    },
  },
  description: "description",
  model: modelField("model", models),
  "max-turns": positive("max_turns"),
  // Any edit cancels an agent's approval, so its file must not name the servers of the applied blueprint.
  ...toolFields({ ...tools, everyServer: "mcp_*" }, (granted, { resource }) => ({
    tools: [...new Set([...granted, ...(resource.skills?.length ? ["activate_skill"] : [])])],
  })),
  skills: SKILLS_BY_NAME,
  provider: providerKeys("kind", "temperature", "timeout_mins"),
};

export const commandFields: Fields<Command> = { description: "description" };
