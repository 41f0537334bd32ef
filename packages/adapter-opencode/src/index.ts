import {
  commandPrompt,
  defineAdapter,
  fileOf,
  markdown,
  type Output,
  promptOf,
  type Rendering,
  renderParts,
  skillFiles,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, settingsFields } from "./config.js";
import { agentFields, commandFields } from "./fields.js";
import { hookOutputs, hookSupport } from "./hooks.js";
import { globalLayout, homeVariables, layout } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { promptSyntax } from "./prompts.js";
import { relay, relayOutputs } from "./relay.js";

const label = "OpenCode";
function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, commands, placements } = rendering.input;
  return [
    ...agents.map((agent) => {
      const header = { mode: "subagent", ...writeFields(agentFields, agent, rendering) };
      return fileOf(agent, "agent", `${folder}/agents/${agent.name}.md`, markdown(header, promptOf(agent)));
    }),
    ...commands.map((command) =>
      fileOf(
        command,
        "command",
        `${folder}/commands/${command.name}.md`,
        markdown(writeFields(commandFields, command, rendering), commandPrompt(rendering, command, promptSyntax)),
      ),
    ),
    // A header would reach the model as text.
    ...placements.map(({ path, surface, resource, body }) => fileOf(resource, surface, path, `${body}\n`)),
    // A skill that the user types is expanded like a command, so its positions count from 1 there.
    ...skillFiles(rendering, standardSkillFields, { folder: `${folder}/skills`, fills: ["arguments"] }),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "opencode",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: standardSkillFields,
      command: commandFields,
      mcp: mcpDialect.fields,
      settings: settingsFields,
    }),
    ...hookSupport,
  },
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [markdownFiles, configOutputs, hookOutputs, relayOutputs]),
});
