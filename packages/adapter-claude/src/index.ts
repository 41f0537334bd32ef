import {
  type Agent,
  defineAdapter,
  fileOf,
  markdown,
  type Output,
  type Rendering,
  skillFiles,
  spotOf,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { layout, relay } from "./layout.js";
import { serverFields } from "./mcp.js";
import { memoryFiles, memoryOf } from "./memory.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./resources.js";
import { settingsFields } from "./settings.js";
import { hookOutputs, mcpOutputs, relayOutputs, settingsOutputs } from "./shared-files.js";

const label = "Claude Code";

function agentFiles(agent: Agent, rendering: Rendering): Output[] {
  const { memory } = rendering.input;
  // Only the `project` scope reads the folder that memory is written to.
  const scope = memoryOf(agent.name, memory).length > 0 ? ["project"] : undefined;
  const header = writeFields(agentFields, spotOf(rendering, { ...agent, memory: agent.memory ?? scope }));
  return [
    fileOf(agent, "agent", `.claude/agents/${agent.name}.md`, markdown(header, agent.body)),
    ...memoryFiles(agent.name, memory),
  ];
}

function markdownFiles(rendering: Rendering): Output[] {
  const { agents, skills, commands, placements } = rendering.input;
  return [
    ...agents.flatMap((agent) => agentFiles(agent, rendering)),
    ...skills.flatMap((skill) => {
      const content = markdown(writeFields(skillFields, spotOf(rendering, skill)), skill.body);
      return skillFiles(skill, ".claude/skills", content, (asset) => asset.replace(/^examples\//, ""));
    }),
    ...commands.map((command) => {
      const content = markdown(writeFields(commandFields, spotOf(rendering, command)), command.body);
      return fileOf(command, "command", `.claude/commands/${command.name}.md`, content);
    }),
    ...placements.map(({ path, surface, resource, body }) => {
      const header = resource.kind === "rule" ? writeFields(ruleFields, spotOf(rendering, resource)) : {};
      return fileOf(resource, surface, path, markdown(header, body));
    }),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "claude",
  label,
  supports: supportsOf({
    agent: agentFields,
    skill: skillFields,
    command: commandFields,
    rule: ruleFields,
    mcp: serverFields,
    settings: settingsFields,
    hooks: {},
    memory: {},
  }),
  boundary,
  layout,
  relay,
  render(input) {
    const rendering: Rendering = { input, runtime: label, notes: [] };
    const parts = [markdownFiles, settingsOutputs, mcpOutputs, hookOutputs, relayOutputs];
    const withoutInstructions = input.agents.filter(({ native }) => native.omitClaudeMd === true);
    return {
      outputs: parts.flatMap((part) => part(rendering)),
      notes: rendering.notes,
      agentsStartWith: Object.fromEntries(withoutInstructions.map(({ name }) => [name, "nothing"])),
    };
  },
});
