import {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  defineAdapter,
  expandBraces,
  fileOf,
  globsOf,
  markdown,
  type Output,
  type Rendering,
  renderParts,
  skillFiles,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { configOutputs, settingsFields } from "./config.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./fields.js";
import { globalLayout, layout, relay } from "./layout.js";
import { mcpDialect } from "./mcp.js";

const label = "GitHub Copilot";

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, placements } = rendering.input;
  const skills = { folder: `${folder}/skills` };
  return [
    ...agents.map((agent) =>
      fileOf(
        agent,
        "agent",
        `${folder}/agents/${agent.name}.agent.md`,
        markdown(writeFields(agentFields, agent, rendering), agent.body),
      ),
    ),
    ...placements.map((placement) => {
      const { path, surface, resource, body } = placement;
      // VS Code does not apply a rule that has no `applyTo`.
      const applyTo = globsOf(placement).flatMap(expandBraces).join(",") || "**";
      return fileOf(
        resource,
        surface,
        path,
        markdown({ applyTo, ...(resource.kind === "rule" && writeFields(ruleFields, resource, rendering)) }, body),
      );
    }),
    ...skillFiles(rendering, skillFields, skills),
    ...commandsAsSkills(rendering, commandFields, skills),
  ];
}

const render = renderParts(label, [markdownFiles, configOutputs]);

export default defineAdapter({
  contract: 1,
  id: "copilot",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: skillFields,
      command: commandFields,
      rule: ruleFields,
      mcp: mcpDialect.fields,
      settings: settingsFields,
      hooks: {},
    }),
    command: COMMAND_AS_SKILL,
  },
  boundary,
  layout,
  globalLayout,
  relay,
  reader: () => import("./reader.js"),
  runtime: () => import("./runtime.js"),
  render(input) {
    const withInstructions = input.agents.filter(({ native }) => native["include-custom-instructions"] === true);
    return {
      ...render(input),
      agentsStartWith: Object.fromEntries(withInstructions.map(({ name }) => [name, "session"])),
    };
  },
});
