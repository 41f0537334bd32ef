import {
  COMMAND_AS_SKILL,
  commandsAsSkills,
  defineAdapter,
  expandBraces,
  fileOf,
  globsOf,
  markdown,
  type Output,
  type Placement,
  promptOf,
  type Rendering,
  renderParts,
  skillFiles,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "../boundary.json" with { type: "json" };
import { agentFields, commandFields } from "./fields.js";
import { hookOutputs, settingsSupport } from "./hooks.js";
import { globalLayout, layout } from "./layout.js";
import { mcpDialect, mcpOutputs } from "./mcp.js";
import { promptSyntax } from "./prompts.js";
import { tools } from "./tools.js";

const label = "Antigravity";
/** A rule with no trigger is discarded without a message. */
function ruleHeader(placement: Placement): Record<string, unknown> {
  const { surface, resource } = placement;
  const { description, name, native } = resource;
  const globs = globsOf(placement).flatMap(expandBraces).join(", ");
  if (globs) return { trigger: "glob", globs, description, ...native };
  if (surface !== "on-demand-rule" || resource.kind !== "rule") return { trigger: "always_on", description, ...native };
  const isDecided = resource.activation === "model-decided";
  return {
    trigger: isDecided ? "model_decision" : "manual",
    description: description ?? (isDecided ? name : undefined),
    ...native,
  };
}

function markdownFiles(rendering: Rendering): Output[] {
  const { folder, agents, placements } = rendering.input;
  const skills = { folder: `${folder}/skills`, fills: [], syntaxOf: () => promptSyntax };
  // An agent that lists no tools has none.
  const everyTool = [...new Set(Object.values(tools.names).flat())];
  return [
    ...agents.map((agent) => {
      const header = writeFields(agentFields, agent, rendering);
      return fileOf(
        agent,
        "agent",
        `${folder}/agents/${agent.name}.md`,
        markdown({ ...header, tools: "tools" in header ? header.tools : everyTool }, promptOf(agent)),
      );
    }),
    ...placements.map((placement) =>
      fileOf(placement.resource, placement.surface, placement.path, markdown(ruleHeader(placement), placement.body)),
    ),
    ...skillFiles(rendering, standardSkillFields, skills),
    ...commandsAsSkills(rendering, commandFields, skills),
  ];
}

export default defineAdapter({
  contract: 1,
  id: "antigravity",
  label,
  supports: {
    ...supportsOf({
      agent: agentFields,
      skill: standardSkillFields,
      command: commandFields,
      rule: {},
      mcp: mcpDialect.fields,
      hooks: {},
    }),
    command: COMMAND_AS_SKILL,
    ...settingsSupport,
  },
  boundary,
  layout,
  globalLayout,
  reader: () => import("./reader.js"),
  render: renderParts(label, [markdownFiles, mcpOutputs, hookOutputs]),
});
