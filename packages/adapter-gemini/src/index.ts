import {
  type Agent,
  type Command,
  defineAdapter,
  type Fields,
  fileOf,
  markdown,
  modelField,
  positive,
  promptOf,
  providerKeys,
  type Rendering,
  renderParts,
  SKILLS_BY_NAME,
  skillFiles,
  spotOf,
  standardSkillFields,
  supportsOf,
  toml,
  toolFields,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { globalLayout, layout, relay } from "./layout.js";
import { mcpDialect, models, settingsFields, settingsOutputs } from "./settings.js";
import { tools } from "./tools.js";

const label = "Gemini CLI";
const APPROVAL = "Gemini CLI hides a new or changed project agent until you approve it in its terminal UI.";
const UNKNOWN_PLACEHOLDER = /\$\{(?!(?:query|cliVersion|activeModel|today)\})(\w+)\}/g;

// Any other key or tool name would make Gemini reject the agent.
const agentFields: Fields<Agent> = {
  name: {
    key: "name",
    write(name, spot) {
      const slug = name.toLowerCase().replace(/[^a-z0-9_-]+/g, "-");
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

const commandFields: Fields<Command> = { description: "description" };

const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const prompt = promptOf(agent);
    const body = prompt.replace(UNKNOWN_PLACEHOLDER, "$\\{$1}");
    if (body !== prompt)
      spotOf(rendering, agent).warn("Each ${NAME} in its prompt is written $\\{NAME}, or the spawn would fail.");
    const content = markdown(writeFields(agentFields, agent, rendering), body);
    return fileOf(
      agent,
      "agent",
      `.gemini/agents/${agent.name}.md`,
      content,
      rendering.input.scope === "project" ? APPROVAL : undefined,
    );
  });

const commandFiles = (rendering: Rendering) =>
  rendering.input.commands.map((command) => {
    const content = toml({
      ...writeFields(commandFields, command, rendering),
      prompt: command.body.replaceAll("$ARGUMENTS", "{{args}}"),
    });
    return fileOf(command, "command", `.gemini/commands/${command.name}.toml`, content);
  });

export default defineAdapter({
  contract: 1,
  id: "gemini",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: standardSkillFields,
      command: commandFields,
      mcp: mcpDialect.fields,
      settings: settingsFields,
      hooks: {},
    }),
    rule: { level: "emulated", why: "It is folded into an instructions file." },
  },
  boundary,
  layout,
  globalLayout,
  relay,
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    agentFiles,
    commandFiles,
    (rendering) => skillFiles(rendering, standardSkillFields, { folder: ".gemini/skills" }),
    settingsOutputs,
  ]),
});
