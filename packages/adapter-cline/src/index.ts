import {
  commandPrompt,
  defineAdapter,
  fileOf,
  markdown,
  promptOf,
  type Rendering,
  renderParts,
  skillFiles,
  spotOf,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { agentFields, commandFields, promptSyntax } from "./fields.js";
import { guardSupport, hookOutputs } from "./hooks.js";
import { globalLayout, homeVariables, layout } from "./layout.js";
import { mcpOutputs, mcpSupport } from "./mcp.js";
import { relay, relayOutputs } from "./relay.js";
import { textFiles } from "./texts.js";

const label = "Cline";

/** The file is Markdown with a header, whatever its extension says. */
const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    if (agent["disallowed-tools"]?.includes("Skill"))
      spotOf(rendering, agent, ["disallowed-tools"]).unenforced("It gives every subagent its tool for skills.");
    const content = markdown(writeFields(agentFields, agent, rendering), promptOf(agent));
    return fileOf(agent, "agent", `.cline/agents/${agent.name}.yml`, content);
  });

const commandFiles = (rendering: Rendering) =>
  rendering.input.commands.map((command) => {
    const name = command.name.replaceAll("/", "-");
    const spot = spotOf(rendering, command, ["name"]);
    if (name !== command.name) spot.warn(`It is typed as /${name} there.`);
    if (rendering.input.skills.some((skill) => skill.name === name))
      spot.warn(`/${name} calls the skill of that name.`);
    const body = commandPrompt(rendering, command, promptSyntax);
    const content = markdown(writeFields(commandFields, command, rendering), body);
    return fileOf(command, "command", `.cline/workflows/${name}.md`, content);
  });

export default defineAdapter({
  contract: 1,
  id: "cline",
  label,
  supports: {
    ...supportsOf({ agent: agentFields, skill: standardSkillFields, command: commandFields, rule: {} }),
    ...mcpSupport,
    ...guardSupport,
  },
  boundary,
  layout,
  globalLayout,
  homeVariables,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render: renderParts(label, [
    textFiles,
    agentFiles,
    commandFiles,
    (rendering) => skillFiles(rendering, standardSkillFields, { folder: ".cline/skills", fills: [] }),
    mcpOutputs,
    hookOutputs,
    relayOutputs,
  ]),
});
