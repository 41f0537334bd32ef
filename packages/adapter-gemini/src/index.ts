import {
  commandPrompt,
  defineAdapter,
  fileOf,
  geminiFamily,
  markdown,
  type Rendering,
  renderParts,
  skillFiles,
  spotOf,
  standardSkillFields,
  supportsOf,
  toml,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { agentFields, commandFields } from "./fields.js";
import { globalLayout, homeVariables, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { commandName, promptSyntax } from "./prompts.js";
import { settingsFields, settingsOutputs } from "./settings.js";

const label = "Gemini CLI";
const APPROVAL = "Gemini CLI hides a new or changed project agent until you approve it in its terminal UI.";
const UNKNOWN_PLACEHOLDER = /\$\{(?!(?:query|cliVersion|activeModel|today)\})(\w+)\}/g;

const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const body = geminiFamily.agentPrompt(rendering, agent, UNKNOWN_PLACEHOLDER);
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
    const name = commandName(command.name);
    if (name !== command.name)
      spotOf(rendering, command, ["name"]).warn(`It is typed as /${name.replaceAll("/", ":")} there.`);
    const content = toml({
      prompt: command.native.prompt ?? commandPrompt(rendering, command, promptSyntax),
      ...writeFields(commandFields, command, rendering),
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
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    agentFiles,
    commandFiles,
    (rendering) => skillFiles(rendering, standardSkillFields, { folder: ".gemini/skills", fills: [] }),
    settingsOutputs,
  ]),
});
